//! The techniques that a branch of a nested chain uses when it is stuck.

use super::proof::Proof;
use super::{Chains, Forcing};
use crate::support::cancel::Cancel;
use crate::support::error::Result;
use crate::tools::explainer::board::{Board, Scope};
use crate::tools::explainer::step::Pattern;
use crate::tools::explainer::{fish, locked, subsets};

/// A board less what a branch has turned off. Nothing is placed in it.
#[derive(Clone)]
pub(super) struct WorkingCopy {
    pub board: Board,
    /// What has changed since it last had no pair and no X-wing.
    changed: Scope,
}

impl WorkingCopy {
    /// The board has no pattern that removes anything.
    pub fn of(board: &Board) -> WorkingCopy {
        WorkingCopy { board: board.clone(), changed: Scope::NONE }
    }

    /// Every pattern of the first sort that has any.
    pub fn patterns(&mut self) -> Vec<Pattern> {
        self.changed.add(self.board.take_changes());
        let mut patterns = locked::pointing(&self.board);
        patterns.append(&mut locked::claiming(&self.board));
        for find in [subsets::hidden, subsets::naked, fish::fish] {
            if patterns.is_empty() {
                patterns = find(&self.board, self.changed, 2);
            }
        }
        if patterns.is_empty() {
            self.changed = Scope::NONE;
        }
        patterns
    }
}

pub(super) struct Inner<const WORDS: usize> {
    chains: Option<Box<Chains<WORDS>>>,
    cancel: Cancel,
}

impl<const WORDS: usize> Inner<WORDS> {
    pub fn new(cancel: &Cancel) -> Self {
        Inner { chains: None, cancel: cancel.clone() }
    }

    /// The search for chains on a working copy. Each such search is slow enough to ask whether to stop.
    pub fn chains_on(&mut self, board: &Board) -> Result<&mut Chains<WORDS>> {
        self.cancel.check()?;
        let chains = self.chains.get_or_insert_with(|| Box::new(Chains::new(&self.cancel)));
        chains.links.read(board);
        Ok(chains)
    }

    /// All that the first technique of this level to find anything removes from a working copy of `outer`.
    pub fn proofs(&mut self, outer: &Board, working: &mut WorkingCopy, level: u8) -> Result<Vec<Proof>> {
        let patterns = working.patterns();
        if !patterns.is_empty() || level == 1 {
            return Ok(patterns.into_iter().map(Proof::from).collect());
        }
        let board = &working.board;
        let chains = self.chains_on(board)?;
        let proofs = match level {
            2 | 3 => chains.simple.proofs(&chains.links),
            _ => chains.forcing_proofs(outer, board, Forcing::Dynamic)?,
        };
        match level {
            3 if proofs.is_empty() => chains.forcing_proofs(outer, board, Forcing::Multiple),
            5 if proofs.is_empty() => chains.forcing_proofs(outer, board, Forcing::Nested(2)),
            _ => Ok(proofs),
        }
    }
}
