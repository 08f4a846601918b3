//! Which kind of puzzle a text holds. Like its layout, that depends on the bytes alone.

use std::io;

use super::frame::{Ahead, Framer};
use super::{LONGEST_PREFIX, Parser, detect};
use crate::input::find::count_long_words;
use crate::input::kinds::{Tally, weigh};
use crate::input::source::Source;
use crate::input::{Hints, Records, Wants};
use crate::puzzle::grid::CELLS;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::size::Size;

/// The kinds are first weighed on so many bytes, which takes a few milliseconds.
const SAMPLE: usize = 8 << 10;
/// Fewer small grids than this may be the preamble of 9x9 ones.
const CONVINCING: usize = 32;

/// The start of a text.
#[derive(Clone, Copy)]
struct Excerpt<'a> {
    bytes: &'a [u8],
    ahead: Ahead,
    hints: &'a Hints,
}

impl<'a> Excerpt<'a> {
    /// `beyond` is what to make of any bytes past `extent`.
    fn of(source: &'a Source, extent: usize, beyond: Ahead, hints: &'a Hints) -> Excerpt<'a> {
        let bytes = source.available();
        let is_all = source.has_ended() && bytes.len() <= extent;
        Excerpt {
            bytes: &bytes[..bytes.len().min(extent)],
            ahead: if is_all { Ahead::Nothing } else { beyond },
            hints,
        }
    }

    /// Reads up to `most` good records as `kind`. Also says where the last ends.
    fn read(self, kind: PuzzleKind, most: usize) -> (Tally, usize) {
        let (Excerpt { bytes, ahead, hints }, mut tally) = (self, Tally::default());
        let hints = Hints { reads_solutions: false, prefers_predictions: false, ..hints.reading(kind) };
        let Ok(Some(found)) = hints.try_each(|hints| detect::detect(bytes, ahead, hints)) else {
            return (tally, 0);
        };
        let (mut framer, mut position) = (Framer::new(found.layout.clone(), &found.columns), found.body);
        let (mut parser, mut records) = (Parser::default(), Records::wanting(Wants::default(), kind));
        while tally.good < most
            && position < bytes.len()
            && let Some(step) = framer.step_in_excerpt(&bytes[position..], ahead)
        {
            records.clear();
            parser.parse_alone(
                &bytes[position..][..step.length],
                step.kind,
                (&found.layout, &found.columns),
                &mut records,
            );
            tally.add(&records);
            position += step.length;
        }
        (tally, position)
    }

    /// The kind that the first good record settles, so that a slow pipe need not wait for more.
    fn opening_kind(self) -> Option<PuzzleKind> {
        let likely = self.hints.asked_kind().unwrap_or_default();
        let (Tally { good, bad }, end) = self.read(likely, 1);
        let marks_in = |excerpt: Excerpt<'_>| excerpt.read(PuzzleKind::Pencilmarks, 1).0;
        let may_be_marks = likely == PuzzleKind::Standard && self.hints.run_kind.is_none();
        let before = Excerpt { bytes: &self.bytes[..end], ahead: Ahead::TooFar, ..self };
        if good > 0 && (bad == 0 || !may_be_marks || marks_in(before).good == 0) {
            return Some(likely);
        }
        let opens_with_marks = || matches!(marks_in(self), Tally { good: 1, bad: 0 });
        (may_be_marks && self.hints.size == Some(Size::Nine) && opens_with_marks())
            .then_some(PuzzleKind::Pencilmarks)
    }
}

/// `None` if the text has no record.
pub(super) fn choose(source: &mut Source, hints: &Hints) -> io::Result<Option<PuzzleKind>> {
    let likely = hints.asked_kind().unwrap_or_default();
    for extent in [SAMPLE, LONGEST_PREFIX].into_iter().filter(|_| !hints.has_only_predictions) {
        loop {
            if let Some(kind) = Excerpt::of(source, extent, Ahead::More, hints).opening_kind() {
                return Ok(Some(kind));
            } else if source.has_ended() || source.available().len() > extent {
                break;
            }
            source.fill()?;
        }
        let excerpt = Excerpt::of(source, extent, Ahead::TooFar, hints);
        let (tally, is_all) = (|kind| excerpt.read(kind, usize::MAX).0, excerpt.ahead == Ahead::Nothing);
        let weighed = weigh(hints.asked_kind(), tally, || excerpt.bytes.to_vec());
        let is_standard = match weighed {
            Ok(None) if is_all => return Ok((tally(likely).bad > 0).then_some(likely)),
            Ok(None) => continue,
            _ if is_all => false,
            Ok(Some((kind, tally))) => {
                kind.size().is_small()
                    && kind != likely
                    && shows_standard(source, hints, tally.good < CONVINCING)?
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
    let excerpt = Excerpt::of(source, LONGEST_PREFIX, Ahead::TooFar, hints);
    Ok((thorough || count_long_words(excerpt.bytes, CELLS..=CELLS) > 0)
        && excerpt.read(PuzzleKind::Standard, 1).0.good > 0)
}
