//! Parquet values as bytes, so that a kept column of any type, nested or not, is written back
//! exactly as it was read.
//!
//! A column is one or more *leaves*. A row of a leaf is a count, then for each entry its
//! definition and repetition levels and the length and bytes of its value.

use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::column::writer::{ColumnWriter, ColumnWriterImpl};
use parquet::data_type::{AsBytes, ByteArray, DataType, Int96};
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::ColumnDescriptor;

/// A larger value is refused, as is more than 16 times as much from one read.
pub(crate) const LARGEST_VALUE: usize = 16 << 20;

pub(crate) fn too_large(what: &str) -> ParquetError {
    ParquetError::NYI(format!("{what}; the limits are 16 MiB for a value and 256 MiB for a page"))
}

/// Consecutive rows of one leaf.
#[derive(Default)]
pub(crate) struct Leaf {
    /// The definition level of an entry that has a value.
    present: i16,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    /// By entry: where its value ends in `bytes`.
    ends: Vec<usize>,
    bytes: Vec<u8>,
    /// By row: where its entries end.
    row_ends: Vec<usize>,
}

impl Leaf {
    pub fn new(column: &ColumnDescriptor) -> Leaf {
        Leaf { present: column.max_def_level(), ..Leaf::default() }
    }

    pub fn clear(&mut self) {
        self.definitions.clear();
        self.repetitions.clear();
        self.ends.clear();
        self.bytes.clear();
        self.row_ends.clear();
    }

    /// Replaces the contents with the next `rows` rows.
    pub fn read(&mut self, reader: &mut ColumnReader, rows: usize) -> Result<()> {
        match reader {
            ColumnReader::BoolColumnReader(reader) => self.read_typed(reader, rows),
            ColumnReader::Int32ColumnReader(reader) => self.read_typed(reader, rows),
            ColumnReader::Int64ColumnReader(reader) => self.read_typed(reader, rows),
            ColumnReader::Int96ColumnReader(reader) => self.read_typed(reader, rows),
            ColumnReader::FloatColumnReader(reader) => self.read_typed(reader, rows),
            ColumnReader::DoubleColumnReader(reader) => self.read_typed(reader, rows),
            ColumnReader::ByteArrayColumnReader(reader) => self.read_typed(reader, rows),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => self.read_typed(reader, rows),
        }
    }

    fn read_typed<T: DataType>(&mut self, reader: &mut ColumnReaderImpl<T>, rows: usize) -> Result<()> {
        self.clear();
        let mut values = Vec::new();
        let (_, _, entries) = reader.read_records(
            rows,
            Some(&mut self.definitions),
            Some(&mut self.repetitions),
            &mut values,
        )?;
        self.definitions.resize(entries, 0);
        self.repetitions.resize(entries, 0);
        let sizes = values.iter().map(|value| value.as_bytes().len());
        if sizes.clone().any(|size| size > LARGEST_VALUE) || sizes.sum::<usize>() > 16 * LARGEST_VALUE {
            return Err(too_large("a Parquet value is too large"));
        }
        let mut values = values.iter();
        for entry in 0..entries {
            if self.definitions[entry] == self.present {
                self.bytes.extend_from_slice(values.next().map_or(&[], AsBytes::as_bytes));
            }
            self.ends.push(self.bytes.len());
            if self.repetitions.get(entry + 1).is_none_or(|&level| level == 0) {
                self.row_ends.push(entry + 1);
            }
        }
        if self.row_ends.len() == rows {
            Ok(())
        } else {
            Err(ParquetError::EOF("a column is too short".into()))
        }
    }

    /// About how much memory it takes.
    pub fn size(&self) -> usize {
        self.bytes.len() + 12 * self.ends.len()
    }

    /// The definition and repetition levels of an entry.
    pub fn levels(&self, entry: usize) -> (i16, i16) {
        (self.definitions[entry], self.repetitions[entry])
    }

    #[inline]
    pub fn entries(&self, row: usize) -> std::ops::Range<usize> {
        row.checked_sub(1).map_or(0, |before| self.row_ends[before])..self.row_ends[row]
    }

