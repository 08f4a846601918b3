//! Which kind of puzzle a text holds. Like its layout, that depends on the bytes alone.

use std::io;

use super::LONGEST_PREFIX;
use super::detect::detect;
use super::frame::Framer;
use super::parse::Parser;
use super::prefix::Prefix;
use super::record::RecordText;
use super::step::Ahead;
use crate::input::find::count_long_words;
use crate::input::kinds::{Tally, weigh};
use crate::input::source::Source;
use crate::input::{Hints, Mode, Records, Wants};
use crate::puzzle::grid::CELLS;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::size::Size;

/// The kinds are first weighed on so many bytes, which takes a few milliseconds.
const SAMPLE: usize = 8 << 10;
/// Fewer small grids than this may be the preamble of 9x9 ones.
const CONVINCING: usize = 32;

/// Reads up to `most` good records as `kind`. Also says where the last ends.
fn read(prefix: Prefix<'_>, kind: PuzzleKind, most: usize) -> (Tally, usize) {
    let mut tally = Tally::default();
    let hints = Hints { mode: Mode::Puzzles, ..prefix.hints.reading(kind) };
    let Ok(Some(found)) = hints.try_each(|hints| detect(Prefix { hints, ..prefix })) else {
        return (tally, 0);
    };
    let mut framer = Framer::new(found.layout.clone());
    let mut parser = Parser::default();
    let mut records = Records::wanting(Wants::default(), kind);
    let mut position = found.body;
    while tally.good < most
        && position < prefix.bytes.len()
        && let Some(step) = framer.step_in_excerpt(&prefix.bytes[position..], prefix.ahead)
    {
        let text = RecordText { bytes: &prefix.bytes[position..][..step.length], line: 0 };
        records.clear();
        parser.parse_frame(text, step.kind, (&found.layout, &found.columns), &mut records);
        tally.add(&records);
        position += step.length;
    }
    (tally, position)
}

/// The kind that the first good record settles, so that a slow pipe need not wait for more.
fn opening_kind(prefix: Prefix<'_>) -> Option<PuzzleKind> {
    let likely = prefix.hints.asked_kind().unwrap_or_default();
    let (Tally { good, bad }, end) = read(prefix, likely, 1);
    let marks_in = |prefix: Prefix<'_>| read(prefix, PuzzleKind::Pencilmarks, 1).0;
    let may_be_marks = likely == PuzzleKind::Standard && prefix.hints.run_kind.is_none();
    let before = Prefix { bytes: &prefix.bytes[..end], ahead: Ahead::TooFar, ..prefix };
    if good > 0 && (bad == 0 || !may_be_marks || marks_in(before).good == 0) {
        return Some(likely);
    }
    let opens_with_marks = || matches!(marks_in(prefix), Tally { good: 1, bad: 0 });
    (may_be_marks && prefix.hints.size == Some(Size::Nine) && opens_with_marks())
        .then_some(PuzzleKind::Pencilmarks)
}

/// `None` if the text has no record.
pub(super) fn choose(source: &mut Source, hints: &Hints) -> io::Result<Option<PuzzleKind>> {
    let likely = hints.asked_kind().unwrap_or_default();
    for extent in [SAMPLE, LONGEST_PREFIX] {
        loop {
            if let Some(kind) = opening_kind(Prefix::of(source, extent, Ahead::More, hints)) {
                return Ok(Some(kind));
            } else if source.has_ended() || source.available().len() > extent {
                break;
            }
            source.fill()?;
        }
        let prefix = Prefix::of(source, extent, Ahead::TooFar, hints);
        let tally = |kind| read(prefix, kind, usize::MAX).0;
        let is_all = prefix.is_all();
        let weighed = weigh(hints.asked_kind(), tally, || prefix.bytes.to_vec());
        let is_standard = match weighed {
            Ok(None) if is_all => return Ok((tally(likely).bad > 0).then_some(likely)),
            Ok(None) => continue,
            _ if is_all => false,
            Ok(Some((kind, _))) if Some(kind) == hints.asked_kind() => false,
            // The kind that is asked for may still come.
            _ if hints.asked_kind().is_some() && extent == SAMPLE => continue,
            _ if hints.asked_kind().is_some() => false,
            Ok(Some((kind, tally))) => {
                kind.size().is_small() && shows_standard(source, hints, tally.good < CONVINCING)?
            }
            Err(_) => shows_standard(source, hints, true)?,
        };
        return Ok(if is_standard { Some(PuzzleKind::Standard) } else { weighed?.map(|(kind, _)| kind) });
    }
    Ok(Some(likely))
}

/// Whether a 9x9 puzzle stands further on. Reading so far is slow, so unless it must be `thorough`,
/// it does so only where it sees 81 cells in one word.
fn shows_standard(source: &mut Source, hints: &Hints, thorough: bool) -> io::Result<bool> {
    source.fill_to(LONGEST_PREFIX + 1)?;
    let prefix = Prefix::of(source, LONGEST_PREFIX, Ahead::TooFar, hints);
    Ok((thorough || count_long_words(prefix.bytes, CELLS..=CELLS) > 0)
        && read(prefix, PuzzleKind::Standard, 1).0.good > 0)
}
