//! `split`.

use std::path::PathBuf;

use super::Exit;
use super::options::{RecordOptions, names};
use super::session::{Extras, run_records};
use crate::commands::split::{Parts, Split, Together};
use crate::support::error::Result;
use crate::tools::sameness::Sameness;

/// Send each record to one of several files, so that equivalent puzzles never part
///
/// With one seed, a record's side stays the same when the dataset grows. Records that cannot be judged
/// go to the first file, and are reported.
#[derive(clap::Args)]
#[command(mut_arg("output", |output| output.hide(true).conflicts_with("to")))]
#[command(
    after_help = "Example:\n  sudoku-batch split sudoku.csv --to train.csv=90 --to test.csv=10 --seed 1"
)]
pub(super) struct SplitArgs {
    /// An output, and its weight; give one for each part
    #[arg(long, value_name = "FILE=WEIGHT", required = true, value_parser = parse_part)]
    to: Vec<(PathBuf, f64)>,
    /// Keep together equivalent puzzles, those with equivalent solution grids, or those with the same cells
    #[arg(long, default_value = "puzzle", value_parser = names!(Sameness))]
    by: Sameness,
    /// Instead, keep together the records that have the same value of this input column or field
    #[arg(long, value_name = "NAME", conflicts_with = "by")]
    group: Option<String>,
    /// The same seed gives the same split [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    records: RecordOptions,
}

fn parse_part(text: &str) -> Result<(PathBuf, f64), &'static str> {
    let part = text.rsplit_once('=').filter(|(path, _)| !path.is_empty());
    let part = part.and_then(|(path, weight)| {
        Some((path.into(), weight.strip_suffix('%').unwrap_or(weight).parse().ok()?))
    });
    part.ok_or("expected a file and a weight, such as train.csv=90")
}

impl SplitArgs {
    pub fn run(self) -> Result<Exit> {
        let (outputs, weights) = self.to.into_iter().unzip();
        let by = self.group.map_or(Together::Same(self.by), Together::Group);
        let parts = Parts { weights, seed: self.records.run.seed(self.seed)? };
        let command = Split { parts, by };
        run_records(&command, self.records, Extras { outputs, ..Extras::default() })
    }
}
