//! The whole pipeline, from a reader to a writer.

use std::io::{Read, Write};

use super::Options;
use crate::error::Result;
use crate::format::Format;
use crate::input::Hints;
use crate::jobs::files::{self, Inputs};
use crate::jobs::{InputSpec, Request, Task};
use crate::output::Field;
use crate::report::Report;
use crate::tools::dedup::Sameness;

/// What [`run`] does with each record. Each is the command of the same name.
#[derive(Clone, Debug)]
pub struct Job(Task);

impl Job {
    /// Answers every puzzle.
    #[must_use]
    pub fn solve() -> Job {
        Job(Task::Solve { any: false })
    }

    /// Counts each puzzle's solutions, up to `limit`.
    #[must_use]
    pub fn count(limit: u64) -> Job {
        Job(Task::Count { limit })
    }

    /// Writes up to `limit` solutions of each puzzle, smallest first, as `count --list` does.
    #[must_use]
    pub fn list(limit: u64) -> Job {
        Job(Task::List { limit })
    }

    /// Writes a row for each [`Finding`](crate::Finding). If `minimal`, a redundant clue is one.
    #[must_use]
    pub fn check(minimal: bool) -> Job {
        Job(Task::Check { minimal })
    }

    /// Writes random equivalent copies of each puzzle.
    #[must_use]
    pub fn shuffle(copies: u64, seed: u64) -> Job {
        Job(Task::Shuffle { copies, seed })
    }

    /// Keeps the first of each set of puzzles that are the same.
    #[must_use]
    pub fn dedup(by: Sameness) -> Job {
        Job(Task::Dedup { by })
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
    let task = if let Task::Solve { .. } = job.0 { Task::Solve { any: options.options.any } } else { job.0 };
    let request = Request {
        timeout: options.options.timeout.filter(|_| matches!(task, Task::Solve { .. } | Task::Count { .. })),
        hints: Hints { format: input_format, column, solution_column },
        format,
        fields,
        keep,
        header: !options.no_header,
        blank: options.zero_blanks.then_some(b'0'),
        ..Request::new(task)
    };
    let input = InputSpec::Reader { name: "<input>".to_owned(), reader: Box::new(input) };
    let inputs = Inputs { records: vec![input], ..Inputs::default() };
    let outcome = files::run(&options.options.engine()?, &request, inputs, &mut output, &mut ());
    Ok(Report(Box::new(outcome.into_result()?)))
}
