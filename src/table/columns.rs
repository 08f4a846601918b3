//! An input's own columns, on their way from a reader to a writer.

use std::ops::Range;

use crate::puzzle::grid::Grid;

/// One value of one row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Missing,
    Grid(&'a Grid),
    Integer(u64),
    Flag(bool),
    /// One of our own words, which never needs escaping.
    Word(&'static str),
    /// Bytes from an input.
    User(Kind, &'a [u8]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Text,
    /// Text from a CSV, which goes back into one unchanged.
    Cell,
    /// Any JSON value but a string or null.
    Json,
    /// A Parquet value, which only a Parquet writer can take.
    #[cfg(feature = "parquet")]
    Native,
}

/// The type of a Parquet column.
#[cfg(feature = "parquet")]
pub(crate) type NativeType = parquet::schema::types::TypePtr;
#[cfg(not(feature = "parquet"))]
pub(crate) type NativeType = std::sync::Arc<std::convert::Infallible>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    pub names: Vec<String>,
    /// One column, or 81 of one cell each.
    pub puzzle: Range<usize>,
    pub solution: Option<Range<usize>>,
    /// By column, for a Parquet input.
    pub native_types: Vec<NativeType>,
}

impl Columns {
    pub fn new(names: Vec<String>, puzzle: usize, solution: Option<usize>) -> Columns {
        Columns::spanning(names, puzzle..puzzle + 1, solution.map(|column| column..column + 1))
    }

    pub fn spanning(names: Vec<String>, puzzle: Range<usize>, solution: Option<Range<usize>>) -> Columns {
        Columns { names, puzzle, solution, native_types: Vec::new() }
    }

    /// For an input that holds puzzles and nothing else.
    pub fn bare() -> Columns {
        Columns::new(vec!["puzzle".to_owned()], 0, None)
    }
}

/// Which column a kept value belongs to.
#[derive(Clone, Copy)]
pub(crate) enum Home<'a> {
    Column(usize),
    /// One that the first record did not have.
    Extra(&'a str),
}

#[derive(Clone)]
struct KeptEntry {
    column: Option<usize>,
    kind: Kind,
    name: Range<usize>,
    value: Range<usize>,
}

/// The kept values of a chunk's rows, in one buffer. A value never pushed is missing.
#[derive(Default)]
pub(crate) struct Kept {
    bytes: Vec<u8>,
    entries: Vec<KeptEntry>,
    row_ends: Vec<usize>,
}

impl Kept {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.entries.clear();
        self.row_ends.clear();
    }

    pub fn push(&mut self, home: Home<'_>, kind: Kind, value: &[u8]) {
        let mut append = |bytes: &[u8]| {
            self.bytes.extend_from_slice(bytes);
            self.bytes.len() - bytes.len()..self.bytes.len()
        };
        let (column, name) = match home {
            Home::Column(column) => (Some(column), 0..0),
            Home::Extra(name) => (None, append(name.as_bytes())),
        };
        let value = append(value);
        self.entries.push(KeptEntry { column, kind, name, value });
    }

    pub fn end_row(&mut self) {
        self.row_ends.push(self.entries.len());
    }

    pub fn row(&self, index: usize) -> Option<KeptRow<'_>> {
        let end = *self.row_ends.get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.row_ends[before]);
        Some(KeptRow { bytes: &self.bytes, entries: &self.entries[start..end] })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct KeptRow<'a> {
    bytes: &'a [u8],
    entries: &'a [KeptEntry],
}

impl<'a> KeptRow<'a> {
    pub fn get(self, column: usize) -> Value<'a> {
        let is_ours = |entry: &&KeptEntry| entry.column == Some(column);
        let entry = self.entries.get(column).filter(is_ours).or_else(|| self.entries.iter().find(is_ours));
        entry.map_or(Value::Missing, |entry| Value::User(entry.kind, &self.bytes[entry.value.clone()]))
    }

    /// The names and values that belong to none of the input's columns.
    pub fn extras(self) -> impl Iterator<Item = (&'a [u8], Value<'a>)> {
        self.entries.iter().filter(|entry| entry.column.is_none()).map(move |entry| {
            (&self.bytes[entry.name.clone()], Value::User(entry.kind, &self.bytes[entry.value.clone()]))
        })
    }
}
