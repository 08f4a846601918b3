//! Slices of puzzles, in parallel.

use std::time::Duration;

use super::report::Report;
use crate::commands::count::Count;
use crate::commands::dedup::Dedup;
use crate::commands::generate::Generate;
use crate::commands::shuffle::Shuffle;
use crate::commands::solve::Solve;
use crate::commands::{canonical, grade};
use crate::puzzle::grid::Grid;
use crate::puzzle::rating::Rating;
use crate::puzzle::size::Size;
use crate::puzzle::status::Status;
use crate::runtime::{Engine, Puzzles, SliceRun};
use crate::solver::{Answer, Solver};
use crate::support::error::{Error, Result};
use crate::support::simd::Simd;
use crate::tools::generator::Target;
use crate::tools::sameness::Sameness;

/// How to do the work. The defaults suit nearly everyone.
///
/// ```
/// let mut options = sudoku_batch::Options::default();
/// options.threads = Some(2);
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// From 1 to 1,024. By default, the cores that this process may use.
    pub threads: Option<usize>,
    /// Which solver.
    pub solver: Solver,
    /// Which instruction set.
    pub simd: Simd,
    /// When solving, stop at whichever solution comes first. That is faster, and not reproducible
    /// on a puzzle with several.
    pub any: bool,
    /// When solving, counting or checking, the most that one puzzle may cost.
    pub timeout: Option<Duration>,
    /// For [`generate`], [`minimize`](crate::minimize) and [`fill`](crate::fill): the index of the first
    /// puzzle. With it, work in batches gives what one call would.
    pub start: u64,
    /// When scoring, the only place where an answer counts: a tag's name, `"fence"`, `"boxed"` or
    /// `"after-thinking"`.
    pub answer_in: Option<String>,
    /// When scoring, how much too high the predicted digits are.
    pub offset: i32,
    /// When scoring, copy the givens into each prediction before it is judged.
    pub blanks_only: bool,
}

impl Options {
    pub(super) fn engine(&self) -> Result<Engine> {
        Engine::new(self.threads, self.solver, self.simd)
    }

