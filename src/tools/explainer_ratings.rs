//! The Sudoku Explainer ratings of a batch, on as many threads as the run can spare.

use super::explainer::{Extent, Rated};
use super::toolbox::Toolbox;
use crate::puzzle::grid::Grid;
use crate::solver::Batch;
use crate::support::error::Result;

/// Of a solved batch. `None` for a puzzle that is not unique.
pub(crate) fn explainer_ratings(
    batch: &mut Batch,
    extent: Extent,
    tools: &mut Toolbox,
) -> Result<Vec<Option<Rated>>> {
    let ratings = tools.spread(batch.len(), 1.0, |index, tools| match batch.only_solution(index) {
        Some(_) => tools.timed(|tools| tools.explainer().rate(&Grid::of(batch.givens(index)), extent)),
        None => Ok(None),
    })?;
    for (index, rating) in ratings.iter().enumerate() {
        if rating.is_none() && batch.only_solution(index).is_some() {
            tools.time_out(batch, index);
        }
    }
    Ok(ratings)
}
