//! The solvers, behind one interface: a [`Batch`] goes into a [`BatchSolver`], and comes back answered and in
//! order. `choice` picks the solver. The [`Oracle`] answers the tools' other questions.
//!
//! The lanes and `single` take plain 9x9. Any other solver is a [`Search`](search::Search) on one puzzle, which
//! `in_turns` runs on a batch. `small` and `large` are such searches for the other sizes, and `ruled` gives `large` the
//! boards of a variant. `backtrack` is one for any puzzle, and defines the answer.

pub(crate) mod backtrack;
mod batch;
mod choice;
mod clock;
mod goal;
mod in_turns;
#[cfg(test)]
mod kind_tests;
pub(crate) mod lanes;
mod large;
mod lowering;
mod oracle;
mod ruled;
pub(crate) mod search;
mod single;
mod small;
#[cfg(test)]
mod tests;

pub(crate) use batch::{Batch, BatchSolver};
pub use choice::Solver;
pub(crate) use choice::{needs_boards, new_solver, solve_alone};
pub use goal::Answer;
pub(crate) use goal::{Goal, Verdict, nanoseconds};
pub(crate) use lanes::Backend;
pub(crate) use oracle::{Doubt, Draft, Oracle};
