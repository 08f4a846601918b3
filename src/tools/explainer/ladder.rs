//! The techniques, in the order in which they are tried.

use super::board::{Board, Scope};
use super::chains::{ChainFinder, Chaining, Forcing};
use super::geometry::{BOXES, LINES};
use super::step::{Found, Pattern};
use super::{aligned, bug, fish, locked, singles, subsets, unique_loops, wings};
use crate::puzzle::step_name::StepName;
use crate::support::error::Result;

/// Each technique, with its lowest rating in tenths, and the name of its steps or of their first sort.
pub(super) const LADDER: [(Technique, u8, StepName); 33] = [
    (Technique::LastCell, 10, StepName::LastCell),
    (Technique::HiddenSingleInBox, 12, StepName::HiddenSingle),
    (Technique::HiddenSingleInLine, 15, StepName::HiddenSingle),
    (Technique::DirectPointing, 17, StepName::DirectPointing),
    (Technique::DirectHiddenSubset(2), 20, StepName::DirectHiddenPair),
    (Technique::NakedSingle, 23, StepName::NakedSingle),
    (Technique::DirectHiddenSubset(3), 25, StepName::DirectHiddenTriple),
    (Technique::Pointing, 26, StepName::Pointing),
    (Technique::Claiming, 28, StepName::Claiming),
    (Technique::NakedSubset(2), 30, StepName::NakedPair),
    (Technique::Fish(2), 32, StepName::XWing),
    (Technique::HiddenSubset(2), 34, StepName::HiddenPair),
    (Technique::NakedSubset(3), 36, StepName::NakedTriple),
    (Technique::Fish(3), 38, StepName::Swordfish),
    (Technique::HiddenSubset(3), 40, StepName::HiddenTriple),
    (Technique::XyWing, 42, StepName::XyWing),
    (Technique::XyzWing, 44, StepName::XyzWing),
    (Technique::UniqueLoop, 45, StepName::Unique1),
    (Technique::NakedSubset(4), 50, StepName::NakedQuad),
    (Technique::Fish(4), 52, StepName::Jellyfish),
    (Technique::HiddenSubset(4), 54, StepName::HiddenQuad),
    (Technique::Bug, 56, StepName::Bug1),
    (Technique::AlignedPair, 62, StepName::AlignedPair),
    (Technique::Chain(Chaining::Simple), 65, StepName::XCycle),
    (Technique::AlignedTriple, 75, StepName::AlignedTriple),
    (Technique::Chain(Chaining::Forcing(Forcing::Nishio)), 75, StepName::Nishio),
    (Technique::Chain(Chaining::Forcing(Forcing::Multiple)), 80, StepName::MultipleCell),
    (Technique::Chain(Chaining::Forcing(Forcing::Dynamic)), 85, StepName::DynamicBothWays),
    (Technique::Chain(Chaining::Forcing(Forcing::Nested(1))), 90, StepName::PlusBothWays),
    (Technique::Chain(Chaining::Forcing(Forcing::Nested(2))), 95, StepName::Nested2BothWays),
    (Technique::Chain(Chaining::Forcing(Forcing::Nested(3))), 100, StepName::Nested3BothWays),
    (Technique::Chain(Chaining::Forcing(Forcing::Nested(4))), 105, StepName::Nested4BothWays),
    (Technique::Chain(Chaining::Forcing(Forcing::Nested(5))), 110, StepName::Nested5BothWays),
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

/// The most that a step of this name is rated, unless that depends on its length.
pub(crate) fn highest_rating(name: StepName) -> Option<u8> {
    let rungs = LADDER.iter().filter(|(technique, _, own)| *own == name && !technique.has_bonus());
    rungs.map(|&(_, rating, _)| rating).max()
}

/// `false` for a rating that falls between two of the easier techniques, or below them all.
pub(crate) fn is_on_the_scale(rating: u8) -> bool {
    LADDER.iter().any(|&(technique, base, _)| rating == base || rating > base && technique.has_bonus())
}

impl Technique {
    fn has_bonus(self) -> bool {
        matches!(self, Technique::UniqueLoop | Technique::Bug | Technique::Chain(_))
    }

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
