//! Chains: what follows from assuming that a candidate is true (*on*) or false (*off*).
//!
//! `links` numbers the candidates of a board. `simple` finds cycles and simple chains among them.
//! `forcing` finds the other chains, by comparing each `branch` that `bounds` cannot rule out. At the
//! nested levels a stuck branch asks `inner`, which has a whole `Chains` of its own.

mod bounds;
mod branch;
mod endings;
mod forcing;
mod inner;
mod kind;
mod links;
mod picks;
mod proof;
mod reach;
mod set;
mod simple;
mod walk;

use self::bounds::BranchBounds;
use self::endings::Endings;
use self::forcing::{Branches, Search};
use self::inner::Inner;
use self::links::{Fact, Links};
use self::proof::Proof;
use self::simple::Simple;
use super::board::{Board, Scope};
use super::geometry::CANDIDATES;
use super::step::{Effect, Found};
use crate::support::cancel::Cancel;
use crate::support::error::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Chaining {
    Simple,
    Forcing(Forcing),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Forcing {
    Nishio,
    Multiple,
    Dynamic,
    /// By level, from 1 (dynamic plus) to 5.
    Nested(u8),
}

/// Sets of this many words hold the candidates of nearly every board that needs a chain.
const FEW_WORDS: usize = 4;
const ALL_WORDS: usize = CANDIDATES.div_ceil(64);

pub(super) struct ChainFinder {
    narrow: Box<Chains<FEW_WORDS>>,
    wide: Box<Chains<ALL_WORDS>>,
    endings: Endings,
    cancel: Cancel,
    /// Takes no shortcut, and always the wide sets.
    #[cfg(test)]
    pub is_plain: bool,
}

impl ChainFinder {
    pub fn new(cancel: &Cancel) -> ChainFinder {
        let narrow = Box::new(Chains::new(cancel));
        let wide = Box::new(Chains::new(cancel));
        ChainFinder {
            narrow,
            wide,
            endings: Endings::default(),
            cancel: cancel.clone(),
            #[cfg(test)]
            is_plain: false,
        }
    }

    pub fn forget_puzzle(&mut self) {
        self.endings.forget();
    }

    /// Every easier sort of chain must have been tried on this board, in vain.
    pub fn best(&mut self, board: &Board, scope: Scope, chaining: Chaining) -> Result<Option<Found>> {
        self.cancel.check()?;
        #[cfg(test)]
        if self.is_plain {
            return self.wide.best_without_bounds(board, chaining);
        }
        if board.candidate_count() <= 64 * FEW_WORDS {
            self.narrow.best(board, scope, chaining, &mut self.endings)
        } else {
            self.wide.best(board, scope, chaining, &mut self.endings)
        }
    }
}

struct Chains<const WORDS: usize> {
    links: Links<WORDS>,
    simple: Simple<WORDS>,
    branches: Branches<WORDS>,
    inner: Inner<WORDS>,
}

impl<const WORDS: usize> Chains<WORDS> {
    fn new(cancel: &Cancel) -> Self {
        Chains {
            links: Links::new(),
            simple: Simple::default(),
            branches: Branches::default(),
            inner: Inner::new(cancel),
        }
    }

    fn best(
        &mut self,
        board: &Board,
        scope: Scope,
        chaining: Chaining,
        endings: &mut Endings,
    ) -> Result<Option<Found>> {
        let Chaining::Forcing(rules) = chaining else {
            self.links.read(board);
            return Ok(self.simple.best(&self.links));
        };
        let bounds = match rules {
            Forcing::Nishio => BranchBounds::of_digits(&self.links, scope.digits),
            Forcing::Nested(level) if usize::from(level) <= endings::LEVELS => {
                endings.bounds(board, &self.links, level.into(), &mut self.inner)?
            }
            _ => self.bounds(rules),
        };
        Search::new(board, &self.links, rules, &bounds, &mut self.branches, &mut self.inner).best()
    }

    #[cfg(test)]
    fn best_without_bounds(&mut self, board: &Board, chaining: Chaining) -> Result<Option<Found>> {
        self.links.read(board);
        let Chaining::Forcing(rules) = chaining else { return Ok(self.simple.best(&self.links)) };
        let bounds = BranchBounds::unbounded(&self.links);
        Search::new(board, &self.links, rules, &bounds, &mut self.branches, &mut self.inner).best()
    }

    /// For a working copy of `outer`, whose links have been read.
    fn forcing_proofs(&mut self, outer: &Board, board: &Board, rules: Forcing) -> Result<Vec<Proof>> {
        let bounds = self.bounds(rules);
        Search::new(board, &self.links, rules, &bounds, &mut self.branches, &mut self.inner).proofs(outer)
    }

    fn bounds(&self, rules: Forcing) -> BranchBounds<WORDS> {
        match rules {
            Forcing::Multiple => BranchBounds::of_reach(&self.links, &self.simple.mixed),
            _ => BranchBounds::unbounded(&self.links),
        }
    }
}

fn effect_of<const WORDS: usize>(links: &Links<WORDS>, conclusion: Fact) -> Effect {
    let candidate = links.candidate(conclusion.number());
    if conclusion.is_on() { Effect::Place(candidate) } else { Effect::Remove(vec![candidate]) }
}

/// A tenth for each of these that the length exceeds: 6, 8, 10, 14, 18, 26, 34 and so on. They are
/// the powers of two and their midpoints, plus two.
fn length_bonus(length: u32) -> u8 {
    if length <= 6 {
        return 0;
    }
    let passed = length - 3;
    let power = passed.ilog2();
    let is_past_midpoint = passed >> (power - 1) & 1;
    (2 * power + is_past_midpoint - 3) as u8
}
