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
pub(crate) use self::ladder::{highest_rating, is_on_the_scale};
use self::step::{Effect, Found, Step};
use crate::puzzle::grid::Grid;
use crate::puzzle::step_name::StepName;
use crate::support::cancel::Cancel;
use crate::support::error::Result;

/// The rating, in tenths, of a puzzle on which the whole ladder gets stuck.
pub(crate) const BEYOND_THE_LADDER: u8 = 200;

/// How much of a solving path is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    /// Up to the first placement. Only the pearl and the diamond are then right.
    Opening,
    /// Up to the first step that is rated above this. A path that has one only gets some higher rating.
    UpTo(u8),
}

impl Extent {
    pub const WHOLE: Extent = Extent::UpTo(BEYOND_THE_LADDER);
}

/// What a solving path shows. The ratings are in tenths.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rated {
    /// Of the hardest step.
    pub rating: u8,
    /// Of the hardest step up to the first placement.
    pub pearl: u8,
    /// Of the first step.
    pub diamond: u8,
    /// The first step that has the `rating`.
    pub hardest: Option<StepName>,
    has_placed: bool,
}

impl Rated {
    fn add_step(&mut self, rating: u8, name: Option<StepName>) {
        if self.diamond == 0 {
            self.diamond = rating;
        }
        if rating > self.rating {
            self.rating = rating;
            self.hardest = name;
        }
        if !self.has_placed {
            self.pearl = self.rating;
        }
    }
}

#[derive(Debug, PartialEq)]
enum End {
    Full,
    Stuck,
    Stopped,
}

pub(crate) struct Explainer {
    chains: ChainFinder,
    cancel: Cancel,
}

impl Explainer {
    pub fn new(cancel: &Cancel) -> Explainer {
        Explainer { chains: ChainFinder::new(cancel), cancel: cancel.clone() }
    }

    /// The puzzle must have exactly one solution.
    pub fn rate(&mut self, puzzle: &Grid, extent: Extent) -> Result<Rated> {
        let ceiling = if let Extent::UpTo(ceiling) = extent { ceiling } else { BEYOND_THE_LADDER };
        let mut rated = Rated::default();
        let see = |step: &Step| {
            rated.add_step(step.rating, Some(step.name));
            rated.has_placed |= matches!(step.effect, Effect::Place(_));
            if extent == Extent::Opening { !rated.has_placed } else { rated.rating <= ceiling }
        };
        if self.follow(puzzle, ceiling, see)? == End::Stuck {
            rated.add_step(BEYOND_THE_LADDER, None);
        }
        Ok(rated)
    }

    /// Shows each step of the solving path to `see`, which says whether to go on. No technique that starts
    /// above the ceiling is tried.
    fn follow(&mut self, puzzle: &Grid, ceiling: u8, mut see: impl FnMut(&Step) -> bool) -> Result<End> {
        self.cancel.check()?;
        self.chains.forget_puzzle();
        let mut board = Board::new(puzzle);
        // For each rung, what has changed since it last found nothing.
        let mut changed = [Scope::ALL; LADDER.len()];
        let changed = &mut changed[..LADDER.partition_point(|&(_, base, _)| base <= ceiling)];
        while !board.is_full() {
            let Some(step) = self.next_step(&board, changed)? else {
                return Ok(End::Stuck);
            };
            if !see(&step) {
                return Ok(End::Stopped);
            }
            board.apply(&step.effect);
            let change = board.take_changes();
            for scope in &mut *changed {
                scope.add(change);
            }
        }
        Ok(End::Full)
    }

    /// From as many rungs as there are scopes.
    fn next_step(&mut self, board: &Board, changed: &mut [Scope]) -> Result<Option<Step>> {
        for (&(technique, base, name), scope) in LADDER.iter().zip(changed) {
            if let Some(Found { bonus, sort, effect }) = technique.find(board, *scope, &mut self.chains)? {
                return Ok(Some(Step { rating: base + bonus, name: sort.unwrap_or(name), effect }));
            }
            *scope = Scope::NONE;
        }
        Ok(None)
    }
}
