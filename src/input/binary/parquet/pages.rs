//! A Parquet file's row groups and pages, and the limits on them.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::Compression;
use parquet::column::page::{Page, PageReader};
use parquet::column::reader::{ColumnReader, get_column_reader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::file::reader::{ChunkReader, Length, SerializedPageReader};
use parquet::schema::types::ColumnDescPtr;

use crate::support::error::bad_data;
use crate::support::shared_file::{SharedFile, TRUNCATED};
use crate::table::parquet_leaf::{LARGEST_VALUE, too_large};

const LARGEST_PAGE: u64 = 16 * LARGEST_VALUE as u64;
/// In a list, each entry takes about so many bytes once it is decoded.
const ENTRY_SIZE: u64 = 16;

impl Length for SharedFile {
    fn len(&self) -> u64 {
        self.length
    }
}

impl ChunkReader for SharedFile {
    type T = BufReader<SharedFile>;

    /// The crate reads only headers this way.
    fn get_read(&self, start: u64) -> Result<Self::T> {
        Ok(BufReader::with_capacity(512, self.at(start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        if start.saturating_add(length as u64) > self.length {
            return Err(ParquetError::EOF("a page lies beyond the end of the file".into()));
        }
        let mut bytes = vec![0; length];
        self.at(start).read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

/// Names the cause of an error. The Parquet crate also panics on some corrupt files.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> io::Result<T> {
    let outcome = catch_unwind(AssertUnwindSafe(work));
    outcome.unwrap_or_else(|_| Err(ParquetError::General("it could not be decoded".into()))).map_err(
        |error| match error {
            ParquetError::NYI(cause) => bad_data(cause),
            error if error.to_string().contains(TRUNCATED) => bad_data(TRUNCATED),
            error if error.to_string().contains("checksum") => {
                bad_data("the Parquet data is corrupt: a page does not match its checksum")
            }
            error if error.to_string().contains("encrypted") => {
                bad_data("encrypted Parquet is not supported")
            }
            error => bad_data(format!("the Parquet data is cut off or corrupt ({error})")),
        },
    )
}

pub(super) struct Pages {
    file: Arc<SharedFile>,
    pub metadata: ParquetMetaData,
    /// The first row of each row group, and then the number of rows.
    pub borders: Vec<u64>,
}

impl Pages {
    pub fn open(file: File) -> Result<Pages> {
        let file = SharedFile::new(file)?;
        let metadata = ParquetMetaDataReader::new().parse_and_finish(&file)?;
        let mut borders = vec![0u64];
        for group in metadata.row_groups() {
            borders.push(borders[borders.len() - 1].saturating_add(group.num_rows().max(0) as u64));
        }
        Ok(Pages { file: Arc::new(file), metadata, borders })
    }

    pub fn descriptors(&self) -> &[ColumnDescPtr] {
        self.metadata.file_metadata().schema_descr().columns()
    }

    pub fn group_of(&self, row: u64) -> usize {
        self.borders.partition_point(|&border| border <= row) - 1
    }

    fn page_reader(&self, group: usize, leaf: usize) -> Result<SerializedPageReader<SharedFile>> {
        let group = self.metadata.row_group(group);
        let unsupported = "which is not supported; save it with snappy or zstd";
        match group.column(leaf).compression() {
            Compression::BROTLI(_) => {
                Err(ParquetError::NYI(format!("the Parquet file is compressed with Brotli, {unsupported}")))
            }
            Compression::LZO => {
                Err(ParquetError::NYI(format!("the Parquet file is compressed with LZO, {unsupported}")))
            }
            _ => SerializedPageReader::new(
                Arc::clone(&self.file),
                group.column(leaf),
                group.num_rows() as usize,
                None,
            ),
        }
    }

    /// How many entries each data page has. Only their headers are read.
    pub fn page_lengths(&self, group: usize, leaf: usize) -> Result<Vec<u64>> {
        let mut pages = self.page_reader(group, leaf)?;
        let mut lengths = Vec::new();
        while let Some(page) = pages.peek_next_page()? {
            lengths.extend(page.num_levels.filter(|_| !page.is_dict).map(|entries| entries as u64));
            pages.skip_next_page()?;
        }
        Ok(lengths)
    }

    /// The strings of a leaf's dictionary in one row group, in order.
    pub fn dictionary(&self, group: usize, leaf: usize) -> Result<Vec<Vec<u8>>> {
        let Some(Page::DictionaryPage { buf, .. }) = self.page_reader(group, leaf)?.get_next_page()? else {
            return Ok(Vec::new());
        };
        let mut rest = &buf[..];
        let next = || {
            let (length, after) = rest.split_first_chunk()?;
            let (string, after) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            rest = after;
            Some(string.to_vec())
        };
        Ok(std::iter::from_fn(next).collect())
    }

    /// A reader that stands at `row`. What the footer shows to be too large is refused unread.
    pub fn column_reader(&self, leaf: usize, row: u64) -> Result<ColumnReader> {
        let group = self.group_of(row);
        let chunk = self.metadata.row_group(group).column(leaf);
        let rows = self.borders[group + 1] - self.borders[group];
        let size = chunk.uncompressed_size().max(0) as u64;
        let decoded = size.max((chunk.num_values().max(0) as u64).saturating_mul(ENTRY_SIZE));
        if decoded / rows > LARGEST_VALUE as u64 + 1024
            || size > LARGEST_PAGE
                && size / self.page_lengths(group, leaf)?.len().max(1) as u64 > LARGEST_PAGE
        {
            return Err(too_large(&format!(
                "the Parquet column {} holds a value or a page that is too large",
                chunk.column_path()
            )));
        }
        let mut reader =
            get_column_reader(self.descriptors()[leaf].clone(), Box::new(self.page_reader(group, leaf)?));
        let before = (row - self.borders[group]) as usize;
        let skipped = match &mut reader {
            ColumnReader::BoolColumnReader(reader) => reader.skip_records(before),
            ColumnReader::Int32ColumnReader(reader) => reader.skip_records(before),
            ColumnReader::Int64ColumnReader(reader) => reader.skip_records(before),
            ColumnReader::Int96ColumnReader(reader) => reader.skip_records(before),
            ColumnReader::FloatColumnReader(reader) => reader.skip_records(before),
            ColumnReader::DoubleColumnReader(reader) => reader.skip_records(before),
            ColumnReader::ByteArrayColumnReader(reader) => reader.skip_records(before),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => reader.skip_records(before),
        };
        if skipped? == before { Ok(reader) } else { Err(ParquetError::EOF("a column is too short".into())) }
    }
}
