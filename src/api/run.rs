//! The whole pipeline, from a reader to a writer.

use std::fmt;
use std::io::{Read, Write};
use std::ops::RangeInclusive;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::batch::Options;
use super::report::Report;
use crate::commands::check::Check;
use crate::commands::count::{Count, List};
use crate::commands::dedup::Dedup;
use crate::commands::fill::Fill;
use crate::commands::minimize::Minimize;
use crate::commands::neighbours::Neighbours;
use crate::commands::read::Dataset;
use crate::commands::sample::Sample;
use crate::commands::score::Scoring;
use crate::commands::shuffle::Shuffle;
use crate::commands::solve::Solve;
use crate::input::Hints;
use crate::output::{Field, Sink, Written};
use crate::puzzle::asked::Asked;
use crate::puzzle::size::Size;
use crate::runtime::{Command, InputSpec, Inputs, Output, Request, Run};
use crate::support::error::{Error, Result};
use crate::table::format::Format;
use crate::tools::neighbours::Distance;
use crate::tools::sameness::Sameness;

/// What [`run`] does with each record. Each is the command of the same name.
#[derive(Clone)]
pub struct Job(Arc<MakeCommand>);

/// Some of a command's options come only with the run.
type MakeCommand = dyn Fn(&RunOptions) -> Result<Box<dyn Command>> + Send + Sync + RefUnwindSafe;

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let command = self.0(&RunOptions::default()).map_err(|_| fmt::Error)?;
        f.debug_tuple("Job").field(&command).finish()
    }
}

impl Job {
    fn new<C: Command + 'static>(
        make: impl Fn(&RunOptions) -> C + Send + Sync + RefUnwindSafe + 'static,
    ) -> Job {
        Job(Arc::new(move |options| Ok(Box::new(make(options)))))
    }

    /// Answers every puzzle.
    #[must_use]
    pub fn solve() -> Job {
        Job::new(|RunOptions { options, .. }| Solve { any: options.any, timeout: options.timeout })
    }

    /// Counts each puzzle's solutions, up to `limit`.
    #[must_use]
    pub fn count(limit: u64) -> Job {
        Job::new(move |RunOptions { options, .. }| Count { limit, timeout: options.timeout })
    }

    /// Writes up to `limit` solutions of each puzzle, smallest first, as `count --list` does.
    #[must_use]
    pub fn list(limit: u64) -> Job {
        Job::new(move |_| List { limit })
    }

    /// Writes a row for each [`Finding`](crate::Finding). If `minimal`, a redundant clue is one.
    #[must_use]
    pub fn check(minimal: bool) -> Job {
        Job::new(move |RunOptions { options, .. }| Check { minimal, timeout: options.timeout })
    }

    /// Writes random equivalent copies of each puzzle.
    #[must_use]
    pub fn shuffle(copies: u64, seed: u64) -> Job {
        Job::new(move |_| Shuffle { copies, with_original: false, seed })
    }

    /// As [`shuffle`](Job::shuffle), with each puzzle itself ahead of its copies.
    #[must_use]
    pub fn shuffle_with_original(copies: u64, seed: u64) -> Job {
        Job::new(move |_| Shuffle { copies, with_original: true, seed })
    }

    /// Removes clues at random, for as long as the solution stays unique.
    #[must_use]
    pub fn minimize(seed: u64) -> Job {
        Job::new(move |RunOptions { options, .. }| Minimize { symmetry: options.symmetry, seed })
    }

    /// Adds digits of the answer at random, up to a count drawn evenly from `clues`.
    #[must_use]
    pub fn fill(clues: RangeInclusive<u16>, seed: u64) -> Job {
        Job::new(move |RunOptions { options, .. }| Fill {
            clues: clues.clone(),
            symmetry: options.symmetry,
            seed,
        })
    }

    /// Writes the minimal puzzles that come of taking out `remove` givens and putting in up to `add`.
    #[must_use]
    pub fn neighbours(remove: u8, add: u8) -> Job {
        Job::new(move |_| Neighbours(Distance { remove, add }))
    }

    /// Takes `count` records at random, or so many for each value of the field or column `per`.
    #[must_use]
    pub fn sample(count: u64, per: Option<&str>, seed: u64) -> Job {
        let per = per.map(str::to_owned);
        Job::new(move |_| Sample { count, per: per.clone(), seed })
    }

    /// Scores the prediction in each record's [`solution_column`](RunOptions::solution_column).
    #[must_use]
    pub fn score() -> Job {
        Job(Arc::new(|run_options| {
            let RunOptions { options, each, per, .. } = run_options;
            Ok(Box::new(Scoring {
                has_own_file: false,
                answer_in: options.place_of_answers()?,
                each: *each,
                adjustments: options.adjustments(),
                per: per.iter().map(|text| text.parse()).collect::<Result<_>>()?,
            }))
        }))
    }

    /// Keeps the first of each set of puzzles that are the same.
    #[must_use]
    pub fn dedup(by: Sameness) -> Job {
        Job::new(move |_| Dedup { by })
    }
}

