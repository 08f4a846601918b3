//! Text inputs.
//!
//! Each *layout* has a folder: `lines`, `table`, `grids` and `json`. A text goes through four steps, and
//! the file of each step's name here hands over to the file of that name in the layout's folder:
//!
//! | Step | Asks |
//! |---|---|
//! | `detect` | Which layout is this, and what are its columns? |
//! | `frame` | Where does this record end? |
//! | `parse` | What does it hold? |
//! | `quick` | Has it the usual shape, so that the last two can be skipped? |
//!
//! One function says what a line is for all four: `line_kind` in the layout's `mod.rs`, or for grids
//! `classify`. If the steps disagreed on that, a row would vanish.
//!
//! Before those, `kind` names the kind of puzzle. `cutter` cuts the text into chunks for the workers,
//! where `borders` guesses. A file of predictions has a detector of its own, in `predictions`.

mod borders;
mod chunk;
mod cursor;
mod cutter;
mod detect;
mod frame;
mod grids;
mod json;
mod kind;
mod line_kind;
mod lines;
mod parse;
mod predictions;
mod prefix;
mod quick;
#[cfg(test)]
mod quick_tests;
mod quick_tools;
mod record;
mod stencil;
mod step;
mod table;

use std::io;
use std::sync::Arc;

use super::json::KeyIndex;
use super::source::Source;
use super::{Hints, Mode, Profile};
use crate::puzzle::kind::PuzzleKind;
pub(crate) use chunk::TextChunk;
pub(crate) use cursor::count_line_ends;
pub(super) use cutter::Cutter;
pub(crate) use parse::Parser;
use prefix::Prefix;
use step::Ahead;

/// The longest record, in bytes. A longer one is reported and never held.
const LONGEST_RECORD: usize = 1 << 20;
/// How far detection looks: room for a preamble and the longest record.
const LONGEST_PREFIX: usize = LONGEST_RECORD + (64 << 10);

#[derive(Clone, Debug)]
pub(super) enum Layout {
    Lines(lines::LineLayout),
    Table(table::TableLayout),
    /// Without a document, each line is a record.
    Json(Arc<KeyIndex>, Option<json::JsonDocument>),
    Grids(grids::GridLayout),
}

/// Detects the layout, fills in the profile, and returns the cutter for the rest.
pub(super) fn open(mut source: Source, hints: &Hints, profile: &mut Profile) -> io::Result<Cutter> {
    let (kind, detect): (_, fn(Prefix<'_>) -> _) = match hints.mode {
        Mode::Predictions => (hints.run_kind, predictions::detect),
        _ => (kind::choose(&mut source, hints)?, detect::detect),
    };
    let hints = &hints.reading(kind.or(hints.asked_kind()).unwrap_or_default());
    let mut detected = loop {
        let beyond = if source.available().len() > LONGEST_PREFIX { Ahead::TooFar } else { Ahead::More };
        let prefix = Prefix::of(&source, LONGEST_PREFIX, beyond, hints);
        if let Some(detected) = hints.try_each(|hints| detect(Prefix { hints, ..prefix }))? {
            break detected;
        }
        source.fill()?;
    };
    // The kind that is asked for may come beyond what detection saw.
    let is_partly_seen = source.available().len() > LONGEST_PREFIX;
    let other_size = hints.size.filter(|&size| size != hints.kind.size());
    if let Some(asked) = hints.run_kind.or(other_size.map(PuzzleKind::from)).filter(|_| is_partly_seen) {
        detected.read_as(asked);
    }
    profile.description = detected.describe();
    profile.declared_count = detected.declared_count;
    profile.is_blank = detected.is_blank;
    profile.lacks_records = kind.is_none();
    profile.columns = detected.columns;
    profile.layout = Some(detected.layout.clone());
    Ok(Cutter::new(source, detected.layout, profile.columns.clone(), detected.body))
}
