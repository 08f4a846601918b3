//! The libraries' `rate`, `difficulty`, `explainer` and `trace`. On the command line they are fields.

use crate::output::Field;
use crate::puzzle::rating::Rating;
use crate::puzzle::trace::Trace;
use crate::runtime::{Puzzles, SliceRun};
use crate::solver::Goal;
use crate::support::error::Result;
use crate::table::columns::from_tenths;
use crate::tools::difficulty;
use crate::tools::explainer::Extent;
use crate::tools::explainer_ratings::explainer_ratings;

/// `None` for a puzzle that is not unique.
pub(crate) fn ratings(run: &mut SliceRun<'_>, puzzles: &dyn Puzzles) -> Result<Vec<Option<Rating>>> {
    Field::Rating.check_kind(puzzles.kind())?;
    run.collect(Some(Goal::UNIQUENESS), puzzles, |batch, _, tools, ratings| {
        tools.rater().rate_batch(batch).map(|found| ratings.copy_from_slice(&found))
    })
}

/// `None` for a puzzle that is not unique.
pub(crate) fn difficulties(run: &mut SliceRun<'_>, puzzles: &dyn Puzzles) -> Result<Vec<Option<u64>>> {
    Field::Difficulty.check_kind(puzzles.kind())?;
    run.collect(Some(Goal::UNIQUENESS), puzzles, |batch, _, tools, places| {
        difficulty::difficulties(batch, tools).map(|found| places.copy_from_slice(&found))
    })
}

/// `None` for a puzzle that is not unique.
pub(crate) fn explainer(run: &mut SliceRun<'_>, puzzles: &dyn Puzzles) -> Result<Vec<Option<f64>>> {
    Field::Explainer.check_kind(puzzles.kind())?;
    run.collect(Some(Goal::UNIQUENESS), puzzles, |batch, _, tools, places| {
        for (place, rated) in places.iter_mut().zip(explainer_ratings(batch, Extent::WHOLE, tools)?) {
            *place = rated.map(|rated| from_tenths(rated.rating));
        }
        Ok(())
    })
}

/// `None` for a puzzle that has no solution.
pub(crate) fn traces(run: &mut SliceRun<'_>, puzzles: &dyn Puzzles) -> Result<Vec<Option<Trace>>> {
    Field::Steps.check_kind(puzzles.kind())?;
    run.collect(Some(Goal::ANSWER), puzzles, |batch, _, tools, places| {
        places.copy_from_slice(&tools.tracer().trace(batch));
        Ok(())
    })
}
