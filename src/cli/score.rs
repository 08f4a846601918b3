//! `score`.

use std::path::PathBuf;

use super::Exit;
use super::options::RecordOptions;
use super::session::{Extras, run_records};
use crate::commands::score::Scoring;
use crate::support::error::Result;

/// Score a model's prediction for each puzzle
///
/// Predictions may be prose, partial or missing. Wrong ones do not change the exit status.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sudoku-batch score results.jsonl --solution-column reply -o scores.csv\n  \
    sudoku-batch score test.csv --predictions predictions.npy -o scores.csv"
)]
pub(super) struct ScoreArgs {
    /// The column of predictions, given as for --column [default: detected]
    #[arg(long, value_name = "NAME")]
    solution_column: Option<String>,
    /// Take the predictions from this file: one for each record, in the same order
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    #[command(flatten)]
    records: RecordOptions,
}

impl ScoreArgs {
    pub fn run(self) -> Result<Exit> {
        let ScoreArgs { solution_column, predictions, records } = self;
        let command = match (&predictions, &solution_column) {
            (Some(_), _) => Scoring::OwnFile,
            (None, Some(_)) => Scoring::NamedColumn,
            (None, None) => Scoring::DetectedColumn,
        };
        run_records(&command, records, Extras { solution_column, predictions, ..Extras::default() })
    }
}
