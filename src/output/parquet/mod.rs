//! Parquet. The writer only gathers rows into groups, and a crew encodes and compresses each group.

mod footer;
mod group;
mod own_pages;
mod pandas;
mod schema;

use std::io;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, ZstdLevel};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::{ColumnPath, Type};

use super::blocks::BlockWriter;
use super::plan::Plan;
use super::rows::{Buffers, EncodedRows};
use super::{Sink, Writer};
use crate::pipeline::Crew;
use group::{EncodedGroup, GroupEncoder, RowRange};
use own_pages::Categories;

/// A row group ends at whichever of these comes first. Neither depends on chunk borders.
const ROWS_PER_GROUP: usize = 1 << 16;
const BYTES_PER_GROUP: usize = 16 << 20;

pub(super) struct ParquetWriter<'a> {
    file: SerializedFileWriter<BlockWriter<'a>>,
    plan: Plan,
    encoder: Arc<GroupEncoder>,
    crew: Crew<EncodedGroup>,
    /// The group that is being gathered, and its size.
    group: Vec<RowRange>,
    rows: usize,
    bytes: usize,
}

/// Keeps the kind of an I/O error, so that a closed pipe is still known for one.
fn to_io(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(error) => error.downcast().map_or_else(io::Error::other, |error| *error),
        error => io::Error::other(error),
    }
}

impl<'a> ParquetWriter<'a> {
    pub fn new(plan: &Plan, sink: Sink<'a>, threads: usize) -> io::Result<ParquetWriter<'a>> {
        let fields =
            plan.columns.iter().map(schema::parquet_type).collect::<Result<_, _>>().map_err(to_io)?;
        let schema = Type::group_type_builder("schema").with_fields(fields).build().map_err(to_io)?;
        let codec = if plan.shape.parquet_zstd {
            Compression::ZSTD(ZstdLevel::default())
        } else {
            Compression::SNAPPY
        };
        let mut properties = WriterProperties::builder().set_compression(codec);
        // Snappy saves only a quarter of a solution, and takes twice as long as solving an easy puzzle.
        for column in plan.columns.iter().filter(|column| column.is_solution() && !plan.shape.parquet_zstd) {
            properties = properties
                .set_column_compression(ColumnPath::from(column.name.as_str()), Compression::UNCOMPRESSED);
        }
        let properties = Arc::new(properties.build());
        let file = SerializedFileWriter::new(
            BlockWriter::new(sink, threads),
            Arc::new(schema),
            Arc::clone(&properties),
        )
        .map_err(to_io)?;
        let mut columns: Vec<_> = plan.columns.iter().map(|column| (column.clone(), Vec::new())).collect();
        for (index, leaf) in file.schema_descr().columns().iter().enumerate() {
            columns[file.schema_descr().get_column_root_idx(index)].1.push(leaf.clone());
        }
        let encoder = Arc::new(GroupEncoder {
            columns,
            categories: plan
                .input
                .categories
                .iter()
                .map(|(column, known)| (*column, Categories::new(known)))
                .collect(),
            properties,
            buffers: Buffers::default(),
        });
        Ok(ParquetWriter {
            file,
            plan: plan.clone(),
            encoder,
            crew: Crew::new(threads),
            group: Vec::new(),
            rows: 0,
            bytes: 0,
        })
    }

    fn end_group(&mut self) -> io::Result<()> {
        let encoder = Arc::clone(&self.encoder);
        let group = std::mem::take(&mut self.group);
        self.rows = 0;
        self.bytes = 0;
        self.crew.give(move |hand_over| hand_over(encoder.encode(group).map_err(to_io)?))?;
        self.crew.make_room(|group| append(&mut self.file, group))
    }
}

fn append(file: &mut SerializedFileWriter<BlockWriter<'_>>, leaves: EncodedGroup) -> io::Result<()> {
    let mut group = file.next_row_group().map_err(to_io)?;
    leaves.into_iter().try_for_each(|(pages, facts)| group.append_column(&pages, facts)).map_err(to_io)?;
    group.close().map_err(to_io)?;
    file.inner_mut().take_failure()
}

impl Writer for ParquetWriter<'_> {
    fn write(&mut self, rows: EncodedRows) -> io::Result<()> {
        let columns: Arc<[Bytes]> = rows.buffers.into_iter().map(Bytes::from_owner).collect();
        let mut first = 0;
        // A few rows must not hold on to large buffers until their group is full.
        let is_small = rows.row_sizes.iter().map(|&size| size as usize).sum::<usize>() < 1 << 16;
        let columns = if is_small {
            columns.iter().map(|bytes| Bytes::copy_from_slice(bytes)).collect()
        } else {
            columns
        };
        for (row, &size) in rows.row_sizes.iter().enumerate() {
            self.rows += 1;
            self.bytes += size as usize;
            let is_full = self.rows == ROWS_PER_GROUP || self.bytes >= BYTES_PER_GROUP;
            if is_full || row + 1 == rows.row_sizes.len() {
                self.group.push((Arc::clone(&columns), std::mem::replace(&mut first, row + 1)..row + 1));
            }
            if is_full {
                self.end_group()?;
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        if self.rows > 0 {
            self.end_group()?;
        }
        self.crew.finish(|group| append(&mut self.file, group))?;
        let has_known_categories =
            |column| self.encoder.categories.get(&column).is_some_and(Categories::were_enough);
        let rows = self.file.flushed_row_groups().iter().map(|group| group.num_rows() as u64).sum();
        for pair in footer::carried(&self.plan, rows, has_known_categories) {
            self.file.append_key_value_metadata(pair);
        }
        self.file.finish().map_err(to_io)?;
        self.file.inner_mut().finish()
    }
}
