//! Says what each line of a reply is: some rows of a grid, something that may stand between rows, or text.
//!
//! A *run* is the cells between one word and the next. A line may have several, and labels before them.

use super::names::{Name, Unit};
use super::words::{Token, Tokens};
use crate::input::find::{Cell, cell_of_character, cell_token};
use crate::puzzle::size::Size;

/// Where 1 was added to every cell, the highest is this.
pub(super) const TEN: Cell = 10;
/// A table's empty cell, until it is known whether that is a blank or only a space.
const EMPTY_CELL: Cell = 11;
/// A dash or a star by itself, which is a blank or a bullet.
const DASH: Cell = 12;

/// Takes what the lines hold, in order.
pub(super) trait LineSink {
    /// `number` is that of its label. A row with a few cells too many or too few comes too.
    fn row(&mut self, number: Option<usize>, cells: &[Cell]);

    /// One or more whole grids on a line, or nearly so many cells.
    fn grids(&mut self, cells: &[Cell], has_even_rows: bool);

    /// A blank line, a rule or a comment.
    fn gap(&mut self);

    fn text(&mut self);
}

#[derive(Clone, Copy, Default)]
struct Label {
    unit: Option<Unit>,
    number: Option<usize>,
    words: usize,
}

pub(super) struct LineReader<'a, Sink> {
    size: Size,
    sink: &'a mut Sink,
    run: Vec<Cell>,
    /// How many cells each word of the run has.
    width: usize,
    has_even_rows: bool,
    /// How many cells the run had at its last bracket.
    last_bracket: usize,
    /// The run began in a list that is still open, so it goes on in the next line.
    is_in_list: bool,
    label: Label,
    /// The line's row so far. A later run may be a newer state of it.
    row: Vec<Cell>,
    line: LineFacts,
    /// The last text was a heading such as "Columns:".
    is_under_checks: bool,
}

#[derive(Clone, Copy, Default)]
struct LineFacts {
    has_text: bool,
    has_rows: bool,
    /// How many words its comment has had.
    comment: Option<usize>,
    names_columns_or_boxes: bool,
    /// It has a word that a heading of checks would not have.
    is_sentence: bool,
}

