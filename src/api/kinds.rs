//! Puzzles of any kind: 4x4, 6x6, 9x9 and pencilmarks.
//!
//! The functions here take a [`Puzzle`] as well as a [`Grid`](crate::Grid), and give what the command line
//! does, seed for seed. Besides the errors that they name, they fail if their puzzles are not all of one
//! kind, or of one that they do not work on: pencilmarks can only be read, solved, counted and checked.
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
use crate::commands::generate::Generate;
use crate::commands::read::Dataset;
use crate::find::read_cell;
pub use crate::puzzle::any::{Puzzle, PuzzleError};
use crate::puzzle::kind::PuzzleKind;
pub use crate::puzzle::size::Size;
use crate::support::error::Result;
use crate::tools::generator::Target;

impl FromStr for Puzzle {
    type Err = PuzzleError;

    /// Reads 16, 36, 81 or 729 characters as [`Grid`](crate::Grid) does, or a grid of 81 lists of candidates.
    fn from_str(text: &str) -> Result<Puzzle, PuzzleError> {
        Puzzle::from_characters(text).or_else(|error| {
            let lists = read_cell(text.as_bytes(), PuzzleKind::PENCILMARKS);
            lists.ok().filter(|puzzle| puzzle.kind().has_candidates()).ok_or(error)
        })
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
    options.generate(count, Generate { shape: size.shape(), target, seed })
}
