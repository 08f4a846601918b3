//! What is asked of a solver, and what it answers.

use std::time::Duration;

use crate::puzzle::grid::Grid;
use crate::puzzle::status::Status;

/// What to find out about each puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Goal {
    /// Stop at this many solutions.
    pub limit: u64,
    /// Whether the solution must be the smallest, or may be any.
    pub smallest: bool,
    pub timeout: Option<Duration>,
}

impl Goal {
    pub const ANSWER: Goal = Goal { limit: 2, smallest: true, timeout: None };
    pub const UNIQUENESS: Goal = Goal { smallest: false, ..Goal::ANSWER };

    pub fn solve(any: bool, timeout: Option<Duration>) -> Goal {
        Goal { limit: if any { 1 } else { 2 }, smallest: !any, timeout }
    }

    /// Looks for at least two, so that the status is known whatever the limit.
    pub fn count(limit: u64) -> Goal {
        Goal { limit: limit.max(2), ..Goal::UNIQUENESS }
    }

    /// The status of a puzzle whose search ran to its end.
    #[inline(always)]
    pub(super) fn status(&self, solutions: u64) -> Status {
        match solutions {
            0 => Status::Unsolvable,
            1 if self.limit == 1 => Status::Solved,
            1 => Status::Unique,
            _ => Status::Multiple,
        }
    }
}

/// What a solver found out about one puzzle, and what that took.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    pub status: Status,
    pub guesses: u32,
    /// Solutions, up to the goal's limit.
    pub count: u64,
    pub latency_ns: u64,
    pub cost_ns: u64,
}

impl Verdict {
    pub const INVALID: Verdict =
        Verdict { status: Status::Invalid, guesses: 0, count: 0, latency_ns: 0, cost_ns: 0 };
    /// For a puzzle that is known to be so without a search.
    pub const UNIQUE: Verdict = Verdict { status: Status::Unique, count: 1, ..Verdict::INVALID };

    /// Whether a report could not tell the two apart.
    #[inline(always)]
    pub fn counts_as(&self, other: &Verdict) -> bool {
        let times = (self.latency_ns ^ other.latency_ns) | (self.cost_ns ^ other.cost_ns);
        let outcome = (self.guesses ^ other.guesses) | (self.status as u32 ^ other.status as u32);
        times | u64::from(outcome) == 0
    }
}

/// What became of one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer<G = Grid> {
    /// How many solutions it has, or why it has none.
    pub status: Status,
    /// The grid that cell-ordered backtracking finds first, which is the smallest solution.
    pub solution: Option<G>,
}

pub(crate) fn nanoseconds(duration: Duration) -> u64 {
    u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX)
}
