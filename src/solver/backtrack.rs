//! Plain cell-ordered backtracking. The first grid that it finds is, by definition, the answer.

use super::clock::Clock;
use super::{Batch, BatchSolver, Goal, Verdict, nanoseconds};
use crate::puzzle::grid::{CELLS, Grid, units_of};
use crate::puzzle::status::Status;

/// Bits 1 to 9.
const DIGITS: u16 = 0b11_1111_1110;

/// A search that can be paused.
pub(crate) struct Backtrack {
    pub grid: Grid,
    /// The digits that each unit holds.
    used: [u16; 27],
    /// The empty cells in row order, each with its units.
    empty: [(u8, [u8; 3]); CELLS],
    empties: usize,
    /// For each empty cell up to `depth`, the candidates not yet tried.
    untried: [u16; CELLS + 1],
    depth: usize,
    /// Whether the last step moved on to a new cell, as opposed to coming back to one.
    advanced: bool,
    guesses: u32,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Advance {
    /// `grid` holds the next solution, in ascending order.
    Solution,
    Exhausted,
    OutOfSteps,
}

impl Backtrack {
    pub fn new(puzzle: &Grid) -> Backtrack {
        let mut search = Backtrack {
            grid: *puzzle,
            used: [0; 27],
            empty: [(0, [0; 3]); CELLS],
            empties: 0,
            untried: [0; CELLS + 1],
            depth: 0,
            advanced: true,
            guesses: 0,
        };
        for (cell, &digit) in puzzle.0.iter().enumerate() {
            let units = units_of(cell).map(|unit| unit as u8);
            if digit == 0 {
                search.empty[search.empties] = (cell as u8, units);
                search.empties += 1;
            } else if search.candidates(units) & 1 << digit == 0 {
                // Clashing givens: start at the end of the search, with nothing left to try.
                search.advanced = false;
                break;
            } else {
                search.toggle(units, digit);
            }
        }
        search
    }

    fn candidates(&self, units: [u8; 3]) -> u16 {
        units.iter().fold(DIGITS, |free, &unit| free & !self.used[usize::from(unit)])
    }

    fn toggle(&mut self, units: [u8; 3], digit: u8) {
        for unit in units {
            self.used[usize::from(unit)] ^= 1 << digit;
        }
    }

    /// Searches on, placing or undoing at most `steps` digits.
    pub fn advance(&mut self, steps: u64) -> Advance {
        for _ in 0..steps {
            if std::mem::take(&mut self.advanced) {
                if self.depth == self.empties {
                    return Advance::Solution;
                }
                self.untried[self.depth] = self.candidates(self.empty[self.depth].1);
            }
            let untried = self.untried[self.depth];
            if untried != 0 {
                let (cell, units) = self.empty[self.depth];
                let digit = untried.trailing_zeros() as u8;
                let rest = untried & (untried - 1);
                self.untried[self.depth] = rest;
                self.guesses = self.guesses.saturating_add(u32::from(rest != 0));
                self.grid.0[usize::from(cell)] = digit;
                self.toggle(units, digit);
                self.depth += 1;
                self.advanced = true;
            } else if self.depth > 0 {
                self.depth -= 1;
                let (cell, units) = self.empty[self.depth];
                self.toggle(units, self.grid.0[usize::from(cell)]);
            } else {
                return Advance::Exhausted;
            }
        }
        Advance::OutOfSteps
    }
}

/// Runs [`Backtrack`] on one puzzle after another.
pub(super) struct BacktrackSolver {
    goal: Goal,
    batch: Option<Batch>,
    answered: usize,
    clock: Clock,
    /// The puzzle in hand: its search, when that began, and its solutions so far.
    current: Option<(Backtrack, u64, u64)>,
}

/// About 50 µs of search between looks at the clock.
const STEPS_PER_TURN: u64 = 8192;

impl BacktrackSolver {
    pub fn new(goal: Goal) -> BacktrackSolver {
        BacktrackSolver { goal, batch: None, answered: 0, clock: Clock::new(), current: None }
    }
}

impl BatchSolver for BacktrackSolver {
    fn submit(&mut self, mut batch: Batch) {
        batch.make_room_for_results();
        self.batch = Some(batch);
        self.answered = 0;
    }

    fn has_room(&self) -> bool {
        self.batch.is_none()
    }

    fn step(&mut self) {
        let Some(batch) = &mut self.batch else { return };
        let Some(puzzle) = batch.puzzles.get(self.answered) else { return };
        self.clock.resume();
        let (search, began, count) =
            self.current.get_or_insert_with(|| (Backtrack::new(puzzle), self.clock.now, 0));
        let progress = search.advance(STEPS_PER_TURN);
        let cost_ns = self.clock.accrue();
        if progress == Advance::Solution {
            if *count == 0 {
                batch.solutions[self.answered] = search.grid;
            }
            *count += 1;
        }
        // A search that is about to end is spared, as it is in the lanes.
        let is_long = progress == Advance::OutOfSteps || *count > 1;
        let status = if progress == Advance::Exhausted || *count == self.goal.limit {
            self.goal.status(*count)
        } else if is_long && self.goal.timeout.is_some_and(|timeout| cost_ns > nanoseconds(timeout)) {
            Status::Timeout
        } else {
            return;
        };
        let (cost_ns, latency_ns) = (self.clock.bill(), self.clock.now - *began);
        batch.verdicts[self.answered] =
            Verdict { status, guesses: search.guesses, count: *count, latency_ns, cost_ns };
        self.answered += 1;
        self.current = None;
    }

    fn take_finished(&mut self) -> Option<Batch> {
        self.batch.take_if(|batch| self.answered == batch.puzzles.len())
    }
}
