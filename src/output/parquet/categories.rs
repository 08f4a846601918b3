//! A categorical column. Readers take its categories, and their order, from its dictionary. The crate
//! would list only those that occur, in the order in which they come, so its two pages are made here.

use std::collections::HashMap;

use bytes::Bytes;
use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

/// Parquet's run-length encoding, of numbers that take `width` bytes. No run is over 63 long, so each
/// has a header of one byte.
fn runs(numbers: &[u32], width: usize) -> Vec<u8> {
    let runs = numbers.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(63));
    runs.flat_map(|run| [2 * run.len() as u8].into_iter().chain(run[0].to_le_bytes().into_iter().take(width)))
        .collect()
}

pub(super) fn encode<'a>(
    descriptor: &ColumnDescPtr,
    known: &'a [Vec<u8>],
    values: impl Iterator<Item = Option<&'a [u8]>>,
) -> Result<(Bytes, ColumnCloseResult)> {
    let (mut numbers, mut dictionary, mut levels) = (HashMap::new(), Vec::new(), Vec::new());
    let mut number_of = |category: &'a [u8]| {
        let next = numbers.len() as u32;
        *numbers.entry(category).or_insert_with(|| {
            dictionary.extend((category.len() as u32).to_le_bytes().iter().chain(category));
            next
        })
    };
    for category in known {
        number_of(category);
    }
    let indices: Vec<u32> =
        values.inspect(|value| levels.push(value.is_some().into())).flatten().map(number_of).collect();
    let (rows, width) = (levels.len() as u32, numbers.len().max(1).ilog2() as usize / 8 + 1);

    let levels = (descriptor.max_def_level() > 0).then(|| runs(&levels, 1));
    let levels =
        levels.map_or_else(Vec::new, |levels| [&(levels.len() as u32).to_le_bytes(), &levels[..]].concat());
    let pages = [
        Page::DictionaryPage {
            buf: dictionary.into(),
            num_values: numbers.len() as u32,
            encoding: Encoding::PLAIN,
            is_sorted: false,
        },
        Page::DataPage {
            buf: [levels, vec![8 * width as u8], runs(&indices, width)].concat().into(),
            num_values: rows,
            encoding: Encoding::RLE_DICTIONARY,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        },
    ];
    let (mut sink, mut data_offset) = (TrackedWrite::new(Vec::new()), 0);
    for page in pages {
        let size = page.buffer().len();
        data_offset =
            SerializedPageWriter::new(&mut sink).write_page(CompressedPage::new(page, size))?.offset;
    }
    let bytes = sink.into_inner()?;
    let metadata = ColumnChunkMetaData::builder(descriptor.clone())
        .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY])
        .set_num_values(rows.into())
        .set_total_compressed_size(bytes.len() as i64)
        .set_total_uncompressed_size(bytes.len() as i64)
        .set_dictionary_page_offset(Some(0))
        .set_data_page_offset(data_offset as i64)
        .build()?;
    let (bytes_written, rows_written) = (bytes.len() as u64, rows.into());
    Ok((
        bytes.into(),
        ColumnCloseResult {
            bytes_written,
            rows_written,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        },
    ))
}
