//! The options that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::console;
use crate::output::Field;
use crate::support::error::{Error, Result};
use crate::support::shard::Shard;
use crate::support::simd::Simd;
use crate::table::format::Format;

/// A parser for the names of an enum, which also lists them in the help and the completions.
macro_rules! names {
    ($type:ty) => {
        $crate::cli::options::names!($type, |_| true)
    };
    ($type:ty, $keep:expr) => {
        clap::builder::TypedValueParser::try_map(
            clap::builder::PossibleValuesParser::new(
                <$type>::ALL.iter().copied().filter($keep).map(<$type>::name),
            ),
            |name| name.parse::<$type>(),
        )
    };
}
pub(super) use names;

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub(super) struct InputOptions {
    /// Files of puzzles, in any usual layout; - or none for standard input
    #[arg(value_name = "FILE", help_heading = None)]
    pub files: Vec<PathBuf>,
    /// The puzzle column: a name, a path such as metadata.puzzle, or a number from 1 [default: detected]
    #[arg(long, value_name = "NAME|N")]
    pub column: Option<String>,
    /// The input's format [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = names!(Format))]
    pub input_format: Option<Format>,
    /// Read files instead of mapping them
    #[arg(long)]
    pub no_mmap: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputOptions {
    /// Write here, only once the result is complete; .gz and .zst compress [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The output's format [default: by its extension, else like the input]
    #[arg(long, value_parser = names!(Format, |&format| format != Format::Json))]
    pub format: Option<Format>,
    /// Which fields to write, separated by commas
    #[arg(long, value_name = "FIELDS", value_delimiter = ',', value_parser = names!(Field))]
    pub fields: Vec<Field>,
    /// Leave out the CSV header
    #[arg(long)]
    pub no_header: bool,
    /// How to write a blank [default: . but 0 in grids]
    #[arg(long, value_parser = [".", "0"])]
    pub blank: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub(super) struct EngineOptions {
    /// How many threads [default: the cores this process may use]
    #[arg(short = 'j', long, value_name = "N")]
    pub threads: Option<usize>,
    /// The instruction set
    #[arg(long, default_value = "auto", value_parser = names!(Simd))]
    pub simd: Simd,
    /// Do only part I of N, counting from 0
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub reporting: ReportOptions,
}

#[derive(Args)]
pub(super) struct ReportOptions {
    /// Save a report: .json, .hgrm or .html; may be repeated
    #[arg(long = "report", value_name = "FILE")]
    pub reports: Vec<PathBuf>,
    /// No summary or progress; errors still show
    #[arg(short, long)]
    pub quiet: bool,
}

/// The options of every command that reads records and writes rows.
#[derive(Args)]
pub(super) struct RecordOptions {
    #[command(flatten)]
    pub input: InputOptions,
    #[command(flatten)]
    pub output: OutputOptions,
    /// Carry the input's own columns through, ahead of the fields
    #[arg(long, help_heading = "Output")]
    pub keep: bool,
    #[command(flatten)]
    pub run: EngineOptions,
}

pub(super) fn parse_timeout(text: &str) -> Result<Duration, String> {
    let timeout =
        humantime::parse_duration(text).map_err(|error| format!("{error}; write it as 50ms or 2s"))?;
    if timeout.is_zero() { Err("it must be more than 0".to_owned()) } else { Ok(timeout) }
}

impl EngineOptions {
    /// The given seed, or a new one, which is shown at once so that the run can be repeated.
    pub fn seed(&self, given: Option<u64>) -> Result<u64> {
        if given.is_none() && self.shard.is_some() {
            return Err(Error::options(
                "--shard needs --seed here, so that every shard draws from the same stream",
            ));
        }
        Ok(given.unwrap_or_else(|| {
            // 53 bits, which any reader of the JSON report holds exactly.
            let seed = RandomState::new().hash_one(()) >> 11;
            console::say(&format!("using --seed {seed}"));
            seed
        }))
    }
}
