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
//! | Work on a slice, in parallel | [`solve_all`], [`count_all`], [`rate_all`], [`canonical_all`], [`shuffle_all`], [`generate`], [`dedup`] |
//! | Build and grade a dataset | [`read`], [`split`], [`minimize`], [`fill`], [`trace_all`], [`difficulty_all`], [`explainer_all`], [`candidates`], [`neighbours`] |
//! | Judge solutions and a model's replies | [`check_all`], [`score`], [`predicted`] |
//! | Work on other sizes, or pencilmarks | [`kinds`]. A function that takes any [`Sudoku`] takes those too |
//! | Stream a file of any kind through any job | [`run`] |
//!
//! # Features
//!
//! `cli` (the command line) and `parquet` are on by default. A library user can turn both off
//! with `default-features = false`.

mod api;
#[cfg(feature = "cli")]
mod cli;
mod commands;
mod find;
mod input;
#[cfg(sudoku_batch_internals)]
#[doc(hidden)]
pub mod internals;
mod output;
mod pipeline;
mod puzzle;
#[cfg(feature = "python")]
mod python;
mod reply;
mod report;
mod runtime;
mod solver;
mod support;
mod table;
#[cfg(test)]
mod testing;
mod tools;

pub use api::{
    Answers, Job, Options, Report, RunOptions, candidates, canonical, canonical_all, check, check_all, count,
    count_all, dedup, difficulty_all, explainer_all, fill, generate, kinds, minimize, neighbours, predicted,
    rate_all, read, run, score, shuffle, shuffle_all, solve, solve_all, split, trace_all,
};
pub use commands::read::Dataset;
pub use output::Field;
pub use puzzle::any::Sudoku;
pub use puzzle::finding::Finding;
pub use puzzle::grid::{Grid, GridError};
pub use puzzle::rating::Rating;
pub use puzzle::score::Score;
pub use puzzle::status::Status;
pub use puzzle::trace::Trace;
pub use solver::{Answer, Solver};
pub use support::error::Error;
pub use support::named_enum::ParseNameError;
pub use support::simd::Simd;
pub use table::format::Format;
pub use tools::generator::Target;
pub use tools::sameness::Sameness;
pub use tools::symmetry::Symmetry;

/// The binary's entry point and allocator. Not part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{Allocator as __Allocator, main as __main};
