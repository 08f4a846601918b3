//! Making and grading datasets from slices of puzzles.

use std::ops::RangeInclusive;

use super::batch::Options;
use crate::commands::fill::Fill;
use crate::commands::minimize::Minimize;
use crate::commands::split::Split;
use crate::commands::{self, grade};
use crate::puzzle::grid::Grid;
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

/// For each puzzle, by cell and then by digit less one: whether the givens leave that digit to the cell.
/// A given has its own digit.
///
/// ```
/// use sudoku_batch::{Grid, Options, candidates};
///
/// let puzzle: Grid = format!("5{}", ".".repeat(80)).parse()?;
/// let [given, beside, ..] = candidates(&[puzzle], &Options::default())?[0];
/// assert_eq!(given, beside.map(|is_left| !is_left));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The options cannot be met on this machine.
pub fn candidates(puzzles: &[Grid], options: &Options) -> Result<Vec<[[bool; 9]; 81]>> {
    options.run(|run| commands::candidates::slice(run, &puzzles))
}

/// Removes clues at random for as long as the solution stays unique, as the `minimize` command does
/// from the same seed. `None` for a puzzle that is not unique.
///
/// # Errors
/// The options cannot be met on this machine.
pub fn minimize(puzzles: &[Grid], seed: u64, options: &Options) -> Result<Vec<Option<Grid>>> {
    options.run(|run| Minimize { seed }.slice(run, &puzzles, options.start))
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
    options.run(|run| Fill { clues, seed }.slice(run, &puzzles, options.start))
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
