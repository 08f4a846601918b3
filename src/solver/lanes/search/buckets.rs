//! Slots, sorted by fate, so that the code for each fate runs without mispredictions.

use crate::solver::lanes::bank::{Bank, MAX_LANES, SLOTS};
use crate::solver::lanes::node::Fate;

pub(super) struct Buckets {
    slots: [[u16; MAX_LANES]; 4],
    lengths: [usize; 4],
}

impl Buckets {
    pub fn of(&self, fate: Fate) -> impl ExactSizeIterator<Item = usize> {
        let slots = &self.slots[fate as usize][..self.lengths[fate as usize]];
        slots.iter().map(|&slot| usize::from(slot) % SLOTS)
    }

    #[inline(never)]
    pub fn sort(bank: &Bank, slots: std::ops::Range<usize>) -> Buckets {
        let mut buckets = Buckets { slots: [[0; MAX_LANES]; 4], lengths: [0; 4] };
        // Four 16-bit lengths in one register: counters in memory would wait on each other.
        let mut lengths = 0u64;
        for slot in slots {
            let fate = bank.notes(slot).fate() as usize;
            buckets.slots[fate][(lengths >> (16 * fate)) as usize % MAX_LANES] = slot as u16;
            lengths += 1 << (16 * fate);
        }
        buckets.lengths = [0, 16, 32, 48].map(|shift| usize::from((lengths >> shift) as u16));
        buckets
    }
}
