//! Binary inputs, whose rows are counted in advance. The reader thread decodes them.

mod numpy_array;
mod numpy_table;
#[cfg(feature = "parquet")]
mod parquet;

use std::fs::File;
use std::io;
use std::ops::Range;

use super::{Chunk, Hints, Meter, Profile, Records, Wants, choose};
use crate::puzzle::grid::CELLS;
use crate::table::columns::Columns;
use crate::table::format::Format;

trait Table: Send {
    fn columns(&self) -> Columns;

    fn rows(&self) -> u64;

    /// The first row from `row` on at which reading can start.
    fn border(&self, row: u64) -> u64 {
        row
    }

    /// Appends at least one of `rows`, from the first. Each call starts at a border, or where the
    /// last one ended.
    fn read(&mut self, rows: Range<u64>, records: &mut Records) -> io::Result<()>;
}

pub(super) struct TableReader {
    table: Box<dyn Table>,
    next_row: u64,
    size: u64,
    meter: Meter,
}

/// `value * numerator / denominator`, or 0 if that is undefined.
fn scale(value: u64, numerator: u64, denominator: u64) -> u64 {
    (u128::from(value) * u128::from(numerator)).checked_div(denominator.into()).unwrap_or(0) as u64
}

impl TableReader {
    pub fn open(
        format: Format,
        file: File,
        hints: &Hints,
        meter: &Meter,
        profile: &mut Profile,
    ) -> io::Result<TableReader> {
        let size = file.metadata()?.len();
        let table: Box<dyn Table> = match format {
            Format::Npy => Box::new(numpy_table::Arrays::from_npy(file, hints)?),
            Format::Npz => Box::new(numpy_table::Arrays::from_npz(file, hints)?),
            #[cfg(feature = "parquet")]
            _ => Box::new(parquet::ParquetTable::open(file, hints)?),
            #[cfg(not(feature = "parquet"))]
            _ => return Err(crate::support::error::bad_data(crate::table::format::NO_PARQUET)),
        };
        profile.columns = table.columns();
        profile.description = format!("{format}, {}", choose::describe(&profile.columns));
        Ok(TableReader { table, next_row: 0, size, meter: meter.clone() })
    }

    /// A range of bytes stands for the same share of the rows.
    pub fn next_chunk(
        &mut self,
        size: usize,
        bytes: &Range<u64>,
        wants: Wants,
    ) -> io::Result<Option<(Chunk, bool)>> {
        let rows = self.table.rows();
        let [start, end] = [bytes.start, bytes.end]
            .map(|byte| self.table.border(scale(byte.min(self.size), rows, self.size)));
        let first = self.next_row;
        let chunk = if first < start {
            self.next_row = start;
            (Chunk::Skipped(start - first), false)
        } else if first < end {
            let mut records = Box::new(Records::wanting(wants));
            self.table.read(first..end.min(first + size.div_ceil(CELLS + 1) as u64), &mut records)?;
            records.line_count = records.puzzles.len() as u64;
            self.next_row += records.line_count;
            (Chunk::Parsed(records), true)
        } else {
            return Ok(None);
        };
        self.meter.add(scale(self.next_row - first, self.size, rows));
        Ok(Some(chunk))
    }
}
