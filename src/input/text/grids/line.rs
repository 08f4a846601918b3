//! What one line of a file of grids is.

use super::GridLayout;
use crate::input::find::{
    Cell, candidates_in_place, cell_of_character, cell_token, is_missing_value, is_status, is_title,
    shortest_word, single_cell, strip_row_label, trim, words,
};
use crate::input::text::line_kind::LineKind;
use crate::puzzle::grid::cell_value;
use crate::puzzle::kind::PuzzleKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridLine {
    Blank,
    /// A rule or a comment.
    Rule,
    Title,
    /// A title between grids, and a damaged row within one.
    Number,
    /// A record by itself: a status word, or a puzzle on one line.
    Alone,
    /// As a [`CellList`](crate::input::find::CellList) takes them. A small grid's has fewer.
    Row([Cell; 9]),
    /// A spreadsheet's row with nothing in it: all blanks, or a spacer between grids.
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
    pub fn classify(self, line: &[u8]) -> GridLine {
        let text = trim(line);
        let kind = self.kind;
        let side = self.kind.side();
        let line_kind = LineKind::of(text, kind);
        if let Some(row) = self.separator.and_then(|separator| spreadsheet_row(line, separator, kind)) {
            return row;
        } else if line_kind == LineKind::Blank {
            return GridLine::Blank;
        } else if line_kind == LineKind::Comment {
            return GridLine::Rule;
        } else if let Some(row) = separate_cells(text, kind) {
            return GridLine::Row(row);
        } else if line_kind == LineKind::Decoration && (self.blank != b'-' || !text.starts_with(b"|")) {
            return GridLine::Rule;
        } else if kind.is_pencilmarks()
            && let Some(line) = among_candidate_rows(text)
        {
            return line;
        }
        let mut row = [0; 9];
        let mut cells = 0;
        let mut strays = 0;
        let mut drawing = 0;
        let mut rest = strip_row_label(text);
        while let [byte, tail @ ..] = rest {
            rest = match (cell_value(*byte), byte, tail) {
                (_, b'#', _) => break,
                (Some(_), ..) => {
                    row[cells % 9] = cell_of_character(*byte).unwrap_or(0);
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
                && (drawing > 0 || cells != side && (cells == 0 || self.blank != b'.')) =>
            {
                GridLine::Rule
            }
            // Nine digits that are not nine lists may be what is left of a row of pencilmarks.
            _ if cells == side && strays == 0 && kind.is_pencilmarks() => {
                GridLine::BadRow(words(text).count())
            }
            _ if cells == side && strays == 0 => GridLine::Row(row),
            _ if is_status(text) || is_missing_value(text) || cells >= shortest_word(kind) => GridLine::Alone,
            _ if is_serial_number(text) => GridLine::Number,
            _ if cells - drawing > strays && !is_title(text) => GridLine::BadRow(cells + strays),
            _ => GridLine::Title,
        }
    }
}

/// Such as `12`, `0012.` or `(12)`.
fn is_serial_number(text: &[u8]) -> bool {
    let digits = text.strip_prefix(b"(").or(text.strip_prefix(b"[")).unwrap_or(text);
    let length = digits.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (1..=7).contains(&length) && matches!(digits[length..], [] | [b'.' | b':' | b')' | b']'])
}

/// A row of 81 places, a rule however it is drawn, or a row with too few or too many lists.
fn among_candidate_rows(text: &[u8]) -> Option<GridLine> {
    let lists = words(text).filter(|word| text[word.clone()].iter().any(u8::is_ascii_digit)).count();
    let places: Option<Vec<Cell>> = text.chunks(9).map(candidates_in_place).collect();
    if let Some(row) = places.and_then(|places| places.try_into().ok()) {
        Some(GridLine::Row(row))
    } else if text.iter().all(|byte| b"-=+|.:'*~ ".contains(byte) || !byte.is_ascii())
        && !text.starts_with(b"..")
    {
        Some(GridLine::Rule)
    } else {
        (lists > 4).then(|| GridLine::BadRow(words(text).count()))
    }
}

/// A row of cells that stand apart, and so may be such as `-1` or `5.0`. A name and `=` may come first.
fn separate_cells(line: &[u8], kind: PuzzleKind) -> Option<[Cell; 9]> {
    let text = memchr::memchr(b'[', line)
        .filter(|&at| line[..at].contains(&b'='))
        .map_or(strip_row_label(line), |at| &line[at..]);
    let is_drawing =
        |word: &&[u8]| kind.is_pencilmarks() && (word.iter().all(|byte| !byte.is_ascii()) || *word == b"!");
    let mut cells = words(text)
        .map(|word| &text[word])
        .filter(|word| !is_drawing(word))
        .map(|word| cell_token(word, kind));
    let mut row = [0; 9];
    for cell in &mut row[..kind.side()] {
        *cell = cells.next()??;
    }
    (cells.next().is_none() && text.iter().any(u8::is_ascii_alphanumeric) && !text.contains(&b'#'))
        .then_some(row)
}

/// A whole row of separated cells, each empty or one character, perhaps with empty padding.
pub fn spreadsheet_row(line: &[u8], separator: u8, kind: PuzzleKind) -> Option<GridLine> {
    let mut row = [single_cell(b"", kind)?; 9];
    let mut count = 0;
    let mut is_empty = true;
    for cell in line.split(|&byte| byte == separator) {
        match trim(cell) {
            [] | b"\"\"" => {}
            [b'"', token @ .., b'"'] | token => {
                (*row[..kind.side()].get_mut(count)?, is_empty) = (cell_token(token, kind)?, false)
            }
        }
        count += 1;
    }
    match count {
        1 => None,
        _ if count < kind.side() => Some(GridLine::BadRow(count)),
        _ if is_empty => Some(GridLine::EmptyRow),
        _ => Some(GridLine::Row(row)),
    }
}