impl<Sink: LineSink> LineReader<'_, Sink> {
    pub fn read(text: &[u8], size: Size, sink: &mut Sink) {
        let mut reader = LineReader {
            size,
            sink,
            run: Vec::with_capacity(size.cells()),
            width: 1,
            has_even_rows: true,
            last_bracket: 0,
            is_in_list: false,
            label: Label::default(),
            row: Vec::new(),
            line: LineFacts::default(),
            is_under_checks: false,
        };
        for token in Tokens::new(text) {
            reader.take(token);
        }
        reader.end_line();
    }

    #[inline]
    fn take(&mut self, token: Token<'_>) {
        match token {
            Token::LineEnd if self.is_in_list => {}
            Token::LineEnd => self.end_line(),
            Token::Word(word) if self.line.comment.is_some() => self.word_of_comment(word),
            _ if self.line.comment.is_some() => {}
            Token::Word(word) => self.word(word),
            Token::ListStart => {
                self.take_number_as_label();
                self.is_in_list = true;
                self.last_bracket = self.run.len();
            }
            Token::ListEnd => {
                let is_row = self.run.len().saturating_sub(self.last_bracket) > self.size.box_width();
                self.has_even_rows &= !is_row || self.run.len().is_multiple_of(self.size.side());
                self.is_in_list = false;
            }
            Token::EmptyCell if self.width == 1 => self.run.push(EMPTY_CELL),
            Token::EmptyCell => {}
            Token::Colon => self.colon(),
            Token::Arrow => {
                self.take_number_as_label();
                self.end_run();
            }
            Token::Comment => {
                self.is_in_list = false;
                self.end_run();
                // Before any row, `#` is a heading or a number sign, and a grid may still follow.
                if self.line.has_rows || !self.row.is_empty() {
                    self.line.comment = Some(0);
                } else if !self.line.has_text {
                    self.line.has_rows = true;
                    self.sink.gap();
                }
            }
        }
    }

    #[inline]
    fn word(&mut self, word: &[u8]) {
        match word {
            &[digit @ b'0'..=b'9'] => self.push(1, [Cell::from(digit - b'0')]),
            b"-" | b"*" => self.push(1, [DASH]),
            [b'a'..=b'm' | b'o'..=b'w' | b'A'..=b'M' | b'O'..=b'W', ..] => self.text_word(word),
            _ if self.take_cells(word) => {}
            _ => self.text_word(word),
        }
    }

    /// Returns false if the word is neither cells nor a mere drawing.
    fn take_cells(&mut self, word: &[u8]) -> bool {
        let size = self.size;
        if word.len() > 1 && word.iter().all(|byte| b"-*".contains(byte)) {
            return true;
        }
        if let Some(cell) = if word == b"10" { Some(TEN) } else { cell_token(word, size.into()) }
            && !(self.width == 2 && word.len() == 2 && !self.run.is_empty())
        {
            self.push(1, [cell]);
            return true;
        }
        if !word.iter().all(|&byte| cell_of_character(byte).is_some()) {
            return false;
        }
        let is_row_or_grid = |width: usize| width == size.side() || width == size.cells();
        let is_group = |width: usize| width == 1 || width == size.box_width() || is_row_or_grid(width);
        let width_without = |marks: &[u8]| word.iter().filter(|byte| !marks.contains(byte)).count();
        // A star or an underscore is emphasis, or else a blank. The word's width tells which.
        let emphasis: &[u8] = if is_stressed_digit(word) {
            b"*_"
        } else if is_row_or_grid(word.len()) {
            b""
        } else if word.starts_with(b"__") && !is_group(width_without(b"*")) && is_group(width_without(b"*_"))
        {
            b"*_"
        } else {
            b"*"
        };
        let cells = word.iter().filter(|byte| !emphasis.contains(byte));
        let mut width = width_without(emphasis);
        let ends_sentence = cells.clone().next_back() == Some(&b'.');
        let fits_without_stop = width > 1
            && is_group(width - 1)
            && (!is_group(width) || self.width == width - 1 && !self.run.is_empty());
        let is_ellipsis = word == b"...";
        if ends_sentence
            && fits_without_stop
            && !is_ellipsis
            && (self.width == 1 || word.iter().any(u8::is_ascii_digit))
        {
            width -= 1;
        }
        if width > 0 {
            self.push(width, cells.take(width).filter_map(|&byte| cell_of_character(byte)));
        }
        true
    }

    #[inline]
    fn push(&mut self, width: usize, cells: impl IntoIterator<Item = Cell>) {
        if width != self.width {
            self.take_number_as_label();
            self.end_run();
            self.width = width;
        }
        self.run.extend(cells);
    }

    fn colon(&mut self) {
        self.take_number_as_label();
        self.end_run();
    }

    /// If the run so far is one number, perhaps after a bullet.
    fn take_number_as_label(&mut self) {
        if let [number @ 0..=9] | [DASH, number @ 0..=9] | [number @ 0..=9, DASH] = self.run[..] {
            let numbers_a_row = self.label.words == 0 || self.label.unit == Some(Unit::Row);
            if numbers_a_row && self.label.number.is_none() {
                self.label.number = Some(number.into());
            }
            self.run.clear();
        }
    }

    #[inline]
    fn text_word(&mut self, word: &[u8]) {
        if !self.run.is_empty() {
            self.take_number_as_label();
            self.end_run();
        }
        self.is_in_list = false;
        self.line.has_text = true;
        // The first word that names a unit decides, and a heading of checks has only a few words.
        if self.label.unit.is_some() && self.line.is_sentence && self.row.is_empty() {
            return;
        }
        let word = Name::of(word);
        self.line.names_columns_or_boxes |= word.is_heading_of_checks();
        self.line.is_sentence = self.line.is_sentence || !word.may_be_in_heading();
        let unit = word.unit();
        if !self.row.is_empty() {
            return self.word_after_row(&word, unit);
        }
        self.label.words += 1;
        if self.label.unit.is_none() && unit.is_some() {
            self.label.unit = unit;
            self.label.number = word.number;
        }
    }

    /// Another label starts another row. Any other word starts a remark on this one.
    fn word_after_row(&mut self, word: &Name, unit: Option<Unit>) {
        if unit.is_some() && unit == self.label.unit {
            self.end_row();
            self.label = Label { unit, number: word.number, words: 1 };
        } else if unit == Some(Unit::ColumnOrBox) && self.label.unit.is_none() && self.label.words == 0 {
            self.label.unit = unit;
        }
        self.label.words += 1;
    }

    /// A comment may label its row as a column or a box.
    fn word_of_comment(&mut self, word: &[u8]) {
        if self.line.comment == Some(0) && self.label.unit.is_none() {
            self.label.unit = Name::of(word).unit();
        }
        self.line.comment = Some(1);
    }

    #[inline]
    fn end_run(&mut self) {
        let side = self.size.side();
        if self.run.len() + 2 >= side.max(5) {
            self.judge_run();
        }
        self.run.clear();
        self.has_even_rows = true;
    }

    fn judge_run(&mut self) {
        let side = self.size.side();
        let is_usual_width = [1, self.size.box_width(), side].contains(&self.width);
        self.settle_empty_cells();
        if self.run.len() <= side + 3 {
            let is_drawing = self.run.iter().all(|&cell| cell == DASH);
            if !is_drawing && (is_usual_width || self.run.len() == self.width) {
                self.take_row();
            }
            return;
        }
        // A whole grid may follow a bullet.
        let start =
            usize::from(self.width == 1 && self.run.len() % self.size.cells() == 1 && self.run[0] == DASH);
        let is_whole = self.run.len() > self.size.cells() - side;
        if is_whole && (is_usual_width || self.width + side > self.size.cells()) {
            self.end_row();
            self.sink.grids(&self.run[start..], self.has_even_rows);
            self.line.has_rows = true;
        } else if is_usual_width && self.run.len().is_multiple_of(side) && !self.is_check() {
            self.end_row();
            for row in self.run.chunks(side) {
                self.sink.row(None, row);
            }
            self.line.has_rows = true;
        }
    }

    /// Empty cells are blanks if the row needs them, and else only space.
    fn settle_empty_cells(&mut self) {
        let side = self.size.side();
        let filled = self.run.iter().filter(|&&cell| cell != EMPTY_CELL).count();
        let are_blanks =
            filled < side && self.run.len() <= side + 1 || filled == side && self.is_next_number_and_row();
        if !are_blanks {
            self.run.retain(|&cell| cell != EMPTY_CELL);
        }
    }

    fn is_next_number_and_row(&self) -> bool {
        self.run.len() == self.size.side() + 1 && self.run[0] != EMPTY_CELL
    }

    fn take_row(&mut self) {
        let side = self.size.side();
        let mut cells = &self.run[..];
        let mut number = self.label.number;
        // What is too much may be a bullet, the row's number and a dash, or that number again at the end.
        if let [DASH, rest @ ..] = cells
            && rest.len() >= side
        {
            cells = rest;
        }
        if let [first @ 0..=9, rest @ ..] = cells
            && rest.len() >= side
            && number.is_none()
        {
            number = Some(usize::from(*first));
            cells = rest;
        }
        if cells.len() == side + 1 && number.is_some() {
            if cells[0] == DASH {
                cells = &cells[1..];
            } else if number == Some(cells[side].into()) && self.label.number.is_none() {
                cells = &cells[..side];
            }
        }
        // A whole row gives way only to another, and not to a list of the digits that it must have.
        let is_newer_state = cells.len() == side && !counts_up(cells);
        if self.row.len() != side || is_newer_state {
            self.row.clear();
            self.row.extend_from_slice(cells);
            self.label.number = number;
        }
    }

    fn is_check(&self) -> bool {
        self.label.unit.map_or(self.is_under_checks, |unit| unit == Unit::ColumnOrBox)
    }

    fn end_row(&mut self) {
        if self.row.is_empty() {
            return;
        }
        let is_in_sentence = self.label.words > 1 && self.label.number.is_none();
        let states_the_rule =
            self.label.unit == Some(Unit::Row) && self.label.words > 2 && counts_up(&self.row);
        let is_mere_list = is_in_sentence && (self.row.len() != self.size.side() || states_the_rule);
        if self.is_check() || is_mere_list {
            self.sink.text();
        } else {
            // A row within a sentence may or may not be of the grid beside it.
            if is_in_sentence {
                self.sink.gap();
            }
            self.sink.row(self.label.number, &self.row);
            if is_in_sentence {
                self.sink.gap();
            }
        }
        self.line.has_rows = true;
        self.row.clear();
    }

    fn end_line(&mut self) {
        self.end_run();
        self.end_row();
        let line = std::mem::take(&mut self.line);
        self.label = Label::default();
        self.width = 1;
        if line.has_text && (line.is_sentence || line.names_columns_or_boxes) {
            self.is_under_checks = line.names_columns_or_boxes && !line.is_sentence;
        }
        if line.has_text && !line.has_rows {
            self.sink.text();
        } else if !line.has_rows {
            self.sink.gap();
        }
    }
}

/// Such as `**5**`, perhaps at the end of a sentence. `_5_` could as well be a box's row.
fn is_stressed_digit(word: &[u8]) -> bool {
    let word = word.strip_suffix(b".").unwrap_or(word);
    matches!(word, [b'*', _, b'*'] | [b'*', b'*', _, b'*', b'*'] | [b'_', b'_', b'1'..=b'9', b'_', b'_'])
}

/// Whether the cells are 1, 2, 3 and so on, or 0, 1, 2: a table's headings, or what a row must hold.
pub(super) fn counts_up(cells: &[Cell]) -> bool {
    cells.first().is_some_and(|&first| first <= 1) && cells.windows(2).all(|pair| pair[1] == pair[0] + 1)
}

/// A blank, as `CellList` takes it.
pub(super) fn plain(cell: Cell) -> Option<Cell> {
    match cell {
        TEN => None,
        EMPTY_CELL | DASH => cell_of_character(b'.'),
        cell => Some(cell),
    }
}
