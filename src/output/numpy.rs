//! `.npy` and `.npz`. A header holds the number of rows. A lone array in a file gets its header last,
//! and any other waits in a temporary file until the end.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::blocks::{BlockWriter, write_at};
use super::columnar::{self, Packing};
use super::field::ValueType;
use super::plan::{Column, Plan};
use super::rows::{Buffer, Buffers, EncodedRows};
use super::{Sink, Writer};
use crate::pipeline::Crew;
use crate::support::shared_file::SharedFile;
use crate::support::spool::{Spool, blame};
use crate::table::columns::NativeType;
use crate::table::format::Format;
use crate::table::npy_header::NpyHeader;

/// An array is read back in pieces of about this size.
const PIECE: usize = 256 << 10;

pub(super) fn new_writer<'a>(
    plan: &Plan,
    sink: Sink<'a>,
    buffers: &Buffers,
    threads: usize,
) -> io::Result<Box<dyn Writer + 'a>> {
    if let (Format::Npy, Some(file)) = (plan.shape.format, sink.file.clone()) {
        sink.stream.write_all(&header(&plan.columns[0], 0, 0))?;
        return Ok(Box::new(DirectArray {
            stream: sink.stream,
            file,
            column: plan.columns[0].clone(),
            rows: 0,
        }));
    }
    let array = |column: &Column| {
        let packing = Packing::of(column, plan.shape.format);
        let spool =
            Arc::new(ArraySpool { file: Spool::new()?.into_start()?, packing, longest: AtomicUsize::new(1) });
        Ok(SpooledArray { column: column.clone(), spool, piece_ends: vec![0] })
    };
    let arrays = plan.columns.iter().map(array).collect::<io::Result<_>>()?;
    let crew = Crew::new(threads);
    let is_archive = plan.shape.format == Format::Npz;
    Ok(Box::new(NumpyWriter {
        sink: BlockWriter::new(sink, threads),
        arrays,
        crew,
        buffers: buffers.clone(),
        rows: 0,
        is_archive,
    }))
}

/// Whatever the number of rows, a grid's header is as long. `longest` is for strings, in characters.
fn header(column: &Column, rows: u64, longest: usize) -> Vec<u8> {
    let (dtype, row_shape) = match (&column.native, column.value_type) {
        (Some(NativeType::Numpy { dtype, shape, .. }), _) => (dtype.clone(), &shape[..]),
        (_, ValueType::Puzzle | ValueType::Answer | ValueType::List) => {
            ("|u1".to_owned(), &[column.width as u64][..])
        }
        (_, ValueType::Integer) => ("<i8".to_owned(), &[][..]),
        (_, ValueType::Tenths) => ("<f8".to_owned(), &[][..]),
        (_, ValueType::Flag) => ("|b1".to_owned(), &[][..]),
        (_, ValueType::Word(_) | ValueType::Text) => (format!("<U{longest}"), &[][..]),
    };
    NpyHeader { dtype, is_fortran: false, shape: [&[rows], row_shape].concat() }.to_bytes()
}

struct DirectArray<'a> {
    stream: &'a mut dyn Write,
    file: Arc<File>,
    column: Column,
    rows: u64,
}

impl Writer for DirectArray<'_> {
    fn write(&mut self, rows: EncodedRows) -> io::Result<()> {
        self.rows += rows.row_sizes.len() as u64;
        self.stream.write_all(&rows.buffers[0].bytes)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        write_at(&self.file, &header(&self.column, self.rows, 0), 0)
    }
}

/// What the crew shares of an array.
struct ArraySpool {
    file: File,
    packing: Packing,
    /// Of its strings, in characters.
    longest: AtomicUsize,
}

impl ArraySpool {
    fn store(&self, bytes: &[u8], offset: u64) -> io::Result<()> {
        if let Packing::Counted = self.packing {
            let length = |text: &[u8]| {
                if text.is_ascii() { text.len() } else { String::from_utf8_lossy(text).chars().count() }
            };
            self.longest.fetch_max(
                columnar::values(bytes).flatten().map(length).max().unwrap_or(0),
                Ordering::Relaxed,
            );
        }
        write_at(&self.file, bytes, offset).map_err(blame)
    }

    /// Hands over a piece as the file will hold it.
    fn load(
        &self,
        mut piece: SharedFile,
        length: usize,
        buffers: &Buffers,
        hand_over: &dyn Fn(Buffer) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut stored = buffers.take();
        stored.bytes.resize(length, 0);
        piece.read_exact(&mut stored.bytes).map_err(blame)?;
        match self.packing {
            Packing::Fixed(..) => hand_over(stored),
            Packing::Halved(_) => {
                let mut whole = buffers.take();
                columnar::push_whole(&stored.bytes, &mut whole.bytes);
                hand_over(whole)
            }
            Packing::Counted => self.pad(&stored.bytes, buffers, hand_over),
        }
    }

