//! Text inputs: `kind` names the kind of puzzle, `detect` the layout, `frame` finds record borders, and `parse` reads records,
//! with `quick` for those of the usual shapes. `cutter` cuts the chunks, where `borders` guesses.

mod borders;
mod chunk;
mod cutter;
mod detect;
mod frame;
mod grid_line;
mod kind;
mod lines;
mod parse;
mod quick;
mod split;

use std::io;
use std::sync::Arc;

use super::json::KeyIndex;
use super::source::Source;
use super::{Hints, Profile};
use crate::puzzle::kind::PuzzleKind;
pub(crate) use chunk::TextChunk;
pub(super) use cutter::Cutter;
use frame::Ahead;
pub(crate) use lines::count_line_ends;
pub(crate) use parse::Parser;

/// The longest record, in bytes. A longer one is reported and never held.
const LONGEST_RECORD: usize = 1 << 20;
/// How far detection looks: room for a preamble and the longest record.
const LONGEST_PREFIX: usize = LONGEST_RECORD + (64 << 10);

#[derive(Clone, Debug)]
pub(super) enum Layout {
    Lines(LineLayout),
    Table(TableLayout),
    /// Without a document, each line is a record.
    Json(Arc<KeyIndex>, Option<JsonDocument>),
    Grids(GridLayout),
}

/// What the first good line had besides its puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LineLayout {
    has_before: bool,
    has_solution: bool,
    has_after: bool,
    /// How it began, if with a tag. Another such tag is a record, though it hold nothing.
    tag: Option<[u8; 5]>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TableLayout {
    separator: u8,
    has_header: bool,
}

/// JSON whose records are not one to a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct JsonDocument {
    kind: PuzzleKind,
    /// The path that `--column` gives, folded.
    asked: Option<Arc<str>>,
    /// It shows no grid with blanks, so its full grids are the puzzles.
    has_only_full_grids: bool,
    /// It is an empty list of puzzles.
    is_empty: bool,
    /// It is one array, and each element is a record, whatever that holds.
    is_list: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct GridLayout {
    kind: PuzzleKind,
    /// What stands between the cells of a spreadsheet's grids, where a blank may be nothing.
    separator: Option<u8>,
    /// The blank in use, which tells a row of dashes from a rule.
    blank: u8,
}

/// Detects the layout, fills in the profile, and returns the cutter for the rest.
pub(super) fn open(mut source: Source, hints: &Hints, profile: &mut Profile) -> io::Result<Cutter> {
    let kind = kind::choose(&mut source, hints)?;
    let hints = &hints.reading(kind.or(hints.asked_kind()).unwrap_or_default());
    let detected = loop {
        let (bytes, ahead) = match source.available() {
            bytes if bytes.len() > LONGEST_PREFIX => (&bytes[..LONGEST_PREFIX], Ahead::TooFar),
            bytes => (bytes, if source.has_ended() { Ahead::Nothing } else { Ahead::More }),
        };
        let detect = |hints: &Hints| detect::detect(bytes, ahead, hints);
        if let Some(detected) = hints.try_each(detect)? {
            break detected;
        }
        source.fill()?;
    };
    profile.description = detected.describe();
    profile.declared_count = detected.declared_count;
    (profile.is_blank, profile.lacks_records) = (detected.is_blank, kind.is_none());
    profile.columns = detected.columns;
    profile.layout = Some(detected.layout.clone());
    Ok(Cutter::new(source, detected.layout, profile.columns.clone(), detected.body))
}
