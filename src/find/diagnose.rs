//! Says exactly why some text is not a puzzle.

use super::cell::{count_cells, count_clues};
use super::flaw::Flaw;
use super::line::is_status;
use super::number::{is_decimal, is_scientific};
use super::tokens::{is_separator, whole_word, word_spans};
use crate::puzzle::kind::PuzzleKind;

/// So much of a text is shown in a message.
const SHOWN: usize = 40;
/// A longer word is more likely a grid than anything else on its line.
const LONGEST_PLAIN_WORD: usize = 16;

/// Whether it is a grid whose blanks are spaces, which padding and trimming make unsafe to read.
pub fn has_spaces_for_blanks(text: &[u8], kind: PuzzleKind) -> bool {
    (kind.cells() / 2..=kind.cells()).contains(&text.len()) && {
        let spaces = memchr::memchr_iter(b' ', text).count();
        let digits = count_clues(text, kind);
        spaces + digits == text.len() && digits >= kind.shape().fewest_clues() && spaces > 0
    }
}

pub fn diagnose_line(text: &[u8], kind: PuzzleKind) -> Flaw {
    if is_decimal(text, kind) {
        return Flaw::Decimal;
    } else if has_spaces_for_blanks(text, kind) {
        return Flaw::SpacesForBlanks;
    }
    let likeliest = word_spans(text)
        .max_by_key(|span| (is_status(&text[span.clone()]), count_cells(&text[span.clone()], kind)));
    let word = likeliest.map_or(&[][..], |span| whole_word(text, span));
    if is_status(word) || is_scientific(word) || word.len() > LONGEST_PLAIN_WORD {
        return diagnose(word, kind);
    }
    let joined: Vec<u8> = text.iter().copied().filter(|&byte| !is_separator(byte)).collect();
    let cells = count_cells(&joined, kind);
    if joined.is_empty() || cells >= kind.side() && 2 * cells > joined.len() {
        diagnose(&joined, kind)
    } else {
        Flaw::OtherText(String::from_utf8_lossy(&text[..text.len().min(SHOWN)]).into_owned())
    }
}

/// Why a word that should be a grid is not.
pub fn diagnose(word: &[u8], kind: PuzzleKind) -> Flaw {
    let Ok(text) = str::from_utf8(word) else { return Flaw::NotUtf8 };
    let is_stray =
        |character: &char| u8::try_from(*character).ok().and_then(|byte| kind.value_of(byte)).is_none();
    let first_stray = text.chars().enumerate().find(|(_, character)| is_stray(character));
    let is_grid_like = 2 * count_cells(word, kind) > word.len();
    let too_high =
        word.iter().position(|&byte| byte.is_ascii_digit() && usize::from(byte - b'0') > kind.side());
    match (first_stray, too_high) {
        _ if word.is_empty() => Flaw::Empty,
        _ if is_status(word) => Flaw::Status(text.to_owned()),
        _ if is_scientific(word) => Flaw::Scientific(text.to_owned()),
        _ if is_grid_like && kind.is_another_width(word.len()) => Flaw::CellCount(word.len()),
        (Some((cell, found)), _) => Flaw::Stray { cell, shown: format!("{found:?}") },
        _ if word.len() != kind.cells() => Flaw::CellCount(word.len()),
        _ if count_clues(word, kind) == 0 && !word.contains(&b'0') => Flaw::Rule,
        (None, Some(cell)) => Flaw::TooHigh { cell, digit: word[cell] - b'0', is_one_added: false },
        (None, None) => Flaw::CellCount(word.len()),
    }
}
