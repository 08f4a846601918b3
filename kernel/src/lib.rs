//! The bit-sliced kernel of `sudoku-batch`, which is its only user. Anything here may change.
//!
//! A [`Kernel`] holds hundreds of puzzles, one in each *lane*: one bit of every vector. Puzzles enter
//! it as [`Packed`] grids, or as the [`Node`]s of a [`Bank`]. After a round, [`Fates`] says what became
//! of each lane. [`backend`] makes a kernel for each instruction set. The project's `docs/kernel.md`
//! explains the design.
//!
//! Grids of other sizes are too large for lanes. [`Boards`] holds one such puzzle in a few vectors.
//!
//! It is a crate of its own so that it compiles beside the other dependencies, and is optimised even
//! in a test build.

// It comes first, so that the back ends see its macros.
#[macro_use]
mod entry;

pub mod backend;
mod bank;
mod boards;
mod fates;
pub mod grid;
mod node;
mod packed;
mod steps;
mod vector;
mod words;

pub use bank::{Bank, SLOTS};
pub use boards::{Boards, MakeBoards, PlainBoards, Standing};
pub use fates::{Fates, Lanes};
pub use node::{ALL_DIGITS, Fate, Node, Notes, digit_set, note};
pub use packed::{Packed, PackedGrid};
pub use steps::{Choice, Kernel, Load, MakeKernel, Pace, Rules};
