//! The libraries' `rate`. On the command line it is the field `rating`.

use crate::puzzle::rating::Rating;
use crate::runtime::{Puzzles, SliceRun};
use crate::solver::Goal;
use crate::support::error::Result;

/// `None` for a puzzle that is not unique.
pub(crate) fn slice(run: &mut SliceRun<'_>, puzzles: &dyn Puzzles) -> Result<Vec<Option<Rating>>> {
    run.collect(("rate", Some(Goal::UNIQUENESS)), puzzles, |batch, tools, ratings| {
        tools.rater().rate_batch(batch).map(|found| ratings.copy_from_slice(&found))
    })
}
