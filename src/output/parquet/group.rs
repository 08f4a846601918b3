//! Encodes and compresses one row group. Runs on the crew.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::Type as Physical;
use parquet::column::writer::{ColumnCloseResult, ColumnWriter, get_column_writer};
use parquet::data_type::ByteArray;
use parquet::errors::ParquetError;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::own_pages::{self, Categories};
use crate::output::columnar;
use crate::output::field::ValueType;
use crate::output::plan::Column;
use crate::output::rows::Buffers;
use crate::puzzle::grid::CELLS;
use crate::table::parquet_leaf::Leaf;

/// The crate looks at the size of a page after each call, so calls must not depend on chunk borders.
const VALUES_PER_CALL: usize = 1024;

/// Some of a part's rows, with all of its columns.
pub(super) type RowRange = (Arc<[Bytes]>, Range<usize>);
/// By leaf: its pages, and what the footer says of them.
pub(super) type EncodedGroup = Vec<(Bytes, ColumnCloseResult)>;

pub(super) struct GroupEncoder {
    /// Each with its leaves.
    pub columns: Vec<(Column, Vec<ColumnDescPtr>)>,
    /// By column, for those that are categorical.
    pub categories: HashMap<usize, Categories>,
    pub properties: WriterPropertiesPtr,
    pub buffers: Buffers,
}

impl GroupEncoder {
    pub fn encode(&self, group: Vec<RowRange>) -> Result<EncodedGroup, ParquetError> {
        let mut encoded = Vec::new();
        for (column, (Column { native, value_type, .. }, descriptors)) in self.columns.iter().enumerate() {
            let is_native = native.is_some();
            let values = group.iter().flat_map(|(columns, rows)| {
                let bytes = &columns[column];
                columnar::values(bytes).take(rows.end).skip(rows.start).map(move |value| (bytes, value))
            });
            if value_type.is_grid() {
                let codec = self.properties.compression(descriptors[0].path());
                let grids = values.map(|(_, grid)| grid);
                encoded.push(own_pages::grids(&descriptors[0], codec, grids, self.buffers.take())?);
                continue;
            } else if *value_type == ValueType::List {
                let lists = values.map(|(_, list)| list);
                let deepest = descriptors[0].max_def_level();
                encoded
                    .push(self.encode_leaf(&descriptors[0], |writer| write_lists(lists, deepest, writer))?);
                continue;
            } else if !is_native && descriptors[0].physical_type() == Physical::BYTE_ARRAY {
                encoded.push(self.encode_leaf(&descriptors[0], |writer| write_strings(values, writer))?);
                continue;
            }
            let mut leaves: Vec<Leaf> = descriptors.iter().map(|descriptor| Leaf::new(descriptor)).collect();
            for (_, value) in values {
                if !is_native {
                    leaves[0].push(value);
                } else if leaves
                    .iter_mut()
                    .try_fold(value.unwrap_or(&[]), |rest, leaf| leaf.push_serialised(rest))
                    .is_none()
                {
                    return Err(ParquetError::General("a kept value does not fit its column".into()));
                }
            }
            for (leaf, descriptor) in leaves.iter().zip(descriptors) {
                encoded.push(match self.categories.get(&column).filter(|_| is_native) {
                    Some(known) => {
                        own_pages::categories(descriptor, known, leaf.values(), self.buffers.take())?
                    }
                    None => self.encode_leaf(descriptor, |writer| leaf.write(writer))?,
                });
            }
        }
        Ok(encoded)
    }

    fn encode_leaf(
        &self,
        descriptor: &ColumnDescPtr,
        write: impl FnOnce(&mut ColumnWriter<'_>) -> Result<(), ParquetError>,
    ) -> Result<(Bytes, ColumnCloseResult), ParquetError> {
        let mut pages = self.buffers.take();
        let mut sink = TrackedWrite::new(&mut pages.bytes);
        let mut writer = get_column_writer(
            descriptor.clone(),
            Arc::clone(&self.properties),
            Box::new(SerializedPageWriter::new(&mut sink)),
        );
        write(&mut writer)?;
        let facts = writer.close()?;
        sink.into_inner()?;
        Ok((Bytes::from_owner(pages), facts))
    }
}

/// `deepest` is the definition level of an element.
fn write_lists<'a>(
    mut lists: impl Iterator<Item = Option<&'a [u8]>>,
    deepest: i16,
    writer: &mut ColumnWriter<'_>,
) -> Result<(), ParquetError> {
    let ColumnWriter::Int32ColumnWriter(writer) = writer else {
        return Err(ParquetError::General("not a column of integers".into()));
    };
    lists.try_for_each(|list| {
        let Some(list) = list else { return writer.write_batch(&[], Some(&[0]), Some(&[0])).map(drop) };
        let numbers: [i32; CELLS] = std::array::from_fn(|cell| list[cell].into());
        let repetitions: [i16; CELLS] = std::array::from_fn(|cell| (cell > 0).into());
        writer.write_batch(&numbers, Some(&[deepest; CELLS]), Some(&repetitions)).map(drop)
    })
}

/// Each string comes with the buffer that it lies in, so that it need not be copied.
fn write_strings<'a>(
    mut strings: impl Iterator<Item = (&'a Bytes, Option<&'a [u8]>)>,
    writer: &mut ColumnWriter<'_>,
) -> Result<(), ParquetError> {
    let ColumnWriter::ByteArrayColumnWriter(writer) = writer else {
        return Err(ParquetError::General("not a column of strings".into()));
    };
    let mut values = Vec::new();
    let mut levels = Vec::new();
    loop {
        for (buffer, string) in strings.by_ref().take(VALUES_PER_CALL) {
            values.extend(string.map(|string| ByteArray::from(buffer.slice_ref(string))));
            levels.push(string.is_some().into());
        }
        if levels.is_empty() {
            return Ok(());
        }
        writer.write_batch(&values, Some(&levels), None)?;
        values.clear();
        levels.clear();
    }
}
