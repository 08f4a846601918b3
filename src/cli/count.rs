//! `count`.

use std::time::Duration;

use super::Exit;
use super::options::{RecordOptions, parse_timeout};
use super::session::{Extras, run_records};
use crate::commands::count::{Count, List};
use crate::runtime::Command;
use crate::support::error::Result;

/// Count each puzzle's solutions, or list them
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sudoku-batch count puzzles.txt --limit 1000\n  \
    sudoku-batch count puzzles.txt --list -o solutions.csv")]
pub(super) struct CountArgs {
    /// Stop each puzzle at this many solutions
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    limit: u64,
    /// Write the index and each solution, smallest first
    #[arg(long)]
    list: bool,
    /// The most that one puzzle may cost, such as 50ms
    #[arg(long, value_name = "DURATION", value_parser = parse_timeout, conflicts_with = "list")]
    timeout: Option<Duration>,
    #[command(flatten)]
    records: RecordOptions,
}

impl CountArgs {
    pub fn run(self) -> Result<Exit> {
        let CountArgs { limit, timeout, .. } = self;
        let command: &dyn Command = if self.list { &List { limit } } else { &Count { limit, timeout } };
        run_records(command, self.records, Extras::default())
    }
}
