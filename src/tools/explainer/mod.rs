//! The rating of Nicolas Juillerat's Sudoku Explainer 1.2.1. `docs/explainer.md` gives the rules.
//!
//! An [`Explainer`] keeps a `Board` of candidates. It asks each technique of the `ladder` in turn for
//! a [`Step`], applies the first that it gets, and starts again from the top. The rating is that of
//! the hardest step. Which step comes first can change the rating, so every search here keeps the
//! original's order.

mod aligned;
mod bits;
mod board;
mod bug;
mod chains;
mod fish;
mod geometry;
mod ladder;
mod locked;
mod singles;
mod step;
mod subsets;
#[cfg(test)]
mod tests;
mod unique_loops;
mod wings;

use self::board::{Board, Scope};
use self::chains::ChainFinder;
use self::ladder::LADDER;
use self::step::Step;
use crate::puzzle::grid::Grid;
use crate::support::cancel::Cancel;
use crate::support::error::Result;

/// The rating, in tenths, of a puzzle on which the whole ladder gets stuck.
const BEYOND_THE_LADDER: u8 = 200;

pub(crate) struct Explainer {
    chains: ChainFinder,
    cancel: Cancel,
}

impl Explainer {
    pub fn new(cancel: &Cancel) -> Explainer {
        Explainer { chains: ChainFinder::new(cancel), cancel: cancel.clone() }
    }

    /// The rating in tenths. The puzzle must have exactly one solution.
    pub fn rate(&mut self, puzzle: &Grid) -> Result<u8> {
        let mut hardest = 0;
        let is_solved = self.follow(puzzle, |step| hardest = hardest.max(step.rating))?;
        Ok(if is_solved { hardest } else { BEYOND_THE_LADDER })
    }

    /// Shows each step of the solving path to `see`. Returns whether the path fills the grid.
    pub(crate) fn follow(&mut self, puzzle: &Grid, mut see: impl FnMut(&Step)) -> Result<bool> {
        self.cancel.check()?;
        self.chains.forget_puzzle();
        let mut board = Board::new(puzzle);
        // For each rung, what has changed since it last found nothing.
        let mut changed = [Scope::ALL; LADDER.len()];
        while !board.is_full() {
            let Some(step) = self.next_step(&board, &mut changed)? else {
                return Ok(false);
            };
            see(&step);
            board.apply(&step.effect);
            let change = board.take_changes();
            for scope in &mut changed {
                scope.add(change);
            }
        }
        Ok(true)
    }

    fn next_step(&mut self, board: &Board, changed: &mut [Scope]) -> Result<Option<Step>> {
        for (&(technique, base), scope) in LADDER.iter().zip(changed) {
            if let Some(found) = technique.find(board, *scope, &mut self.chains)? {
                return Ok(Some(Step { rating: base + found.bonus, effect: found.effect }));
            }
            *scope = Scope::NONE;
        }
        Ok(None)
    }
}
