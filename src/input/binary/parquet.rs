//! Parquet, a few pages of one row group at a time.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use parquet::basic::Type as Physical;
use parquet::column::reader::ColumnReader;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::reader::{ReaderIter, TreeBuilder};
use serde_json::Value as Json;

use super::Table;
use crate::input::choose::{self, Content};
use crate::input::text::{content, read_cell, read_stored};
use crate::input::{Hints, Records, Stored};
use crate::puzzle::grid::{CELLS, Grid, GridError, cell_value};
use crate::support::error::bad_data;
use crate::table::columns::{Columns, Home, Kind};
use crate::table::parquet_leaf::Leaf;

/// How many rows are searched for one that shows which column is which.
const SAMPLE_ROWS: u64 = 64;

pub(super) struct ParquetTable {
    file: SerializedFileReader<File>,
    /// The first row of each row group, and then the number of rows.
    borders: Vec<u64>,
    /// By column: its leaves.
    leaf_ranges: Vec<Range<usize>>,
    leaves: Vec<Leaf>,
    /// By leaf, within the current row group, once it has been needed.
    readers: Vec<Option<ColumnReader>>,
    /// The current row group's rows, for kept values that must become text.
    rendered: Option<ReaderIter>,
    columns: Columns,
}

/// The Parquet crate panics on some corrupt files and some types.
fn guarded<T>(work: impl FnOnce() -> Result<T, ParquetError>) -> io::Result<T> {
    let outcome = catch_unwind(AssertUnwindSafe(work));
    let outcome = outcome.unwrap_or_else(|_| Err(ParquetError::General("it could not be decoded".into())));
    outcome
        .map_err(|error| bad_data(format!("the Parquet data is cut off, corrupt or unsupported ({error})")))
}

impl ParquetTable {
    pub fn open(file: File, hints: &Hints) -> io::Result<ParquetTable> {
        let file = guarded(|| SerializedFileReader::new(file))?;
        let mut borders = vec![0u64];
        for group in file.metadata().row_groups() {
            borders.push(borders[borders.len() - 1].saturating_add(group.num_rows().max(0) as u64));
        }
        let schema = file.metadata().file_metadata().schema_descr_ptr();
        let types = schema.root_schema().get_fields().to_vec();
        let first_leaf = |column| {
            (0..schema.num_columns()).take_while(|&leaf| schema.get_column_root_idx(leaf) < column).count()
        };
        let mut table = ParquetTable {
            file,
            borders,
            leaf_ranges: (0..types.len()).map(|column| first_leaf(column)..first_leaf(column + 1)).collect(),
            leaves: schema.columns().iter().map(|column| Leaf::new(column)).collect(),
            readers: Vec::new(),
            rendered: None,
            columns: Columns::default(),
        };

        let names: Vec<String> = types.iter().map(|column| column.name().to_owned()).collect();
        let mut samples = 0;
        if table.rows() > 0 {
            samples = guarded(|| table.load(0..SAMPLE_ROWS, |_| true))?;
        }
        let rows: Vec<Vec<Content>> =
            (0..samples).map(|row| (0..names.len()).map(|c| table.content(c, row)).collect()).collect();
        let sample = rows.iter().find(|row| row.contains(&Content::Puzzle)).or(rows.first());
        let Some(choice) = choose::choose(&names, sample.map_or(&[], Vec::as_slice), hints)? else {
            return Err(bad_data(format!("no puzzle found; the columns are {}", choose::list(names.iter()))));
        };
        table.columns =
            Columns { native_types: types, ..Columns::new(names, choice.puzzle, choice.solution) };
        Ok(table)
    }

    fn group_of(&self, row: u64) -> usize {
        self.borders.partition_point(|&border| border <= row) - 1
    }

    /// Reads the wanted columns for as many of `rows` as lie in one row group. Returns how many.
    fn load(&mut self, rows: Range<u64>, is_wanted: impl Fn(usize) -> bool) -> Result<usize, ParquetError> {
        let group = self.group_of(rows.start);
        if rows.start == self.borders[group] {
            self.readers = self.leaves.iter().map(|_| None).collect();
            self.rendered = None;
        }
        let count = (rows.end.min(self.borders[group + 1]) - rows.start) as usize;
        for leaf in (0..self.leaf_ranges.len())
            .filter(|&column| is_wanted(column))
            .flat_map(|column| self.leaf_ranges[column].clone())
        {
            let reader = match &mut self.readers[leaf] {
                Some(reader) => reader,
                unopened => unopened.insert(self.file.get_row_group(group)?.get_column_reader(leaf)?),
            };
            self.leaves[leaf].read(reader, count)?;
        }
        Ok(count)
    }

