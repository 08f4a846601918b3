//! `score`.

use std::path::PathBuf;

use super::Exit;
use super::options::RecordOptions;
use super::session::{Extras, run_records};
use crate::commands::score::{Adjustments, Per, Scoring};
use crate::puzzle::answer_in::AnswerIn;
use crate::runtime::Join;
use crate::support::error::Result;

/// Score a model's prediction for each puzzle
///
/// Predictions may be a model's whole replies, partial or missing. Thinking is passed over.
/// Wrong ones do not change the exit status.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sudoku-batch score results.jsonl --solution-column reply -o scores.csv\n  \
    sudoku-batch score samples.jsonl --each --answer-in answer --fields index,correct,predicted\n  \
    sudoku-batch score test.csv --predictions predictions.npy --offset 1 --per rating -o scores.csv\n  \
    sudoku-batch score test.csv --predictions batch.jsonl --join custom_id=id -o scores.csv"
)]
pub(super) struct ScoreArgs {
    /// The column of predictions, given as for --column [default: detected]
    #[arg(long, value_name = "NAME")]
    solution_column: Option<String>,
    /// Take the predictions from this file: one for each record, in the same order
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    /// Pair them by an id instead: the predictions' column A with the input's column or field B
    #[arg(long, value_name = "A[=B]", requires = "predictions")]
    join: Option<Join>,
    /// Only the last element of this name counts; fence and boxed mean the last Markdown fence and \boxed{},
    /// and after-thinking what follows the last closing mark of thinking
    #[arg(long, value_name = "TAG")]
    answer_in: Option<AnswerIn>,
    /// Score each reply of a list, and not only the first, and give pass@k
    #[arg(long)]
    each: bool,
    /// Give the scores for each value of a field or input column, or in bands, as explainer:2.5,4.5; may be
    /// repeated
    #[arg(long, value_name = "NAME[:EDGES]")]
    per: Vec<Per>,
    /// The predicted digits are this much too high: 1 for 2 to 10, and -1 for 0 to 8
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    offset: i32,
    /// Copy the givens into each prediction before it is judged
    #[arg(long)]
    blanks_only: bool,
    #[command(flatten)]
    records: RecordOptions,
}

impl ScoreArgs {
    pub fn run(self) -> Result<Exit> {
        let ScoreArgs {
            solution_column,
            predictions,
            join,
            answer_in,
            each,
            per,
            offset,
            blanks_only,
            records,
        } = self;
        let adjustments = Adjustments { offset, blanks_only };
        let command = Scoring { has_own_file: predictions.is_some(), answer_in, each, adjustments, per };
        run_records(&command, records, Extras { solution_column, predictions, join, ..Extras::default() })
    }
}
