//! `.npy` and `.npz`. A header holds the number of rows, so the data waits on disk until the end.

use std::io::{self, BufReader, BufWriter, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::field::ValueType;
use super::{Plan, Sink, Writer, columnar};
use crate::puzzle::grid::CELLS;
use crate::support::spool::Spool;
use crate::table::columns::NativeType;
use crate::table::format::Format;
use crate::table::npy_header::NpyHeader;

const BUFFER: usize = 1 << 16;

struct SpooledArray {
    name: String,
    value_type: ValueType,
    /// Overrides `value_type`.
    native: Option<NativeType>,
    spool: BufWriter<Spool>,
    rows: u64,
    /// Of strings, in characters.
    longest: usize,
}

pub(super) struct NumpyWriter<'a> {
    sink: Sink<'a>,
    arrays: Vec<SpooledArray>,
    is_archive: bool,
}

impl<'a> NumpyWriter<'a> {
    pub fn new(plan: &Plan, sink: Sink<'a>) -> io::Result<NumpyWriter<'a>> {
        let arrays = plan.columns.iter().map(|column| {
            Ok(SpooledArray {
                name: format!("{}.npy", column.name.replace(['/', '\\'], "_")),
                value_type: column.value_type,
                native: column.native.clone(),
                spool: BufWriter::with_capacity(BUFFER, Spool::new()?),
                rows: 0,
                longest: 1,
            })
        });
        Ok(NumpyWriter {
            sink,
            arrays: arrays.collect::<io::Result<_>>()?,
            is_archive: plan.shape.format == Format::Npz,
        })
    }
}

impl SpooledArray {
    fn push(&mut self, value: Option<&[u8]>) -> io::Result<()> {
        self.rows += 1;
        if let Some(NativeType::Numpy { size, .. }) = self.native {
            return self.spool.write_all(value.filter(|value| value.len() == size).unwrap_or(&vec![0; size]));
        }
        let missing: &[u8] = match self.value_type {
            ValueType::Grid => &[0; CELLS],
            ValueType::Integer => &(-1i64).to_le_bytes(),
            ValueType::Flag => &[0],
            ValueType::Text => {
                let text = String::from_utf8_lossy(value.unwrap_or(&[]));
                self.longest = self.longest.max(text.chars().count());
                self.spool.write_all(&(text.len() as u32).to_le_bytes())?;
                return self.spool.write_all(text.as_bytes());
            }
        };
        self.spool.write_all(value.unwrap_or(missing))
    }

    fn write_to(self, sink: impl Write) -> io::Result<()> {
        let (mut dtype, mut shape) = match self.value_type {
            ValueType::Grid => ("|u1".to_owned(), vec![self.rows, CELLS as u64]),
            ValueType::Integer => ("<i8".to_owned(), vec![self.rows]),
            ValueType::Flag => ("|b1".to_owned(), vec![self.rows]),
            ValueType::Text => (format!("<U{}", self.longest), vec![self.rows]),
        };
        if let Some(NativeType::Numpy { dtype: own, shape: row_shape, .. }) = &self.native {
            (dtype, shape) = (own.clone(), [&[self.rows], &row_shape[..]].concat());
        }
        let mut sink = BufWriter::with_capacity(BUFFER, sink);
        sink.write_all(&NpyHeader { dtype, is_fortran: false, shape }.to_bytes())?;
        let spool = self.spool.into_inner().map_err(io::IntoInnerError::into_error)?.into_start()?;
        let mut spool = BufReader::with_capacity(BUFFER, spool);
        if self.value_type != ValueType::Text || self.native.is_some() {
            io::copy(&mut spool, &mut sink)?;
            return sink.flush();
        }
        let (mut length, mut text, mut padded) = ([0; 4], Vec::new(), Vec::new());
        for _ in 0..self.rows {
            spool.read_exact(&mut length)?;
            text.resize(u32::from_le_bytes(length) as usize, 0);
            spool.read_exact(&mut text)?;
            padded.clear();
            padded.extend(
                String::from_utf8_lossy(&text)
                    .chars()
                    .flat_map(|character| u32::from(character).to_le_bytes()),
            );
            padded.resize(4 * self.longest, 0);
            sink.write_all(&padded)?;
        }
        sink.flush()
    }
}

impl Writer for NumpyWriter<'_> {
    fn write(&mut self, rows: &[u8]) -> io::Result<()> {
        columnar::values(rows, self.arrays.len())
            .try_for_each(|(column, value)| self.arrays[column].push(value))
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        let NumpyWriter { sink, arrays, is_archive } = *self;
        if !is_archive {
            return arrays.into_iter().try_for_each(|array| array.write_to(&mut *sink));
        }
        let mut sink = FirstError { sink, error: None };
        let mut archive = ZipWriter::new_stream(&mut sink);
        let options =
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored).large_file(true);
        let written = arrays.into_iter().try_for_each(|array| {
            archive.start_file(&array.name, options)?;
            array.write_to(&mut archive)
        });
        let finished = written.and(archive.finish().map(drop).map_err(io::Error::from));
        sink.error.map_or(finished, Err).and_then(|()| sink.sink.flush())
    }
}

/// Keeps the first write error as it is, and takes all later writes for done. The zip crate would
/// hide the error's kind, and print a message of its own when it cannot finish.
struct FirstError<'a> {
    sink: Sink<'a>,
    error: Option<io::Error>,
}

impl Write for FirstError<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.error.is_none() {
            self.error = self.sink.write_all(bytes).err();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
