//! A search on one puzzle, which can be paused.

use crate::puzzle::any::PuzzleView;
use crate::puzzle::shape::{Digits, only};
use crate::support::cancel::Cancel;
use crate::support::error::Result;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Advance {
    /// The search stands at its next solution.
    Solution,
    Exhausted,
    OutOfSteps,
}

/// It finds each of a puzzle's solutions once.
pub(crate) trait Search: Send {
    fn begin(&mut self, puzzle: PuzzleView<'_>) {
        self.begin_among(puzzle, &|cell| puzzle.digits(cell));
    }

    /// `allowed` gives each cell's digits, in the place of the puzzle's own.
    fn begin_among(&mut self, puzzle: PuzzleView<'_>, allowed: &dyn Fn(usize) -> Digits);

    /// Lets one cell have any digit but this, whatever its clue.
    fn begin_doubting(&mut self, puzzle: PuzzleView<'_>, cell: usize, digit: u8) {
        let others = puzzle.shape.all_digits() & !only(digit);
        self.begin_among(puzzle, &|at| if at == cell { others } else { puzzle.digits(at) });
    }

    /// Whether its solutions come smallest first, however it was begun.
    fn is_always_ascending(&self) -> bool {
        true
    }

    /// So that they do. `witness` is any one of them.
    fn begin_ascending(&mut self, puzzle: PuzzleView<'_>, _witness: &[u8]) {
        self.begin(puzzle);
    }

    /// Goes on to the next solution, but pauses after a short while.
    fn search_on(&mut self) -> Advance;

    /// Of the solution that it stands at.
    fn write_solution(&self, cells: &mut [u8]);

    fn guesses(&self) -> u32;

    /// Goes on to the next solution, if there is one, without a pause.
    fn has_more(&mut self, cancel: &Cancel) -> Result<bool> {
        loop {
            cancel.check()?;
            match self.search_on() {
                Advance::Solution => return Ok(true),
                Advance::Exhausted => return Ok(false),
                Advance::OutOfSteps => {}
            }
        }
    }
}
