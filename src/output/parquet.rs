//! Parquet, a row group at a time.

use std::io;
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::{ColumnPath, Type, TypePtr};

use super::field::ValueType;
use super::plan::Column;
use super::{Plan, Sink, Writer, columnar, parquet_footer};
use crate::table::columns::NativeType;
use crate::table::parquet_leaf::Leaf;

/// A row group ends at whichever of these comes first. Neither depends on chunk borders.
const ROWS_PER_GROUP: usize = 1 << 16;
const BYTES_PER_GROUP: usize = 16 << 20;

pub(super) struct ParquetWriter<'a> {
    file: SerializedFileWriter<Sink<'a>>,
    /// Each with its leaves.
    columns: Vec<(Column, Vec<Leaf>)>,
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

fn parquet_type(column: &Column) -> Result<TypePtr, ParquetError> {
    if let Some(NativeType::Parquet(own)) = &column.native {
        return Ok(own.clone());
    }
    let (physical, logical) = match column.value_type {
        ValueType::Integer => (Physical::INT64, None),
        ValueType::Flag => (Physical::BOOLEAN, None),
        ValueType::Grid | ValueType::Text => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
    };
    let builder = Type::primitive_type_builder(&column.name, physical);
    builder.with_logical_type(logical).with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
}

impl<'a> ParquetWriter<'a> {
    pub fn new(plan: &Plan, sink: Sink<'a>) -> io::Result<ParquetWriter<'a>> {
        let fields = plan.columns.iter().map(parquet_type).collect::<Result<_, _>>().map_err(to_io)?;
        let schema = Type::group_type_builder("schema").with_fields(fields).build().map_err(to_io)?;
        let codec = if plan.shape.parquet_zstd {
            Compression::ZSTD(ZstdLevel::default())
        } else {
            Compression::SNAPPY
        };
        let mut properties = WriterProperties::builder()
            .set_compression(codec)
            .set_key_value_metadata(parquet_footer::carried(plan));
        for grids in plan.columns.iter().filter(|column| column.value_type == ValueType::Grid) {
            properties =
                properties.set_column_dictionary_enabled(ColumnPath::from(grids.name.as_str()), false);
        }
        let file =
            SerializedFileWriter::new(sink, Arc::new(schema), Arc::new(properties.build())).map_err(to_io)?;
        let mut columns: Vec<_> = plan.columns.iter().map(|column| (column.clone(), Vec::new())).collect();
        for (index, leaf) in file.schema_descr().columns().iter().enumerate() {
            columns[file.schema_descr().get_column_root_idx(index)].1.push(Leaf::new(leaf));
        }
        Ok(ParquetWriter { file, columns, rows: 0, bytes: 0 })
    }

    fn write_group(&mut self) -> Result<(), ParquetError> {
        let mut group = self.file.next_row_group()?;
        for leaf in self.columns.iter_mut().flat_map(|(_, leaves)| leaves) {
            if let Some(mut column) = group.next_column()? {
                leaf.write(column.untyped())?;
                column.close()?;
            }
            leaf.clear();
        }
        (self.rows, self.bytes) = (0, 0);
        group.close().map(drop)
    }
}

impl Writer for ParquetWriter<'_> {
    fn write(&mut self, rows: &[u8]) -> io::Result<()> {
        for (column, value) in columnar::values(rows, self.columns.len()) {
            match &mut self.columns[column] {
                (Column { native: Some(_), .. }, leaves) => {
                    let rest = leaves
                        .iter_mut()
                        .try_fold(value.unwrap_or(&[]), |rest, leaf| leaf.push_serialised(rest));
                    rest.ok_or_else(|| io::Error::other("a kept value does not fit its column"))?;
                }
                (Column { value_type: ValueType::Text, .. }, leaves) => {
                    leaves[0].push(value.map(String::from_utf8_lossy).as_deref().map(str::as_bytes))
                }
                (_, leaves) => leaves[0].push(value),
            }
            self.bytes += value.map_or(0, <[u8]>::len);
            if column + 1 == self.columns.len() {
                self.rows += 1;
                if self.rows == ROWS_PER_GROUP || self.bytes >= BYTES_PER_GROUP {
                    self.write_group().map_err(to_io)?;
                }
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        if self.rows > 0 {
            self.write_group().map_err(to_io)?;
        }
        self.file.finish().map_err(to_io)?;
        self.file.inner_mut().flush()
    }
}
