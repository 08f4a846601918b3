//! Decides which kind of puzzle an input holds, by a vote among the grids at its start.
//!
//! 9x9 comes first, so that a 16-digit id beside such a puzzle stays an id.

use std::io;

use super::near_standard::is_borne_out;
use super::{Hints, symbols};
use crate::find::{Census, Flaw, Sighting, read_plain, words};
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::shape::Shape;
use crate::support::error::bad_data;

/// So many grids vote.
const VOTERS: usize = 64;

const STANDARD: Sighting = Sighting::Puzzle(PuzzleKind::STANDARD);
const PENCILMARKS: Sighting = Sighting::Puzzle(PuzzleKind::PENCILMARKS);

/// `None` if the text shows no grid, or unless it `is_final`, if more of it could change the outcome.
pub(crate) fn vote(text: &[u8], is_final: bool, hints: &Hints) -> io::Result<Option<PuzzleKind>> {
    let seen = Census::take(text, is_final, |seen| seen.len() >= VOTERS || settled(seen, hints).is_some());
    let Some(winner) = settled(&seen, hints).or_else(|| most_seen(&seen, text, is_final, hints)) else {
        return Ok(None);
    };
    let expected = hints.asked_kind().filter(|expected| expected.side() == winner.side());
    let side = match winner {
        Sighting::Puzzle(kind) if kind.has_candidates() => return Ok(Some(kind)),
        Sighting::Puzzle(kind) => return Ok(Some(expected.map_or(kind, PuzzleKind::without_candidates))),
        Sighting::Notated(shape) => {
            return Ok(Some(expected.map_or(shape.into(), PuzzleKind::without_candidates)));
        }
        Sighting::Remains | Sighting::Solution { .. } => {
            return Ok(Some(expected.unwrap_or_default().without_candidates()));
        }
        Sighting::Side(side) => side,
    };
    let refusal = || bad_data(Flaw::OtherSide(side).describe(PuzzleKind::default()));
    let kind =
        expected.or(Shape::of_side(side).map(PuzzleKind::of)).ok_or_else(refusal)?.without_candidates();
    if expected.is_some() && hints.asked.symbols.is_some() {
        return Ok(Some(kind));
    } else if !is_final {
        return Ok(None);
    }
    let earlier = hints.run_kind.filter(|run| run.side() == side).map(PuzzleKind::symbols);
    let is_doubtful =
        |kind: PuzzleKind| expected.is_none() && kind.is_near_standard() && !is_borne_out(text, kind);
    match symbols::vote(text, kind, earlier) {
        Ok(symbols) if !is_doubtful(kind.written_in(symbols)) => Ok(Some(kind.written_in(symbols))),
        Err(error) if !is_doubtful(kind) => Err(error),
        _ => Ok(Some(PuzzleKind::STANDARD)),
    }
}

fn most_seen(seen: &[Sighting], text: &[u8], is_final: bool, hints: &Hints) -> Option<Sighting> {
    let count = |wanted: Sighting| seen.iter().filter(|&&sighting| sighting == wanted).count();
    if count(PENCILMARKS) > 0
        && (is_final || seen.len() >= VOTERS)
        && hints.asked_kind().is_none_or(|kind| kind.shape() == Shape::NINE)
    {
        // A record's givens may follow its pencilmarks, and lie just beyond the last voter.
        let lead = count(PENCILMARKS).saturating_sub(count(STANDARD));
        let is_ahead = lead > usize::from(seen.len() >= VOTERS);
        return Some(if is_ahead { PENCILMARKS } else { STANDARD });
    } else if !is_final {
        return None;
    }
    let wanted = hints.asked_kind().unwrap_or_default();
    let has_wanted =
        || words(text).any(|word| word.len() == wanted.width() && read_plain(word, wanted).is_some());
    if seen.len() >= VOTERS && has_wanted() {
        return Some(Sighting::of(wanted));
    } else if count(PENCILMARKS) > 0 {
        return Some(PENCILMARKS);
    } else if seen
        .iter()
        .any(|&sighting| sighting == STANDARD || matches!(sighting, Sighting::Solution { .. }))
    {
        return Some(STANDARD);
    }
    // A row of a 16x16 grid may pass for a 4x4 one.
    let small_grids = |sighting: Sighting| match sighting {
        Sighting::Side(side) => side,
        _ => 1,
    };
    let tie_break = |sighting: Sighting| match sighting {
        Sighting::Puzzle(kind) => kind.side(),
        _ => usize::MAX,
    };
    seen.iter()
        .copied()
        .max_by_key(|&sighting| (count(sighting) * small_grids(sighting), tie_break(sighting)))
}

/// The kind that no later grid can change, so that a slow pipe need not wait for more.
fn settled(seen: &[Sighting], hints: &Hints) -> Option<Sighting> {
    let wanted = Sighting::of(hints.asked_kind().unwrap_or_default());
    let is_wanted = |sighting: Sighting| match sighting {
        Sighting::Notated(shape) => hints.asked_kind().is_none_or(|kind| kind.side() == shape.side()),
        Sighting::Solution { is_alone } => is_alone && wanted == STANDARD,
        other => other == wanted,
    };
    let may_be_pencilmarks = wanted == STANDARD && hints.run_kind.is_none();
    let first = seen
        .iter()
        .find(|&&sighting| is_wanted(sighting) || may_be_pencilmarks && sighting == PENCILMARKS)?;
    if let Sighting::Notated(_) = first {
        Some(*first)
    } else if is_wanted(*first) {
        Some(wanted)
    } else {
        (hints.asked.shape == Some(Shape::NINE)).then_some(PENCILMARKS)
    }
}
