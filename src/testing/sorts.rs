//! Seeded puzzles of every sort, each with what the reference solver says of it.

use super::reference::{Candidates, Trapped, has_redundant_clue};
use super::{grid, minimal_puzzles, traps};
use crate::puzzle::grid::Grid;
use crate::puzzle::shape::Shape;
use crate::support::random::Random;
use crate::tools::transform::transforms;

/// Solutions are counted up to this.
pub const MOST_COUNTED: u64 = 24;
const CASES_PER_SORT: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Easy,
    Minimal,
    Hard,
    SeveralSolutions,
    /// Full but for most of one band and one stack, so that their searches keep in step.
    OpenBand,
    Sparse,
    Unsolvable,
    Pencilmarks,
}

pub struct Case {
    /// `None` for pencilmarks.
    pub grid: Option<Grid>,
    pub candidates: Candidates,
    pub solutions: u64,
    pub smallest: Option<Grid>,
    /// Never for a puzzle that is not unique, nor for pencilmarks.
    pub has_redundant_clue: bool,
}

impl Case {
    fn new(grid: Option<Grid>, candidates: Candidates) -> Result<Case, Trapped> {
        let solutions = candidates.count(MOST_COUNTED)?;
        let smallest = (solutions > 0).then(|| candidates.smallest_solution()).transpose()?;
        let unique_grid = grid.filter(|_| solutions == 1);
        let has_redundant_clue = unique_grid.as_ref().map_or(Ok(false), has_redundant_clue)?;
        Ok(Case { grid, candidates, solutions, smallest, has_redundant_clue })
    }
}

impl Sort {
    /// Those that can be written as grids.
    pub const PLAIN: [Sort; 7] = [
        Sort::Easy,
        Sort::Minimal,
        Sort::Hard,
        Sort::SeveralSolutions,
        Sort::OpenBand,
        Sort::Sparse,
        Sort::Unsolvable,
    ];

    /// Some puzzles of this sort, less the few that trap the reference solver.
    pub fn cases(self, random: &mut Random) -> Vec<Case> {
        let minimal = minimal_puzzles(CASES_PER_SORT, random.next());
        let cases: Vec<Case> = minimal.iter().filter_map(|puzzle| self.case(puzzle, random).ok()).collect();
        assert!(cases.len() > CASES_PER_SORT / 4, "{self:?}");
        cases
    }

    fn case(self, minimal: &Grid, random: &mut Random) -> Result<Case, Trapped> {
        let solution = Candidates::of(minimal).smallest_solution()?;
        let puzzle = match self {
            Sort::Easy => with_cells_of(&solution, *minimal, 20 + random.below(40), random),
            Sort::Minimal => *minimal,
            Sort::Hard => turned(include_str!("../../datasets/hard.txt").lines().map(grid), random),
            Sort::SeveralSolutions if random.below(2) == 0 => {
                turned(include_str!("../../datasets/multiple.txt").lines().take(100).map(grid), random)
            }
            Sort::SeveralSolutions => with_cells_of(&Grid::EMPTY, *minimal, 4 + random.below(12), random),
            Sort::OpenBand => {
                let mut lower_bands = solution;
                lower_bands.0[..27].fill(0);
                for row in 3..9 {
                    lower_bands.0[row * 9..][..3].fill(0);
                }
                with_cells_of(&solution, lower_bands, 8 + random.below(16), random)
            }
            Sort::Sparse if random.below(4) == 0 => turned(traps().map(|(puzzle, ..)| puzzle), random),
            Sort::Sparse => with_random_clues(Grid::EMPTY, 8 + random.below(12), random),
            Sort::Unsolvable => with_random_clues(*minimal, 2, random),
            Sort::Pencilmarks => return Case::new(None, pencilmarks_around(&solution, random)),
        };
        Case::new(Some(puzzle), Candidates::of(&puzzle))
    }
}

fn with_cells_of(source: &Grid, mut puzzle: Grid, count: usize, random: &mut Random) -> Grid {
    for _ in 0..count {
        let cell = random.below(81);
        puzzle.0[cell] = source.0[cell];
    }
    puzzle
}

/// They do not clash outright.
fn with_random_clues(mut puzzle: Grid, count: usize, random: &mut Random) -> Grid {
    let wanted = puzzle.clues() + count;
    while puzzle.clues() < wanted {
        let mut trial = puzzle;
        trial.0[random.below(81)] = 1 + random.below(9) as u8;
        if Shape::NINE.clash(&trial.0).is_none() {
            puzzle = trial;
        }
    }
    puzzle
}

/// An equivalent copy of one of the puzzles.
fn turned(puzzles: impl Iterator<Item = Grid>, random: &mut Random) -> Grid {
    let puzzles: Vec<Grid> = puzzles.collect();
    let transform = transforms(Shape::NINE, random.next(), 0).next().unwrap();
    transform.of(&puzzles[random.below(puzzles.len())])
}

/// Each cell has the solution's digit and some others. A few puzzles then lose one of the former.
fn pencilmarks_around(solution: &Grid, random: &mut Random) -> Candidates {
    let percent = 25 + random.below(30);
    let mut candidates = Candidates::of(solution);
    for digits in &mut candidates.0 {
        for digit in 0..9 {
            *digits |= u16::from(random.below(100) < percent) << digit;
        }
    }
    if random.below(4) == 0 {
        let cell = random.below(81);
        candidates.0[cell] &= !(1 << (solution.0[cell] - 1));
    }
    candidates
}
