//! Runs a search in cell order on one puzzle after another. It works in short turns, so that Ctrl-C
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
        let Progress { began_ns, solutions } = self.progress.get_or_insert_with(|| {
            self.search.begin(batch.puzzle(self.answered));
            Progress { began_ns: self.clock.now, solutions: 0 }
        });
        let mut advance = Advance::Solution;
        for _ in 0..(self.goal.limit - *solutions).min(SOLUTIONS_PER_TURN) {
            advance = self.search.search_on();
            if advance != Advance::Solution {
                break;
            } else if *solutions == 0 {
                self.search.write_solution(batch.solutions.get_mut(self.answered));
            }
            *solutions += 1;
        }
        // A search that has ended is spared, as it is in the lanes.
        let status = if advance == Advance::Exhausted || *solutions == self.goal.limit {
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
