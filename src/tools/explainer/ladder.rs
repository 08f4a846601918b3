//! The techniques, in the order in which they are tried.

use super::board::{Board, Scope};
use super::chains::{ChainFinder, Chaining, Forcing};
use super::geometry::{BOXES, LINES};
use super::step::{Found, Pattern};
use super::{aligned, bug, fish, locked, singles, subsets, unique_loops, wings};
use crate::support::error::Result;

/// Each technique, with its lowest rating in tenths.
pub(super) const LADDER: [(Technique, u8); 33] = [
    (Technique::LastCell, 10),
    (Technique::HiddenSingleInBox, 12),
    (Technique::HiddenSingleInLine, 15),
    (Technique::DirectPointing, 17),
    (Technique::DirectHiddenSubset(2), 20),
    (Technique::NakedSingle, 23),
    (Technique::DirectHiddenSubset(3), 25),
    (Technique::Pointing, 26),
    (Technique::Claiming, 28),
    (Technique::NakedSubset(2), 30),
    (Technique::Fish(2), 32),
    (Technique::HiddenSubset(2), 34),
    (Technique::NakedSubset(3), 36),
    (Technique::Fish(3), 38),
    (Technique::HiddenSubset(3), 40),
    (Technique::XyWing, 42),
    (Technique::XyzWing, 44),
    (Technique::UniqueLoop, 45),
    (Technique::NakedSubset(4), 50),
    (Technique::Fish(4), 52),
    (Technique::HiddenSubset(4), 54),
    (Technique::Bug, 56),
    (Technique::AlignedPair, 62),
    (Technique::Chain(Chaining::Simple), 65),
    (Technique::AlignedTriple, 75),
    (Technique::Chain(Chaining::Forcing(Forcing::Nishio)), 75),
    (Technique::Chain(Chaining::Forcing(Forcing::Multiple)), 80),
    (Technique::Chain(Chaining::Forcing(Forcing::Dynamic)), 85),
    (Technique::Chain(Chaining::Forcing(Forcing::Nested(1))), 90),
    (Technique::Chain(Chaining::Forcing(Forcing::Nested(2))), 95),
    (Technique::Chain(Chaining::Forcing(Forcing::Nested(3))), 100),
    (Technique::Chain(Chaining::Forcing(Forcing::Nested(4))), 105),
    (Technique::Chain(Chaining::Forcing(Forcing::Nested(5))), 110),
];

/// A number is the size of the pattern: 2 for a pair or an X-wing.
#[derive(Clone, Copy)]
pub(super) enum Technique {
    LastCell,
    HiddenSingleInBox,
    HiddenSingleInLine,
    NakedSingle,
    DirectPointing,
    DirectHiddenSubset(usize),
    Pointing,
    Claiming,
    NakedSubset(usize),
    HiddenSubset(usize),
    Fish(usize),
    XyWing,
    XyzWing,
    UniqueLoop,
    Bug,
    AlignedPair,
    AlignedTriple,
    Chain(Chaining),
}

impl Technique {
    /// Its step. It may rely on every technique above it having found nothing on this board.
    pub fn find(self, board: &Board, scope: Scope, chains: &mut ChainFinder) -> Result<Option<Found>> {
        Ok(match self {
            Technique::LastCell => singles::last_cell(board),
            Technique::HiddenSingleInBox => singles::hidden(board, BOXES),
            Technique::HiddenSingleInLine => singles::hidden(board, LINES),
            Technique::NakedSingle => singles::naked(board),
            Technique::DirectPointing => locked::direct_pointing(board),
            Technique::DirectHiddenSubset(size) => subsets::direct_hidden(board, scope, size),
            Technique::Pointing => first(locked::pointing(board)),
            Technique::Claiming => first(locked::claiming(board)),
            Technique::NakedSubset(size) => first(subsets::naked(board, scope, size)),
            Technique::HiddenSubset(size) => first(subsets::hidden(board, scope, size)),
            Technique::Fish(size) => first(fish::fish(board, scope, size)),
            Technique::XyWing => wings::wing(board, 2),
            Technique::XyzWing => wings::wing(board, 3),
            Technique::UniqueLoop => unique_loops::best(board),
            Technique::Bug => bug::bug(board),
            Technique::AlignedPair => aligned::pair(board, scope),
            Technique::AlignedTriple => aligned::triple(board, scope),
            Technique::Chain(chaining) => chains.best(board, scope, chaining)?,
        })
    }
}

fn first(patterns: Vec<Pattern>) -> Option<Found> {
    Found::removing(0, patterns.into_iter().next()?.removals)
}
