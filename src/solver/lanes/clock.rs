//! Splits the solver's busy time among the lanes in use.

use std::time::Instant;

use crate::solver::nanoseconds;

/// Shares are in 1/256 of a nanosecond: a lane's part of a round is only a few nanoseconds.
const FRACTION_BITS: u32 = 8;

pub(super) fn share_to_ns(share: u64) -> u64 {
    (share + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS
}

pub(super) struct Clock {
    epoch: Instant,
    /// The last reading, in nanoseconds since `epoch`.
    pub now: u64,
    /// Busy time that no lane has been charged for yet.
    unbilled: u64,
    /// What one lane would have been charged, had it been in every search round. It wraps.
    pub meter: u64,
}

impl Clock {
    pub fn new() -> Clock {
        Clock { epoch: Instant::now(), now: 0, unbilled: 0, meter: 0 }
    }

    /// The time since the last reading was spent outside the solver.
    pub fn resume(&mut self) {
        self.now = nanoseconds(self.epoch.elapsed());
    }

    /// The time since the last reading was spent solving.
    pub fn accrue(&mut self) {
        let before = self.now;
        self.resume();
        self.unbilled += self.now.saturating_sub(before);
    }

    /// One lane's share of the busy time since the last bill.
    pub fn bill(&mut self, lanes: usize) -> u64 {
        self.accrue();
        (std::mem::take(&mut self.unbilled) << FRACTION_BITS) / lanes as u64
    }
}
