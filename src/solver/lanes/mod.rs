//! The lane solver: hundreds of puzzles at once, one in each bit of a vector register.
//!
//! The crate `kernel` propagates, `search` branches and keeps the lanes full, and `solver` turns searches
//! into the one answer. `docs/kernel.md` explains the design.

mod backend;
mod listing;
mod matching;
#[cfg(sudoku_batch_internals)]
pub(crate) mod probe;
mod propagator;
mod prover;
mod search;
mod shares;
mod solver;
mod stacks;
mod surveyor;
mod task;
mod tracer;

pub(crate) use backend::Backend;
pub(crate) use kernel::{ALL_DIGITS, Fate, Node, Rules, digit_set};
pub(crate) use listing::Lister;
pub(crate) use propagator::Propagator;
pub(crate) use prover::Prover;
pub(crate) use solver::LaneSolver;
pub(crate) use surveyor::Surveyor;
pub(crate) use tracer::Tracer;

use crate::puzzle::any::PuzzleView;
use crate::puzzle::grid::Grid;

/// The root of a 9x9 puzzle's search.
impl From<PuzzleView<'_>> for Node {
    fn from(puzzle: PuzzleView<'_>) -> Node {
        match puzzle.candidates {
            Some(marks) => Node::of_sets(|cell| marks.digits(cell)),
            None => Node::new(&Grid::of(puzzle.givens).0),
        }
    }
}
