//! Puzzles of any kind: 4x4, 6x6, 9x9 and pencilmarks.
//!
//! Each function is the one of the same name at the top of the crate, for a [`Puzzle`] in place of a
//! [`Grid`]. It gives what the command line does, seed for seed. Besides the errors named there, it
//! fails if its puzzles are not all of one kind, or of one that it does not work on: pencilmarks can
//! only be read, solved, counted and checked.
//!
//! ```
//! use sudoku_batch::kinds::{self, Puzzle, Size};
//! use sudoku_batch::{Options, Sameness, Target};
//!
//! let options = Options::default();
//! let empty: Puzzle = ".".repeat(16).parse()?;
//! assert_eq!(kinds::count_all(&[empty], 1000, &options)?, [Some(288)]);
//!
//! let puzzles = kinds::generate(100, Size::Four, 1, &Target::default(), &options)?;
//! assert_eq!(kinds::dedup(&puzzles, &[], Sameness::Grid, &options)?.len(), 2);
//!
//! let answer = kinds::solve_all(&puzzles, &options)?.answers.remove(0);
//! let reply = format!("<answer>{}</answer>", answer.solution.unwrap());
//! assert!(kinds::score(&puzzles[..1], &[reply], &options)?[0].correct);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::Read;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use super::batch::{Answers, Options};
use super::run::{RunOptions, input_spec};
use crate::commands::count::Count;
use crate::commands::dedup::Dedup;
use crate::commands::fill::Fill;
use crate::commands::generate::Generate;
use crate::commands::minimize::Minimize;
use crate::commands::read::Dataset;
use crate::commands::shuffle::Shuffle;
use crate::commands::split::Split;
use crate::commands::{self, canonical};
use crate::find::read_cell;
pub use crate::puzzle::any::{Puzzle, PuzzleError};
use crate::puzzle::finding::Finding;
use crate::puzzle::grid::Grid;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::score::Score;
pub use crate::puzzle::size::Size;
use crate::runtime::Puzzles;
use crate::solver::Batch;
use crate::support::error::{Error, Result};
use crate::tools::generator::Target;
use crate::tools::sameness::Sameness;
use crate::tools::{Toolbox, audit};

impl FromStr for Puzzle {
    type Err = PuzzleError;

    /// Reads 16, 36, 81 or 729 characters as [`Grid`] does, or a grid of 81 lists of candidates.
    fn from_str(text: &str) -> Result<Puzzle, PuzzleError> {
        Puzzle::from_characters(text).or_else(|error| {
            let lists = read_cell(text.as_bytes(), PuzzleKind::Pencilmarks);
            lists.ok().filter(|puzzle| puzzle.kind().is_pencilmarks()).ok_or(error)
        })
    }
}

/// Puzzles that are known to be of one kind.
struct Alike<'a>(&'a [Puzzle]);

impl<'a> Alike<'a> {
    fn new(puzzles: &'a [Puzzle]) -> Result<Alike<'a>> {
        let kind = Alike(puzzles).kind();
        match puzzles.iter().position(|puzzle| puzzle.kind() != kind) {
            Some(index) => {
                Err(Error::Options(format!("puzzle {index} is {}", puzzles[index].kind().among(kind))))
            }
            None => Ok(Alike(puzzles)),
        }
    }

    /// A grid of their size.
    fn own(&self, grid: Grid) -> Puzzle {
        Puzzle::new(self.kind().size(), grid)
    }

    fn own_all(&self, grids: Vec<Grid>) -> Vec<Puzzle> {
        grids.into_iter().map(|grid| self.own(grid)).collect()
    }

    fn own_some(&self, grids: Vec<Option<Grid>>) -> Vec<Option<Puzzle>> {
        grids.into_iter().map(|grid| Some(self.own(grid?))).collect()
    }
}

impl Puzzles for Alike<'_> {
    fn kind(&self) -> PuzzleKind {
        self.0.first().map(Puzzle::kind).unwrap_or_default()
    }

    fn indices(&self) -> Range<u64> {
        0..self.0.len() as u64
    }

    fn load(&self, indices: Range<u64>, batch: &mut Batch, _: &mut Toolbox) -> Result<()> {
        indices.for_each(|index| batch.push_puzzle(self.0[index as usize].view()));
        Ok(())
    }
}

/// Reads all the records of an input, as [`read`](crate::read) does.
pub fn read(input: impl Read + Send + 'static, options: &RunOptions) -> Result<Dataset<Puzzle>> {
    Ok(commands::read::any_kind(vec![input_spec(input)], options.hints()?, &mut ())?.0)
}

/// Solves every puzzle, as [`solve_all`](crate::solve_all) does.
pub fn solve_all(puzzles: &[Puzzle], options: &Options) -> Result<Answers<Puzzle>> {
    let puzzles = Alike::new(puzzles)?;
    options.solve(&puzzles, |solution| puzzles.own(solution))
}

