//! Lines that are no records in any layout: comments, decoration and counts.

use crate::input::find::{count_cells, shortest_remains, trim, words};
use crate::puzzle::kind::PuzzleKind;

/// A row that starts with one of these is damaged, and must not be lost as a comment.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#NUM!", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NULL!"];

pub(super) fn is_blank_or_comment(line: &[u8]) -> bool {
    match trim(line) {
        text @ [b'#', ..] => !SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error.as_bytes())),
        text => text.is_empty(),
    }
}

/// The number, if the line could be a count of the puzzles below it.
pub(super) fn as_count(line: &[u8]) -> Option<u64> {
    let digits = trim(line);
    let is_count = matches!(digits, [b'0'] | [b'1'..=b'9', ..]) && digits.len() <= 10;
    str::from_utf8(digits).ok().filter(|_| is_count)?.parse().ok()
}

/// A bracket, a tag, a fence or the rule of a Markdown table, that holds no cells.
pub(super) fn is_decoration(line: &[u8], kind: PuzzleKind) -> bool {
    let only = |text: &[u8], allowed: &[u8]| text.iter().all(|byte| allowed.contains(byte));
    let most = shortest_remains(kind).min(40);
    let has_no_cells = |text: &[u8]| {
        count_cells(text) < most && words(text).all(|word| count_cells(&text[word]) < (most * 3 / 4).min(20))
    };
    match trim(line) {
        text @ ([b'<', .., b'>'] | [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..]) => has_no_cells(text),
        text @ [b'|', .., b'|'] => only(text, b"|-: ") && memchr::memmem::find(text, b"---").is_some(),
        text @ [b']' | b'}' | b')', ..] => only(text, b"]}),; "),
        text @ [b'[' | b'{' | b'(', ..] => only(text, b"[{( "),
        _ => false,
    }
}
