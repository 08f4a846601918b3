//! `solve`.

use std::time::Duration;

use super::Exit;
use super::options::{RecordOptions, names, parse_timeout};
use super::session::{Extras, run_records};
use crate::commands::solve::Solve;
use crate::solver::Solver;
use crate::support::error::Result;

/// Answer every puzzle, in input order
///
/// The answer is the grid that cell-ordered backtracking finds first, with any solver.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sudoku-batch solve puzzles.txt > solutions.txt\n  \
    sudoku-batch solve sudoku.csv.gz --keep --fields solution,rating -o rated.csv")]
pub(super) struct SolveArgs {
    /// Which solver
    #[arg(long, default_value = "lanes", value_parser = names!(Solver))]
    solver: Solver,
    /// Stop at whichever solution comes first: faster, and not reproducible if there are several
    #[arg(long)]
    any: bool,
    /// The most that one puzzle may cost, such as 50ms
    #[arg(long, value_name = "DURATION", value_parser = parse_timeout)]
    timeout: Option<Duration>,
    #[command(flatten)]
    records: RecordOptions,
}

impl SolveArgs {
    pub fn run(self) -> Result<Exit> {
        let command = Solve { any: self.any, timeout: self.timeout };
        run_records(&command, self.records, Extras { solver: self.solver, ..Extras::default() })
    }
}
