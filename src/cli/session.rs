//! What every command that writes rows does: check the paths, run the job, commit the files.

use std::io;
use std::path::PathBuf;

use super::closed_files::ClosedFiles;
use super::console::Console;
use super::destination::{Destination, OpenDestination};
use super::options::{EngineOptions, OutputOptions, RecordOptions};
use super::paths::{self, STANDARD};
use super::report_files::ReportFiles;
use super::{Exit, signals};
use crate::input::Hints;
use crate::runtime::{Command, Engine, Inputs, Join, Outcome, Run};
use crate::solver::Solver;
use crate::support::error::{Error, Result};
use crate::support::shard::Shard;

pub(super) struct Session {
    engine: Engine,
    shard: Option<Shard>,
    destinations: Vec<Destination>,
    reports: ReportFiles,
    console: Console,
}

/// What only some commands have an option for.
#[derive(Default)]
pub(super) struct Extras {
    pub solver: Solver,
    pub solution_column: Option<String>,
    pub side_inputs: Vec<PathBuf>,
    pub predictions: Option<PathBuf>,
    pub join: Option<Join>,
    /// If any, they take the place of `-o`.
    pub outputs: Vec<PathBuf>,
}

/// Runs a command that reads records.
pub(super) fn run_records(command: &dyn Command, options: RecordOptions, extras: Extras) -> Result<Exit> {
    let RecordOptions { mut input, conditions, output, keep, run } = options;
    if input.files.is_empty() {
        input.files.push(STANDARD.into());
    }
    let records = paths::input_specs(&input.files, !input.no_mmap)?;
    let side = paths::input_specs(&extras.side_inputs, !input.no_mmap)?;
    let predictions = paths::input_specs(extras.predictions.as_slice(), !input.no_mmap)?;
    let files = paths::of_specs(records.iter().chain(&side).chain(&predictions));
    let session = Session::new(command, (&output, keep), &run, &extras, &files)?;
    let hints = Hints { solution_column: extras.solution_column, ..input.hints()? };
    session.run(|run| {
        run.read(command, Inputs { records, side, predictions, join: extras.join, hints, conditions })
    })
}

impl Session {
    pub fn new(
        command: &dyn Command,
        (output, keep): (&OutputOptions, bool),
        run: &EngineOptions,
        extras: &Extras,
        inputs: &[PathBuf],
    ) -> Result<Session> {
        let only = [output.output.clone().unwrap_or_else(|| STANDARD.into())];
        let outputs = if extras.outputs.is_empty() { &only[..] } else { &extras.outputs };
        let mut destinations =
            outputs.iter().map(|path| Destination::new(path, output, keep)).collect::<Result<Vec<_>>>()?;
        destinations.iter().try_for_each(|destination| destination.request.check(command, run.shard))?;
        let engine = Engine::new(run.threads, extras.solver, run.simd)?;
        paths::check(inputs, &[outputs, &run.reporting.reports].concat())?;
        let reports = ReportFiles::create(&run.reporting.reports)?;
        destinations.iter_mut().try_for_each(Destination::create)?;
        let console = Console::new(run.reporting.quiet, destinations.iter().any(Destination::is_on_screen));
        Ok(Session { engine, shard: run.shard, destinations, reports, console })
    }

    pub fn run(mut self, job: impl FnOnce(Run<'_>) -> Outcome) -> Result<Exit> {
        self.engine.cancel = signals::cancel_on_signal();
        let engine = &self.engine;
        let has_several = self.destinations.len() > 1;
        let mut opened = self
            .destinations
            .iter_mut()
            .map(|destination| destination.open(engine))
            .collect::<Result<Vec<_>>>()?;
        let outputs = opened.iter_mut().map(OpenDestination::output).collect();
        let Outcome { report, result } =
            job(Run { engine, shard: self.shard, outputs, observer: &mut self.console });
        let result = result.and_then(|()| opened.into_iter().try_for_each(OpenDestination::finish));
        self.console.end_progress();
        if signals::was_signalled() {
            self.console.message_line("interrupted; the summary covers what was done");
            self.console.summary(&report);
            return Err(Error::Interrupted);
        }
        result.map_err(|error| match error {
            // A closed pipe is no failure only if nothing else was to be written.
            Error::Output { name, source } if has_several => {
                Error::Output { name, source: io::Error::other(source) }
            }
            error => error,
        })?;
        let mut closed = ClosedFiles::default();
        self.destinations.into_iter().try_for_each(|destination| destination.close(&mut closed))?;
        closed.commit()?;
        self.reports.save(&report)?;
        self.console.summary(&report);
        Ok(if report.problem_count == 0 { Exit::Fine } else { Exit::Problems })
    }
}
