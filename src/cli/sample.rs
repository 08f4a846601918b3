//! `sample`.

use super::Exit;
use super::options::RecordOptions;
use super::session::{Extras, run_records};
use crate::commands::sample::Sample;
use crate::support::error::Result;

/// Take records at random, and write them in input order
///
/// With too few, it writes them all and warns.
#[derive(clap::Args)]
#[command(mut_arg("shard", |shard| shard.hide(true)))]
#[command(after_help = "Examples:\n  sudoku-batch sample 1000 sudoku.csv --seed 1 -o test.csv\n  \
    sudoku-batch sample 100 sudoku.csv --per rating --where status=unique -o balanced.csv")]
pub(super) struct SampleArgs {
    /// How many records
    #[arg(value_name = "N")]
    count: u64,
    /// Take N for each value of this field or input column
    #[arg(long, value_name = "NAME")]
    per: Option<String>,
    /// The same seed gives the same sample [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    records: RecordOptions,
}

impl SampleArgs {
    pub fn run(self) -> Result<Exit> {
        let command = Sample { count: self.count, per: self.per, seed: self.records.run.seed(self.seed)? };
        run_records(&command, self.records, Extras::default())
    }
}
