//! The most that the branches of a board could show. A branch that can show nothing is not followed.

use super::links::Links;
use super::reach::Reach;
use super::set::Set;
use crate::tools::explainer::bits::Nine;
use crate::tools::explainer::geometry::Group;

#[derive(Default)]
pub(super) struct BranchBounds<const WORDS: usize> {
    pub may_fail_if_on: Set<WORDS>,
    pub may_fail_if_off: Set<WORDS>,
    /// For each candidate, all that may be off if it is on.
    off_if_on: Vec<Set<WORDS>>,
}

impl<const WORDS: usize> BranchBounds<WORDS> {
    /// Anything may happen.
    pub fn unbounded(links: &Links<WORDS>) -> Self {
        BranchBounds {
            may_fail_if_on: Set::FULL,
            may_fail_if_off: Set::FULL,
            off_if_on: vec![Set::FULL; links.len()],
        }
    }

    /// For Nishio, where only the branches of these digits can fail.
    pub fn of_digits(links: &Links<WORDS>, digits: Nine) -> Self {
        let mut starts = Set::EMPTY;
        for number in (0..links.len()).filter(|&number| digits >> links.candidate(number).digit() & 1 != 0) {
            starts.insert(number);
        }
        BranchBounds { may_fail_if_on: starts, may_fail_if_off: starts, off_if_on: Vec::new() }
    }

    /// For multiple chains, from a complete mixed pass that refutes nothing.
    pub fn of_reach(links: &Links<WORDS>, reach: &Reach<WORDS>) -> Self {
        let off_if_on = (0..links.len()).map(|number| reach.all_if_on(links, number)).collect();
        BranchBounds { may_fail_if_on: Set::EMPTY, may_fail_if_off: Set::EMPTY, off_if_on }
    }

    /// From all that each on fact turns off in the end, which is everything if it fails.
    pub fn of_endings(links: &Links<WORDS>, off_if_on: Vec<Set<WORDS>>) -> Self {
        let mut bounds = BranchBounds { off_if_on, ..BranchBounds::default() };
        for number in (0..links.len()).filter(|&number| bounds.off_if_on[number].contains(number)) {
            bounds.may_fail_if_on.insert(number);
        }
        // Each rival turns the candidate off, and so has all that follows from that.
        for number in (0..links.len()).filter(|&number| !links.rivals[number].meets(!bounds.may_fail_if_on)) {
            bounds.may_fail_if_off.insert(number);
        }
        bounds
    }

    /// What may be off whichever candidate of the group is on. An on fact that all branches share
    /// shows here too, by its rivals.
    pub fn shared_by(&self, links: &Links<WORDS>, group: Group) -> Set<WORDS> {
        self.off_in_all(links.members(group)) & !links.member_set(group)
    }

    pub fn shared_by_any_group(&self, links: &Links<WORDS>) -> Set<WORDS> {
        let groups = Group::all().filter(|&group| !links.members(group).is_empty());
        groups.fold(Set::EMPTY, |shared, group| shared | self.shared_by(links, group))
    }

    /// What may be off whether the candidate is on or off.
    pub fn both_ways(&self, links: &Links<WORDS>, number: usize) -> Set<WORDS> {
        self.off_if_on[number] & self.off_in_all(links.rivals_in_order(number, true)) & !Set::of(number)
    }

    fn off_in_all(&self, numbers: &[u16]) -> Set<WORDS> {
        numbers.iter().fold(Set::FULL, |shared, &number| shared & self.off_if_on[usize::from(number)])
    }
}
