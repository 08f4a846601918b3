//! Making and grading datasets from slices of puzzles.

use std::ops::RangeInclusive;

use super::batch::Options;
use crate::commands::fill::Fill;
use crate::commands::minimize::Minimize;
use crate::commands::split::Split;
use crate::commands::{self, grade};
use crate::input::read_stored;
use crate::puzzle::grid::Grid;
use crate::puzzle::score::Score;
use crate::puzzle::size::Size;
use crate::puzzle::trace::Trace;
use crate::support::error::Result;
use crate::tools::sameness::Sameness;

/// Each puzzle's solving trace. `None` for one that has no solution.
///
/// ```
/// use sudoku_batch::{Options, Target, generate, trace_all};
///
/// let options = Options::default();
/// let puzzles = generate(1, 1, &Target::default(), &options)?;
/// let trace = trace_all(&puzzles, &options)?[0].unwrap();
/// let mut order: Vec<usize> = (0..81).collect();
/// order.sort_by_key(|&cell| trace.steps[cell]);
/// assert!(order[..puzzles[0].clues()].iter().all(|&cell| puzzles[0].cells()[cell] != 0));
/// # Ok::<(), sudoku_batch::Error>(())
/// ```
///
/// # Errors
/// The options cannot be met on this machine.
pub fn trace_all(puzzles: &[Grid], options: &Options) -> Result<Vec<Option<Trace>>> {
    options.run(|run| grade::traces(run, &puzzles))
}

/// Each puzzle's difficulty, which equivalent puzzles share. `None` for one that is not unique.
///
/// # Errors
/// The options cannot be met on this machine.
pub fn difficulty_all(puzzles: &[Grid], options: &Options) -> Result<Vec<Option<u64>>> {
    options.run(|run| grade::difficulties(run, &puzzles))
}

/// Removes clues at random for as long as the solution stays unique, as the `minimize` command does
/// from the same seed. `None` for a puzzle that is not unique.
///
/// # Errors
/// The options cannot be met on this machine.
pub fn minimize(puzzles: &[Grid], seed: u64, options: &Options) -> Result<Vec<Option<Grid>>> {
    options.run(|run| Minimize { seed }.slice(run, &puzzles))
}

/// Adds digits of the answer at random, up to a count drawn evenly from `clues`, as the `fill` command
/// does from the same seed. `None` for a puzzle that has no solution.
///
/// ```
/// use sudoku_batch::{Grid, Options, fill, minimize};
///
/// let options = Options::default();
/// let full = fill(&[Grid::EMPTY], 81..=81, 1, &options)?[0].unwrap();
/// assert!(minimize(&[full], 1, &options)?[0].unwrap().clues() < 40);
/// # Ok::<(), sudoku_batch::Error>(())
/// ```
///
/// # Errors
/// The range is empty or goes past 81, or the options cannot be met on this machine.
pub fn fill(
    puzzles: &[Grid],
    clues: RangeInclusive<u8>,
    seed: u64,
    options: &Options,
) -> Result<Vec<Option<Grid>>> {
    options.run(|run| Fill { clues, seed }.slice(run, &puzzles))
}

/// Each puzzle's part, as an index into `weights`: the one that the `split` command gives it from the
/// same seed. Puzzles that are the same never part. One that cannot be judged is in the first.
///
/// # Errors
/// There are fewer than two weights, one is not above 0, or the options cannot be met on this machine.
pub fn split(
    puzzles: &[Grid],
    weights: &[f64],
    seed: u64,
    by: Sameness,
    options: &Options,
) -> Result<Vec<usize>> {
    options.run(|run| Split { weights: weights.to_vec(), by, seed }.slice(run, &puzzles))
}

/// Scores a prediction for each puzzle. In prose, the prediction is what the last `<answer>` element
/// holds, or else the last grid.
///
/// ```
/// use sudoku_batch::{Grid, Options, score, solve};
///
/// let reply = format!("Easy! <answer>{}</answer>", solve(&Grid::EMPTY).solution.unwrap());
/// let scores = score(&[Grid::EMPTY; 2], &[reply.as_str(), "I give up."], &Options::default())?;
/// assert_eq!((scores[0].correct, scores[1].blanks, scores[1].blanks_right), (true, 81, 0));
/// # Ok::<(), sudoku_batch::Error>(())
/// ```
///
/// # Errors
/// The two slices differ in length, or the options cannot be met on this machine.
pub fn score(
    puzzles: &[Grid],
    predictions: &[impl AsRef<str> + Sync],
    options: &Options,
) -> Result<Vec<Score>> {
    let prediction =
        |index: usize| read_stored(predictions[index].as_ref().as_bytes(), Size::Nine).grid().copied();
    options.run(|run| commands::score::slice(run, &puzzles, predictions.len(), prediction))
}
