//! `shuffle`.

use super::Exit;
use super::options::RecordOptions;
use super::session::{Extras, run_records};
use crate::commands::shuffle::Shuffle;
use crate::support::error::Result;

/// Write random equivalent copies of each puzzle, for augmentation
///
/// The solution, stored or found, gets the same transform as its puzzle.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sudoku-batch shuffle train.csv --copies 8 --seed 1 --keep -o augmented.csv"
)]
pub(super) struct ShuffleArgs {
    /// How many copies of each puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    copies: u64,
    /// Write each puzzle itself, ahead of its copies
    #[arg(long)]
    with_original: bool,
    /// The same seed gives the same copies [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    records: RecordOptions,
}

impl ShuffleArgs {
    pub fn run(self) -> Result<Exit> {
        let command = Shuffle {
            copies: self.copies,
            with_original: self.with_original,
            seed: self.records.run.seed(self.seed)?,
        };
        run_records(&command, self.records, Extras::default())
    }
}
