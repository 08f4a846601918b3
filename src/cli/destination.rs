//! The outputs of a run, from their paths to the complete files.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::closed_files::ClosedFiles;
use super::options::OutputOptions;
use super::paths::{self, NamedFormat};
use super::streams;
use crate::output::Sink;
use crate::output::compress::{Codec, Compressor};
use crate::output::file::OutputFile;
use crate::runtime::{Engine, Output, Request};
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result};
use crate::table::format::Format;

pub(super) struct Destination {
    path: PathBuf,
    pub request: Request,
    codec: Option<Codec>,
    /// `None` for standard output, and until it is created.
    file: Option<OutputFile>,
}

/// A destination that is being written.
pub(super) struct OpenDestination<'a> {
    request: &'a Request,
    stream: Wrapping<'a>,
    /// See [`Sink::file`].
    file: Option<Arc<std::fs::File>>,
}

enum Wrapping<'a> {
    Plain(Interruptible<'a>),
    Compressed(Box<Compressor<Interruptible<'a>>>),
}

impl Destination {
    pub fn new(path: &Path, options: &OutputOptions, keep: bool) -> Result<Destination> {
        let NamedFormat { format, codec, parquet_zstd } = paths::promise(path, options.format.is_some())?;
        let request = Request {
            format: options.format.or(format),
            fields: options.fields.clone(),
            header: !options.no_header,
            blank: options.blank.as_ref().and_then(|blank| blank.bytes().next()),
            parquet_zstd,
            name: paths::output_name(path),
            keep,
        };
        let destination = Destination { path: path.to_owned(), request, codec, file: None };
        if destination.is_on_screen() && destination.request.format.is_some_and(Format::is_binary) {
            return Err(Error::options("that format is binary; give -o FILE, or redirect the output"));
        }
        Ok(destination)
    }

    pub fn is_on_screen(&self) -> bool {
        paths::is_standard(&self.path) && io::stdout().is_terminal()
    }

    pub fn create(&mut self) -> Result<()> {
        self.file = (!paths::is_standard(&self.path)).then(|| paths::create(&self.path)).transpose()?;
        Ok(())
    }

    pub fn open(&mut self, engine: &Engine) -> Result<OpenDestination<'_>> {
        let cannot_write = |error| Error::output(&self.request.name, error);
        let file = self.file.as_ref().filter(|_| self.codec.is_none()).and_then(OutputFile::new_file);
        let target = self.file.as_mut().map_or_else(|| streams::output() as _, |file| Box::new(file) as _);
        let sink = Interruptible(target, engine.cancel.clone());
        let stream = match self.codec {
            None => Wrapping::Plain(sink),
            Some(codec) => Wrapping::Compressed(Box::new(
                Compressor::new(codec, sink, engine.threads()).map_err(cannot_write)?,
            )),
        };
        Ok(OpenDestination { request: &self.request, stream, file })
    }

    pub fn close(self, closed: &mut ClosedFiles) -> Result<()> {
        match self.file {
            Some(file) => closed.add(self.request.name, file),
            None => streams::close_output().map_err(|error| Error::output(&self.request.name, error)),
        }
    }
}

impl OpenDestination<'_> {
    pub fn output(&mut self) -> Output<'_> {
        let stream: &mut (dyn Write + Send) = match &mut self.stream {
            Wrapping::Plain(stream) => stream,
            Wrapping::Compressed(stream) => stream,
        };
        Output { request: self.request, sink: Sink { stream, file: self.file.take() } }
    }

    pub fn finish(self) -> Result<()> {
        let Wrapping::Compressed(compressor) = self.stream else { return Ok(()) };
        compressor.finish().map_err(|error| Error::output(&self.request.name, error))
    }
}

/// A signal breaks a write that waits on a full pipe. This keeps it from being tried again.
struct Interruptible<'a>(Box<dyn Write + Send + 'a>, Cancel);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_set() { Err(io::Error::other("interrupted")) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
