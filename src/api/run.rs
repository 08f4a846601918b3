//! The whole pipeline, from a reader to a writer.

use std::fmt;
use std::io::{Read, Write};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::batch::Options;
use super::report::Report;
use crate::commands::check::Check;
use crate::commands::count::{Count, List};
use crate::commands::dedup::Dedup;
use crate::commands::shuffle::Shuffle;
use crate::commands::solve::Solve;
use crate::input::Hints;
use crate::output::{Field, Sink};
use crate::runtime::{Command, InputSpec, Inputs, Output, Request, Run};
use crate::support::error::Result;
use crate::table::format::Format;
use crate::tools::sameness::Sameness;

/// What [`run`] does with each record. Each is the command of the same name.
#[derive(Clone)]
pub struct Job(Arc<MakeCommand>);

/// Some of a command's options come only with the run.
type MakeCommand = dyn Fn(&Options) -> Box<dyn Command> + Send + Sync + RefUnwindSafe;

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Job").field(&self.0(&Options::default())).finish()
    }
}

impl Job {
    fn new<C: Command + 'static>(
        make: impl Fn(&Options) -> C + Send + Sync + RefUnwindSafe + 'static,
    ) -> Job {
        Job(Arc::new(move |options| Box::new(make(options))))
    }

    /// Answers every puzzle.
    #[must_use]
    pub fn solve() -> Job {
        Job::new(|options| Solve { any: options.any, timeout: options.timeout })
    }

    /// Counts each puzzle's solutions, up to `limit`.
    #[must_use]
    pub fn count(limit: u64) -> Job {
        Job::new(move |options| Count { limit, timeout: options.timeout })
    }

    /// Writes up to `limit` solutions of each puzzle, smallest first, as `count --list` does.
    #[must_use]
    pub fn list(limit: u64) -> Job {
        Job::new(move |_| List { limit })
    }

    /// Writes a row for each [`Finding`](crate::Finding). If `minimal`, a redundant clue is one.
    #[must_use]
    pub fn check(minimal: bool) -> Job {
        Job::new(move |_| Check { minimal })
    }

    /// Writes random equivalent copies of each puzzle.
    #[must_use]
    pub fn shuffle(copies: u64, seed: u64) -> Job {
        Job::new(move |_| Shuffle { copies, seed })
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
    let RunOptions { format, fields, keep, input_format, column, solution_column, .. } = options.clone();
    let blank = options.zero_blanks.then_some(b'0');
    let request = Request { format, fields, keep, header: !options.no_header, blank, ..Request::default() };
    let inputs = Inputs {
        records: vec![InputSpec::Reader { name: "<input>".to_owned(), reader: Box::new(input) }],
        side: Vec::new(),
        hints: Hints { format: input_format, column, solution_column, ..Hints::default() },
    };
    let outputs = vec![Output { request: &request, sink: Sink::stream(&mut output) }];
    let run = Run { engine: &options.options.engine()?, shard: None, outputs, observer: &mut () };
    let outcome = run.read(&*job.0(&options.options), inputs);
    Ok(Report(Box::new(outcome.into_result()?)))
}