    pub(super) fn run<T>(&self, job: impl FnOnce(&mut SliceRun<'_>) -> Result<T>) -> Result<T> {
        job(&mut SliceRun { engine: &self.engine()?, observer: &mut () })
    }

    /// `own` gives a solution the form in which it is returned.
    pub(super) fn solve<G: Clone + Send>(
        &self,
        puzzles: &dyn Puzzles,
        own: impl Fn(Grid) -> G + Sync,
    ) -> Result<Answers<G>> {
        let command = Solve { any: self.any, timeout: self.timeout };
        let mut answers = vec![Answer { status: Status::Invalid, solution: None }; puzzles.indices().count()];
        let report = self.run(|run| {
            command.slice(run, puzzles, &mut answers[..], |answers, at, Answer { status, solution }| {
                answers[at] = Answer { status, solution: solution.map(&own) };
            })
        })?;
        Ok(Answers { answers, report: Report(Box::new(report)) })
    }

    /// The grids that `job` stores in `count` places.
    pub(super) fn make(
        &self,
        count: usize,
        job: impl FnOnce(&mut SliceRun<'_>, &mut [Grid]) -> Result<()>,
    ) -> Result<Vec<Grid>> {
        let mut grids = Vec::new();
        grids.try_reserve_exact(count).map_err(|_| Error::options("so many grids do not fit in memory"))?;
        grids.resize(count, Grid::EMPTY);
        self.run(|run| job(run, &mut grids)).map(|()| grids)
    }
}

/// What [`solve_all`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answers<G = Grid> {
    /// One for each puzzle, in order.
    pub answers: Vec<Answer<G>>,
    /// Counts by status, and the latency and cost histograms.
    pub report: Report,
}

/// Solves every puzzle.
///
/// ```
/// use sudoku_batch::{Grid, Options, Status, solve_all};
///
/// let puzzle: Grid = "...9....7...76..58.7....4...9...13....4.3..2.1.5........347.6.......9...25.....1.".parse()?;
/// let solved = solve_all(&[puzzle; 1000], &Options::default())?;
/// assert_eq!(solved.report.count(Status::Unique), 1000);
/// assert!(solved.answers[999].solution.unwrap().to_string().starts_with("546918237"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The options cannot be met on this machine.
pub fn solve_all(puzzles: &[Grid], options: &Options) -> Result<Answers> {
    options.solve(&puzzles, |solution| solution)
}

/// Counts each puzzle's solutions, up to `limit`. `None` for a puzzle that timed out.
///
/// # Errors
/// `limit` is 0, or the options cannot be met on this machine.
///
/// ```
/// use sudoku_batch::{Grid, Options, count_all};
///
/// assert_eq!(count_all(&[Grid::EMPTY], 5, &Options::default())?, [Some(5)]);
/// assert!(count_all(&[Grid::EMPTY], 0, &Options::default()).is_err());
/// # Ok::<(), sudoku_batch::Error>(())
/// ```
pub fn count_all(puzzles: &[Grid], limit: u64, options: &Options) -> Result<Vec<Option<u64>>> {
    options.run(|run| Count { limit, timeout: options.timeout }.slice(run, &puzzles))
}

/// Rates each puzzle. `None` for one that is not unique.
///
/// # Errors
/// The options cannot be met on this machine.
pub fn rate_all(puzzles: &[Grid], options: &Options) -> Result<Vec<Option<Rating>>> {
    options.run(|run| grade::ratings(run, &puzzles))
}

/// The [`canonical`](crate::canonical) form of each grid.
///
/// # Errors
/// The options cannot be met on this machine.
pub fn canonical_all(grids: &[Grid], options: &Options) -> Result<Vec<Grid>> {
    options.make(grids.len(), |run, forms| canonical::slice(run, &grids, forms))
}

/// Makes `copies` random equivalent copies of each grid, one grid's after another: those that the
/// `shuffle` command makes from the same seed. `start` is the first grid's index, for work in batches.
///
/// ```
/// use sudoku_batch::{Options, Target, canonical_all, generate, shuffle, shuffle_all};
///
/// let options = Options::default();
/// let puzzles = generate(3, 1, &Target::default(), &options)?;
/// let copies = shuffle_all(&puzzles, 2, 7, 10, &options)?;
/// assert!(shuffle(&puzzles[2], 7, 12).take(2).eq(copies[4..].iter().copied()));
/// assert_eq!(canonical_all(&copies[4..], &options)?, canonical_all(&[puzzles[2]; 2], &options)?);
/// # Ok::<(), sudoku_batch::Error>(())
/// ```
///
/// # Errors
/// `copies` is 0, the copies do not fit in memory, or the options cannot be met on this machine.
pub fn shuffle_all(
    grids: &[Grid],
    copies: usize,
    seed: u64,
    start: u64,
    options: &Options,
) -> Result<Vec<Grid>> {
    let command = Shuffle { copies: copies as u64, with_original: false, seed };
    options.make(grids.len().saturating_mul(copies), |run, places| command.slice(run, &grids, start, places))
}

/// Makes `count` unique puzzles: those that the `generate` command makes from the same seed.
///
/// ```
/// use sudoku_batch::{Options, Rating, Target, generate, rate_all};
///
/// let mut target = Target::default();
/// target.rating = Some(Rating::Locked);
/// let puzzles = generate(3, 42, &target, &Options::default())?;
/// assert_eq!(rate_all(&puzzles, &Options::default())?, [Some(Rating::Locked); 3]);
/// # Ok::<(), sudoku_batch::Error>(())
/// ```
///
/// # Errors
/// The target is impossible or out of practical reach, or the options cannot be met.
pub fn generate(count: usize, seed: u64, target: &Target, options: &Options) -> Result<Vec<Grid>> {
    options.make(count, |run, places| {
        Generate { size: Size::Nine, target, seed }.slice(run, options.start, places)
    })
}

/// The indices of the puzzles to keep: the first of each set that are the same, less those that
/// are the same as one in `against`. A puzzle that cannot be judged is kept.
///
/// ```
/// use sudoku_batch::{Options, Sameness, Target, dedup, generate, shuffle};
///
/// let options = Options::default();
/// let mut puzzles = generate(3, 1, &Target::default(), &options)?;
/// puzzles.extend(shuffle(&puzzles[0], 1, 0).take(5));
/// assert_eq!(dedup(&puzzles, &puzzles[1..2], Sameness::Puzzle, &options)?, [0, 2]);
/// # Ok::<(), sudoku_batch::Error>(())
/// ```
///
/// # Errors
/// The options cannot be met on this machine.
pub fn dedup(puzzles: &[Grid], against: &[Grid], by: Sameness, options: &Options) -> Result<Vec<usize>> {
    options.run(|run| Dedup { by }.slice(run, &puzzles, &against))
}
