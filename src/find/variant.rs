//! Finds a variant's rules in a text: a word of the notation, or the map of a jigsaw after its grid.

use std::ops::Range;

use super::finding::Find;
use super::flaw::Flaw;
use super::tokens::{whole_word, word_spans, words};
use crate::puzzle::any::Puzzle;
use crate::puzzle::cells::CellSlice;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::rules::{is_notation, regions};
use crate::table::json::as_text;

/// A quick test that no text with the notation fails.
#[inline(always)]
pub fn may_hold_notation(text: &[u8]) -> bool {
    // The compiler would not inline `any`.
    for pair in text.windows(2) {
        if matches!(pair, [b'.', b'A'..=b'Z' | b'~']) {
            return true;
        }
    }
    false
}

pub(super) fn read_notation(text: &[u8], span: Range<usize>, kind: PuzzleKind) -> Find {
    let word = as_text(whole_word(text, span.clone()));
    // A sentence may put its own mark after it.
    let notation = word.trim_end_matches(['!', '?', '*']);
    let is_piece = |word: &[u8]| match word {
        [b'~', ..] | [b'R' | b'r', b'1'..=b'9', b'C' | b'c', b'1'..=b'9', ..] => true,
        _ => word.contains(&b'~') && !is_notation(word),
    };
    let is_broken = word_spans(&text[span.end..])
        .next()
        .is_some_and(|next| next.start <= 2 && is_piece(&text[span.end..][next]));
    let grid = if is_broken {
        Err("the notation is broken in two; it must be one word".to_owned())
    } else {
        Puzzle::from_notation(notation, kind.shape())
    };
    Find { span, grid: grid.map_err(Flaw::BadRule) }
}

fn is_plain_puzzle(find: &Find) -> bool {
    find.grid.as_ref().is_ok_and(|grid| grid.rules.is_none() && !grid.is_full())
}

/// Adds rules to a puzzle, and to its span if nothing stands between the two.
fn add(find: &mut Find, notation: &str, span: Range<usize>, text: &[u8]) {
    let added = find.grid.as_mut().map_or(Ok(()), |grid| grid.add_notation(notation));
    if let Err(cause) = added {
        find.grid = Err(Flaw::BadRule(cause));
    }
    if words(&text[find.span.end.min(span.end)..find.span.start.max(span.start)]).next().is_none() {
        find.span = find.span.start.min(span.start)..find.span.end.max(span.end);
    }
}

/// Whether the first has no givens, and no rule that the second lacks.
fn only_repeats(part: &Find, whole: &Find) -> bool {
    let (Ok(part), Ok(whole)) = (&part.grid, &whole.grid) else { return false };
    let mut both = whole.clone();
    part.givens.is_blank() && both.add_notation(part.rules().unwrap_or_default()).is_ok() && both == *whole
}

/// A word of the notation belongs to the text's first grid with blanks, unless it is another puzzle. Beside a whole
/// puzzle in the notation, so does one that only repeats its rules.
pub(super) fn join_notation(text: &[u8], found: &mut Vec<Find>) {
    let is_notated = |find: &Find| is_notation(&text[find.span.clone()]);
    let Some(first) = found.iter().position(is_notated) else { return };
    let second = found.iter().skip(first + 1).position(is_notated).map(|place| first + 1 + place);
    if let Some(second) = second {
        if only_repeats(&found[first], &found[second]) {
            found.remove(first);
        } else if only_repeats(&found[second], &found[first]) {
            found.remove(second);
        }
    } else if let Some(grid) = found.iter().position(is_plain_puzzle) {
        let has_other_givens = |(notated, plain): (&Puzzle, &Puzzle)| {
            !notated.givens.is_blank()
                && (first < grid || notated.shape != plain.shape || !plain.givens.extends(&notated.givens))
        };
        let span = found[first].span.clone();
        match &found[first].grid {
            Ok(notated) if found[grid].grid.iter().any(|plain| has_other_givens((notated, plain))) => return,
            // It is read again, since the grid tells its size.
            Ok(_) => add(&mut found[grid], &String::from_utf8_lossy(&text[span.clone()]), span, text),
            Err(flaw) => found[grid].grid = Err(flaw.clone()),
        }
        found.remove(first);
    }
}

/// The map that a text starts with, and where that lies.
fn leading_map(text: &[u8], cells: usize) -> Option<(Vec<u8>, Range<usize>)> {
    let mut map = Vec::with_capacity(cells);
    let start = word_spans(text).next()?.start;
    for span in word_spans(text) {
        let word = &text[span.clone()];
        (word.len() <= cells - map.len() && word.iter().all(u8::is_ascii_alphanumeric))
            .then(|| map.extend(word))?;
        if map.len() == cells {
            return regions::is_like_map(&map).then_some((map, start..span.end));
        }
    }
    None
}

/// A map right after the first grid with blanks makes that a jigsaw.
pub(super) fn join_map(text: &[u8], found: &mut Vec<Find>, kind: PuzzleKind) {
    let Some(grid) = found.iter().position(is_plain_puzzle).filter(|_| kind.may_have_rules()) else { return };
    let end = found[grid].span.end;
    let Some((map, span)) =
        (text.len() - end >= kind.cells()).then(|| leading_map(&text[end..], kind.cells())).flatten()
    else {
        return;
    };
    let span = end + span.start..end + span.end;
    found.retain(|find| !span.contains(&find.span.start));
    add(&mut found[grid], &regions::notation(&map), span, text);
}
