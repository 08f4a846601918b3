//! Puzzles of any kind: any size from 4x4 to 25x25, pencilmarks, and variants with rules of their own.
//!
//! The functions here take a [`Puzzle`] as well as a [`Grid`](crate::Grid), and give what the command line
//! does, seed for seed. Besides the errors that they name, they fail if their puzzles are not all of one
//! kind, or of one that they do not work on: pencilmarks can only be read, solved, counted and checked. Variants
//! cannot be shuffled, and have no canonical form.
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
use std::str::FromStr;

use super::batch::Options;
pub use super::batch::{canonical_all, count_all, dedup, shuffle_all, solve_all};
pub use super::judging::{check_all, predicted, score};
pub use super::research::{fill, minimize, split};
use super::run::{RunOptions, input_spec};
pub use super::single::check;
use crate::commands;
use crate::commands::read::Dataset;
use crate::find::{read_cell, words};
use crate::input::may_be_damaged_standard;
pub use crate::puzzle::any::{Puzzle, PuzzleError};
use crate::puzzle::asked::Asked;
use crate::puzzle::kind::PuzzleKind;
pub use crate::puzzle::size::Size;
use crate::puzzle::symbols::Symbols;
use crate::support::error::Result;
use crate::tools::generator::Target;

impl FromStr for Puzzle {
    type Err = PuzzleError;

    /// Reads a character for each cell or place, as [`Grid`](crate::Grid) does, or a grid of 81 lists of candidates.
    /// The digits are `1` to `9` and then letters, or else numbers that stand apart. A variant is read in the notation.
    ///
    /// A line that could as well be a damaged 9x9 one is refused. [`Puzzle::from_symbols`] reads that.
    fn from_str(text: &str) -> Result<Puzzle, PuzzleError> {
        let read_as = |kind: PuzzleKind| read_cell(text.as_bytes(), kind);
        match Puzzle::from_characters(text) {
            Ok(puzzle) if text.split_whitespace().count() == 1 && may_be_damaged_standard(&puzzle) => {
                let cells = puzzle.shape.cells();
                Err(PuzzleError(format!(
                    "{cells} cells, expected 81; if it is {}, give its symbols",
                    puzzle.shape
                )))
            }
            Ok(puzzle) if puzzle.shape.side() <= 9 => Ok(puzzle),
            // In a larger grid, 0 may be meant as a digit, and two figures as one number.
            outcome => {
                let of_numbers =
                    PuzzleKind::of_width(words(text.as_bytes()).count()).filter(|kind| kind.side() > 9);
                match (of_numbers, outcome) {
                    (Some(kind), _) => read_as(kind).map_err(|flaw| PuzzleError(flaw.describe(kind))),
                    (None, Ok(puzzle)) => {
                        Puzzle::from_symbols(text, Symbols::USUAL.text(puzzle.shape.side()))
                    }
                    (None, Err(error)) => read_as(PuzzleKind::PENCILMARKS)
                        .ok()
                        .filter(|puzzle| puzzle.kind().has_candidates())
                        .ok_or(error),
                }
            }
        }
    }
}

impl Puzzle {
    /// Reads a grid whose digits are these symbols, in ascending order. They give its size too.
    ///
    /// ```
    /// use sudoku_batch::kinds::Puzzle;
    ///
    /// let puzzle = Puzzle::from_symbols("A.C. .... .... .B.D", "ABCD")?;
    /// assert_eq!(puzzle.to_string(), "1.3..........2.4");
    /// assert_eq!(puzzle.to_symbols("WXYZ")?, "W.Y..........X.Z");
    /// # Ok::<(), sudoku_batch::kinds::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// No size has so many symbols, or the text is no such grid.
    pub fn from_symbols(text: &str, symbols: &str) -> Result<Puzzle, PuzzleError> {
        let (symbols, shape) = Symbols::parse(symbols).map_err(PuzzleError)?;
        let kind = PuzzleKind::of(shape).written_in(symbols);
        read_cell(text.as_bytes(), kind).map_err(|flaw| PuzzleError(flaw.describe(kind)))
    }
}

/// Reads all the records of an input, as [`read`](crate::read) does.
pub fn read(input: impl Read + Send + 'static, options: &RunOptions) -> Result<Dataset<Puzzle>> {
    Ok(commands::read::read(vec![input_spec(input)], options.hints()?, &mut ())?.0)
}

/// Makes `count` unique puzzles of one size, as [`generate`](crate::generate) does.
pub fn generate(
    count: usize,
    size: Size,
    seed: u64,
    target: &Target,
    options: &Options,
) -> Result<Vec<Puzzle>> {
    options.generate(count, (size.shape(), seed), target)
}

/// As [`generate`], for boxes of so many rows and columns.
pub fn generate_with_box(
    count: usize,
    (rows, columns): (usize, usize),
    seed: u64,
    target: &Target,
    options: &Options,
) -> Result<Vec<Puzzle>> {
    let asked = Asked::new(None, Some(&format!("{rows}x{columns}")), None)?;
    options.generate(count, (asked.shape.unwrap_or_default(), seed), target)
}
