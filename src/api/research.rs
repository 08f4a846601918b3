//! Making and grading datasets from slices of puzzles.

use std::ops::RangeInclusive;

use super::alike::Alike;
use super::batch::Options;
use crate::commands::fill::Fill;
use crate::commands::minimize::Minimize;
use crate::commands::neighbours::Neighbours;
use crate::commands::split::Parts;
use crate::commands::{self, grade};
use crate::puzzle::any::Sudoku;
use crate::puzzle::grid::Grid;
use crate::puzzle::trace::Trace;
use crate::support::error::Result;
use crate::tools::neighbours::Distance;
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
    options.run(|run| grade::traces(run, &Alike::new(puzzles)?))
}

/// Each puzzle's difficulty, which equivalent puzzles share. `None` for one that is not unique.
///
/// # Errors
/// The options cannot be met on this machine.
pub fn difficulty_all(puzzles: &[Grid], options: &Options) -> Result<Vec<Option<u64>>> {
    options.run(|run| grade::difficulties(run, &Alike::new(puzzles)?))
}

/// Each puzzle's rating on the scale of Sudoku Explainer 1.2.1, such as `7.2`. `None` for one that is
/// not unique. A later version may correct a rating towards that program's.
///
/// ```
/// use sudoku_batch::{Grid, Options, explainer_all};
///
/// let puzzle: Grid = "...9....7...76..58.7....4...9...13....4.3..2.1.5........347.6.......9...25.....1.".parse()?;
/// assert_eq!(explainer_all(&[puzzle, Grid::EMPTY], &Options::default())?, [Some(2.0), None]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The options cannot be met on this machine.
pub fn explainer_all(puzzles: &[Grid], options: &Options) -> Result<Vec<Option<f64>>> {
    options.run(|run| grade::explainer(run, &Alike::new(puzzles)?))
}

/// For each seed, the minimal puzzles that come of taking out exactly `remove` givens and putting in up
/// to `add`. They are in canonical form and ascending, and none is equivalent to its seed.
///
/// ```
/// use sudoku_batch::{Options, Target, generate, neighbours};
///
/// let options = Options::default();
/// let seeds = generate(1, 1, &Target::default(), &options)?;
/// let near = &neighbours(&seeds, 1, 1, &options)?[0];
/// assert!(!near.is_empty() && near.iter().all(|puzzle| puzzle.clues() == seeds[0].clues()));
/// # Ok::<(), sudoku_batch::Error>(())
/// ```
///
/// # Errors
/// `remove` is not from 1 to 3, `add` is over 3, or the options cannot be met on this machine.
pub fn neighbours(seeds: &[Grid], remove: u8, add: u8, options: &Options) -> Result<Vec<Vec<Grid>>> {
    options.run(|run| Neighbours(Distance { remove, add }).slice(run, &Alike::new(seeds)?))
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
    options.run(|run| commands::candidates::slice(run, &Alike::new(puzzles)?))
}

/// Removes clues at random for as long as the solution stays unique, as the `minimize` command does
/// from the same seed. `None` for a puzzle that is not unique.
///
/// # Errors
/// The options cannot be met on this machine.
pub fn minimize<P: Sudoku>(puzzles: &[P], seed: u64, options: &Options) -> Result<Vec<Option<P>>> {
    let alike = Alike::new(puzzles)?;
    Ok(alike.remade(
        options.run(|run| Minimize { symmetry: options.symmetry, seed }.slice(run, &alike, options.start))?,
    ))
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
pub fn fill<P: Sudoku>(
    puzzles: &[P],
    clues: RangeInclusive<u16>,
    seed: u64,
    options: &Options,
) -> Result<Vec<Option<P>>> {
    let alike = Alike::new(puzzles)?;
    Ok(alike.remade(
        options
            .run(|run| Fill { clues, symmetry: options.symmetry, seed }.slice(run, &alike, options.start))?,
    ))
}

/// Each puzzle's part, as an index into `weights`: the one that the `split` command gives it from the
/// same seed. Puzzles that are the same never part. One that cannot be judged is in the first.
///
/// # Errors
/// There are fewer than two weights, one is not above 0, or the options cannot be met on this machine.
pub fn split<P: Sudoku>(
    puzzles: &[P],
    weights: &[f64],
    seed: u64,
    by: Sameness,
    options: &Options,
) -> Result<Vec<usize>> {
    let parts = Parts { weights: weights.to_vec(), seed };
    options.run(|run| parts.of_puzzles(run, &Alike::new(puzzles)?, by))
}
