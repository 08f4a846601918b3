//! JSON Lines, and JSON documents with records at any depth. `input/json/` reads each record.

pub mod detect;
pub mod frame;
pub mod parse;
mod quick;
pub mod scanner;
mod shape;

use std::sync::Arc;

use super::line_kind::LineKind;
use crate::puzzle::kind::PuzzleKind;

/// What a line is, among JSON Lines or outside a document's brackets.
pub fn line_kind(line: &[u8], kind: PuzzleKind) -> LineKind {
    // A lone brace is what is left of a record.
    if line.starts_with(b"{") { LineKind::Record } else { LineKind::of(line, kind) }
}

/// JSON whose records are not one to a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct JsonDocument {
    pub kind: PuzzleKind,
    /// The path that `--column` gives, folded.
    pub asked: Option<Arc<str>>,
    /// It shows no grid with blanks, so its full grids are the puzzles.
    pub has_only_full_grids: bool,
    /// It is an empty list of puzzles.
    pub is_empty: bool,
    /// It is one array, and each element is a record, whatever that holds.
    pub is_list: bool,
}
