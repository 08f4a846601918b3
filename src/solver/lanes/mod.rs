//! The lane solver: hundreds of puzzles at once, one in each bit of a vector register.
//!
//! `kernel` propagates, `search` branches and keeps the lanes full, and `solver` turns searches
//! into the one answer. `docs/kernel.md` explains the design.

mod backend;
mod bank;
mod fates;
mod kernel;
mod listing;
mod node;
mod packed;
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
mod vector;

pub(crate) use backend::Backend;
pub(crate) use kernel::Rules;
pub(crate) use listing::Lister;
pub(crate) use node::{ALL_DIGITS, Fate, Node, digit_set};
pub(crate) use propagator::Propagator;
pub(crate) use prover::Prover;
pub(super) use solver::LaneSolver;
pub(crate) use surveyor::Surveyor;
pub(crate) use tracer::Tracer;
