//! What a technique finds.

use super::geometry::{Candidate, Group};
use crate::puzzle::step_name::StepName;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Place(Candidate),
    Remove(Vec<Candidate>),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// In tenths.
    pub rating: u8,
    pub name: StepName,
    pub effect: Effect,
}

/// A step, before the ladder has added its technique's rating.
pub(super) struct Found {
    /// Tenths on top of that rating.
    pub bonus: u8,
    /// Where the technique has several sorts of step.
    pub sort: Option<StepName>,
    pub effect: Effect,
}

impl Found {
    pub fn placing(candidate: Candidate) -> Found {
        Found { bonus: 0, sort: None, effect: Effect::Place(candidate) }
    }

    /// `None` if there is nothing to remove, since that is not a step.
    pub fn removing(bonus: u8, candidates: Vec<Candidate>) -> Option<Found> {
        (!candidates.is_empty()).then_some(Found { bonus, sort: None, effect: Effect::Remove(candidates) })
    }

    /// The same, for one of a technique's several sorts of step.
    pub fn removing_as(sort: StepName, bonus: u8, candidates: Vec<Candidate>) -> Option<Found> {
        Found::removing(bonus, candidates).map(|found| Found { sort: Some(sort), ..found })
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
