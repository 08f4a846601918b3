//! What a branch of a nested chain needs to know of the techniques that it uses.

use super::links::{Fact, Links};
use crate::tools::explainer::geometry::{Candidate, Group};
use crate::tools::explainer::step::Pattern;

/// Why some candidates of a branch's working copy can go.
pub(super) struct Proof {
    /// By cell and digit.
    pub removals: Vec<Candidate>,
    /// It rests on the candidates that the branch has lost from these groups,
    pub groups: Vec<Group>,
    /// except for those that are also in one of these.
    pub except: Vec<Group>,
    pub chain: Option<InnerChain>,
}

impl From<Pattern> for Proof {
    fn from(pattern: Pattern) -> Proof {
        Proof { removals: pattern.removals, groups: pattern.sources, except: pattern.targets, chain: None }
    }
}

/// A chain within a branch. Equal ones count once towards the length of a step.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct InnerChain {
    pub length: u32,
    /// For each of its branches, the last fact and then all the facts in ascending order.
    facts: Vec<(Candidate, bool)>,
}

impl InnerChain {
    pub fn new(length: u32) -> InnerChain {
        InnerChain { length, facts: Vec::new() }
    }

    pub fn add_branch<const WORDS: usize>(&mut self, links: &Links<WORDS>, end: Fact, mut facts: Vec<Fact>) {
        // Numbers differ from one working copy to the next, and candidates do not.
        let name = |fact: Fact| (links.candidate(fact.number()), fact.is_on());
        facts.sort_unstable();
        self.facts.push(name(end));
        self.facts.extend(facts.into_iter().map(name));
    }
}
