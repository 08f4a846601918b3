//! What an audit can find wrong with a record.

use crate::support::named_enum::named_enum;

named_enum! {
    /// Something that an audit finds wrong with a record.
    pub enum Finding {
        /// The record is not a puzzle.
        Invalid = "invalid",
        /// The puzzle has no solution.
        Unsolvable = "unsolvable",
        /// The puzzle has more than one solution.
        Multiple = "multiple",
        /// The puzzle stays unique without one of its clues.
        NotMinimal = "not-minimal",
        /// The stored solution is not a full grid of the puzzle's size.
        SolutionMalformed = "solution-malformed",
        /// The stored solution changes a clue, or has a digit that the pencilmarks rule out.
        SolutionIgnoresGiven = "solution-ignores-given",
        /// The stored solution repeats a digit in a row, column or box, or breaks a variant's rule.
        SolutionBreaksRule = "solution-breaks-rule",
        /// The puzzle cost more than the timeout allows, so its status is not known.
        Timeout = "timeout",
    }
}
