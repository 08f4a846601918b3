//! Seeded puzzles, and the oracle, for the tests.

pub mod reference;
pub mod sorts;

use std::io::{self, Read};

use crate::puzzle::any::PuzzleView;
use crate::puzzle::cells::Cells;
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::shape::Shape;
use crate::solver::backtrack::Backtrack;
use crate::solver::search::{Advance, Search};
use crate::solver::{Backend, Batch, BatchSolver, Goal, Solver, new_solver};
use crate::support::cancel::Cancel;
use crate::support::random::Random;
use crate::tools::transform::Transform;
use crate::{Options, Target};

/// Whether the long sweeps run whole, as `scripts/test-thorough` has them. Else they take a sample.
pub fn is_thorough() -> bool {
    std::env::var_os("SUDOKU_BATCH_THOROUGH").is_some()
}

/// How many of a sweep's `whole` rounds to run.
pub fn rounds(whole: usize) -> usize {
    if is_thorough() { whole } else { whole.div_ceil(6) }
}

pub fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

impl Batch {
    pub fn of(puzzles: &[Grid]) -> Batch {
        let mut batch = Batch::default();
        puzzles.iter().for_each(|puzzle| batch.puzzles.push(puzzle.view()));
        batch
    }

    pub fn solved(self, solver: Solver, backend: Backend, goal: Goal) -> Batch {
        let mut solver = new_solver(solver, self.kind(), backend, goal);
        self.solved_by(&mut *solver)
    }

    pub fn solved_by(self, solver: &mut dyn BatchSolver) -> Batch {
        solver.solve(self, &Cancel::default()).unwrap()
    }

    /// Of a 9x9 puzzle.
    pub fn answer(&self, index: usize) -> Option<Grid> {
        self.solution(index).map(Grid::of)
    }
}

impl Grid {
    pub(crate) fn solves(&self, puzzle: &Grid) -> bool {
        puzzle.view().is_solved_by(&self.0)
    }
}

impl Transform {
    pub fn of(&self, grid: &Grid) -> Grid {
        Grid::of(&self.apply(&grid.0))
    }
}

pub fn minimal_puzzles(count: usize, seed: u64) -> Vec<Grid> {
    crate::generate(count, seed, &Target::default(), &Options::default()).unwrap()
}

/// Unique, multiple and unsolvable puzzles, from full grids down to a few clues.
pub fn mixed_puzzles(count: usize, seed: u64) -> Vec<Grid> {
    let mut random = Random::new(seed, 0);
    let minimal = minimal_puzzles(count, seed);
    let solved = crate::solve_all(&minimal, &Options::default()).unwrap().answers;
    let mutate = |(mut puzzle, answer): (Grid, crate::Answer)| {
        for _ in 0..[0, 1, 6, 12, 40, 500][random.below(6)] {
            let cell = random.below(CELLS);
            puzzle.0[cell] = answer.solution.unwrap().0[cell];
        }
        for _ in 0..[0, 0, 4, 12, 120][random.below(5)] {
            puzzle.0[random.below(CELLS)] = 0;
        }
        // A wrong clue, which mostly does not clash outright.
        for attempt in (0..[0, 0, 20][random.below(3)]).rev() {
            let mut wrong = puzzle;
            wrong.0[random.below(CELLS)] = 1 + random.below(9) as u8;
            if Shape::NINE.clash(&wrong.0).is_none() || attempt % 10 == 0 {
                return wrong;
            }
        }
        puzzle
    };
    minimal.into_iter().zip(solved).map(mutate).collect()
}

/// Up to `limit` solutions, smallest first, by plain backtracking. `None` if that takes too long.
pub fn oracle(puzzle: &Grid, limit: usize) -> Option<Vec<Grid>> {
    Some(oracle_of(puzzle.view(), limit)?.iter().map(|cells| Grid::of(cells)).collect())
}

pub fn oracle_of(puzzle: PuzzleView<'_>, limit: usize) -> Option<Vec<Cells>> {
    const MOST_TURNS: usize = 18;
    let mut search = Backtrack::default();
    search.begin(puzzle);
    let mut solutions = Vec::new();
    while solutions.len() < limit {
        if (0..MOST_TURNS).map(|_| search.search_on()).find(|end| *end != Advance::OutOfSteps)?
            == Advance::Exhausted
        {
            break;
        }
        let mut solution = Cells::blank(puzzle.shape);
        search.write_solution(&mut solution);
        solutions.push(solution);
    }
    Some(solutions)
}

/// Puzzles that have trapped other solvers, each with its solution and status.
pub fn traps() -> impl Iterator<Item = (Grid, Option<Grid>, &'static str)> {
    include_str!("../../tests/inputs/traps.csv").lines().skip(1).map(|line| {
        let cells: Vec<&str> = line.split(',').collect();
        (grid(cells[0]), cells[1].parse().ok(), cells[2])
    })
}

/// Gives one byte at a time.
pub struct Trickle(pub io::Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}
