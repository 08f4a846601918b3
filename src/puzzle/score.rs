//! How good a prediction is.

use super::finding::Finding;

/// How well a prediction solves its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Whether it is a solution. Any valid completion is.
    pub correct: bool,
    /// How many blanks the puzzle has.
    pub blanks: u16,
    /// All of them if it is correct, and else those that it fills as the smallest solution does.
    pub blanks_right: u16,
    /// Why it is not correct.
    pub problem: Option<Finding>,
}
