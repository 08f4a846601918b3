//! The Sudoku Explainer ratings of a batch, on as many threads as the run can spare.

use super::toolbox::Toolbox;
use crate::solver::Batch;
use crate::support::error::Result;

/// Of a solved batch, in tenths. `None` for a puzzle that is not unique.
pub(crate) fn explainer_ratings(batch: &Batch, tools: &mut Toolbox) -> Result<Vec<Option<u8>>> {
    tools.spread(batch.puzzles.len(), 1.0, |index, tools| {
        batch.only_solution(index).map(|_| tools.explainer().rate(&batch.puzzles[index])).transpose()
    })
}
