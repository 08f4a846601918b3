//! One 9x9 puzzle at a time, for the least latency.
//!
//! As in the lanes, a first search in the best order looks for two solutions, and a puzzle that has
//! two is searched again in cell order. One that outlasts a budget of guesses goes to the lanes,
//! which know how to get out of traps.

mod board;

use super::batch::{Batch, BatchSolver, STEP_NS};
use super::clock::Clock;
use super::goal::{Goal, Verdict, nanoseconds};
use super::lanes::{ALL_DIGITS, Backend, LaneSolver, digit_set};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::status::Status;
use board::{Board, Standing};

/// Hardly any unique puzzle needs as many guesses.
const BUDGET: u32 = 1000;

/// Why a search left part of its tree.
enum Stop {
    Enough,
    OutOfGuesses,
    TimedOut,
}

struct Explorer<'a, IsLate> {
    first: &'a mut [u8],
    found: u64,
    limit: u64,
    guesses: u32,
    is_late: IsLate,
}

impl<IsLate: FnMut() -> bool> Explorer<'_, IsLate> {
    fn explore<const IN_CELL_ORDER: bool>(&mut self, mut board: Board) -> Result<(), Stop> {
        loop {
            match board.propagate() {
                Standing::Dead => return Ok(()),
                Standing::Solved => return self.record(&board),
                Standing::Stuck if self.guesses == BUDGET => return Err(Stop::OutOfGuesses),
                Standing::Stuck if (self.is_late)() => return Err(Stop::TimedOut),
                Standing::Stuck => self.guesses += 1,
            }
            let (cell, digit) = if IN_CELL_ORDER { board.first_guess() } else { board.best_guess() };
            let mut guessed = board;
            guessed.remove(cell, ALL_DIGITS ^ digit);
            self.explore::<IN_CELL_ORDER>(guessed)?;
            board.remove(cell, digit);
        }
    }

    fn record(&mut self, board: &Board) -> Result<(), Stop> {
        if self.found == 0 {
            self.first.copy_from_slice(&board.solution().0);
        }
        self.found += 1;
        if self.found == self.limit { Err(Stop::Enough) } else { Ok(()) }
    }
}

/// A verdict without its times, or `None` if the puzzle needs the lanes.
pub(crate) fn attempt(
    puzzle: PuzzleView<'_>,
    goal: Goal,
    solution: &mut [u8],
    is_late: impl FnMut() -> bool,
) -> Option<Verdict> {
    let root = match puzzle.candidates {
        Some(marks) => Board::new(|cell| marks.digits(cell)),
        None => Board::new(|cell| digit_set(puzzle.givens[cell])),
    };
    let mut search = Explorer { first: solution, found: 0, limit: goal.limit, guesses: 0, is_late };
    let mut outcome = search.explore::<false>(root);
    let count = search.found;
    let status = goal.status(search.found);
    if goal.smallest && status == Status::Multiple && matches!(outcome, Ok(()) | Err(Stop::Enough)) {
        search.found = 0;
        search.limit = 1;
        outcome = search.explore::<true>(root);
    }
    let status = match outcome {
        Ok(()) | Err(Stop::Enough) => status,
        Err(Stop::TimedOut) => Status::Timeout,
        Err(Stop::OutOfGuesses) => return None,
    };
    Some(Verdict { status, count, guesses: search.guesses, ..Verdict::INVALID })
}

pub(super) struct SingleSolver {
    goal: Goal,
    backend: Backend,
    clock: Clock,
    batch: Option<Batch>,
    answered: usize,
    lanes: Option<LaneSolver>,
    /// While the lanes have the next puzzle: when it began, and what it cost before it went there.
    handed_over: Option<(u64, u64)>,
}

impl SingleSolver {
    pub fn new(backend: Backend, goal: Goal) -> SingleSolver {
        let clock = Clock::new();
        SingleSolver { goal, backend, clock, batch: None, answered: 0, lanes: None, handed_over: None }
    }
}

impl BatchSolver for SingleSolver {
    fn submit(&mut self, mut batch: Batch) {
        batch.make_room_for_results();
        self.batch = Some(batch);
        self.answered = 0;
    }

    fn has_room(&self) -> bool {
        self.batch.is_none()
    }

    fn step(&mut self) {
        let SingleSolver { goal, clock, batch: Some(batch), answered, .. } = self else { return };
        if let (Some((began, cost_ns)), Some(lanes)) = (self.handed_over, &mut self.lanes) {
            lanes.step();
            let Some(done) = lanes.take_finished() else { return };
            clock.resume();
            let verdict = done.verdicts[0];
            batch.solutions.get_mut(*answered).copy_from_slice(done.solutions.get(0));
            batch.verdicts[*answered] = Verdict {
                guesses: verdict.guesses.saturating_add(BUDGET),
                latency_ns: clock.now - began,
                cost_ns: cost_ns + verdict.cost_ns,
                ..verdict
            };
            *answered += 1;
            self.handed_over = None;
        }
        clock.resume();
        let end = clock.now + STEP_NS;
        let timeout_ns = goal.timeout.map(nanoseconds);
        while *answered < batch.len() && clock.now < end {
            let began = clock.now;
            let is_late = || timeout_ns.is_some_and(|most| clock.accrue() > most);
            let puzzle = batch.puzzles.get(*answered);
            let verdict = attempt(puzzle, *goal, batch.solutions.get_mut(*answered), is_late);
            let cost_ns = clock.bill();
            let Some(verdict) = verdict else {
                let lanes = self.lanes.get_or_insert_with(|| LaneSolver::new(self.backend, *goal));
                lanes.submit(Batch::of_one(puzzle));
                self.handed_over = Some((began, cost_ns));
                return;
            };
            batch.verdicts[*answered] = Verdict { latency_ns: clock.now - began, cost_ns, ..verdict };
            *answered += 1;
        }
    }

    fn take_finished(&mut self) -> Option<Batch> {
        self.batch.take_if(|batch| self.answered == batch.len())
    }
}
