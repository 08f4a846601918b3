//! An input's own columns, on their way from a reader to a writer.

use std::ops::Range;

use super::format::Format;
use crate::puzzle::answer_in::AnswerIn;
use crate::puzzle::grid::CELLS;
use crate::puzzle::kind::PuzzleKind;

/// One value of one row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Missing,
    /// Its cells, or the places of pencilmarks.
    Grid(&'a [u8]),
    /// A small number for each cell.
    List(&'a [u8; CELLS]),
    Integer(u64),
    /// A number with one decimal, times ten.
    Tenths(u8),
    Flag(bool),
    /// One of our own words, which never needs escaping.
    Word(&'static str),
    /// Bytes from an input.
    User(Kind, &'a [u8]),
}

/// The float that the text of a number with one decimal reads as.
pub(crate) fn from_tenths(tenths: u8) -> f64 {
    f64::from(tenths) / 10.0
}

pub(crate) fn tenths_text(tenths: u8) -> String {
    format!("{}.{}", tenths / 10, tenths % 10)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Text,
    /// Text from a comma-separated file, which goes back into one unchanged.
    Cell,
    /// Text from a table with another separator, where a number may have a decimal comma.
    OtherCell,
    /// Any JSON value but a string or null.
    Json,
    /// A value of a binary format, which only a writer of that format can take.
    Native,
}

impl Kind {
    pub fn of_cell(separator: u8) -> Kind {
        if separator == b',' { Kind::Cell } else { Kind::OtherCell }
    }
}

/// The type of a column whose values can go unchanged to an output of the input's own format.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NativeType {
    /// With its [meaning](super::arrow_schema::meaning).
    #[cfg(feature = "parquet")]
    Parquet(parquet::schema::types::TypePtr, Vec<Vec<u8>>),
    /// With the shape and the bytes of one row.
    Numpy { dtype: String, shape: Vec<u64>, size: usize },
}

impl NativeType {
    pub fn format(&self) -> Format {
        match self {
            #[cfg(feature = "parquet")]
            NativeType::Parquet(..) => Format::Parquet,
            NativeType::Numpy { .. } => Format::Npz,
        }
    }
}

/// Where in a column its grid is found, and how that column was chosen.
#[derive(Clone, Debug, Default)]
pub(crate) struct GridSource {
    /// The whole path, if the grid is nested within the column.
    pub path: Option<String>,
    /// The rest of the path, if it leads into a text that holds JSON.
    pub path_in_text: Option<String>,
    /// If the grid lies within a chat or a list of replies: the rest of the path to that, which is
    /// empty for the column itself.
    pub replies_at: Option<String>,
    /// A record that is a list is one of replies.
    pub is_whole_list: bool,
    pub answer_in: Option<AnswerIn>,
    /// The column holds more than the grid, so no field may replace it.
    pub stays: bool,
    /// It is a NumPy array of cells.
    pub is_array: bool,
    /// An option named it.
    pub is_asked: bool,
    /// It counts only where it holds something like a grid.
    pub is_tentative: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    /// What its puzzles are read as.
    pub kind: PuzzleKind,
    pub names: Vec<String>,
    /// The bytes of each name that is not UTF-8, with its column.
    pub foreign_names: Vec<(usize, Vec<u8>)>,
    /// One column, or one for each cell.
    pub puzzle: Range<usize>,
    pub puzzle_source: GridSource,
    pub solution: Option<Range<usize>>,
    pub solution_source: GridSource,
    /// Those that may state other rules: by their names, or by the keys within them.
    pub rule_columns: Vec<usize>,
    /// Whether a JSON record's other members are searched for rules too.
    pub minds_rules: bool,
    /// Columns that are as likely to hold the solutions, and differ. There is then no `solution`.
    pub rival_solutions: Vec<String>,
    /// Each with its column: how the first records' values begin, for the columns that were to be watched.
    pub first_values: Vec<(usize, Vec<u8>)>,
    /// By column, for a binary input.
    pub native_types: Vec<Option<NativeType>>,
    /// The keys and values in the footer of a Parquet input.
    #[cfg_attr(not(feature = "parquet"), allow(dead_code))]
    pub metadata: Vec<(String, Option<String>)>,
    /// For each of its categorical columns, the categories in their order.
    #[cfg_attr(not(feature = "parquet"), allow(dead_code))]
    pub categories: Vec<(usize, Vec<Vec<u8>>)>,
}

impl Columns {
    pub fn new(kind: PuzzleKind, names: Vec<String>, puzzle: usize, solution: Option<usize>) -> Columns {
        let solution = solution.map(|column| column..column + 1);
        Columns { kind, names, puzzle: puzzle..puzzle + 1, solution, ..Columns::default() }
    }

    /// For an input that holds puzzles and nothing else.
    pub fn bare(kind: PuzzleKind) -> Columns {
        Columns::new(kind, vec!["puzzle".to_owned()], 0, None)
    }
}

/// Which column a kept value belongs to.
#[derive(Clone, Copy)]
pub(crate) enum KeptColumn<'a> {
    Column(usize),
    /// One that the first record did not have.
    Extra(&'a str),
    /// Such a one that holds the record's stored solution.
    ExtraSolution(&'a str),
}

/// Stand for the column of an extra value, and so sort last.
const EXTRA: usize = usize::MAX;
const EXTRA_SOLUTION: usize = usize::MAX - 1;

#[derive(Clone)]
struct KeptEntry {
    column: usize,
    kind: Kind,
    name: Range<usize>,
    value: Range<usize>,
}

/// The kept values of a chunk's rows, in one buffer. A value never pushed is missing.
#[derive(Default)]
pub(crate) struct Kept {
    bytes: Vec<u8>,
    /// Each row's, in the order of their columns.
    entries: Vec<KeptEntry>,
    row_ends: Vec<usize>,
}

impl Kept {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.entries.clear();
        self.row_ends.clear();
    }

    pub fn push(&mut self, kept_column: KeptColumn<'_>, kind: Kind, value: &[u8]) {
        let mut append = |bytes: &[u8]| {
            self.bytes.extend_from_slice(bytes);
            self.bytes.len() - bytes.len()..self.bytes.len()
        };
        let (column, name) = match kept_column {
            KeptColumn::Column(column) => (column, 0..0),
            KeptColumn::Extra(name) => (EXTRA, append(name.as_bytes())),
            KeptColumn::ExtraSolution(name) => (EXTRA_SOLUTION, append(name.as_bytes())),
        };
        let value = append(value);
        self.entries.push(KeptEntry { column, kind, name, value });
    }

    pub fn end_row(&mut self) {
        self.entries[self.row_ends.last().copied().unwrap_or(0)..].sort_by_key(|entry| entry.column);
        self.row_ends.push(self.entries.len());
    }

    /// Gives every row a value in a further column.
    pub fn add_to_every_row(&mut self, column: usize, value: &[u8]) {
        let entries = std::mem::take(&mut self.entries);
        let value_span = self.bytes.len()..self.bytes.len() + value.len();
        self.bytes.extend_from_slice(value);
        let mut start = 0;
        for end in std::mem::take(&mut self.row_ends) {
            self.entries.extend_from_slice(&entries[start..end]);
            self.entries.push(KeptEntry { column, kind: Kind::Text, name: 0..0, value: value_span.clone() });
            self.end_row();
            start = end;
        }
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
    fn value(self, entry: &KeptEntry) -> Value<'a> {
        Value::User(entry.kind, &self.bytes[entry.value.clone()])
    }

    fn kept_column(self, entry: &KeptEntry) -> KeptColumn<'a> {
        let name = || str::from_utf8(&self.bytes[entry.name.clone()]).unwrap_or_default();
        match entry.column {
            EXTRA => KeptColumn::Extra(name()),
            EXTRA_SOLUTION => KeptColumn::ExtraSolution(name()),
            column => KeptColumn::Column(column),
        }
    }

    #[inline]
    pub fn get(self, column: usize) -> Value<'a> {
        let search = || {
            self.entries.binary_search_by_key(&column, |entry| entry.column).ok().map(|at| &self.entries[at])
        };
        let entry = self.entries.get(column).filter(|entry| entry.column == column).or_else(search);
        entry.map_or(Value::Missing, |entry| self.value(entry))
    }

    pub fn all(self) -> impl Iterator<Item = (KeptColumn<'a>, &'a [u8])> {
        self.entries.iter().map(move |entry| (self.kept_column(entry), &self.bytes[entry.value.clone()]))
    }

    /// The values that belong to none of the input's columns.
    #[inline]
    pub fn extras(self) -> impl Iterator<Item = (KeptColumn<'a>, Value<'a>)> {
        let count = self.entries.iter().rev().take_while(|entry| entry.column >= EXTRA_SOLUTION).count();
        self.entries[self.entries.len() - count..]
            .iter()
            .map(move |entry| (self.kept_column(entry), self.value(entry)))
    }
}
