//! The two kinds of column whose pages are made here, and not by the crate.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use bytes::Bytes;
use parquet::basic::{Compression, Encoding};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use crate::output::rows::Buffer;

/// Few enough that a page stays in cache between being made and being compressed.
const GRIDS_PER_PAGE: usize = 1536;

/// Parquet's run-length encoding, of numbers that take `width` bytes. No run is over 63 long, so each
/// has a header of one byte.
fn runs(numbers: &[u32], width: usize) -> Vec<u8> {
    let runs = numbers.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(63));
    runs.flat_map(|run| [2 * run.len() as u8].into_iter().chain(run[0].to_le_bytes().into_iter().take(width)))
        .collect()
}

/// What a data page starts with: 1 for each row that has a value, and 0 for each null.
fn definition_levels(descriptor: &ColumnDescPtr, levels: &[u32]) -> Vec<u8> {
    let levels = (descriptor.max_def_level() > 0).then(|| runs(levels, 1));
    levels.map_or_else(Vec::new, |levels| [&(levels.len() as u32).to_le_bytes(), &levels[..]].concat())
}

fn data_page(buf: Bytes, rows: usize, encoding: Encoding) -> Page {
    Page::DataPage {
        buf,
        num_values: rows as u32,
        encoding,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    }
}

/// One column of one row group. Each page comes with its size before compression.
fn column_chunk(
    descriptor: &ColumnDescPtr,
    codec: Compression,
    pages: impl Iterator<Item = Result<(Page, usize)>>,
    mut out: Buffer,
) -> Result<(Bytes, ColumnCloseResult)> {
    let mut sink = TrackedWrite::new(&mut out.bytes);
    let mut encodings = vec![Encoding::PLAIN, Encoding::RLE];
    let mut rows = 0;
    let mut uncompressed = 0;
    let mut dictionary_size = None;
    for page in pages {
        let (page, size) = page?;
        let is_data = page.is_data_page();
        let values = page.num_values();
        let written = SerializedPageWriter::new(&mut sink).write_page(CompressedPage::new(page, size))?;
        uncompressed += written.uncompressed_size as i64;
        if is_data {
            rows += u64::from(values);
        } else {
            dictionary_size = Some(written.bytes_written as i64);
            encodings.push(Encoding::RLE_DICTIONARY);
        }
    }
    let bytes_written = sink.into_inner()?.len() as u64;
    let metadata = ColumnChunkMetaData::builder(descriptor.clone())
        .set_compression(codec)
        .set_encodings(encodings)
        .set_num_values(rows as i64)
        .set_total_compressed_size(bytes_written as i64)
        .set_total_uncompressed_size(uncompressed)
        .set_dictionary_page_offset(dictionary_size.map(|_| 0))
        .set_data_page_offset(dictionary_size.unwrap_or(0))
        .build()?;
    let facts = ColumnCloseResult {
        bytes_written,
        rows_written: rows,
        metadata,
        bloom_filter: None,
        column_index: None,
        offset_index: None,
    };
    Ok((Bytes::from_owner(out), facts))
}

/// Grids are distinct, so a dictionary and statistics would do nothing for them. Their pages are then
/// little more than a copy, which takes the crate as long as solving does.
pub(super) fn grids<'a>(
    descriptor: &ColumnDescPtr,
    codec: Compression,
    mut grids: impl Iterator<Item = Option<&'a [u8]>>,
    out: Buffer,
) -> Result<(Bytes, ColumnCloseResult)> {
    let mut snappy = snap::raw::Encoder::new();
    let mut values = Vec::new();
    let pages = std::iter::from_fn(|| {
        values.clear();
        values.extend(grids.by_ref().take(GRIDS_PER_PAGE));
        if values.is_empty() {
            return None;
        }
        let levels: Vec<u32> = values.iter().map(|grid| grid.is_some().into()).collect();
        let mut page = definition_levels(descriptor, &levels);
        page.reserve(values.iter().flatten().map(|grid| size_of::<u32>() + grid.len()).sum());
        for grid in values.iter().flatten() {
            page.extend((grid.len() as u32).to_le_bytes());
            page.extend_from_slice(grid);
        }
        let size = page.len();
        let compressed = match codec {
            Compression::SNAPPY => snappy.compress_vec(&page).map_err(std::io::Error::from),
            Compression::ZSTD(level) => zstd::bulk::compress(&page, level.compression_level()),
            _ => Ok(page),
        };
        Some(
            compressed
                .map(|page| (data_page(page.into(), levels.len(), Encoding::PLAIN), size))
                .map_err(Into::into),
        )
    });
    column_chunk(descriptor, codec, pages, out)
}

/// Those that the first input lists for a column, in their order.
pub(super) struct Categories {
    names: Vec<Vec<u8>>,
    has_met_another: AtomicBool,
}

impl Categories {
    pub fn new(names: &[Vec<u8>]) -> Categories {
        Categories { names: names.to_vec(), has_met_another: AtomicBool::new(false) }
    }

    pub fn were_enough(&self) -> bool {
        !self.has_met_another.load(Ordering::Relaxed)
    }
}

/// Readers take a categorical column's categories, and their order, from its dictionary. The crate
/// would list only those that occur, in the order in which they come.
pub(super) fn categories<'a>(
    descriptor: &ColumnDescPtr,
    known: &'a Categories,
    values: impl Iterator<Item = Option<&'a [u8]>>,
    out: Buffer,
) -> Result<(Bytes, ColumnCloseResult)> {
    let mut numbers = HashMap::new();
    let mut dictionary = Vec::new();
    let mut levels = Vec::new();
    let mut number_of = |category: &'a [u8]| {
        let next = numbers.len() as u32;
        *numbers.entry(category).or_insert_with(|| {
            dictionary.extend((category.len() as u32).to_le_bytes().iter().chain(category));
            next
        })
    };
    for category in &known.names {
        number_of(category);
    }
    let indices: Vec<u32> =
        values.inspect(|value| levels.push(value.is_some().into())).flatten().map(number_of).collect();
    known.has_met_another.fetch_or(numbers.len() > known.names.len(), Ordering::Relaxed);
    let width = numbers.len().max(1).ilog2() as usize / 8 + 1;
    let data =
        [definition_levels(descriptor, &levels), vec![8 * width as u8], runs(&indices, width)].concat();
    let pages = [
        Page::DictionaryPage {
            buf: dictionary.into(),
            num_values: numbers.len() as u32,
            encoding: Encoding::PLAIN,
            is_sorted: false,
        },
        data_page(data.into(), levels.len(), Encoding::RLE_DICTIONARY),
    ];
    let sizes = pages.each_ref().map(|page| page.buffer().len());
    column_chunk(descriptor, Compression::UNCOMPRESSED, pages.into_iter().zip(sizes).map(Ok), out)
}