    /// Each string is padded to the longest, in UTF-32.
    fn pad(
        &self,
        strings: &[u8],
        buffers: &Buffers,
        hand_over: &dyn Fn(Buffer) -> io::Result<()>,
    ) -> io::Result<()> {
        let width = 4 * self.longest.load(Ordering::Relaxed);
        let mut padded = buffers.take();
        for text in columnar::values(strings).map(Option::unwrap_or_default) {
            let start = padded.bytes.len();
            padded.bytes.resize(start + width, 0);
            let codes = padded.bytes[start..].as_chunks_mut::<4>().0.iter_mut();
            match text.is_ascii() {
                true => codes.zip(text).for_each(|(code, &byte)| code[0] = byte),
                false => codes
                    .zip(String::from_utf8_lossy(text).chars())
                    .for_each(|(code, character)| *code = u32::from(character).to_le_bytes()),
            }
            if padded.bytes.len() >= PIECE {
                hand_over(std::mem::replace(&mut padded, buffers.take()))?;
            }
        }
        hand_over(padded)
    }
}

struct SpooledArray {
    column: Column,
    spool: Arc<ArraySpool>,
    /// Each piece is whole values. The last is still growing.
    piece_ends: Vec<u64>,
}

impl SpooledArray {
    /// Makes room for so many bytes, and returns their offset.
    fn extend(&mut self, length: usize) -> u64 {
        let (start, offset) = match self.piece_ends[..] {
            [.., start, end] => (start, end),
            _ => (0, self.piece_ends[0]),
        };
        if offset - start < PIECE as u64 / 2 {
            self.piece_ends.pop();
        }
        self.piece_ends.push(offset + length as u64);
        offset
    }

    fn write_to(
        self,
        rows: u64,
        crew: &mut Crew<Buffer>,
        buffers: &Buffers,
        sink: &mut impl Write,
    ) -> io::Result<()> {
        sink.write_all(&header(&self.column, rows, self.spool.longest.load(Ordering::Relaxed)))?;
        let file = SharedFile::new(self.spool.file.try_clone()?)?;
        let mut start = 0;
        for end in self.piece_ends {
            let spool = Arc::clone(&self.spool);
            let piece = file.at(start);
            let buffers = buffers.clone();
            let length = (end - std::mem::replace(&mut start, end)) as usize;
            crew.make_room(|piece| sink.write_all(&piece.bytes))?;
            crew.give(move |hand_over| spool.load(piece, length, &buffers, hand_over))?;
        }
        crew.finish(|piece| sink.write_all(&piece.bytes))
    }
}

struct NumpyWriter<'a> {
    sink: BlockWriter<'a>,
    arrays: Vec<SpooledArray>,
    crew: Crew<Buffer>,
    buffers: Buffers,
    rows: u64,
    is_archive: bool,
}

impl Writer for NumpyWriter<'_> {
    fn write(&mut self, rows: EncodedRows) -> io::Result<()> {
        self.rows += rows.row_sizes.len() as u64;
        let place = |(array, buffer): (&mut SpooledArray, Buffer)| {
            (array.extend(buffer.bytes.len()), Arc::clone(&array.spool), buffer)
        };
        let columns: Vec<_> = self.arrays.iter_mut().zip(rows.buffers).map(place).collect();
        self.crew.make_room(|_| Ok(()))?;
        self.crew.give(move |_| {
            columns.into_iter().try_for_each(|(offset, spool, buffer)| spool.store(&buffer.bytes, offset))
        })
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        let NumpyWriter { mut sink, arrays, mut crew, buffers, rows, is_archive } = *self;
        crew.finish(|_| Ok(()))?;
        if is_archive {
            let mut archive = ZipWriter::new_stream(&mut sink);
            let options =
                SimpleFileOptions::default().compression_method(CompressionMethod::Stored).large_file(true);
            for array in arrays {
                archive
                    .start_file(format!("{}.npy", array.column.name.replace(['/', '\\'], "_")), options)?;
                array.write_to(rows, &mut crew, &buffers, &mut archive)?;
            }
            archive.finish()?;
        } else {
            arrays.into_iter().try_for_each(|array| array.write_to(rows, &mut crew, &buffers, &mut sink))?;
        }
        sink.finish()
    }
}
