//! Keeps the best of the chains that a search finds.

use super::set::Set;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    /// The best chain, for a step.
    Best,
    /// The best chain for each candidate that can go, for a branch of a nested chain.
    Each,
}

/// A `Key` names a chain, and the lower key is the better chain.
pub(super) struct Picks<Key> {
    pub want: Want,
    /// One for each candidate, or one for all.
    owners: Vec<Option<Key>>,
}

impl<Key: Copy + Ord> Picks<Key> {
    pub fn new(want: Want, candidates: usize) -> Picks<Key> {
        Picks { want, owners: vec![None; if want == Want::Best { 1 } else { candidates }] }
    }

    /// The chain that must be beaten to remove this candidate.
    #[inline]
    pub fn owner(&self, number: usize) -> Option<Key> {
        self.owners[if self.want == Want::Best { 0 } else { number }]
    }

    /// The chain that any other must beat, if there is one.
    #[inline]
    pub fn best(&self) -> Option<Key> {
        if self.want == Want::Best { self.owners[0] } else { None }
    }

    pub fn offer<const WORDS: usize>(&mut self, key: Key, removals: Set<WORDS>) {
        for number in removals.iter() {
            let owner = &mut self.owners[if self.want == Want::Best { 0 } else { number }];
            if owner.is_none_or(|owner| key < owner) {
                *owner = Some(key);
            }
        }
    }

    /// Each chain that owns a removal, best first, with what it owns.
    pub fn winners<const WORDS: usize>(&self) -> Vec<(Key, Set<WORDS>)> {
        let mut owned: Vec<(Key, usize)> =
            self.owners.iter().enumerate().filter_map(|(number, &owner)| Some((owner?, number))).collect();
        owned.sort_unstable();
        let gather = |same: &[(Key, usize)]| {
            (same[0].0, same.iter().fold(Set::EMPTY, |set, &(_, number)| set | Set::of(number)))
        };
        owned.chunk_by(|one, other| one.0 == other.0).map(gather).collect()
    }
}
