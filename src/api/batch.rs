//! Slices of puzzles, in parallel.

use std::time::Duration;

use super::Answer;
use crate::error::Result;
use crate::grid::Grid;
use crate::jobs::generate::{Order, to_memory};
use crate::jobs::memory::MemoryJob;
use crate::jobs::{Engine, bulk};
use crate::rating::Rating;
use crate::report::Report;
use crate::solver::{Batch, Goal, Simd, Solver};
use crate::status::Status;
use crate::tools::dedup::{Key, Sameness, Seen, Sighting};
use crate::tools::generate::Target;
use crate::tools::minlex::Minlex;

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
    /// When solving or counting, the most that one puzzle may cost.
    pub timeout: Option<Duration>,
}

impl Options {
    pub(super) fn engine(&self) -> Result<Engine> {
        Engine::new(self.threads, self.solver, self.simd)
    }
}

/// What [`solve_all`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answers {
    /// One for each puzzle, in order.
    pub answers: Vec<Answer>,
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
    let goal = Some(Goal::solve(options.any, options.timeout));
    let mut answers = vec![Answer { status: Status::Invalid, solution: None }; puzzles.len()];
    let finish = |batch: &Batch, _, answers: &mut [Answer]| {
        answers.iter_mut().enumerate().for_each(|(index, answer)| *answer = Answer::of(batch, index));
        Ok(())
    };
    let job = MemoryJob { engine: &options.engine()?, kind: "solve", goal, puzzles: &puzzles };
    let report = job.run(&mut answers[..], || finish, &mut ())?;
    Ok(Answers { answers, report: Report(Box::new(report)) })
}

/// Counts each puzzle's solutions, up to `limit`. `None` for a puzzle that timed out.
///
/// # Errors
/// The options cannot be met on this machine.
pub fn count_all(puzzles: &[Grid], limit: u64, options: &Options) -> Result<Vec<Option<u64>>> {
    bulk::count(&options.engine()?, &puzzles, limit, options.timeout, &mut ())
}

/// Rates each puzzle. `None` for one that is not unique.
///
/// # Errors
/// The options cannot be met on this machine.
pub fn rate_all(puzzles: &[Grid], options: &Options) -> Result<Vec<Option<Rating>>> {
    bulk::rate(&options.engine()?, &puzzles, &mut ())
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
    let mut puzzles = Vec::new();
    let order = Order { target, seed, first: 0, count: count as u64 };
    to_memory(&options.engine()?, order, |made| puzzles.push(made.puzzle), &mut ())?;
    Ok(puzzles)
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
    let (engine, mut seen, mut kept) = (options.engine()?, Seen::default(), Vec::new());
    for key in keys(&engine, against, by)?.iter().flatten() {
        seen.sight(key)?;
    }
    for (index, key) in keys(&engine, puzzles, by)?.iter().enumerate() {
        if key.map_or(Ok(Sighting::First), |key| seen.sight(&key))? == Sighting::First {
            kept.push(index);
        }
    }
    Ok(kept)
}

fn keys(engine: &Engine, puzzles: &[Grid], by: Sameness) -> Result<Vec<Option<Key>>> {
    let mut keys = vec![None; puzzles.len()];
    let new_finish = || {
        let mut minlex = Minlex::default();
        move |batch: &Batch, _, keys: &mut [Option<Key>]| {
            for (index, key) in keys.iter_mut().enumerate() {
                *key = by.key(&mut minlex, &batch.puzzles[index], batch.only_solution(index));
            }
            Ok(())
        }
    };
    let goal = (by == Sameness::Grid).then_some(Goal::UNIQUENESS);
    MemoryJob { engine, kind: "dedup", goal, puzzles: &puzzles }.run(&mut keys[..], new_finish, &mut ())?;
    Ok(keys)
}
