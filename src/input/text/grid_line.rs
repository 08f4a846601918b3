//! What one line of a file of nine-line grids is.

use super::GridLayout;
use super::cells::is_status;
use super::lines::{as_count, is_blank_or_comment, trim};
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
        }
        let (mut row, mut cells, mut strays, mut drawing) = ([0; 9], 0, 0, 0);
        let mut rest = text;
        while let [byte, tail @ ..] = rest {
            rest = match (cell_value(*byte), byte, tail) {
                (_, b'#', _) => break,
                (Some(value), ..) => {
                    row[cells % 9] = value;
                    cells += 1;
                    drawing += usize::from(b"-_*".contains(byte) && *byte != self.blank);
                    tail
                }
                // Unicode's box-drawing characters.
                (_, 0xe2, [0x94 | 0x95, _, tail @ ..]) => tail,
                _ => {
                    strays += usize::from(!b" \t|+,;:!=~[]\"'".contains(byte));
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

/// A row of exactly nine separated cells, each empty or one character, perhaps with empty padding.
pub(super) fn spreadsheet_row(line: &[u8], separator: u8) -> Option<GridLine> {
    let (mut row, mut count, mut is_empty) = ([0; 9], 0, true);
    for cell in line.split(|&byte| byte == separator) {
        match trim(cell) {
            [] | b"\"\"" => {}
            [byte] | [b'"', byte, b'"'] => (*row.get_mut(count)?, is_empty) = (cell_value(*byte)?, false),
            _ => return None,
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
