//! Decides which kind of puzzle an input holds, by a vote among the grids at its start.
//!
//! 9x9 comes first, so that a 16-digit id beside such a puzzle stays an id.

use std::io;

use super::Hints;
use crate::find::{Census, Flaw, Sighting, read_plain, words};
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::shape::Shape;
use crate::support::error::bad_data;

/// So many grids vote.
const VOTERS: usize = 64;

const STANDARD: Sighting = Sighting::Puzzle(PuzzleKind::STANDARD);
const PENCILMARKS: Sighting = Sighting::Puzzle(PuzzleKind::PENCILMARKS);

/// `None` if the text shows no grid, or unless it `is_final`, if more of it could change the outcome.
pub(super) fn vote(text: &[u8], is_final: bool, hints: &Hints) -> io::Result<Option<PuzzleKind>> {
    let seen = Census::take(text, is_final, |seen| seen.len() >= VOTERS || settled(seen, hints).is_some());
    if let Some(kind) = settled(&seen, hints) {
        return Ok(Some(kind));
    }
    let count = |wanted: Sighting| seen.iter().filter(|&&sighting| sighting == wanted).count();
    if count(PENCILMARKS) > 0
        && (is_final || seen.len() >= VOTERS)
        && hints.asked_kind().is_none_or(|kind| kind.shape() == Shape::NINE)
    {
        // A record's givens may follow its pencilmarks, and lie just beyond the last voter.
        let lead = count(PENCILMARKS).saturating_sub(count(STANDARD));
        let is_ahead = lead > usize::from(seen.len() >= VOTERS);
        return Ok(Some(if is_ahead { PuzzleKind::PENCILMARKS } else { PuzzleKind::STANDARD }));
    } else if !is_final {
        return Ok(None);
    }
    let wanted = hints.asked_kind().unwrap_or_default();
    let has_wanted =
        || words(text).any(|word| word.len() == wanted.width() && read_plain(word, wanted).is_some());
    if seen.len() >= VOTERS && has_wanted() {
        return Ok(Some(wanted));
    } else if count(PENCILMARKS) > 0 {
        return Ok(Some(PuzzleKind::PENCILMARKS));
    } else if seen.iter().any(|&sighting| matches!(sighting, STANDARD | Sighting::Solution { .. })) {
        return Ok(Some(PuzzleKind::STANDARD));
    }
    // A row of a 16x16 grid may pass for a 4x4 one.
    let small_grids = |sighting: Sighting| match sighting {
        Sighting::Unsupported(side) => side,
        _ => 1,
    };
    let tie_break = |sighting: Sighting| match sighting {
        Sighting::Puzzle(kind) => kind.side(),
        _ => usize::MAX,
    };
    match seen
        .iter()
        .copied()
        .max_by_key(|&sighting| (count(sighting) * small_grids(sighting), tie_break(sighting)))
    {
        None => Ok(None),
        Some(Sighting::Puzzle(kind)) => Ok(Some(kind)),
        Some(Sighting::Unsupported(side)) => Err(bad_data(Flaw::UnsupportedSide(side).describe(wanted))),
        Some(Sighting::Remains | Sighting::Solution { .. }) => Ok(Some(PuzzleKind::STANDARD)),
    }
}

/// The kind that no later grid can change, so that a slow pipe need not wait for more.
fn settled(seen: &[Sighting], hints: &Hints) -> Option<PuzzleKind> {
    let wanted = hints.asked_kind().unwrap_or_default();
    let is_wanted = |sighting: Sighting| match sighting {
        Sighting::Solution { is_alone } => is_alone && wanted == PuzzleKind::STANDARD,
        other => other == Sighting::Puzzle(wanted),
    };
    let may_be_pencilmarks = wanted == PuzzleKind::STANDARD && hints.run_kind.is_none();
    let first = seen
        .iter()
        .find(|&&sighting| is_wanted(sighting) || may_be_pencilmarks && sighting == PENCILMARKS)?;
    if is_wanted(*first) {
        Some(wanted)
    } else {
        (hints.shape == Some(Shape::NINE)).then_some(PuzzleKind::PENCILMARKS)
    }
}
