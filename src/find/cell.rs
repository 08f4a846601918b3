//! One cell as people and programs write it.

use super::tokens::trim;
use crate::puzzle::grid::cell_value;
use crate::puzzle::kind::PuzzleKind;

/// A digit, 0 for a written zero, [`BLANK`], or [`LIST`] with a set of candidates.
pub type Cell = u16;

/// Its low byte is 0, as a blank is in a grid.
pub const BLANK: Cell = 1 << 8;
pub(super) const LIST: Cell = 1 << 9;

#[inline]
pub fn cell_of_character(character: u8, kind: PuzzleKind) -> Option<Cell> {
    kind.value_of(character).map(|value| if value > 0 || character == b'0' { value.into() } else { BLANK })
}

/// The same before the kind is known, or within pencilmarks: a figure or a blank.
#[inline]
pub fn cell_of_figure(character: u8) -> Option<Cell> {
    cell_value(character).map(|value| if character.is_ascii_digit() { value.into() } else { BLANK })
}

/// How many of the characters could be cells.
pub fn count_cells(text: &[u8], kind: PuzzleKind) -> usize {
    text.iter().filter(|&&byte| kind.value_of(byte).is_some()).count()
}

/// How many of them are figures or blanks.
pub fn count_figures(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| cell_value(byte).is_some()).count()
}

/// How many of them could be clues.
pub fn count_clues(text: &[u8], kind: PuzzleKind) -> usize {
    text.iter().filter(|&&byte| kind.value_of(byte) > Some(0)).count()
}

/// Whether it is what other programs write where a value is missing, such as `NA` or pandas's `<NA>`.
pub fn is_missing_value(text: &[u8]) -> bool {
    let word = text.strip_prefix(b"<").and_then(|rest| rest.strip_suffix(b">")).unwrap_or(text);
    ["NA", "N/A", "NaN", "null", "None"].iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
}

/// Digits that differ, in any order.
pub fn candidate_list(digits: impl IntoIterator<Item = Option<Cell>>) -> Option<Cell> {
    let add = |list: Cell, digit: Option<Cell>| {
        let member = 1 << (digit.filter(|digit| (1..=9).contains(digit))? - 1);
        (list & member == 0).then_some(list | member)
    };
    digits.into_iter().try_fold(LIST, add)
}

/// Nine characters, each the digit of its place or a blank. Nine dashes are a rule.
pub fn candidates_in_place(token: &[u8]) -> Option<Cell> {
    let add = |list: Cell, (&character, digit): (&u8, u8)| match cell_value(character)? {
        0 => Some(list),
        value => (value == digit).then_some(list | 1 << (digit - 1)),
    };
    (token.len() == 9 && token != b"---------").then(|| token.iter().zip(1..).try_fold(LIST, add))?
}

/// Such as `259`, or `.2..5...9`.
fn candidates_token(token: &[u8]) -> Option<Cell> {
    let digits = token.iter().map(|&character| cell_of_figure(character));
    candidates_in_place(token).or_else(|| candidate_list(digits).filter(|_| !token.is_empty()))
}

/// A cell that stands by itself: one character, a whole number such as `5.0e+00`, or a word for nothing.
#[inline(always)]
pub fn cell_token(token: &[u8], kind: PuzzleKind) -> Option<Cell> {
    if let [character] = token
        && let Some(cell) = cell_of_character(*character, kind)
    {
        return Some(cell);
    }
    number_token(token, kind)
}

fn number_token(token: &[u8], kind: PuzzleKind) -> Option<Cell> {
    let is_large = kind.side() > 9;
    // Where E is a digit, such as `5E00` is the row of a box.
    let is_group = is_large && token.len() == kind.shape().box_width() && token.get(1) == Some(&b'E');
    let number = if is_large {
        padded_cell(token).or_else(|| cell_of_any_size(token))
    } else {
        cell_of_any_size(token)
    };
    match number.filter(|_| !is_group) {
        Some(BLANK) => Some(BLANK),
        Some(number) if usize::from(number) <= kind.highest_number() && kind.symbols().allow_numbers() => {
            Some(number)
        }
        _ if kind.has_candidates() => candidates_token(token),
        _ => None,
    }
}

/// Larger grids pad their cells, as in `05` and `..`.
fn padded_cell(token: &[u8]) -> Option<Cell> {
    match *token {
        [b'0', figure @ b'0'..=b'9'] => cell_of_figure(figure),
        [first, second] if first == second => cell_of_figure(first).filter(|&cell| cell == BLANK),
        _ => None,
    }
}

/// As [`cell_token`], up to 99.
pub(super) fn cell_of_any_size(token: &[u8]) -> Option<Cell> {
    match token {
        [character] => cell_of_figure(*character),
        [b'0'..=b'9', b'.' | b'e' | b'E', ..]
        | [b'1'..=b'9', b'0'..=b'9', b'.', b'0', b'0', ..]
        | [b'-', b'0' | b'1']
        | [b'-', b'0' | b'1', b'.' | b'e' | b'E', ..] => whole_float(token),
        [b'1'..=b'9', b'0'..=b'9'] | [b'1'..=b'9', b'0'..=b'9', b'.', b'0'] => whole_float(token),
        _ => is_missing_value(token).then_some(BLANK),
    }
}

fn whole_float(token: &[u8]) -> Option<Cell> {
    // A float would round away the last cells of a grid that is written as one word.
    let mut after_third = token.iter().take_while(|byte| !b"eE".contains(byte)).skip(3);
    after_third.all(|&digit| digit == b'0').then_some(())?;
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    cell_of_number(number)
}

/// The value of a column that holds one cell, and so may be empty.
#[inline(always)]
pub fn single_cell(text: &[u8], kind: PuzzleKind) -> Option<Cell> {
    if let [digit @ b'0'..=b'9'] = text
        && kind.symbols().are_usual()
    {
        return Some((digit - b'0').into());
    }
    match trim(text) {
        [] => Some(BLANK),
        token => cell_token(token, kind),
    }
}

/// A whole number up to 99, or else -1 or NaN for a blank.
#[inline]
pub fn cell_of_number(number: f64) -> Option<Cell> {
    let whole = number as u8;
    if number == -1.0 || number.is_nan() {
        Some(BLANK)
    } else {
        (whole <= 99 && f64::from(whole) == number).then_some(whole.into())
    }
}
