//! What a line is, as far as all layouts agree. Each layout refines that in one function of its own.

use crate::find::{Look, count_cells, finds, is_missing_value, shortest_remains, trim, words};
use crate::puzzle::kind::PuzzleKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    Blank,
    Comment,
    Decoration,
    /// Good or damaged, it gets a row.
    Record,
}

impl LineKind {
    pub fn of(line: &[u8], kind: PuzzleKind) -> LineKind {
        match trim(line) {
            [] => LineKind::Blank,
            text if is_comment(text) && !is_row_with_id(text, kind) => LineKind::Comment,
            text if is_decoration(text, kind) => LineKind::Decoration,
            _ => LineKind::Record,
        }
    }

    pub fn is_blank_or_comment(self) -> bool {
        matches!(self, LineKind::Blank | LineKind::Comment)
    }
}

/// The quick paths' share of [`LineKind::of`]: a line that holds a grid, and starts with this byte, is a
/// record in every layout. They leave any other line to the parsers.
#[inline(always)]
pub(super) fn starts_record(first: u8) -> bool {
    !matches!(first, 0..=b' ' | b'#' | 0xc2 | 0xef)
}

/// A row that starts with a spreadsheet's error is damaged, and must not be lost as a comment.
pub(super) fn is_comment(text: &[u8]) -> bool {
    const ERRORS: [&str; 10] =
        ["#N/A", "#NUM!", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"];
    text.starts_with(b"#") && !ERRORS.iter().any(|error| text.starts_with(error.as_bytes()))
}

/// Such as `#12,PUZZLE`. With a space after the `#`, or with no id, the puzzle is struck out.
fn is_row_with_id(text: &[u8], kind: PuzzleKind) -> bool {
    let text = &text[1..];
    let Some(end) = text.iter().position(|byte| b",;\t|: ".contains(byte)) else { return false };
    let (id, rest) = text.split_at(end);
    let is_id = id.first().is_some_and(u8::is_ascii_alphanumeric) && id.len() < shortest_remains(kind);
    // A word such as `#note:` starts a sentence.
    let is_followed_as_id = !b": ".contains(&rest[0]) || id.iter().any(u8::is_ascii_digit);
    let is_first_cell =
        || finds(text, kind).first().is_some_and(|find| find.span.start == 0 && find.grid.is_ok());
    is_id && is_followed_as_id && Look::of_text(&rest[1..], kind).content.is_like_grid() && !is_first_cell()
}

/// The number, if the line could be a count of the puzzles below it.
pub(super) fn as_count(line: &[u8]) -> Option<u64> {
    let digits = trim(line);
    let is_count = matches!(digits, [b'0'] | [b'1'..=b'9', ..]) && digits.len() <= 10;
    str::from_utf8(digits).ok().filter(|_| is_count)?.parse().ok()
}

pub(super) fn is_fence(text: &[u8]) -> bool {
    text.starts_with(b"```") || text.starts_with(b"~~~")
}

/// A bracket, a tag, a fence or the rule of a Markdown table, that holds no cells.
fn is_decoration(text: &[u8], kind: PuzzleKind) -> bool {
    let only = |text: &[u8], allowed: &[u8]| text.iter().all(|byte| allowed.contains(byte));
    let most = shortest_remains(kind).min(40);
    let has_no_cells = |text: &[u8]| {
        count_cells(text, kind) < most
            && words(text).all(|word| count_cells(word, kind) < (most * 3 / 4).min(20))
    };
    match text {
        [b'<', .., b'>'] => {
            has_no_cells(text) && !text.split(|byte| b",;\t| ".contains(byte)).any(is_missing_value)
        }
        _ if is_fence(text) => has_no_cells(text),
        [b'|', .., b'|'] => only(text, b"|-: ") && memchr::memmem::find(text, b"---").is_some(),
        [b']' | b'}' | b')', ..] => only(text, b"]}),; "),
        [b'[' | b'{' | b'(', ..] => only(text, b"[{( "),
        _ => false,
    }
}
