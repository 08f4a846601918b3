//! From rows to files. Workers encode rows with an [`Encoder`]; the one [`Writer`] gets their
//! bytes in order.

mod blocks;
mod columnar;
#[cfg(feature = "cli")]
pub(crate) mod compress;
mod encode;
mod escape;
mod facts;
mod field;
#[cfg(feature = "cli")]
pub(crate) mod file;
mod numpy;
#[cfg(feature = "parquet")]
mod parquet;
mod plan;
mod row;
mod rows;

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;

use crate::table::format::Format;
pub(crate) use encode::Encoder;
pub(crate) use facts::{Facts, Values};
pub use field::Field;
pub(crate) use field::{Basis, Fields, Meaning, Shuffled, Solving, ValueType, Written};
pub(crate) use plan::{Plan, RowShape};
pub(crate) use row::{Effort, Row};

pub(crate) use rows::{Buffers, EncodedRows};

/// Where an output's bytes go.
pub(crate) struct Sink<'a> {
    pub stream: &'a mut (dyn Write + Send),
    /// The same place, if it is a new and empty file. A writer may use this instead, at any offset.
    pub file: Option<Arc<File>>,
}

impl<'a> Sink<'a> {
    pub fn stream(stream: &'a mut (dyn Write + Send)) -> Sink<'a> {
        Sink { stream, file: None }
    }
}

pub(crate) trait Writer {
    fn write(&mut self, rows: EncodedRows) -> io::Result<()>;

    /// The rows to come will follow others, which another shard writes.
    fn continue_another(&mut self) {}

    /// Nothing more is ready, so pass on what a reader may be waiting for.
    fn pause(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// A writer may start up to `threads` threads of its own.
pub(crate) fn new_writer<'a>(
    plan: &Plan,
    sink: Sink<'a>,
    buffers: &Buffers,
    threads: usize,
) -> io::Result<Box<dyn Writer + 'a>> {
    Ok(match plan.shape.format {
        Format::Npy | Format::Npz => numpy::new_writer(plan, sink, buffers, threads)?,
        #[cfg(feature = "parquet")]
        Format::Parquet => Box::new(parquet::ParquetWriter::new(plan, sink, threads)?),
        #[cfg(not(feature = "parquet"))]
        Format::Parquet => return Err(io::Error::other(crate::table::format::NO_PARQUET)),
        format @ (Format::Line | Format::Grid | Format::Csv | Format::Jsonl | Format::Json) => {
            sink.stream.write_all(&encode::header(plan))?;
            Box::new(TextWriter { sink: sink.stream, drops_first_byte: format == Format::Grid })
        }
    })
}

struct TextWriter<'a> {
    sink: &'a mut dyn Write,
    /// Each grid is encoded after a blank line, which the first of all must lose.
    drops_first_byte: bool,
}

impl Writer for TextWriter<'_> {
    fn write(&mut self, rows: EncodedRows) -> io::Result<()> {
        let rows = &rows.buffers[0].bytes;
        let dropped = !rows.is_empty() && std::mem::take(&mut self.drops_first_byte);
        self.sink.write_all(&rows[usize::from(dropped)..])
    }

    fn continue_another(&mut self) {
        self.drops_first_byte = false;
    }

    fn pause(&mut self) -> io::Result<()> {
        self.sink.flush()
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.sink.flush()
    }
}