/// Counts each puzzle's solutions, as [`count_all`](crate::count_all) does.
pub fn count_all(puzzles: &[Puzzle], limit: u64, options: &Options) -> Result<Vec<Option<u64>>> {
    options.run(|run| Count { limit, timeout: options.timeout }.slice(run, &Alike::new(puzzles)?))
}

/// What is wrong with a proposed solution, if anything, as [`check`](crate::check) says it.
#[must_use]
pub fn check(puzzle: &Puzzle, solution: &Puzzle) -> Option<Finding> {
    if solution.size != puzzle.size {
        return Some(Finding::SolutionMalformed);
    }
    audit::judge(puzzle.view(), &solution.grid)
}

/// Each grid's minlex form, as [`canonical_all`](crate::canonical_all) gives it.
pub fn canonical_all(grids: &[Puzzle], options: &Options) -> Result<Vec<Puzzle>> {
    let alike = Alike::new(grids)?;
    Ok(alike.own_all(options.make(grids.len(), |run, forms| canonical::slice(run, &alike, forms))?))
}

/// Makes equivalent copies of each grid, as [`shuffle_all`](crate::shuffle_all) does.
pub fn shuffle_all(
    grids: &[Puzzle],
    copies: usize,
    seed: u64,
    start: u64,
    options: &Options,
) -> Result<Vec<Puzzle>> {
    let alike = Alike::new(grids)?;
    let command = Shuffle { copies: copies as u64, with_original: false, seed };
    let count = grids.len().saturating_mul(copies);
    Ok(alike.own_all(options.make(count, |run, places| command.slice(run, &alike, start, places))?))
}

/// Makes `count` unique puzzles of one size, as [`generate`](crate::generate) does.
pub fn generate(
    count: usize,
    size: Size,
    seed: u64,
    target: &Target,
    options: &Options,
) -> Result<Vec<Puzzle>> {
    let grids = options
        .make(count, |run, places| Generate { size, target, seed }.slice(run, options.start, places))?;
    Ok(grids.into_iter().map(|grid| Puzzle::new(size, grid)).collect())
}

/// The indices of the puzzles to keep, as [`dedup`](crate::dedup) gives them.
pub fn dedup(puzzles: &[Puzzle], against: &[Puzzle], by: Sameness, options: &Options) -> Result<Vec<usize>> {
    options.run(|run| Dedup { by }.slice(run, &Alike::new(puzzles)?, &Alike::new(against)?))
}

/// Each puzzle's part, as [`split`](crate::split) gives it.
pub fn split(
    puzzles: &[Puzzle],
    weights: &[f64],
    seed: u64,
    by: Sameness,
    options: &Options,
) -> Result<Vec<usize>> {
    options.run(|run| Split { weights: weights.to_vec(), by, seed }.slice(run, &Alike::new(puzzles)?))
}

/// Removes clues, as [`minimize`](crate::minimize) does.
pub fn minimize(puzzles: &[Puzzle], seed: u64, options: &Options) -> Result<Vec<Option<Puzzle>>> {
    let puzzles = Alike::new(puzzles)?;
    Ok(puzzles.own_some(options.run(|run| Minimize { seed }.slice(run, &puzzles, options.start))?))
}

/// Adds clues, as [`fill`](crate::fill) does.
pub fn fill(
    puzzles: &[Puzzle],
    clues: RangeInclusive<u8>,
    seed: u64,
    options: &Options,
) -> Result<Vec<Option<Puzzle>>> {
    let puzzles = Alike::new(puzzles)?;
    Ok(puzzles.own_some(options.run(|run| Fill { clues, seed }.slice(run, &puzzles, options.start))?))
}

/// Scores a prediction for each puzzle, as [`score`](crate::score) does.
pub fn score(
    puzzles: &[Puzzle],
    predictions: &[impl AsRef<str> + Sync],
    options: &Options,
) -> Result<Vec<Score>> {
    options.score(&Alike::new(puzzles)?, predictions)
}

/// The grid that is read from each prediction, as [`predicted`](crate::predicted) gives it.
pub fn predicted(
    puzzles: &[Puzzle],
    predictions: &[impl AsRef<str> + Sync],
    options: &Options,
) -> Result<Vec<Option<Puzzle>>> {
    let puzzles = Alike::new(puzzles)?;
    Ok(puzzles.own_some(options.run_on_replies(&puzzles, predictions, commands::score::predicted)?))
}

/// What is first wrong with each puzzle or its solution, as [`check_all`](crate::check_all) says it.
pub fn check_all(
    puzzles: &[Puzzle],
    solutions: Option<&[Puzzle]>,
    minimal: bool,
    options: &Options,
) -> Result<Vec<Option<Finding>>> {
    let puzzles = Alike::new(puzzles)?;
    let size = puzzles.kind().size();
    options.check(&puzzles, solutions, minimal, |solution| (solution.size == size).then_some(solution.grid))
}
