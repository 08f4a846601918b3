//! A batch Sudoku engine.
#![allow(dead_code, unused_imports)]

mod cancel;
mod columns;
mod error;
mod format;
mod grid;
mod input;
#[cfg(feature = "parquet")]
mod leaf;
mod pipeline;
mod random;
mod solver;
mod status;
mod words;
