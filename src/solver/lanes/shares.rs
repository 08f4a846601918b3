//! Splits the solver's busy time among the lanes in use.

/// Shares are in 1/256 of a nanosecond: a lane's part of a round is only a few nanoseconds.
const FRACTION_BITS: u32 = 8;

pub(super) fn share(busy_ns: u64, lanes: usize) -> u64 {
    (busy_ns << FRACTION_BITS) / lanes as u64
}

pub(super) fn share_to_ns(share: u64) -> u64 {
    (share + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS
}
