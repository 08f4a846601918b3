//! What every command that writes rows does: check the paths, run the job, commit the files.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::console::Console;
use super::options::{EngineOptions, OutputOptions, RecordOptions};
use super::paths::{self, Promise, STANDARD};
use super::report_files::ReportFiles;
use super::{Exit, signals, streams};
use crate::input::Hints;
use crate::output::Sink;
use crate::output::compress::{Codec, Compressor};
use crate::output::file::OutputFile;
use crate::runtime::{Command, Engine, Inputs, Outcome, Output, Request, Run};
use crate::solver::Solver;
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result};
use crate::support::shard::Shard;
use crate::table::format::Format;

pub(super) struct Session {
    engine: Engine,
    shard: Option<Shard>,
    request: Request,
    /// `None` for standard output.
    output: Option<OutputFile>,
    codec: Option<Codec>,
    reports: ReportFiles,
    console: Console,
}

/// What only some commands have an option for.
#[derive(Default)]
pub(super) struct Extras {
    pub solver: Solver,
    pub solution_column: Option<String>,
    pub side_inputs: Vec<PathBuf>,
}

/// Runs a command that reads records.
pub(super) fn run_records(command: &dyn Command, options: RecordOptions, extras: Extras) -> Result<Exit> {
    let RecordOptions { mut input, output, keep, run } = options;
    let Extras { solver, solution_column, side_inputs } = extras;
    if input.files.is_empty() {
        input.files.push(STANDARD.into());
    }
    let session =
        Session::new(command, (&output, keep), &run, solver, &[&input.files[..], &side_inputs].concat())?;
    let [records, side] = [&input.files, &side_inputs].map(|files| paths::input_specs(files, !input.no_mmap));
    let hints =
        Hints { format: input.input_format, column: input.column, solution_column, ..Hints::default() };
    session.run(|run| run.read(command, Inputs { records, side, hints }))
}

impl Session {
    pub fn new(
        command: &dyn Command,
        (output, keep): (&OutputOptions, bool),
        run: &EngineOptions,
        solver: Solver,
        inputs: &[PathBuf],
    ) -> Result<Session> {
        let path = output.output.clone().unwrap_or_else(|| STANDARD.into());
        let Promise { format, codec, parquet_zstd } = paths::promise(&path, output.format.is_some())?;
        let request = Request {
            format: output.format.or(format),
            fields: output.fields.clone(),
            header: !output.no_header,
            blank: output.blank.as_ref().and_then(|blank| blank.bytes().next()),
            parquet_zstd,
            name: paths::output_name(&path),
            keep,
        };
        request.check(command, run.shard)?;
        let engine = Engine::new(run.threads, solver, run.simd)?;
        let is_on_screen = paths::is_standard(&path) && io::stdout().is_terminal();
        if is_on_screen && request.format.is_some_and(Format::is_binary) {
            return Err(Error::options("that format is binary; give -o FILE, or redirect the output"));
        }
        paths::check(inputs, &[std::slice::from_ref(&path), &run.reporting.reports].concat())?;
        let reports = ReportFiles::create(&run.reporting.reports)?;
        let output = (!paths::is_standard(&path)).then(|| paths::create(&path)).transpose()?;
        Ok(Session {
            engine,
            shard: run.shard,
            request,
            output,
            codec,
            reports,
            console: Console::new(run.reporting.quiet, is_on_screen),
        })
    }

    pub fn run(mut self, job: impl FnOnce(Run<'_>) -> Outcome) -> Result<Exit> {
        self.engine.cancel = signals::cancel_on_signal();
        let cannot_write = |error| Error::output(&self.request.name, error);
        let mut standard = streams::output();
        let file = self.output.as_ref().map_or(Ok(None), OutputFile::new_file).map_err(cannot_write)?;
        let target: &mut (dyn Write + Send) = match &mut self.output {
            Some(file) => file,
            None => &mut standard,
        };
        let mut sink = Interruptible(target, self.engine.cancel.clone());
        let job = |stream: &mut (dyn Write + Send), file| {
            let outputs = vec![Output { request: &self.request, sink: Sink { stream, file } }];
            job(Run { engine: &self.engine, shard: self.shard, outputs, observer: &mut self.console })
        };
        let Outcome { report, result } = match self.codec {
            None => job(&mut sink, file.map(Arc::new)),
            Some(codec) => {
                let mut compressor =
                    Compressor::new(codec, sink, self.engine.threads()).map_err(cannot_write)?;
                let Outcome { report, result } = job(&mut compressor, None);
                Outcome { report, result: result.and_then(|()| compressor.finish().map_err(cannot_write)) }
            }
        };
        self.console.end_progress();
        if signals::was_signalled() {
            self.console.message_line("interrupted; the summary covers what was done");
            self.console.summary(&report);
            return Err(Error::Interrupted);
        }
        result?;
        self.output.map_or(Ok(()), OutputFile::commit).map_err(cannot_write)?;
        self.reports.save(&report)?;
        self.console.summary(&report);
        Ok(if report.problem_count == 0 { Exit::Fine } else { Exit::Problems })
    }
}

/// A signal breaks a write that waits on a full pipe. This keeps it from being tried again.
struct Interruptible<'a>(&'a mut (dyn Write + Send), Cancel);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_set() { Err(io::Error::other("interrupted")) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
