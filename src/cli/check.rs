//! `check`.

use super::Exit;
use super::options::RecordOptions;
use crate::error::Result;
use crate::jobs::{Request, Task};
use crate::solver::Solver;

/// Audit a dataset, or score a model's predictions
///
/// Writes file, line and problem for each finding, and exits with 1 if there is any.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sudoku-batch check sudoku.csv -o findings.csv\n  \
    sudoku-batch check results.csv --solution-column prediction -o wrong.csv")]
pub(super) struct Check {
    /// The column of stored solutions, by name or by number from 1 [default: detected]
    #[arg(long, value_name = "NAME")]
    solution_column: Option<String>,
    /// Also find puzzles that have a redundant clue
    #[arg(long)]
    minimal: bool,
    #[command(flatten)]
    records: RecordOptions,
}

impl Check {
    pub fn run(self) -> Result<Exit> {
        let mut request = Request::new(Task::Check { minimal: self.minimal });
        request.hints.solution_column = self.solution_column;
        self.records.run(request, Solver::Lanes, &[])
    }
}
