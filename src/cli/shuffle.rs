//! `shuffle`.

use super::Exit;
use super::options::RecordOptions;
use crate::error::Result;
use crate::jobs::{Request, Task};
use crate::solver::Solver;

/// Write random equivalent copies of each puzzle, for augmentation
///
/// The solution, stored or found, gets the same transform as its puzzle.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sudoku-batch shuffle train.csv --copies 8 --seed 1 --keep -o augmented.csv"
)]
pub(super) struct Shuffle {
    /// How many copies of each puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    copies: u64,
    /// The same seed gives the same copies [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    records: RecordOptions,
}

impl Shuffle {
    pub fn run(self) -> Result<Exit> {
        let task = Task::Shuffle { copies: self.copies, seed: self.records.run.seed(self.seed)? };
        self.records.run(Request::new(task), Solver::Lanes, &[])
    }
}