    #[inline]
    pub fn value(&self, entry: usize) -> Option<&[u8]> {
        let start = entry.checked_sub(1).map_or(0, |before| self.ends[before]);
        (self.definitions[entry] == self.present).then(|| &self.bytes[start..self.ends[entry]])
    }

    pub fn values(&self) -> impl Iterator<Item = Option<&[u8]>> {
        (0..self.ends.len()).map(|entry| self.value(entry))
    }

    pub fn serialise_row(&self, row: usize, out: &mut Vec<u8>) {
        out.extend((self.entries(row).len() as u32).to_le_bytes());
        for entry in self.entries(row) {
            let value = self.value(entry).unwrap_or(&[]);
            out.extend(self.definitions[entry].to_le_bytes());
            out.extend(self.repetitions[entry].to_le_bytes());
            out.extend((value.len() as u32).to_le_bytes());
            out.extend_from_slice(value);
        }
    }

    /// Appends a row from the front of `bytes`, and returns the rest.
    pub fn push_serialised<'a>(&mut self, bytes: &'a [u8]) -> Option<&'a [u8]> {
        let (count, mut rest) = bytes.split_first_chunk()?;
        for _ in 0..u32::from_le_bytes(*count) {
            let (&[d0, d1, r0, r1, length @ ..], after) = rest.split_first_chunk::<8>()?;
            let (value, after) = after.split_at_checked(u32::from_le_bytes(length) as usize)?;
            self.push_entry(i16::from_le_bytes([d0, d1]), i16::from_le_bytes([r0, r1]), value);
            rest = after;
        }
        Some(rest)
    }

    /// Appends a row that is one value, or null.
    pub fn push(&mut self, value: Option<&[u8]>) {
        self.push_entry(value.map_or(0, |_| self.present), 0, value.unwrap_or(&[]));
    }

    fn push_entry(&mut self, definition: i16, repetition: i16, value: &[u8]) {
        self.definitions.push(definition);
        self.repetitions.push(repetition);
        self.bytes.extend_from_slice(value);
        self.ends.push(self.bytes.len());
    }

    pub fn write(&self, writer: &mut ColumnWriter<'_>) -> Result<()> {
        fn plain<T: bytemuck::Pod>(bytes: &[u8]) -> T {
            bytemuck::try_pod_read_unaligned(bytes).unwrap_or(T::zeroed())
        }
        let shared = bytes::Bytes::copy_from_slice(&self.bytes);
        let array = |bytes: &[u8]| {
            let start = bytes.as_ptr().addr() - self.bytes.as_ptr().addr();
            ByteArray::from(shared.slice(start..start + bytes.len()))
        };
        match writer {
            ColumnWriter::BoolColumnWriter(writer) => {
                self.write_typed(writer, |bytes| plain::<u8>(bytes) != 0)
            }
            ColumnWriter::Int32ColumnWriter(writer) => self.write_typed(writer, plain),
            ColumnWriter::Int64ColumnWriter(writer) => self.write_typed(writer, plain),
            ColumnWriter::Int96ColumnWriter(writer) => {
                self.write_typed(writer, |bytes| Int96::from(plain::<[u32; 3]>(bytes).to_vec()))
            }
            ColumnWriter::FloatColumnWriter(writer) => self.write_typed(writer, plain),
            ColumnWriter::DoubleColumnWriter(writer) => self.write_typed(writer, plain),
            ColumnWriter::ByteArrayColumnWriter(writer) => self.write_typed(writer, array),
            ColumnWriter::FixedLenByteArrayColumnWriter(writer) => {
                self.write_typed(writer, |bytes| array(bytes).into())
            }
        }
    }

    fn write_typed<T: DataType>(
        &self,
        writer: &mut ColumnWriterImpl<'_, T>,
        decode: impl Fn(&[u8]) -> T::T,
    ) -> Result<()> {
        let values: Vec<T::T> = self.values().flatten().map(decode).collect();
        writer.write_batch(&values, Some(&self.definitions), Some(&self.repetitions)).map(drop)
    }
}