    fn cell(&self, column: usize, row: usize) -> Cell<'_> {
        let leaves = &self.leaf_ranges[column];
        if leaves.len() != 1 {
            return Cell::Other;
        }
        let descriptor = &self.file.metadata().file_metadata().schema_descr().columns()[leaves.start];
        let mut entries = self.leaves[leaves.start].row(row);
        let is_text =
            matches!(descriptor.physical_type(), Physical::BYTE_ARRAY | Physical::FIXED_LEN_BYTE_ARRAY);
        if entries.len() == 1 {
            return match entries.next().and_then(|(_, value)| value) {
                Some(_) if !is_text => Cell::Other,
                text => Cell::Text(text.unwrap_or(&[])),
            };
        } else if entries.len() != CELLS {
            return Cell::List(Err(GridError::Length(entries.len()).to_string()));
        }
        let mut cells = [0i64; CELLS];
        for (index, (repetition, value)) in entries.enumerate() {
            let number = match (descriptor.physical_type(), value) {
                (_, None | Some([])) => Some(0),
                (Physical::INT32, Some(bytes)) => {
                    bytes.try_into().ok().map(|bytes| i32::from_ne_bytes(bytes).into())
                }
                (Physical::INT64, Some(bytes)) => bytes.try_into().ok().map(i64::from_ne_bytes),
                (_, Some(&[character])) if is_text => cell_value(character).map(i64::from),
                _ => None,
            };
            let starts_row = repetition < descriptor.max_rep_level();
            match number {
                _ if descriptor.max_rep_level() > 1 && starts_row != index.is_multiple_of(9) => {
                    return Cell::List(Err("the rows do not have 9 cells each".to_owned()));
                }
                Some(number) => cells[index] = number,
                None => return Cell::List(Err(format!("cell {} is not a digit or a blank", index + 1))),
            }
        }
        Cell::List(Grid::from_integers(&cells).map_err(|error| error.to_string()))
    }

    fn content(&self, column: usize, row: usize) -> Content {
        match self.cell(column, row) {
            Cell::Text(text) => content(text),
            Cell::List(Ok(grid)) => Content::of_grid(&grid),
            Cell::List(Err(_)) => Content::Other,
            Cell::Other => Content::Number,
        }
    }

    fn keep_rendered(&mut self, group: usize, records: &mut Records) -> Result<(), ParquetError> {
        let rendered = match &mut self.rendered {
            Some(rendered) => rendered,
            unopened => {
                let schema = self.file.metadata().file_metadata().schema_descr_ptr();
                unopened.insert(TreeBuilder::new().as_iter(schema, self.file.get_row_group(group)?.as_ref())?)
            }
        };
        let row = rendered.next().ok_or_else(|| ParquetError::EOF("a row group is too short".into()))??;
        for (column, (_, field)) in row.get_column_iter().enumerate() {
            match field.to_json_value() {
                Json::Null => {}
                Json::String(text) => records.kept.push(Home::Column(column), Kind::Text, text.as_bytes()),
                other => records.kept.push(Home::Column(column), Kind::Json, other.to_string().as_bytes()),
            }
        }
        Ok(())
    }

    fn keep_native(&self, row: usize, scratch: &mut Vec<u8>, records: &mut Records) {
        for (column, leaves) in self.leaf_ranges.iter().enumerate() {
            scratch.clear();
            self.leaves[leaves.clone()].iter().for_each(|leaf| leaf.serialise_row(row, scratch));
            records.kept.push(Home::Column(column), Kind::Native, scratch);
        }
    }

    fn read_rows(&mut self, rows: Range<u64>, records: &mut Records) -> Result<(), ParquetError> {
        let (wants, group) = (records.wants, self.group_of(rows.start));
        let puzzles = self.columns.puzzle.start;
        let solutions = self.columns.solution.as_ref().map(|range| range.start).filter(|_| wants.stored);
        let count = self.load(rows, |column| {
            wants.kept && wants.native || column == puzzles || Some(column) == solutions
        })?;
        let mut scratch = Vec::new();
        for row in 0..count {
            if wants.kept && wants.native {
                self.keep_native(row, &mut scratch, records);
            } else if wants.kept {
                self.keep_rendered(group, records)?;
            }
            let puzzle = match self.cell(puzzles, row) {
                Cell::Text(text) => read_cell(text),
                Cell::List(grid) => grid,
                Cell::Other => Err("the value is neither text nor a list of cells".to_owned()),
            };
            records.push(row as u32, puzzle, || match solutions.map(|column| self.cell(column, row)) {
                None => Stored::NoColumn,
                Some(Cell::Text(text)) => read_stored(text),
                Some(Cell::List(Ok(grid))) => Stored::Grid(grid),
                Some(_) => Stored::Unreadable,
            });
        }
        Ok(())
    }
}

enum Cell<'a> {
    /// Empty for null.
    Text(&'a [u8]),
    List(Result<Grid, String>),
    Other,
}

impl Table for ParquetTable {
    fn columns(&self) -> Columns {
        self.columns.clone()
    }

    fn rows(&self) -> u64 {
        self.borders[self.borders.len() - 1]
    }

    fn border(&self, row: u64) -> u64 {
        self.borders[self.borders.partition_point(|&border| border < row)]
    }

    fn read(&mut self, rows: Range<u64>, records: &mut Records) -> io::Result<()> {
        guarded(|| self.read_rows(rows, records))
    }
}
