//! Slices of puzzles, in parallel.

use std::time::Duration;

use super::alike::Alike;
use super::report::Report;
use crate::commands::count::Count;
use crate::commands::dedup::Dedup;
use crate::commands::generate::Generate;
use crate::commands::shuffle::Shuffle;
use crate::commands::solve::Solve;
use crate::commands::{canonical, grade};
use crate::puzzle::any::{AnyPuzzle, Sudoku};
use crate::puzzle::grid::Grid;
use crate::puzzle::rating::Rating;
use crate::puzzle::shape::Shape;
use crate::puzzle::status::Status;
use crate::runtime::{Engine, SliceRun};
use crate::solver::{Answer, Solver};
use crate::support::error::{Error, Result};
use crate::support::simd::Simd;
use crate::tools::generator::Target;
use crate::tools::sameness::Sameness;
use crate::tools::symmetry::Symmetry;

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
    /// For [`minimize`](crate::minimize) and [`fill`](crate::fill): the symmetry of the clues, which they keep. They make
    /// nothing of a puzzle that lacks it.
    pub symmetry: Symmetry,
}

impl Options {
    pub(super) fn engine(&self) -> Result<Engine> {
        Engine::new(self.threads, self.solver, self.simd)
    }

    pub(super) fn run<T>(&self, job: impl FnOnce(&mut SliceRun<'_>) -> Result<T>) -> Result<T> {
        job(&mut SliceRun { engine: &self.engine()?, observer: &mut () })
    }

    /// The grids that `job` stores in `count` places.
    fn make<P: AnyPuzzle>(
        &self,
        count: usize,
        job: impl FnOnce(&mut SliceRun<'_>, &mut [P]) -> Result<()>,
    ) -> Result<Vec<P>> {
        let mut grids = Vec::new();
        grids.try_reserve_exact(count).map_err(|_| Error::options("so many grids do not fit in memory"))?;
        grids.resize(count, P::of_view(Grid::EMPTY.view()));
        self.run(|run| job(run, &mut grids)).map(|()| grids)
    }

    pub(super) fn generate<P: AnyPuzzle>(
        &self,
        count: usize,
        (shape, seed): (Shape, u64),
        target: &Target,
    ) -> Result<Vec<P>> {
        let kind = target.kind(Some(shape.into()))?;
        if P::KIND.is_some_and(|only| only != kind) {
            return Err(Error::Options(format!("only kinds::generate returns {kind} puzzles")));
        }
        self.make(count, |run, places| {
            Generate { kind, target, seed }.slice(run, (self.start, count), places)
        })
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
pub fn solve_all<P: Sudoku>(puzzles: &[P], options: &Options) -> Result<Answers<P>> {
    let command = Solve { any: options.any, timeout: options.timeout };
    let mut answers = vec![Answer { status: Status::Invalid, solution: None }; puzzles.len()];
    let report = options.run(|run| {
        command.slice(run, &Alike::new(puzzles)?, &mut answers[..], |batch, answers| {
            for (at, answer) in answers.iter_mut().enumerate() {
                let solution = batch.solution(at).map(|cells| P::of_cells(batch.shape(), cells));
                *answer = Answer { status: batch.verdicts[at].status, solution };
            }
        })
    })?;
    Ok(Answers { answers, report: Report(Box::new(report)) })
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
pub fn count_all<P: Sudoku>(puzzles: &[P], limit: u64, options: &Options) -> Result<Vec<Option<u64>>> {
    options.run(|run| Count { limit, timeout: options.timeout }.slice(run, &Alike::new(puzzles)?))
}

/// Rates each puzzle. `None` for one that is not unique.
///
/// # Errors
/// The options cannot be met on this machine.
pub fn rate_all(puzzles: &[Grid], options: &Options) -> Result<Vec<Option<Rating>>> {
    options.run(|run| grade::ratings(run, &Alike::new(puzzles)?))
}

/// The [`canonical`](crate::canonical) form of each grid.
///
/// # Errors
/// The options cannot be met on this machine.
pub fn canonical_all<P: Sudoku>(grids: &[P], options: &Options) -> Result<Vec<P>> {
    options.make(grids.len(), |run, forms| canonical::slice(run, &Alike::new(grids)?, forms))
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
pub fn shuffle_all<P: Sudoku>(
    grids: &[P],
    copies: usize,
    seed: u64,
    start: u64,
    options: &Options,
) -> Result<Vec<P>> {
    let command = Shuffle { copies: copies as u64, with_original: false, seed };
    options.make(grids.len().saturating_mul(copies), |run, places| {
        command.slice(run, &Alike::new(grids)?, start, places)
    })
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
    options.generate(count, (Shape::NINE, seed), target)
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
pub fn dedup<P: Sudoku>(puzzles: &[P], against: &[P], by: Sameness, options: &Options) -> Result<Vec<usize>> {
    options.run(|run| Dedup { by }.slice(run, &Alike::new(puzzles)?, &Alike::new(against)?))
}
