//! Says what each line of a reply is: some rows of a grid, something that may stand between rows, or text.
//!
//! A *run* is the cells between one word and the next. A line may have several, and labels before them.

use super::cells::{DASH, EMPTY_CELL, Spelling, are_digits, counts_up, is_group, plain, spelling};
use super::markup::{Sign, Signs};
use super::names::{Heading, HeadingWords, Name, Unit};
use crate::find::{BLANK, Cell, cell_of_character};
use crate::puzzle::kind::PuzzleKind;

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
    kind: PuzzleKind,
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
    /// What the last text was.
    heading: Heading,
}

#[derive(Clone, Copy, Default)]
struct LineFacts {
    has_text: bool,
    has_rows: bool,
    /// It starts with `#` or `//`.
    is_remark: bool,
    /// Its row has a bullet or a number.
    is_listed: bool,
    /// How many words the comment after its row has had.
    comment: Option<usize>,
    words: HeadingWords,
}

impl<Sink: LineSink> LineReader<'_, Sink> {
    pub fn read(text: &[u8], kind: PuzzleKind, sink: &mut Sink) {
        let mut reader = LineReader {
            kind,
            sink,
            run: Vec::with_capacity(kind.cells()),
            width: 1,
            has_even_rows: true,
            last_bracket: 0,
            is_in_list: false,
            label: Label::default(),
            row: Vec::new(),
            line: LineFacts::default(),
            heading: Heading::Other,
        };
        for sign in Signs::new(text) {
            reader.take(sign);
        }
        reader.end_line();
    }

    #[inline]
    fn take(&mut self, sign: Sign<'_>) {
        match sign {
            Sign::LineEnd if self.is_in_list => {}
            Sign::LineEnd => self.end_line(),
            Sign::Word(word) if self.line.comment.is_some() => self.word_of_comment(word),
            _ if self.line.comment.is_some() => {}
            Sign::Word(word) => self.word(word),
            Sign::ListStart => {
                self.is_in_list = true;
                self.last_bracket = self.run.len();
            }
            Sign::ListEnd => {
                let is_row = self.run.len().saturating_sub(self.last_bracket) > self.kind.shape().box_width();
                self.has_even_rows &= !is_row || self.run.len().is_multiple_of(self.kind.side());
                self.is_in_list = false;
            }
            Sign::EmptyCell if self.width == 1 => self.run.push(EMPTY_CELL),
            Sign::EmptyCell => {}
            Sign::Colon => self.colon(),
            Sign::Arrow => {
                self.take_number_as_label();
                self.end_run();
            }
            Sign::Comment => {
                self.is_in_list = false;
                self.end_run();
                // Before any row, `#` is a heading or a number sign, and a grid may still follow.
                if self.line.has_rows || !self.row.is_empty() {
                    self.line.comment = Some(0);
                } else if !self.line.has_text {
                    self.line.is_remark = true;
                }
            }
        }
    }

    #[inline]
    fn word(&mut self, word: &[u8]) {
        match word {
            &[digit @ b'0'..=b'9'] if self.kind.symbols().are_usual() => {
                self.push(1, [Cell::from(digit - b'0')])
            }
            b"-" | b"*" => self.push(1, [DASH]),
            // Most words are told from cells by their first letter. The n and x of `null` and blanks are not.
            [b'a'..=b'm' | b'o'..=b'w' | b'A'..=b'M' | b'O'..=b'W', ..]
                if self.kind.value_of(word[0]).is_none() =>
            {
                self.text_word(word)
            }
            _ => match spelling(word, self.kind, if self.run.is_empty() { 0 } else { self.width }) {
                Spelling::Text => self.text_word(word),
                Spelling::Drawing => {}
                Spelling::Token(cell) => self.push(1, [cell]),
                Spelling::Characters { width, emphasis } => {
                    let characters = word.iter().filter(|byte| !emphasis.contains(byte)).take(width);
                    let kind = self.kind;
                    self.push(width, characters.filter_map(|&byte| cell_of_character(byte, kind)));
                }
            },
        }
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
        // After a row, a number is the key of the next.
        if self.width == 1 && self.last_bracket + self.kind.side() + 1 == self.run.len() && !self.is_in_list {
            let key = self.run.pop();
            self.end_run();
            self.end_row();
            self.label = Label::default();
            self.run.extend(key);
        }
        self.take_number_as_label();
        self.end_run();
    }

    /// If the run so far is one number, perhaps after a bullet.
    fn take_number_as_label(&mut self) {
        if let [number @ ..BLANK] | [DASH, number @ ..BLANK] | [number @ ..BLANK, DASH] = self.run[..]
            && usize::from(number) <= self.kind.highest_number()
        {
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
        if !self.line.has_text && self.row.is_empty() && self.label.words > 0 {
            // The label of the line above was not that of a row after all.
            self.label = Label::default();
        }
        self.line.has_text = true;
        // The first word that names a unit decides, so the rest of a long line can tell nothing more.
        if self.label.unit.is_some() && self.line.words.are_no_heading() && self.row.is_empty() {
            self.label.words += 1;
            return;
        }
        let word = Name::of(word);
        self.line.words.add(&word);
        if self.line.words.are_no_heading() && self.row.is_empty() {
            self.heading = Heading::Other;
        }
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
        let side = self.kind.side();
        if self.run.len() + 2 >= side.max(5) {
            self.judge_run();
        }
        self.run.clear();
        self.has_even_rows = true;
        self.last_bracket = 0;
    }

    fn judge_run(&mut self) {
        let side = self.kind.side();
        self.settle_empty_cells();
        self.drop_separating_dashes();
        let is_usual_width = is_group(self.width, self.kind);
        if self.run.len() <= side + 3 {
            let is_drawing = self.run.iter().all(|&cell| cell == DASH);
            if !is_drawing && (is_usual_width || self.run.len() == self.width) {
                self.take_row();
            }
            return;
        }
        // A whole grid may follow a bullet.
        let start =
            usize::from(self.width == 1 && self.run.len() % self.kind.cells() == 1 && self.run[0] == DASH);
        let is_whole = self.run.len() > self.kind.cells() - side;
        if is_whole && (is_usual_width || self.width + side > self.kind.cells()) {
            self.end_row();
            self.sink.grids(&self.run[start..], self.has_even_rows);
            self.line.has_rows = true;
        } else if is_usual_width && self.is_side_by_side() {
            self.run.drain(..side);
            self.take_row();
        } else if is_usual_width && self.run.len().is_multiple_of(side) && !self.is_check() {
            self.end_row();
            for row in self.run.chunks(side) {
                self.sink.row(None, row);
            }
            self.line.has_rows = true;
        }
    }

    /// Whether the run is a row of the puzzle, and beside it that row filled in.
    fn is_side_by_side(&self) -> bool {
        let (left, right) = self.run.split_at(self.kind.side());
        left.len() == right.len() && !are_digits(left, self.kind) && are_digits(right, self.kind)
    }

    /// As in `5-4-6`. Blanks would hardly take just every second place.
    fn drop_separating_dashes(&mut self) {
        let is_dash = |&cell: &Cell| plain(cell) == plain(DASH);
        if self.run.len() == 2 * self.kind.side() - 1 && self.run.iter().skip(1).step_by(2).all(is_dash) {
            self.run = self.run.iter().step_by(2).copied().collect();
            self.width = 1;
        }
    }

    /// Empty cells are blanks if the row needs them, and else only space.
    fn settle_empty_cells(&mut self) {
        let side = self.kind.side();
        let filled = self.run.iter().filter(|&&cell| cell != EMPTY_CELL).count();
        let are_blanks =
            filled < side && self.run.len() <= side + 1 || filled == side && self.is_next_number_and_row();
        if !are_blanks {
            self.run.retain(|&cell| cell != EMPTY_CELL);
        }
    }

    fn is_next_number_and_row(&self) -> bool {
        self.run.len() == self.kind.side() + 1 && self.run[0] != EMPTY_CELL
    }

    fn take_row(&mut self) {
        let side = self.kind.side();
        let mut cells = &self.run[..];
        let mut number = self.label.number;
        // What is too much may be a bullet, the row's number and a dash, or that number again at the end.
        if let [DASH, rest @ ..] = cells
            && rest.len() >= side
        {
            cells = rest;
        }
        if let [first, rest @ ..] = cells
            && usize::from(*first) <= self.kind.highest_number()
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
            self.line.is_listed = number.is_some() || cells.len() < self.run.len();
        }
    }

    fn is_check(&self) -> bool {
        match (self.label.unit, self.heading) {
            (Some(unit), _) => unit == Unit::ColumnOrBox,
            (None, Heading::OfChecks) => true,
            (None, Heading::MaybeOfChecks) => self.line.is_listed,
            (None, Heading::Other) => false,
        }
    }

    fn end_row(&mut self) {
        if self.row.is_empty() {
            return;
        }
        let is_in_sentence = self.label.words > 1 && self.label.number.is_none();
        let states_the_rule =
            self.label.unit == Some(Unit::Row) && self.label.words > 2 && counts_up(&self.row);
        let is_mere_list = is_in_sentence && (self.row.len() != self.kind.side() || states_the_rule);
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
        self.take_number_as_label();
        self.end_run();
        self.end_row();
        let line = std::mem::take(&mut self.line);
        self.width = 1;
        // A label alone on its line is that of the next row.
        let is_label_alone =
            self.label.unit.is_some() && self.label.number.is_some() && self.label.words == 1;
        if line.has_rows || !is_label_alone {
            self.label = Label::default();
        }
        if line.has_text && !line.has_rows {
            self.heading = line.words.heading();
        }
        if line.has_text && !line.has_rows && !line.is_remark {
            self.sink.text();
        } else if !line.has_rows {
            self.sink.gap();
        }
    }
}
