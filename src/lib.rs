//! A batch Sudoku engine.
#![allow(dead_code, unused_imports)]

mod grid;
mod random;
mod solver;
mod status;
mod words;
