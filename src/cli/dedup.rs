//! `dedup`.

use std::path::PathBuf;

use super::Exit;
use super::options::{RecordOptions, names};
use super::session::{Extras, run_records};
use crate::commands::dedup::Dedup;
use crate::support::error::Result;
use crate::tools::sameness::Sameness;

/// Keep the first of each set of equivalent puzzles, in order
///
/// Records that cannot be judged are kept and reported.
#[derive(clap::Args)]
#[command(mut_arg("shard", |shard| shard.hide(true)))]
#[command(after_help = "Example:\n  sudoku-batch dedup train.csv --against test.csv -o clean.csv")]
pub(super) struct DedupArgs {
    /// Also drop whatever is equivalent to a puzzle in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    /// Compare by equivalent puzzle, by equivalent solution grid, or by exact cells
    #[arg(long, default_value = "puzzle", value_parser = names!(Sameness))]
    by: Sameness,
    #[command(flatten)]
    records: RecordOptions,
}

impl DedupArgs {
    pub fn run(self) -> Result<Exit> {
        run_records(
            &Dedup { by: self.by },
            self.records,
            Extras { side_inputs: self.against, ..Extras::default() },
        )
    }
}
