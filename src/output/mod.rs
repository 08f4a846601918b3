//! From rows to files. Workers encode rows with an [`Encoder`]; the one [`Writer`] gets their
//! bytes in order.

mod columnar;
#[cfg(feature = "cli")]
pub(crate) mod compress;
mod encode;
mod escape;
mod field;
#[cfg(feature = "cli")]
pub(crate) mod file;
mod numpy;
#[cfg(feature = "parquet")]
mod parquet;
#[cfg(feature = "parquet")]
mod parquet_footer;
mod plan;

use std::io::{self, Write};

use crate::table::format::Format;
pub(crate) use encode::Encoder;
pub use field::Field;
pub(crate) use field::{Basis, Effort, Row};
pub(crate) use plan::{Plan, Shape};

pub(crate) type Sink<'a> = &'a mut (dyn Write + Send);

pub(crate) trait Writer {
    /// Takes whole encoded rows.
    fn write(&mut self, rows: &[u8]) -> io::Result<()>;

    /// The rows to come will follow others, which another shard writes.
    fn continue_another(&mut self) {}

    /// Nothing more is ready, so pass on what a reader may be waiting for.
    fn pause(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn finish(self: Box<Self>) -> io::Result<()>;
}

pub(crate) fn new_writer<'a>(plan: &Plan, sink: Sink<'a>) -> io::Result<Box<dyn Writer + 'a>> {
    Ok(match plan.shape.format {
        Format::Npy | Format::Npz => Box::new(numpy::NumpyWriter::new(plan, sink)?),
        #[cfg(feature = "parquet")]
        Format::Parquet => Box::new(parquet::ParquetWriter::new(plan, sink)?),
        #[cfg(not(feature = "parquet"))]
        Format::Parquet => return Err(io::Error::other(crate::table::format::NO_PARQUET)),
        format @ (Format::Line | Format::Grid | Format::Csv | Format::Jsonl | Format::Json) => {
            sink.write_all(&encode::header(plan))?;
            Box::new(TextWriter { sink, drops_first_byte: format == Format::Grid })
        }
    })
}

struct TextWriter<'a> {
    sink: Sink<'a>,
    /// Each grid is encoded after a blank line, which the first of all must lose.
    drops_first_byte: bool,
}

impl Writer for TextWriter<'_> {
    fn write(&mut self, rows: &[u8]) -> io::Result<()> {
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
