//! JSON Lines, and JSON documents with records at any depth. `input/json/` reads each record.

pub mod detect;
pub mod frame;
mod level;
mod opening;
pub mod parse;
mod quick;
mod shape;

use std::sync::Arc;

use super::line_kind::{LineKind, is_fence};
use crate::find::trim;
use crate::puzzle::kind::PuzzleKind;

/// Whether a line of JSON Lines is a record. A lone bracket is what is left of one.
pub fn is_record(line: &[u8], kind: PuzzleKind) -> bool {
    match LineKind::of(line, kind) {
        LineKind::Record => true,
        LineKind::Decoration => !is_fence(trim(line)),
        LineKind::Blank | LineKind::Comment => false,
    }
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
