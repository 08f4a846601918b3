//! The boards of a puzzle with rules, for the search of `large` to work on.
//!
//! `table` turns the rules into `constraints`, and `derived` adds sums that follow from those. `narrow` runs them: rows,
//! columns and boxes in the kernel, and the rest in `sets`, `sums` and `pairs`. `weights` picks the guesses.

mod cells;
mod constraints;
mod derived;
mod narrow;
mod pairs;
mod sets;
mod sums;
mod table;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::Arc;

use kernel::{Boards, PlainBoards, Standing};

use crate::puzzle::rules::Rules;
use crate::puzzle::shape::{Digits, Shape, lowest, only};
use cells::Candidates;
use constraints::Constraints;
use narrow::{Board, Failure, Narrower};
use weights::Weights;

pub(super) struct RuledBoards {
    /// Those that the constraints were made from.
    rules: Option<Arc<Rules>>,
    constraints: Constraints,
    narrower: Narrower,
    stack: Vec<Board>,
    /// Most puzzles need no guess, so these are made at the first.
    weights: Option<Weights>,
}

impl RuledBoards {
    pub fn new(shape: Shape, kernel: Box<dyn PlainBoards>) -> RuledBoards {
        let constraints = Constraints::new(shape);
        RuledBoards {
            rules: None,
            constraints,
            narrower: Narrower::new(kernel),
            stack: Vec::new(),
            weights: None,
        }
    }

    /// For the puzzles from now on.
    pub fn take_rules(&mut self, rules: &Arc<Rules>) {
        if self.rules.as_ref() != Some(rules) {
            self.constraints.lower(rules);
            self.rules = Some(Arc::clone(rules));
        }
    }

    /// A cell of a board that is open, and the digit to try in it.
    pub fn best_guess(&mut self) -> (usize, Digits) {
        let weights = self.weights.get_or_insert_with(|| Weights::new(&self.constraints));
        weights.best_guess(&self.stack[self.stack.len() - 1].now)
    }

    fn top(&self) -> &Candidates {
        &self.stack[self.stack.len() - 1].now
    }
}

impl Boards for RuledBoards {
    fn start(&mut self, givens: &[u8]) {
        // No cell has all these digits, so each counts as changed.
        let mut board = Board { now: self.constraints.candidates, seen: Candidates::NONE };
        board.seen.0[..givens.len()].fill(u16::MAX);
        for (digits, &given) in board.now.0.iter_mut().zip(givens) {
            *digits &= if given == 0 { u16::MAX } else { only(given) as u16 };
        }
        self.stack.clear();
        self.stack.push(board);
        self.weights = None;
    }

    fn depth(&self) -> usize {
        self.stack.len()
    }

    fn truncate(&mut self, depth: usize) {
        self.stack.truncate(depth);
    }

    fn push_copy(&mut self) {
        self.stack.extend_from_within(self.stack.len() - 1..);
    }

    fn digits(&self, cell: usize) -> u32 {
        self.top().0[cell].into()
    }

    fn set_digits(&mut self, cell: usize, digits: u32) {
        if let Some(board) = self.stack.last_mut() {
            board.now.0[cell] = digits as u16 & self.constraints.candidates.0[cell];
        }
    }

    fn propagate(&mut self) -> Standing {
        let Some(board) = self.stack.last_mut().filter(|_| !self.constraints.is_impossible) else {
            return Standing::Dead;
        };
        let guessed = board.now.differences(&board.seen);
        match self.narrower.narrow(&self.constraints, board) {
            Ok(()) if board.now.open_cells() == 0 => Standing::Solved,
            Ok(()) => Standing::Open,
            Err(Failure(cells)) => {
                if let Some(weights) = &mut self.weights {
                    weights.blame([guessed, cells]);
                }
                Standing::Dead
            }
        }
    }

    fn write_solution(&self, cells: &mut [u8]) {
        cells.iter_mut().zip(self.top().0).for_each(|(cell, digit)| *cell = lowest(digit.into()));
    }
}
