//! What one line of a file of grids is.

use super::GridLayout;
use crate::find::count_clues;
use crate::find::{
    BLANK, Cell, Token, Tokens, candidates_in_place, cell_of_character, cell_token, is_missing_value,
    is_rule, is_status, is_title, shortest_word, strip_row_label, trim, words,
};
use crate::input::text::line_kind::LineKind;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::rules::is_notation;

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
    Row,
    /// A spreadsheet's row with nothing in it: all blanks, or a spacer between grids.
    EmptyRow,
    /// A row with this many cells, or with a stray character.
    BadRow(usize),
}

impl GridLine {
    pub fn is_row(self) -> bool {
        matches!(self, GridLine::Row | GridLine::EmptyRow | GridLine::BadRow(_))
    }
}

impl GridLayout {
    pub fn classify(self, line: &[u8]) -> GridLine {
        self.read_line(line, &mut Vec::with_capacity(self.kind.side()))
    }

    /// If it is a good row or an empty one, `row` is left with its cells.
    pub fn read_line(self, line: &[u8], row: &mut Vec<Cell>) -> GridLine {
        let kind = self.kind;
        if let Some(found) = self.separator.and_then(|separator| spreadsheet_row(line, separator, kind, row))
        {
            return found;
        }
        let text = trim(line);
        match LineKind::of(text, kind) {
            LineKind::Blank => GridLine::Blank,
            LineKind::Comment => GridLine::Rule,
            _ if text.starts_with(b"#") || words(text).any(is_notation) => GridLine::Alone,
            _ if is_rule(text, kind, Some(self.blank)) => GridLine::Rule,
            _ if read_separate_cells(text, kind, row) => GridLine::Row,
            LineKind::Decoration if !text.starts_with(b"|") => GridLine::Rule,
            _ if kind.has_candidates() => read_places(text, self, row),
            _ => read_characters(text, self, row),
        }
    }
}

/// A row of cells that stand apart, and so may be such as `-1` or `5.0`. A name and `=` may come first.
fn read_separate_cells(line: &[u8], kind: PuzzleKind, row: &mut Vec<Cell>) -> bool {
    let list = memchr::memchr(b'[', line).filter(|&at| line[..at].contains(&b'='));
    let text = list.map_or(strip_row_label(line), |at| &line[at..]);
    row.clear();
    for word in words(text).filter(|word| !is_drawn(word)) {
        let Some(cell) = cell_token(word, kind).filter(|_| row.len() < kind.side()) else { return false };
        row.push(cell);
    }
    row.len() == kind.side() && !text.contains(&b'#') && !Tokens::of_data(text).any(is_stray_mark)
}

fn is_drawn(word: &[u8]) -> bool {
    word.iter().all(|byte| b"+!~".contains(byte))
}

/// Unicode's dashes and box-drawing characters may stand between cells, and no other of its characters.
fn is_stray_mark(token: Token<'_>) -> bool {
    matches!(token, Token::Mark(mark) if !mark.is_ascii() && !('\u{2010}'..='\u{259f}').contains(&mark))
}

/// A row with a character for each cell, or whatever else a line is.
fn read_characters(text: &[u8], layout: GridLayout, row: &mut Vec<Cell>) -> GridLine {
    let kind = layout.kind;
    let mut strays = 0;
    let mut letters = 0;
    row.clear();
    for token in Tokens::of_data(strip_row_label(text)).take_while(|&token| token != Token::Mark('#')) {
        strays += usize::from(is_stray_mark(token));
        letters += usize::from(matches!(token, Token::Mark(mark) if mark.is_alphabetic()));
        let Token::Word(word) = token else { continue };
        for &character in word.iter().filter(|&&character| !is_drawn(&[character])) {
            match cell_of_character(character, kind) {
                Some(cell) => row.push(cell),
                None => {
                    strays += 1;
                    letters += usize::from(character.is_ascii_alphabetic());
                }
            }
        }
    }
    // Where a cell may have two characters, those of a row of numbers are not its cells.
    let numbers = words(strip_row_label(text)).filter(|word| !is_drawn(word));
    let is_number = |word: &[u8]| word.len() <= 2 || cell_token(word, kind).is_some();
    if kind.side() > 9 && 2 * numbers.clone().count() > kind.side() && numbers.clone().all(is_number) {
        let count = numbers.count();
        return if count >= shortest_word(kind) { GridLine::Alone } else { GridLine::BadRow(count) };
    }
    let cells = row.len();
    // As long as a row, and starting as one does.
    let is_smudged =
        cells + strays == kind.side() && text.first().is_some_and(|&first| kind.value_of(first).is_some());
    let has_digits = text.iter().any(u8::is_ascii_digit) || count_clues(text, kind) > 0;
    // Such as those around a title.
    let dashes = text.iter().filter(|&&byte| b"-_*".contains(&byte) && byte != layout.blank).count();
    match cells {
        _ if strays == 0 && !has_digits && (cells == 0 || dashes > 0) => GridLine::Rule,
        _ if cells == kind.side() && strays == 0 => GridLine::Row,
        _ if is_status(text) || is_missing_value(text) || cells >= shortest_word(kind) => GridLine::Alone,
        _ if is_serial_number(text) => GridLine::Number,
        // Its letters may all be digits.
        _ if 2 * cells < kind.side() && is_title(text) => GridLine::Title,
        _ if letters > 0 && (cells < kind.side() + dashes && !is_smudged || !has_digits) => GridLine::Title,
        _ if cells > 2 * dashes + strays && !is_title(text) => GridLine::BadRow(cells + strays),
        _ => GridLine::Title,
    }
}

/// Such as `12`, `0012.` or `(12)`.
fn is_serial_number(text: &[u8]) -> bool {
    let digits = text.strip_prefix(b"(").or(text.strip_prefix(b"[")).unwrap_or(text);
    let length = digits.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (1..=7).contains(&length) && matches!(digits[length..], [] | [b'.' | b':' | b')' | b']'])
}

/// A row of pencilmarks that has nine places for each cell, or whatever else a line among them is.
fn read_places(text: &[u8], layout: GridLayout, row: &mut Vec<Cell>) -> GridLine {
    let kind = layout.kind;
    row.clear();
    row.extend(text.chunks(kind.side()).map_while(candidates_in_place));
    if row.len() == kind.side() && text.len() == kind.cells() {
        return GridLine::Row;
    }
    let lists = words(text).filter(|word| word.iter().any(u8::is_ascii_digit)).count();
    let line = read_characters(text, layout, row);
    // Nine digits that are not nine lists may be what is left of a row.
    if 2 * lists > kind.side() || line == GridLine::Row {
        GridLine::BadRow(words(text).count())
    } else {
        line
    }
}

/// A whole row of separated cells, each empty or one character, perhaps with empty padding.
pub fn spreadsheet_row(
    line: &[u8],
    separator: u8,
    kind: PuzzleKind,
    row: &mut Vec<Cell>,
) -> Option<GridLine> {
    row.clear();
    row.resize(kind.side(), BLANK);
    let mut count = 0;
    let mut is_empty = true;
    for cell in line.split(|&byte| byte == separator) {
        match trim(cell) {
            [] | b"\"\"" => {}
            [b'"', token @ .., b'"'] | token => {
                *row.get_mut(count)? = cell_token(token, kind)?;
                is_empty = false;
            }
        }
        count += 1;
    }
    match count {
        1 => None,
        _ if count < kind.side() => Some(GridLine::BadRow(count)),
        _ if is_empty => Some(GridLine::EmptyRow),
        _ => Some(GridLine::Row),
    }
}
