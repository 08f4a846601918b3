//! `score`.

use std::path::PathBuf;

use super::Exit;
use super::options::RecordOptions;
use super::session::{Extras, run_records};
use crate::commands::score::{Scoring, Source};
use crate::puzzle::answer_in::AnswerIn;
use crate::support::error::Result;

/// Score a model's prediction for each puzzle
///
/// Predictions may be a model's whole replies, partial or missing. Thinking is passed over.
/// Wrong ones do not change the exit status.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sudoku-batch score results.jsonl --solution-column reply -o scores.csv\n  \
    sudoku-batch score samples.jsonl --each --answer-in answer --fields index,correct,predicted\n  \
    sudoku-batch score test.csv --predictions predictions.npy -o scores.csv"
)]
pub(super) struct ScoreArgs {
    /// The column of predictions, given as for --column [default: detected]
    #[arg(long, value_name = "NAME")]
    solution_column: Option<String>,
    /// Take the predictions from this file: one for each record, in the same order
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    /// Only the last element of this name counts; fence and boxed mean the last Markdown fence and \boxed{}
    #[arg(long, value_name = "TAG")]
    answer_in: Option<AnswerIn>,
    /// Score each reply of a list, and not only the first
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    records: RecordOptions,
}

impl ScoreArgs {
    pub fn run(self) -> Result<Exit> {
        let ScoreArgs { solution_column, predictions, answer_in, each, records } = self;
        let source = match (&predictions, &solution_column) {
            (Some(_), _) => Source::OwnFile,
            (None, Some(_)) => Source::NamedColumn,
            (None, None) => Source::DetectedColumn,
        };
        let command = Scoring { source, answer_in, each };
        run_records(&command, records, Extras { solution_column, predictions, ..Extras::default() })
    }
}
