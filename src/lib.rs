//! A batch Sudoku engine.
#![allow(dead_code, unused_imports)]

mod cancel;
mod error;
mod grid;
mod pipeline;
mod random;
mod solver;
mod status;
mod words;
