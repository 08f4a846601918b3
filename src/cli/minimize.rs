//! `minimize`.

use super::Exit;
use super::options::{RecordOptions, names};
use super::session::{Extras, run_records};
use crate::commands::minimize::Minimize;
use crate::support::error::Result;
use crate::tools::symmetry::Symmetry;

/// Remove clues at random, for as long as the solution stays unique
///
/// A puzzle that is not unique is a problem, and its row has no puzzle.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sudoku-batch minimize easy.csv --seed 1 -o minimal.csv")]
pub(super) struct MinimizeArgs {
    /// Keep this symmetry of the pattern of clues; a puzzle that lacks it is a problem
    #[arg(long, default_value = "none", value_parser = names!(Symmetry))]
    symmetry: Symmetry,
    /// The same seed gives the same puzzles [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    records: RecordOptions,
}

impl MinimizeArgs {
    pub fn run(self) -> Result<Exit> {
        let command = Minimize { symmetry: self.symmetry, seed: self.records.run.seed(self.seed)? };
        run_records(&command, self.records, Extras::default())
    }
}
