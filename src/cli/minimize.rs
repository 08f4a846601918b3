//! `minimize`.

use super::Exit;
use super::options::RecordOptions;
use super::session::{Extras, run_records};
use crate::commands::minimize::Minimize;
use crate::support::error::Result;

/// Remove clues at random, for as long as the solution stays unique
///
/// A puzzle that is not unique is a problem, and its row has no puzzle.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sudoku-batch minimize easy.csv --seed 1 -o minimal.csv")]
pub(super) struct MinimizeArgs {
    /// The same seed gives the same puzzles [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    records: RecordOptions,
}

impl MinimizeArgs {
    pub fn run(self) -> Result<Exit> {
        run_records(&Minimize { seed: self.records.run.seed(self.seed)? }, self.records, Extras::default())
    }
}
