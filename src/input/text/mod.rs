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
//! `cutter` cuts the text into chunks for the workers,
//! where `borders` guesses. A file of predictions has a detector of its own, in `predictions`.

mod borders;
mod chunk;
mod cursor;
mod cutter;
mod detect;
mod frame;
mod grids;
mod json;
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
use super::{DeclaredCount, Hints, Mode, Profile, kind};
use crate::puzzle::kind::PuzzleKind;
pub(crate) use chunk::TextChunk;
pub(crate) use cursor::count_line_ends;
pub(super) use cutter::Cutter;
pub(crate) use parse::Parser;
use prefix::{Detected, Prefix};

/// The longest record, in bytes. A longer one is reported and never held.
const LONGEST_RECORD: usize = 16 << 20;
/// Detection goes by the records that start within so many bytes.
const SIGHT: usize = 1 << 20;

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
    let voted = match hints.mode {
        Mode::Predictions => hints.run_kind,
        _ => vote_on_kind(&mut source, hints)?,
    };
    let hints = &hints.reading(voted.or(hints.asked_kind()).unwrap_or_default());
    let mut detected = detect_layout(&mut source, hints)?;
    let prefix = Prefix::of(&source, hints);
    profile.lacks_records =
        voted.is_none() && prefix.is_all() && !parse::has_records(prefix.bytes, &detected);
    // The kind that is asked for may come beyond what the vote saw.
    let own = detected.columns.kind;
    if let Some(asked) =
        hints.other_kind(own).filter(|asked| prefix.bytes.len() > SIGHT && asked.width() != own.width())
    {
        detected.read_as(asked);
    }
    profile.description = detected.describe();
    profile.declared_count =
        detected.declared_count.map(|count| DeclaredCount { count, place: "the count at the top" });
    profile.is_blank = detected.is_blank;
    profile.columns = detected.columns;
    profile.layout = Some(detected.layout.clone());
    Ok(Cutter::new(source, detected.layout, profile.columns.clone(), detected.body))
}

/// `None` if the start of the text shows no grid.
fn vote_on_kind(source: &mut Source, hints: &Hints) -> io::Result<Option<PuzzleKind>> {
    loop {
        let bytes = source.available();
        let is_final = source.has_ended() || bytes.len() > SIGHT;
        let voted = kind::vote(&bytes[..bytes.len().min(SIGHT)], is_final, hints)?;
        if voted.is_some() || is_final {
            return Ok(voted);
        }
        source.fill()?;
        source.gather()?;
    }
}

fn detect_layout(source: &mut Source, hints: &Hints) -> io::Result<Detected> {
    let detect = if hints.mode == Mode::Predictions { predictions::detect } else { detect::detect };
    loop {
        let detected = hints.try_each(|hints| detect(Prefix::of(source, hints)));
        source.cancel.check_io()?;
        if let Some(detected) = detected? {
            return Ok(detected);
        }
        source.fill()?;
        source.gather()?;
    }
}
