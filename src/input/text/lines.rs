//! Lines that end in LF, CRLF or CR, in any mix.

use crate::input::find::{count_cells, shortest_remains, trim, words};
use crate::puzzle::kind::PuzzleKind;

/// A cursor over complete lines.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    bytes: &'a [u8],
    pub position: usize,
    /// Nothing follows `bytes`, so a last line needs no line end.
    pub at_end: bool,
}

impl<'a> Lines<'a> {
    pub fn new(bytes: &'a [u8], at_end: bool) -> Lines<'a> {
        Lines { bytes, position: 0, at_end }
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.position..]
    }

    /// The bytes from `start` up to the cursor.
    pub fn since(&self, start: usize) -> &'a [u8] {
        &self.bytes[start..self.position]
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a [u8];

    /// The next line, without its line end.
    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        let rest = self.rest();
        let Some(length) = memchr::memchr2(b'\n', b'\r', rest) else {
            let is_last_line = self.at_end && !rest.is_empty();
            self.position += if is_last_line { rest.len() } else { 0 };
            return is_last_line.then_some(rest);
        };
        self.position += length + 1 + usize::from(rest[length..].starts_with(b"\r\n"));
        Some(&rest[..length])
    }
}

pub(crate) fn count_line_ends(bytes: &[u8]) -> u64 {
    let lone_returns = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', bytes).count() + lone_returns.count()) as u64
}

/// The length of the complete lines.
pub(super) fn complete_length(bytes: &[u8]) -> usize {
    memchr::memrchr2(b'\n', b'\r', bytes).map_or(0, |last| last + 1)
}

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
