//! The one place that picks the solver for a kind of puzzle.

use super::backtrack::Backtrack;
use super::batch::{Batch, BatchSolver};
use super::goal::{Goal, Verdict};
use super::in_turns::SolverInTurns;
use super::lanes::{Backend, LaneSolver};
use super::large::LargeSearch;
use super::search::Search;
use super::single::{self, SingleSolver};
use super::small::{self, SmallSearch};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::cells::Cells;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::shape::Shape;
use crate::support::cancel::Cancel;
use crate::support::named_enum::named_enum;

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

pub(super) fn fits_lanes(kind: PuzzleKind) -> bool {
    kind.shape() == Shape::NINE && !kind.has_rules()
}

/// Whether its puzzles go to the kernel's boards. One such may take as long as thousands of others.
pub(crate) fn needs_boards(kind: PuzzleKind) -> bool {
    kind.has_rules() || !fits_lanes(kind) && kind.cells() > small::MOST_CELLS
}

/// For puzzles that do not fit the lanes.
pub(super) fn new_search(kind: PuzzleKind, backend: Backend) -> Box<dyn Search> {
    if needs_boards(kind) { Box::new(LargeSearch::new(kind, backend)) } else { Box::<SmallSearch>::default() }
}

impl Solver {
    /// The one that does the work when this one is asked for.
    pub(crate) fn for_kind(self, kind: PuzzleKind) -> Solver {
        if self == Solver::Lanes && !fits_lanes(kind) { Solver::Single } else { self }
    }
}

pub(crate) fn new_solver(
    solver: Solver,
    kind: PuzzleKind,
    backend: Backend,
    goal: Goal,
) -> Box<dyn BatchSolver> {
    match solver {
        Solver::Backtrack => Box::new(SolverInTurns::new(Box::<Backtrack>::default(), goal)),
        _ if !fits_lanes(kind) => Box::new(SolverInTurns::new(new_search(kind, backend), goal)),
        Solver::Lanes => Box::new(LaneSolver::new(backend, goal)),
        Solver::Single => Box::new(SingleSolver::new(backend, goal)),
    }
}

/// Solves one puzzle, and where it can, with no clock. The solution is rubbish unless the verdict has one.
pub(crate) fn solve_alone(puzzle: PuzzleView<'_>, goal: Goal) -> (Verdict, Cells) {
    let mut solution = Cells::blank(puzzle.shape);
    if fits_lanes(puzzle.kind())
        && let Some(verdict) = single::attempt(puzzle, goal, &mut solution, || false)
    {
        return (verdict, solution);
    }
    let mut solver = new_solver(Solver::Lanes, puzzle.kind(), Backend::best(), goal);
    let batch = solver.solve(Batch::of_one(puzzle), &Cancel::default()).expect("nothing cancels it");
    (batch.verdicts[0], batch.solutions.get(0).into())
}
