//! What every command that writes rows does: check the paths, run the job, commit the files.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use super::console::Console;
use super::options::{OutputOptions, RecordOptions, RunOptions};
use super::paths::{self, Promise, STANDARD};
use super::report::ReportFiles;
use super::{Exit, signals};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::format::Format;
use crate::jobs::files::{self, Inputs};
use crate::jobs::{Engine, Outcome, Request};
use crate::output::Sink;
use crate::output::compress::{Codec, Compressor};
use crate::output::file::OutputFile;
use crate::solver::Solver;

pub(super) struct Session {
    engine: Engine,
    request: Request,
    /// `None` for standard output.
    output: Option<OutputFile>,
    codec: Option<Codec>,
    reports: ReportFiles,
    console: Console,
}

impl RecordOptions {
    pub fn run(self, mut request: Request, solver: Solver, held_out: &[PathBuf]) -> Result<Exit> {
        let RecordOptions { mut input, output, keep, run } = self;
        if input.files.is_empty() {
            input.files.push(STANDARD.into());
        }
        (request.keep, request.hints.column, request.hints.format) = (keep, input.column, input.input_format);
        let session = Session::new(request, &output, &run, solver, &[&input.files, held_out].concat())?;
        let [records, held_out] =
            [&input.files, held_out].map(|files| paths::input_specs(files, !input.no_mmap));
        session.run(|engine, request, sink, console| {
            files::run(engine, request, Inputs { records, held_out }, sink, console)
        })
    }
}

impl Session {
    pub fn new(
        request: Request,
        output: &OutputOptions,
        run: &RunOptions,
        solver: Solver,
        inputs: &[PathBuf],
    ) -> Result<Session> {
        let path = output.output.clone().unwrap_or_else(|| STANDARD.into());
        let Promise { format, codec, parquet_zstd } = paths::promise(&path, output.format.is_some())?;
        let request = Request {
            shard: run.shard,
            format: output.format.or(format),
            fields: output.fields.clone(),
            header: !output.no_header,
            blank: output.blank.as_ref().and_then(|blank| blank.bytes().next()),
            parquet_zstd,
            output: paths::output_name(&path),
            ..request
        };
        request.check()?;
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
            request,
            output,
            codec,
            reports,
            console: Console::new(run.reporting.quiet, is_on_screen),
        })
    }

    pub fn run(
        mut self,
        job: impl FnOnce(&Engine, &Request, Sink<'_>, &mut Console) -> Outcome,
    ) -> Result<Exit> {
        self.engine.cancel = signals::cancel_on_signal();
        let cannot_write = |error| Error::output(&self.request.output, error);
        let mut standard: Box<dyn Write + Send> = match paths::standard_file(true) {
            Some(file) => Box::new(file),
            None => Box::new(io::stdout()),
        };
        let target: Sink<'_> = match &mut self.output {
            Some(file) => file,
            None => &mut standard,
        };
        let mut sink = Interruptible(target, self.engine.cancel.clone());
        let Outcome { report, result } = match self.codec {
            None => job(&self.engine, &self.request, &mut sink, &mut self.console),
            Some(codec) => {
                let mut compressor = Compressor::new(codec, sink).map_err(cannot_write)?;
                let Outcome { report, result } =
                    job(&self.engine, &self.request, &mut compressor, &mut self.console);
                Outcome { report, result: result.and_then(|()| compressor.finish().map_err(cannot_write)) }
            }
        };
        self.console.end_progress();
        if signals::exit_status().is_some() {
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
struct Interruptible<'a>(Sink<'a>, Cancel);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_set() { Err(io::Error::other("interrupted")) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
