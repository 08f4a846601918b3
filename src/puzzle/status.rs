//! What became of a record.

use crate::support::named_enum::named_enum;

named_enum! {
    /// What became of a record.
    pub enum Status {
        /// Exactly one solution.
        Unique = "unique",
        /// More than one solution; the smallest is the answer.
        Multiple = "multiple",
        /// A solution was found, and uniqueness was not checked.
        Solved = "solved",
        /// A well-formed grid with no solution.
        Unsolvable = "unsolvable",
        /// The record is not a puzzle.
        Invalid = "invalid",
        /// The puzzle cost more than the timeout allows.
        Timeout = "timeout",
    }
}

impl Status {
    pub(crate) fn has_solution(self) -> bool {
        matches!(self, Status::Unique | Status::Multiple | Status::Solved)
    }
}
