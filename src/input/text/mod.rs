//! Text inputs: `detect` names the layout, `frame` finds record borders, `parse` reads records.

mod cells;
mod cutter;
mod detect;
mod frame;
mod grid_line;
mod lines;
mod parse;
mod split;

use std::io;

use super::source::Source;
use super::{Hints, Profile};
pub(super) use cells::{content, read_cell, read_stored};
pub(super) use cutter::Cutter;
pub(crate) use cutter::TextChunk;
pub(crate) use parse::Parser;

/// The longest record, in bytes. A longer one is reported and never held.
const LONGEST_RECORD: usize = 1 << 20;

#[derive(Clone, Debug)]
pub(super) enum Layout {
    Lines(LineLayout),
    Table(TableLayout),
    Json(JsonLayout),
    Grids(GridLayout),
}

/// What the first good line had besides its puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LineLayout {
    has_before: bool,
    has_solution: bool,
    has_after: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TableLayout {
    separator: u8,
    has_header: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct JsonLayout {
    framing: JsonFraming,
    records: JsonRecords,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum JsonFraming {
    Lines,
    /// One value after another, over any number of lines.
    Values,
    /// The elements of an array, which may be the only member of an object.
    Array {
        wrapped: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum JsonRecords {
    /// The whole record is the puzzle.
    Bare,
    Objects,
    /// Arrays whose elements are columns.
    Tuples,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct GridLayout {
    /// What stands between the cells of a spreadsheet's grids, where a blank may be nothing.
    separator: Option<u8>,
    /// The blank in use, which tells a row of dashes from a rule.
    blank: u8,
}

/// Detects the layout, fills in the profile, and returns the cutter for the rest.
pub(super) fn open(mut source: Source, hints: &Hints, profile: &mut Profile) -> io::Result<Cutter> {
    let detected = loop {
        if let Some(detected) = detect::detect(source.available(), source.has_ended(), hints)? {
            break detected;
        }
        source.fill()?;
    };
    profile.description = detected.describe();
    profile.declared_count = detected.declared_count;
    profile.is_blank = detected.is_blank;
    profile.columns = detected.columns;
    profile.layout = Some(detected.layout.clone());
    Ok(Cutter::new(source, detected.layout, &profile.columns, detected.body))
}
