//! The solvers, behind one interface: batches go in, and come back answered and in order.

pub(crate) mod backtrack;
mod clock;
pub(crate) mod in_turns;
#[cfg(test)]
mod kind_tests;
pub(crate) mod lanes;
mod single;
pub(crate) mod small;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::puzzle::any::PuzzleView;
use crate::puzzle::grid::Grid;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::pencilmarks::Pencilmarks;
use crate::puzzle::size::Size;
use crate::puzzle::status::Status;
use crate::support::marks::retain_marked;
use crate::support::named_enum::named_enum;
use in_turns::SolverInTurns;
pub(crate) use lanes::Backend;

named_enum! {
    /// Which solver does the work. All give the same answers.
    #[derive(Default)]
    pub enum Solver {
        /// The bit-sliced kernel: hundreds of puzzles at once.
        #[default]
        Lanes = "lanes",
        /// Plain cell-ordered backtracking, which defines the answer.
        Backtrack = "backtrack",
        /// One puzzle at a time, for the least latency.
        Single = "single",
    }
}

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
    fn status(&self, solutions: u64) -> Status {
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

/// Puzzles and, once solved, their results at the same indices.
#[derive(Clone, Default)]
pub(crate) struct Batch {
    pub kind: PuzzleKind,
    /// Of pencilmarks, the cells that have one candidate.
    pub puzzles: Vec<Grid>,
    /// Empty for any other kind.
    pub marks: Vec<Pencilmarks>,
    /// Holds rubbish wherever the verdict has no solution.
    solutions: Vec<Grid>,
    pub verdicts: Vec<Verdict>,
}

impl Batch {
    pub fn of_one(puzzle: PuzzleView<'_>) -> Batch {
        let mut batch = Batch { kind: puzzle.kind(), ..Batch::default() };
        batch.push_puzzle(puzzle);
        batch
    }

    /// Drops the puzzles, for others of this kind.
    pub fn clear_for(&mut self, kind: PuzzleKind) {
        self.kind = kind;
        self.puzzles.clear();
        self.marks.clear();
    }

    pub fn clear_results(&mut self) {
        self.solutions.clear();
        self.verdicts.clear();
    }

    #[inline]
    pub fn push_puzzle(&mut self, puzzle: PuzzleView<'_>) {
        self.puzzles.push(*puzzle.grid);
        self.marks.extend(puzzle.marks.cloned());
    }

    #[inline(always)]
    pub fn size(&self) -> Size {
        self.kind.size()
    }

    #[inline(always)]
    pub fn puzzle(&self, index: usize) -> PuzzleView<'_> {
        PuzzleView { size: self.size(), grid: &self.puzzles[index], marks: self.marks.get(index) }
    }

    /// Replaces the contents with puzzles that are known to be unique, each with its solution.
    pub fn set_unique(&mut self, pairs: impl Iterator<Item = (Grid, Grid)>) {
        (self.puzzles, self.solutions) = pairs.unzip();
        self.verdicts =
            vec![Verdict { status: Status::Unique, count: 1, ..Verdict::INVALID }; self.puzzles.len()];
    }

    #[inline]
    pub fn solution(&self, index: usize) -> Option<&Grid> {
        self.verdicts[index].status.has_solution().then(|| &self.solutions[index])
    }

    /// The solutions from `first` up to the next puzzle that has none.
    pub fn solutions_from(&self, first: usize) -> &[Grid] {
        let count = self.verdicts[first..].iter().take_while(|verdict| verdict.status.has_solution()).count();
        &self.solutions[first..first + count]
    }

    pub fn answer(&self, index: usize) -> Answer {
        Answer { status: self.verdicts[index].status, solution: self.solution(index).copied() }
    }

    /// `None` unless the puzzle has been solved, and is unique.
    pub fn only_solution(&self, index: usize) -> Option<&Grid> {
        (self.verdicts.get(index)?.status == Status::Unique).then(|| &self.solutions[index])
    }

    /// Keeps the puzzles that are marked, with any results.
    pub fn retain(&mut self, marks: &[bool]) {
        retain_marked(&mut self.puzzles, marks);
        retain_marked(&mut self.marks, marks);
        retain_marked(&mut self.solutions, marks);
        retain_marked(&mut self.verdicts, marks);
    }

    /// The puzzles at some places of a solved batch.
    pub fn at(&self, places: impl Iterator<Item = usize>) -> Batch {
        let mut part = Batch { kind: self.kind, ..Batch::default() };
        for place in places {
            part.push(self.puzzles[place], self.solution(place), self.verdicts[place]);
            part.marks.extend(self.marks.get(place).cloned());
        }
        part
    }

    /// From the batch of the puzzles at these places.
    pub fn take_results(&mut self, places: &[usize], part: &Batch) {
        for (at, &place) in places.iter().enumerate() {
            self.solutions[place] = part.solutions[at];
            self.verdicts[place] = part.verdicts[at];
        }
    }

    /// Becomes a copy, in the memory that it has.
    pub fn copying(mut self, other: &Batch) -> Batch {
        self.kind = other.kind;
        self.puzzles.clone_from(&other.puzzles);
        self.marks.clone_from(&other.marks);
        self.solutions.clone_from(&other.solutions);
        self.verdicts.clone_from(&other.verdicts);
        self
    }

    /// Adds a puzzle that is already solved.
    #[inline]
    pub fn push(&mut self, puzzle: Grid, solution: Option<&Grid>, verdict: Verdict) {
        self.puzzles.push(puzzle);
        self.solutions.push(*solution.unwrap_or(&Grid::EMPTY));
        self.verdicts.push(verdict);
    }

    /// Keeps what an earlier use left behind, since the solver overwrites all of it.
    fn make_room_for_results(&mut self) {
        self.solutions.resize(self.puzzles.len(), Grid::EMPTY);
        self.verdicts.resize(self.puzzles.len(), Verdict::INVALID);
    }
}

