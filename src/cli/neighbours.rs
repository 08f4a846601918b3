//! `neighbours`.

use super::Exit;
use super::options::RecordOptions;
use super::session::{Extras, run_records};
use crate::commands::neighbours::Neighbours;
use crate::support::error::Result;
use crate::tools::neighbours::Distance;

/// Find the minimal puzzles a few givens away: the {-N+M} search
///
/// Each is written once for each record, in canonical form, with that record's index.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sudoku-batch neighbours puzzles.txt -o near.csv\n  \
    sudoku-batch neighbours 18-clue.txt --remove 2 --add 1 --fields puzzle")]
pub(super) struct NeighboursArgs {
    /// Take out exactly so many givens: 1 to 3
    #[arg(long, value_name = "N", default_value_t = 1)]
    remove: u8,
    /// Then put in up to so many: 0 to 3
    #[arg(long, value_name = "M", default_value_t = 1)]
    add: u8,
    #[command(flatten)]
    records: RecordOptions,
}

impl NeighboursArgs {
    pub fn run(self) -> Result<Exit> {
        let command = Neighbours(Distance { remove: self.remove, add: self.add });
        run_records(&command, self.records, Extras::default())
    }
}
