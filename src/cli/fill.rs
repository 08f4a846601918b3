//! `fill`.

use std::ops::RangeInclusive;

use super::Exit;
use super::options::{RecordOptions, names, parse_clues};
use super::session::{Extras, run_records};
use crate::commands::fill::Fill;
use crate::support::error::Result;
use crate::tools::symmetry::Symmetry;

/// Add digits of the answer at random cells, as clues
///
/// A puzzle that already has more stays as it is.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sudoku-batch fill 17-clue.txt --clues 17-34 --seed 1 -o train.csv")]
pub(super) struct FillArgs {
    /// How many clues; from a range, each puzzle's count is drawn evenly
    #[arg(long, value_name = "N|MIN-MAX", value_parser = parse_clues)]
    clues: RangeInclusive<u16>,
    /// Keep this symmetry of the pattern of clues; a puzzle that lacks it is a problem
    #[arg(long, default_value = "none", value_parser = names!(Symmetry))]
    symmetry: Symmetry,
    /// The same seed gives the same puzzles [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    records: RecordOptions,
}

impl FillArgs {
    pub fn run(self) -> Result<Exit> {
        let command =
            Fill { clues: self.clues, symmetry: self.symmetry, seed: self.records.run.seed(self.seed)? };
        run_records(&command, self.records, Extras::default())
    }
}
