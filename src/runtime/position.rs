//! Where a chunk stands in a run.

/// Of its first record.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    pub index: u64,
    pub line: u64,
    /// The index of the first record of its input.
    pub input_start: u64,
    /// How many of the records so far belong to earlier shards.
    pub of_earlier_shards: u64,
    /// Some text before it was not read, so `index` leaves its records out.
    pub follows_unread: bool,
}
