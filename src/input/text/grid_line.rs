//! What one line of a file of nine-line grids is.

use super::GridLayout;
use super::lines::{as_count, is_blank_or_comment, is_decoration};
use crate::input::find::{cell_token, is_status, single_cell, strip_row_label, trim, words};
use crate::puzzle::grid::cell_value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GridLine {
    Blank,
    /// A rule or a comment.
    Rule,
    Title,
    /// A title between grids, and a damaged row within one.
    Number,
    /// A record by itself: a status word, or a puzzle on one line.
    Alone,
    /// As a [`CellList`](crate::input::find::CellList) takes them.
    Row([u8; 9]),
    /// A spreadsheet's row with nothing in it: nine blanks, or a spacer between grids.
    EmptyRow,
    /// A row with this many cells, or with a stray character.
    BadRow(usize),
}

impl GridLine {
    pub fn is_row(self) -> bool {
        matches!(self, GridLine::Row(_) | GridLine::EmptyRow | GridLine::BadRow(_))
    }
}

impl GridLayout {
    pub(super) fn classify(self, line: &[u8]) -> GridLine {
        let text = trim(line);
        if let Some(row) = self.separator.and_then(|separator| spreadsheet_row(line, separator)) {
            return row;
        } else if text.is_empty() {
            return GridLine::Blank;
        } else if is_blank_or_comment(text) {
            return GridLine::Rule;
        } else if let Some(row) = separate_cells(text) {
            return GridLine::Row(row);
        } else if is_decoration(text) && (self.blank != b'-' || !text.starts_with(b"|")) {
            return GridLine::Rule;
        }
        let (mut row, mut cells, mut strays, mut drawing) = ([0; 9], 0, 0, 0);
        let mut rest = strip_row_label(text);
        while let [byte, tail @ ..] = rest {
            rest = match (cell_value(*byte), byte, tail) {
                (_, b'#', _) => break,
                (Some(_), ..) => {
                    row[cells % 9] = cell_token(&[*byte]).unwrap_or(0);
                    cells += 1;
                    drawing += usize::from(b"-_*".contains(byte) && *byte != self.blank);
                    tail
                }
                // Unicode's box-drawing characters, dashes and minus sign.
                (
                    _,
                    0xe2,
                    [0x94 | 0x95, _, tail @ ..] | [0x80, 0x90..=0x95, tail @ ..] | [0x88, 0x92, tail @ ..],
                ) => tail,
                _ => {
                    strays += usize::from(!b" \t|+,;:!=~[](){}\"'".contains(byte));
                    tail
                }
            };
        }
        let is_all_blank = !text.iter().any(u8::is_ascii_digit);
        match cells {
            _ if strays == 0
                && is_all_blank
                && (drawing > 0 || cells != 9 && (cells == 0 || self.blank != b'.')) =>
            {
                GridLine::Rule
            }
            9 if strays == 0 => GridLine::Row(row),
            _ if is_status(text) || cells >= 70 => GridLine::Alone,
            ..=6 if as_count(text.strip_suffix(b".").unwrap_or(text)).is_some() => GridLine::Number,
            _ if cells - drawing > strays => GridLine::BadRow(cells + strays),
            _ => GridLine::Title,
        }
    }
}

/// Nine cells that stand apart, and so may be such as `-1` or `5.0`. A name and `=` may come first.
fn separate_cells(line: &[u8]) -> Option<[u8; 9]> {
    let text = memchr::memchr(b'[', line)
        .filter(|&at| line[..at].contains(&b'='))
        .map_or(strip_row_label(line), |at| &line[at..]);
    let mut cells = words(text).map(|word| cell_token(&text[word]));
    let row = [(); 9].map(|()| cells.next().flatten());
    let is_row = cells.next().is_none()
        && !row.contains(&None)
        && text.iter().any(u8::is_ascii_alphanumeric)
        && !text.contains(&b'#');
    is_row.then(|| row.map(Option::unwrap_or_default))
}

/// A row of exactly nine separated cells, each empty or one character, perhaps with empty padding.
pub(super) fn spreadsheet_row(line: &[u8], separator: u8) -> Option<GridLine> {
    let (mut row, mut count, mut is_empty) = ([single_cell(b"")?; 9], 0, true);
    for cell in line.split(|&byte| byte == separator) {
        match trim(cell) {
            [] | b"\"\"" => {}
            [b'"', token @ .., b'"'] | token => {
                (*row.get_mut(count)?, is_empty) = (cell_token(token)?, false)
            }
        }
        count += 1;
    }
    match count {
        1 => None,
        ..9 => Some(GridLine::BadRow(count)),
        _ if is_empty => Some(GridLine::EmptyRow),
        _ => Some(GridLine::Row(row)),
    }
}
