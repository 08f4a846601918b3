//! A batch Sudoku engine. It solves hundreds of puzzles at once, one in each bit of a vector
//! register, and its answer is always the grid that plain cell-ordered backtracking finds first:
//! the same on any machine and thread count.
//!
//! ```
//! use sudoku_batch::{Options, Status, Target, generate, solve_all};
//!
//! let options = Options::default();
//! let puzzles = generate(100, 1, &Target::default(), &options)?;
//! let solved = solve_all(&puzzles, &options)?;
//! assert!(solved.answers.iter().all(|answer| answer.status == Status::Unique));
//! println!("{}", solved.report);
//! # Ok::<(), sudoku_batch::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Parse or display a grid | [`Grid`] |
//! | Work on one puzzle | [`solve`], [`count`], [`check`], [`canonical`], [`shuffle`] |
//! | Work on a slice, in parallel | [`solve_all`], [`count_all`], [`rate_all`], [`generate`], [`dedup`] |
//! | Stream a file through any job | [`run`] |
//!
//! # Features
//!
//! `cli` (the command line) and `parquet` are on by default. A library user can turn both off
//! with `default-features = false`.

mod api;
mod cancel;
#[cfg(feature = "cli")]
mod cli;
mod columns;
mod error;
mod finding;
mod format;
mod grid;
mod input;
#[cfg(sudoku_batch_internals)]
#[doc(hidden)]
pub mod internals;
mod jobs;
#[cfg(feature = "parquet")]
mod leaf;
mod output;
mod pipeline;
#[cfg(feature = "python")]
mod python;
mod random;
mod rating;
mod report;
mod shard;
mod solver;
mod status;
#[cfg(test)]
mod testing;
mod tools;
mod words;

pub use api::{
    Answer, Answers, Job, Options, RunOptions, canonical, check, count, count_all, dedup, generate, rate_all,
    run, shuffle, solve, solve_all,
};
pub use error::Error;
pub use finding::Finding;
pub use format::Format;
pub use grid::{Grid, GridError};
pub use output::Field;
pub use rating::Rating;
pub use report::Report;
pub use solver::{Simd, Solver};
pub use status::Status;
pub use tools::dedup::Sameness;
pub use tools::generate::{Symmetry, Target};

/// The binary's entry point. Not part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
