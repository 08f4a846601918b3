//! The lines and words that stand among grids, and are none: rules, titles, labels and statuses.

use super::cell::count_figures;
use super::tokens::{Token, Tokens, words};
use crate::puzzle::grid::cell_value;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::status::Status;

/// Whether a line has nothing but dashes, bars and the like.
pub(super) fn is_drawn(line: &[u8]) -> bool {
    Tokens::of_data(line).all(|token| match token {
        Token::Word(word) => word.iter().all(|byte| b"-+*_.~!".contains(byte)),
        // The range has Unicode's dashes and box-drawing characters.
        Token::Mark(mark) => matches!(mark, '=' | '|' | ':' | '\'' | '\t' | '\u{2010}'..='\u{259f}'),
    })
}

/// Whether a line is drawn, and is no row of blanks. `blank` is the one in use, if that is known.
pub fn is_rule(line: &[u8], kind: PuzzleKind, blank: Option<u8>) -> bool {
    if !is_drawn(line) {
        return false;
    }
    let cells = line.iter().copied().filter(|&byte| cell_value(byte).is_some());
    let Some(first) = cells.clone().next() else { return true };
    let count = cells.clone().count();
    let is_row_or_grid = count == kind.side() || count == kind.cells() && kind.side() >= 9;
    let may_be_blank = blank.is_none_or(|blank| blank == first) && !kind.has_candidates();
    let are_blanks = first == b'.' || may_be_blank && is_row_or_grid && !line.contains(&b'+');
    !are_blanks || cells.clone().any(|cell| cell != first)
}

/// Whether a line starts with a word, and has no more cells than serial numbers and dates do.
pub fn is_title(line: &[u8]) -> bool {
    const MOST_CELLS: usize = 26;
    const LONGEST_NUMBER: usize = 8;
    let text = strip_row_label(line);
    let start = text.iter().position(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()).unwrap_or(0);
    let letters = text[start..].iter().take_while(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    let starts_with_word = letters.clone().count() > 1
        && letters.clone().any(|&letter| cell_value(letter).is_none() && letter.is_ascii());
    let digits = |word: &[u8]| word.iter().filter(|byte| matches!(byte, b'.' | b'0'..=b'9')).count();
    starts_with_word
        && count_figures(&text[..start]) == 0
        && count_figures(text) <= MOST_CELLS
        && words(text).all(|word| digits(word) <= LONGEST_NUMBER)
}

/// Whether a word is what we write where a grid is missing.
pub fn is_status(word: &[u8]) -> bool {
    Status::NAMES.iter().any(|name| name.as_bytes() == word)
}

/// A line less a label such as `Row 3:`, `R3)` or `3: `.
pub fn strip_row_label(line: &[u8]) -> &[u8] {
    let text = line.trim_ascii_start();
    let name = [&b"row"[..], b"r"]
        .into_iter()
        .find(|name| text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name)));
    let number = text[name.map_or(0, <[u8]>::len)..].trim_ascii_start();
    let figures = number.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match (name, &number[figures..]) {
        _ if !(1..=2).contains(&figures) => line,
        (Some(_), [b':' | b')' | b'=', rest @ ..] | [b' ', b':' | b'=', rest @ ..]) => rest,
        (None, [b':' | b')', b' ', rest @ ..]) => rest,
        _ => line,
    }
}
