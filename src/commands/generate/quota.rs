//! Takes the puzzles of a stream in order, until there are enough or too long has passed without one.
//!
//! It counts attempts, and never time, so the seed alone decides where a run ends.

use std::collections::VecDeque;
use std::sync::Arc;

use super::stream::Effort;
use crate::commands::dedup::Sieve;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::status::Status;
use crate::report::units::grouped;
use crate::report::{Stats, tally};
use crate::runtime::{Route, Router};
use crate::solver::needs_boards;
use crate::support::error::Result;

pub(super) const ATTEMPTS: &str = "attempts";
pub(super) const NOT_NEW: &str = "not_new";

/// So many attempts in a row may be in vain.
const PATIENCE: u64 = 1_000_000;
/// An attempt at a larger grid or a variant takes a hundred times as long.
const PATIENCE_FOR_SLOW_KINDS: u64 = 10_000;
/// On top of that, so many times the attempts that a puzzle has needed so far. A low yield then does not end a long run.
const USUAL_GAPS: u64 = 20;

pub(super) struct Quota {
    wanted: u64,
    patience: u64,
    effort: Arc<Effort>,
    /// Set if only new puzzles count.
    pub sieve: Option<Sieve>,
    pub has_tests: bool,
    first: u64,
    /// The first index that has not been counted, and the attempts for each from there to the end of its chunk.
    next: u64,
    coming: VecDeque<u64>,
    found: u64,
    not_new: u64,
    attempts: u64,
    /// Those since the last puzzle that was taken.
    in_vain: u64,
}

impl Quota {
    /// For so many puzzles, from the index `first` on.
    pub fn new(kind: PuzzleKind, (first, wanted): (u64, u64), effort: Arc<Effort>) -> Quota {
        Quota {
            wanted,
            patience: if needs_boards(kind) { PATIENCE_FOR_SLOW_KINDS } else { PATIENCE },
            effort,
            sieve: None,
            has_tests: false,
            first,
            next: first,
            coming: VecDeque::new(),
            found: 0,
            not_new: 0,
            attempts: 0,
            in_vain: 0,
        }
    }

    fn has_given_up(&self) -> bool {
        let usual_gap = (self.attempts - self.in_vain).checked_div(self.found).unwrap_or(0);
        self.in_vain >= self.patience + USUAL_GAPS * usual_gap
    }

    fn is_over(&self) -> bool {
        self.found == self.wanted || self.has_given_up()
    }

    fn count_next(&mut self) {
        if self.coming.is_empty() {
            self.coming = self.effort.take_chunk(self.next);
        }
        let attempts = self.coming.pop_front().unwrap_or(1);
        self.attempts += attempts;
        self.in_vain += attempts;
        self.next += 1;
    }

    /// The puzzles up to there have failed the tests.
    fn pass_over(&mut self, end: u64) {
        while self.next < end && !self.is_over() {
            self.count_next();
        }
    }
}

impl Router for Quota {
    /// The key is the puzzle's index, and then what the sieve compares.
    fn route(&mut self, key: &[u8]) -> Result<Route> {
        let Some((&index, class)) = key.split_first_chunk() else { return Ok(Route::Drop) };
        self.pass_over(u64::from_ne_bytes(index));
        if self.is_over() {
            return Ok(Route::Drop);
        }
        self.count_next();
        let route = self.sieve.as_mut().map_or(Ok(Route::Write(0)), |sieve| sieve.route(class))?;
        if route == Route::Drop {
            self.not_new += 1;
        } else {
            self.found += 1;
            self.in_vain = 0;
        }
        Ok(route)
    }

    fn ends_run(&mut self, records: u64) -> bool {
        self.pass_over(self.first + records);
        self.is_over()
    }

    fn progress(&self) -> Option<(u64, u64)> {
        Some((self.found, self.wanted))
    }

    fn tally(&self, stats: &mut Stats) {
        stats.puzzles += self.found;
        stats.add_status(Status::Unique, self.found);
        stats.add(ATTEMPTS, self.attempts);
        if self.has_tests {
            stats.add(tally::DROPPED, self.next - self.first - self.found - self.not_new);
        }
        if self.sieve.is_some() {
            stats.add(NOT_NEW, self.not_new);
        }
    }

    fn shortfall(&self) -> Option<String> {
        let demand = match (self.has_tests, self.sieve.is_some()) {
            (true, true) => "passes the tests and is new",
            (true, false) => "passes the tests",
            (false, _) => "is new",
        };
        let [found, wanted, in_vain] = [self.found, self.wanted, self.in_vain].map(grouped);
        self.has_given_up().then(|| {
            format!("gave up with {found} of {wanted} puzzles: {in_vain} attempts in a row gave none that {demand}")
        })
    }
}
