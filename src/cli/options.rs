//! The options that several commands share.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, TypedValueParser};

use super::console;
use crate::commands::has_field;
use crate::input::Hints;
use crate::output::{Field, Written};
use crate::puzzle::asked::Asked;
use crate::puzzle::size::Size;
use crate::runtime::Condition;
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

/// Parses `FIELD` or `NAME=FIELD`. The help lists only these fields. Any other parses too, so that
/// the command can say that it lacks it.
#[derive(Clone, Default)]
struct FieldParser(Vec<Field>);

/// Makes a command's help list the fields that it has.
pub(super) fn with_own_fields(command: clap::Command) -> clap::Command {
    let own = Field::ALL.iter().copied().filter(|&field| has_field(command.get_name(), field));
    let parser = FieldParser(own.collect());
    command.mut_args(
        |option| if option.get_id() == "fields" { option.value_parser(parser.clone()) } else { option },
    )
}

impl TypedValueParser for FieldParser {
    type Value = Written;

    fn parse_ref(
        &self,
        command: &clap::Command,
        option: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<Written, clap::Error> {
        let renamed = text
            .to_str()
            .and_then(|text| text.rsplit_once('='))
            .filter(|(alias, _)| !alias.trim().is_empty());
        let name = renamed.map_or(text, |(_, field)| field.trim().as_ref());
        let field = names!(Field).parse_ref(command, option, &name.to_ascii_lowercase())?;
        Ok(renamed.map_or(field.into(), |(alias, _)| Written::renamed(field, alias.trim())))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(|field| PossibleValue::new(field.name()))))
    }
}

#[derive(Args)]
pub(super) struct GridOptions {
    /// The size of the puzzles; 9 takes pencilmarks too [default: that of the input, or else 9]
    #[arg(long, value_name = "N", value_parser = names!(Size))]
    size: Option<Size>,
    /// The rows and columns of a box, such as 3x2 [default: the squarest that is no taller than wide]
    #[arg(long = "box", value_name = "HxW")]
    box_shape: Option<String>,
    /// The digits in ascending order, such as 0123456789ABCDEF [default: those of the input, or else 1-9 and letters]
    #[arg(long, value_name = "TEXT")]
    symbols: Option<String>,
}

impl GridOptions {
    pub fn asked(&self) -> Result<Asked> {
        Asked::new(self.size, self.box_shape.as_deref(), self.symbols.as_deref())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub(super) struct InputOptions {
    /// Files or folders of puzzles, in any usual layout; - or none for standard input
    #[arg(value_name = "FILE", help_heading = None)]
    pub files: Vec<PathBuf>,
    /// The puzzle column: a name, a path such as metadata.puzzle, or a number from 1 [default: detected]
    #[arg(long, value_name = "NAME|N")]
    pub column: Option<String>,
    /// The input's format [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = names!(Format))]
    pub input_format: Option<Format>,
    #[command(flatten)]
    grids: GridOptions,
    /// Rules to add to every puzzle: diagonal, windoku, disjoint, anti-knight, anti-king, non-consecutive or the
    /// notation, separated by commas; standard ignores the columns that state rules
    #[arg(long, value_name = "RULES")]
    pub rules: Option<String>,
    /// Read files instead of mapping them
    #[arg(long)]
    pub no_mmap: bool,
}

impl InputOptions {
    pub fn hints(&self) -> Result<Hints> {
        Hints {
            format: self.input_format,
            column: self.column.clone(),
            asked: self.grids.asked()?,
            ..Hints::default()
        }
        .with_rules(self.rules.as_deref())
    }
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
    /// Which fields to write, separated by commas; NAME=FIELD gives one another name
    #[arg(long, value_name = "FIELDS", value_delimiter = ',', value_parser = FieldParser::default())]
    pub fields: Vec<Written>,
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
    /// Take only the records that pass this test of a field or input column, such as 'clues<25' or
    /// rating=singles,locked; may be repeated
    #[arg(long = "where", value_name = "NAME OP VALUE", help_heading = "Input")]
    pub conditions: Vec<Condition>,
    #[command(flatten)]
    pub output: OutputOptions,
    /// Carry the input's own columns through, ahead of the fields
    #[arg(long, help_heading = "Output")]
    pub keep: bool,
    #[command(flatten)]
    pub run: EngineOptions,
}

pub(super) fn parse_clues(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (fewest, most) = text.split_once('-').unwrap_or((text, text));
    let range = fewest.parse().ok().zip(most.parse().ok());
    range.map(|(fewest, most)| fewest..=most).ok_or("expected a number such as 30, or a range such as 24-28")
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
        if let Some(seed) = given {
            return Ok(seed);
        }
        let random = getrandom::u64().map_err(|error| Error::Options(format!("{error}; give --seed")))?;
        // 53 bits, which any reader of the JSON report holds exactly.
        let seed = random >> 11;
        console::say(&format!("using --seed {seed}"));
        Ok(seed)
    }
}
