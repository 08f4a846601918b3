//! `check`.

use std::time::Duration;

use super::Exit;
use super::options::{RecordOptions, parse_timeout};
use super::session::{Extras, run_records};
use crate::commands::check::Check;
use crate::support::error::Result;

/// Audit a dataset: its puzzles, and its stored solutions
///
/// Writes file, line and problem for each finding, and exits with 1 if there is any.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sudoku-batch check sudoku.csv -o findings.csv\n  \
    sudoku-batch check results.csv --solution-column prediction -o wrong.csv")]
pub(super) struct CheckArgs {
    /// The column of stored solutions or predictions, given as for --column [default: detected]
    #[arg(long, value_name = "NAME")]
    solution_column: Option<String>,
    /// Also find puzzles that have a redundant clue
    #[arg(long)]
    minimal: bool,
    /// The most that solving one puzzle may cost, such as 50ms; one that costs more is a finding
    #[arg(long, value_name = "DURATION", value_parser = parse_timeout)]
    timeout: Option<Duration>,
    #[command(flatten)]
    records: RecordOptions,
}

impl CheckArgs {
    pub fn run(self) -> Result<Exit> {
        let extras = Extras { solution_column: self.solution_column, ..Extras::default() };
        run_records(&Check { minimal: self.minimal, timeout: self.timeout }, self.records, extras)
    }
}
