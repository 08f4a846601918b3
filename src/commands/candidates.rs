//! The libraries' `candidates`. On the command line it is a field.

use crate::output::Field;
use crate::runtime::{Puzzles, SliceRun};
use crate::support::error::Result;
use crate::tools::candidates::candidates;

/// For each puzzle, by cell and digit, whether that is a candidate.
pub(crate) fn slice(run: &mut SliceRun<'_>, puzzles: &dyn Puzzles) -> Result<Vec<[[bool; 9]; 81]>> {
    Field::Candidates.check_kind(puzzles.kind())?;
    let mut all = vec![[[false; 9]; 81]; puzzles.indices().count()];
    run.run(None, puzzles, &mut all[..], |batch, _, _, places| {
        for (index, place) in places.iter_mut().enumerate() {
            let marks = candidates(batch.puzzle(index));
            for (flag, &digit) in place.as_flattened_mut().iter_mut().zip(&marks.0) {
                *flag = digit != 0;
            }
        }
        Ok(())
    })?;
    Ok(all)
}