/// A solver that takes one puzzle at a time goes on for this long in a step.
const STEP_NS: u64 = 50_000;

/// A long-lived solver. It may hold several batches at once, so that the last hard puzzles of
/// one share the lanes with the first of the next.
pub(crate) trait BatchSolver: Send {
    fn submit(&mut self, batch: Batch);

    /// Whether another batch would be of use now.
    fn has_room(&self) -> bool;

    /// Does a short stretch of work.
    fn step(&mut self);

    /// The oldest batch, if all of it is answered.
    fn take_finished(&mut self) -> Option<Batch>;

    /// Answers one batch on an idle solver.
    fn solve(&mut self, batch: Batch) -> Batch {
        self.submit(batch);
        loop {
            self.step();
            if let Some(batch) = self.take_finished() {
                return batch;
            }
        }
    }
}

/// A solver for puzzles of one size.
pub(crate) fn new_solver(solver: Solver, size: Size, backend: Backend, goal: Goal) -> Box<dyn BatchSolver> {
    match solver {
        Solver::Backtrack => Box::new(SolverInTurns::<backtrack::Backtrack>::new(goal)),
        _ if size.is_small() => Box::new(SolverInTurns::<small::SmallSearch>::new(goal)),
        Solver::Lanes => Box::new(lanes::LaneSolver::new(backend, goal)),
        Solver::Single => Box::new(single::SingleSolver::new(backend, goal)),
    }
}

/// Solves one puzzle, with no clock unless it needs the lanes. The solution is rubbish unless the
/// verdict has one.
pub(crate) fn solve_alone(puzzle: PuzzleView<'_>, goal: Goal) -> (Verdict, Grid) {
    let mut solution = Grid::EMPTY;
    if puzzle.size.is_small() {
        let verdict = small::solve(puzzle, goal, &mut solution);
        return (verdict, solution);
    }
    if let Some(verdict) = single::attempt(puzzle, goal, &mut solution, || false) {
        return (verdict, solution);
    }
    let batch = lanes::LaneSolver::new(Backend::best(), goal).solve(Batch::of_one(puzzle));
    (batch.verdicts[0], batch.solutions[0])
}

pub(crate) fn nanoseconds(duration: Duration) -> u64 {
    u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX)
}