/// How [`run`] reads and writes. Each field is the command line's option of the same name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// How to do the work.
    pub options: Options,
    /// The output format. By default `Grid` for an input in grids, and else `Line`.
    pub format: Option<Format>,
    /// What to write. Empty for the job's default.
    pub fields: Vec<Field>,
    /// Other names for some of `fields`, as `--fields level=rating` gives one.
    pub renamed: Vec<(Field, String)>,
    /// Take only the records that pass all these tests, each written as for `--where`.
    pub conditions: Vec<String>,
    /// Carry the input's own columns through.
    pub keep: bool,
    /// Leave out a CSV's header.
    pub no_header: bool,
    /// Write a blank as `0` instead of `.`.
    pub zero_blanks: bool,
    /// Overrides the detected input format.
    pub input_format: Option<Format>,
    /// Overrides the detected puzzle column: its name, or its number from 1.
    pub column: Option<String>,
    /// Overrides the detected solution column.
    pub solution_column: Option<String>,
    /// Overrides the detected size of the puzzles.
    pub size: Option<Size>,
    /// The rows and columns of a box, as `--box` gives them: `"3x2"`.
    pub box_shape: Option<String>,
    /// The digits in ascending order, for reading and writing. Overrides those that are detected.
    pub symbols: Option<String>,
    /// Rules to add to every puzzle, as for `--rules`. With `"standard"`, columns that state rules are ignored.
    pub rules: Option<String>,
    /// When scoring, write a row for each reply of a list.
    pub each: bool,
    /// When scoring, the groups for the report, each written as for `--per`.
    pub per: Vec<String>,
}

impl RunOptions {
    pub(super) fn hints(&self) -> Result<Hints> {
        let RunOptions { input_format, column, solution_column, size, .. } = self.clone();
        Hints {
            format: input_format,
            column,
            solution_column,
            asked: Asked::new(size, self.box_shape.as_deref(), self.symbols.as_deref())?,
            ..Hints::default()
        }
        .with_rules(self.rules.as_deref())
    }

    fn written(&self) -> Result<Vec<Written>> {
        if let Some((field, _)) = self.renamed.iter().find(|(field, _)| !self.fields.contains(field)) {
            return Err(Error::Options(format!("the field {field} is renamed, but is not among the fields")));
        }
        let name_of = |field| self.renamed.iter().find(|(other, _)| *other == field).map(|(_, name)| name);
        Ok(self
            .fields
            .iter()
            .map(|&field| name_of(field).map_or(field.into(), |name| Written::renamed(field, name)))
            .collect())
    }
}

pub(super) fn input_spec(reader: impl Read + Send + 'static) -> InputSpec {
    InputSpec::Reader { name: "<input>".to_owned(), reader: Box::new(reader) }
}

/// Reads all the records of any input that the command line reads. Of the options, only
/// `input_format`, `column`, `solution_column`, `size` and `rules` count.
///
/// ```
/// use sudoku_batch::{Grid, RunOptions, read};
///
/// let input = format!("id,quiz\n1,{}\n2,12345\n", Grid::EMPTY);
/// let dataset = read(std::io::Cursor::new(input), &RunOptions::default())?;
/// assert_eq!((dataset.puzzles, dataset.solutions), (vec![Some(Grid::EMPTY), None], None));
/// # Ok::<(), sudoku_batch::Error>(())
/// ```
///
/// # Errors
/// The input cannot be read, holds nothing like a puzzle, or holds a kind that needs
/// [`kinds::read`](crate::kinds::read).
pub fn read(input: impl Read + Send + 'static, options: &RunOptions) -> Result<Dataset> {
    Ok(crate::commands::read::read(vec![input_spec(input)], options.hints()?, &mut ())?.0)
}

/// Runs a job from any input that the command line reads, to any format that it writes, in
/// bounded memory. A bad record gets its own row and is counted in the report.
///
/// The input is read on a thread of its own. If the run fails while that thread waits for a
/// silent input, it lives on until the read returns.
///
/// ```
/// use sudoku_batch::{Field, Job, RunOptions, run};
///
/// let input = "id,Puzzle\n\
///     1,...9....7...76..58.7....4...9...13....4.3..2.1.5........347.6.......9...25.....1.\n\
///     2,12345\n";
/// let mut options = RunOptions::default();
/// options.fields = vec![Field::Line, Field::Status];
/// let mut output = Vec::new();
/// let report = run(&Job::solve(), input.as_bytes(), &mut output, &options)?;
/// assert_eq!(output, b"2 unique\n3 invalid\n");
/// assert_eq!(report.problem_count(), 1);
/// # Ok::<(), sudoku_batch::Error>(())
/// ```
///
/// # Errors
/// The options contradict each other, the input cannot be read or holds nothing like a puzzle,
/// or the output cannot be written.
pub fn run(
    job: &Job,
    input: impl Read + Send + 'static,
    mut output: impl Write + Send,
    options: &RunOptions,
) -> Result<Report> {
    let &RunOptions { format, keep, .. } = options;
    let fields = options.written()?;
    let blank = options.zero_blanks.then_some(b'0');
    let request = Request { format, fields, keep, header: !options.no_header, blank, ..Request::default() };
    let conditions = options.conditions.iter().map(|text| text.parse()).collect::<Result<_>>()?;
    let inputs =
        Inputs { records: vec![input_spec(input)], hints: options.hints()?, conditions, ..Inputs::default() };
    let outputs = vec![Output { request: &request, sink: Sink::stream(&mut output) }];
    let run = Run { engine: &options.options.engine()?, shard: None, outputs, observer: &mut () };
    let outcome = run.read(&*job.0(options)?, inputs);
    Ok(Report(Box::new(outcome.into_result()?)))
}
