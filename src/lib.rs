//! A batch Sudoku engine.
#![allow(dead_code, unused_imports)]

mod cancel;
mod columns;
mod error;
mod finding;
mod format;
mod grid;
mod input;
#[cfg(feature = "parquet")]
mod leaf;
mod output;
mod pipeline;
mod random;
mod rating;
mod report;
mod shard;
mod solver;
mod status;
mod tools;
mod words;
