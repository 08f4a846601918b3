//! What a technique finds.

use super::geometry::{Candidate, Group};

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Place(Candidate),
    Remove(Vec<Candidate>),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// In tenths.
    pub rating: u8,
    pub effect: Effect,
}

/// A step, before the ladder has added its technique's rating.
pub(super) struct Found {
    /// Tenths on top of that rating.
    pub bonus: u8,
    pub effect: Effect,
}

impl Found {
    pub fn placing(candidate: Candidate) -> Found {
        Found { bonus: 0, effect: Effect::Place(candidate) }
    }

    /// `None` if there is nothing to remove, since that is not a step.
    pub fn removing(bonus: u8, candidates: Vec<Candidate>) -> Option<Found> {
        (!candidates.is_empty()).then_some(Found { bonus, effect: Effect::Remove(candidates) })
    }
}

/// Some groups whose candidates all lie in as many other groups. Pointing, claiming, subsets and
/// fish are all of this shape.
pub(super) struct Pattern {
    /// The groups that have few candidates left.
    pub sources: Vec<Group>,
    /// The groups in which those candidates lie.
    pub targets: Vec<Group>,
    /// The targets' other candidates, by cell and digit. Never empty.
    pub removals: Vec<Candidate>,
}
