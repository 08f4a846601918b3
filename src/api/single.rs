//! One puzzle at a time, on the calling thread.

use crate::puzzle::any::Sudoku;
use crate::puzzle::finding::Finding;
use crate::puzzle::grid::Grid;
use crate::puzzle::minlex::Minlex;
use crate::puzzle::shape::Shape;
use crate::solver::{Answer, Goal, solve_alone};
use crate::tools::audit;
use crate::tools::transform::transforms;

/// Solves one puzzle, as [`Solver::Single`](crate::Solver::Single) does. For thousands,
/// [`solve_all`](crate::solve_all) is several times faster on each core.
///
/// ```
/// use sudoku_batch::{Grid, Status, solve};
///
/// let answer = solve(&Grid::EMPTY);
/// assert_eq!(answer.status, Status::Multiple);
/// assert!(answer.solution.unwrap().to_string().starts_with("123456789456789123"));
/// ```
#[must_use]
pub fn solve(puzzle: &Grid) -> Answer {
    let (verdict, solution) = solve_alone(puzzle.view(), Goal::ANSWER);
    Answer { status: verdict.status, solution: verdict.status.has_solution().then(|| Grid::of(&solution)) }
}

/// Counts one puzzle's solutions, up to `limit`.
///
/// ```
/// assert_eq!(sudoku_batch::count(&sudoku_batch::Grid::EMPTY, 1000), 1000);
/// ```
#[must_use]
pub fn count(puzzle: &Grid, limit: u64) -> u64 {
    solve_alone(puzzle.view(), Goal::count(limit)).0.count.min(limit)
}

/// What is wrong with a proposed solution, if anything. Any valid completion is right.
///
/// ```
/// use sudoku_batch::{Finding, Grid, check, solve};
///
/// let solution = solve(&Grid::EMPTY).solution.unwrap();
/// assert_eq!(check(&Grid::EMPTY, &solution), None);
/// assert_eq!(check(&Grid::EMPTY, &Grid::EMPTY), Some(Finding::SolutionMalformed));
/// ```
#[must_use]
pub fn check<P: Sudoku>(puzzle: &P, solution: &P) -> Option<Finding> {
    let [puzzle, solution] = [puzzle, solution].map(P::as_view);
    if solution.shape == puzzle.shape {
        audit::judge(puzzle, solution.givens)
    } else {
        Some(Finding::SolutionMalformed)
    }
}

/// The minlex form of any grid: the smallest among all its rearrangements and relabellings.
/// Two grids are equivalent exactly if they have the same one.
#[must_use]
pub fn canonical(grid: &Grid) -> Grid {
    Minlex::default().of(grid)
}

/// An endless run of random equivalent copies: those that the `shuffle` command makes of record
/// `index`. The transforms depend on `seed` and `index` alone, so a solution can follow its puzzle.
///
/// ```
/// use sudoku_batch::{Grid, canonical, shuffle};
///
/// let puzzle: Grid = "...9....7...76..58.7....4...9...13....4.3..2.1.5........347.6.......9...25.....1.".parse()?;
/// for copy in shuffle(&puzzle, 7, 0).take(3) {
///     assert_eq!(canonical(&copy), canonical(&puzzle));
/// }
/// # Ok::<(), sudoku_batch::GridError>(())
/// ```
pub fn shuffle(grid: &Grid, seed: u64, index: u64) -> impl Iterator<Item = Grid> + use<> {
    let grid = *grid;
    transforms(Shape::NINE, seed, index).map(move |transform| Grid::of(&transform.apply(&grid.0)))
}
