//! The kinds of forcing chain, and their names.

use super::Forcing;
use crate::puzzle::step_name::StepName::{self, *};

/// Why a conclusion holds. Of two chains of one length, the earlier kind wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// It follows whether the start is on or off.
    BothWays,
    /// It follows from each candidate of the start's cell.
    Cell,
    /// It follows from each place of the start's digit in a house.
    House,
    /// Its opposite fails.
    Contradiction,
}

/// By level, from the plain dynamic chains, and by kind.
const DYNAMIC_NAMES: [[StepName; 4]; 6] = [
    [DynamicBothWays, DynamicCell, DynamicHouse, DynamicContradiction],
    [PlusBothWays, PlusCell, PlusHouse, PlusContradiction],
    [Nested2BothWays, Nested2Cell, Nested2House, Nested2Contradiction],
    [Nested3BothWays, Nested3Cell, Nested3House, Nested3Contradiction],
    [Nested4BothWays, Nested4Cell, Nested4House, Nested4Contradiction],
    [Nested5BothWays, Nested5Cell, Nested5House, Nested5Contradiction],
];

impl Kind {
    pub fn name(self, rules: Forcing) -> StepName {
        match rules {
            Forcing::Nishio => Nishio,
            Forcing::Multiple if self == Kind::Cell => MultipleCell,
            Forcing::Multiple => MultipleHouse,
            Forcing::Dynamic => DYNAMIC_NAMES[0][self as usize],
            Forcing::Nested(level) => DYNAMIC_NAMES[usize::from(level)][self as usize],
        }
    }
}
