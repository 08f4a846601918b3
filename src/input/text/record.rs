//! One record's text, on its way to a layout's parser.

use crate::find::{Flaw, Stored};
use crate::input::records::Records;
use crate::table::columns::{Columns, KeptColumn, Kind};

#[derive(Clone, Copy)]
pub(super) struct RecordText<'a> {
    pub bytes: &'a [u8],
    /// Where it starts, from its chunk's first line.
    pub line: u32,
}

/// Keeps the text of a record that cannot be split, so that nothing is lost.
pub(super) fn push_damaged(text: RecordText<'_>, flaw: Flaw, columns: &Columns, records: &mut Records) {
    if records.wants.kept {
        records.kept.push(KeptColumn::Column(columns.puzzle.start), Kind::Text, text.bytes);
    }
    records.push(text.line, Err(flaw), || Stored::NoColumn.into());
}
