//! Runs a search on one puzzle after another. It works in short turns, so that Ctrl-C
//! and the timeout are noticed within a puzzle.

use super::batch::{Batch, BatchSolver, STEP_NS};
use super::clock::Clock;
use super::goal::{Goal, Verdict, nanoseconds};
use super::search::{Advance, Search};
use crate::puzzle::status::Status;

/// How many solutions to look for between two looks at the clock.
const SOLUTIONS_PER_TURN: u64 = 64;

/// How far the puzzle in hand has come.
struct Progress {
    began_ns: u64,
    solutions: u64,
    /// The solutions are counted, and the search is now for the smallest.
    is_lowering: bool,
}

pub(super) struct SolverInTurns {
    goal: Goal,
    batch: Option<Batch>,
    answered: usize,
    clock: Clock,
    search: Box<dyn Search>,
    progress: Option<Progress>,
}

impl SolverInTurns {
    pub fn new(search: Box<dyn Search>, goal: Goal) -> SolverInTurns {
        SolverInTurns { goal, batch: None, answered: 0, clock: Clock::new(), search, progress: None }
    }

    /// Takes the puzzle in hand, or the next, a little further. `false` if none is left.
    fn turn(&mut self) -> bool {
        let Some(batch) = self.batch.as_mut().filter(|batch| self.answered < batch.len()) else {
            return false;
        };
        let puzzle = batch.puzzles.get(self.answered);
        let solution = batch.solutions.get_mut(self.answered);
        let Progress { began_ns, solutions, is_lowering } = self.progress.get_or_insert_with(|| {
            self.search.begin(puzzle);
            Progress { began_ns: self.clock.now, solutions: 0, is_lowering: false }
        });
        let mut has_ended = if *is_lowering {
            let is_at_smallest = self.search.search_on() == Advance::Solution;
            is_at_smallest.then(|| self.search.write_solution(solution)).is_some()
        } else {
            count_on(&mut *self.search, solutions, self.goal.limit, solution)
        };
        let may_be_lower = *solutions > 1 && self.goal.smallest && !self.search.is_always_ascending();
        if has_ended && may_be_lower && !*is_lowering {
            self.search.begin_ascending(puzzle, solution);
            *is_lowering = true;
            has_ended = false;
        }
        // A search that has ended is spared, as it is in the lanes.
        let status = if has_ended {
            self.goal.status(*solutions)
        } else if self.clock.accrue() > self.goal.timeout.map_or(u64::MAX, nanoseconds) {
            Status::Timeout
        } else {
            return true;
        };
        let cost_ns = self.clock.bill();
        let latency_ns = self.clock.now - *began_ns;
        batch.verdicts[self.answered] =
            Verdict { status, guesses: self.search.guesses(), count: *solutions, latency_ns, cost_ns };
        self.answered += 1;
        self.progress = None;
        true
    }
}

/// Counts some more solutions, and keeps the first of all. `true` if there are no more to count.
fn count_on(search: &mut dyn Search, solutions: &mut u64, limit: u64, first: &mut [u8]) -> bool {
    for _ in 0..(limit - *solutions).min(SOLUTIONS_PER_TURN) {
        match search.search_on() {
            Advance::Solution if *solutions == 0 => search.write_solution(first),
            Advance::Solution => {}
            advance => return advance == Advance::Exhausted,
        }
        *solutions += 1;
    }
    *solutions == limit
}

impl BatchSolver for SolverInTurns {
    fn submit(&mut self, mut batch: Batch) {
        batch.make_room_for_results();
        self.batch = Some(batch);
        self.answered = 0;
    }

    fn has_room(&self) -> bool {
        self.batch.is_none()
    }

    fn step(&mut self) {
        self.clock.resume();
        let end = self.clock.now + STEP_NS;
        while self.clock.now < end && self.turn() {}
    }

    fn take_finished(&mut self) -> Option<Batch> {
        self.batch.take_if(|batch| self.answered == batch.len())
    }
}
