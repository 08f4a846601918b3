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
mod pipeline;
mod random;
mod rating;
mod solver;
mod status;
mod tools;
mod words;
