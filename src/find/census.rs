//! Counts the cells of a text's grids, whatever their size and layout.
//!
//! In every layout a grid's cells follow one another with only punctuation between them. They come in
//! *stretches*: words of one width, up to the end of a line or a list. A stretch is a whole grid, or
//! one row of a *block* of stretches that are all as long.

use super::cell::{Cell, LIST, candidate_list, cell_of_any_size, cell_of_figure, count_figures};
use super::line::{is_drawn, strip_row_label};
use super::number::is_decimal;
use super::tokens::{Token, Tokens, is_separator, line_spans};
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::rules::{self, is_notation, stated_side};
use crate::puzzle::shape::Shape;

/// Those of the grids that are known by name.
const SIDES: [usize; 13] = [4, 6, 8, 9, 10, 12, 14, 15, 16, 20, 25, 36, 49];
/// A word with so many cells is a stretch by itself.
const LONG_WORD: usize = 16;
/// So many numbers, such as an id or a level, may run into the cells of a table's row.
const MOST_STRAYS: usize = 3;
const MOST_GRIDS_IN_STRETCH: usize = 4;

/// One grid that was seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting {
    Puzzle(PuzzleKind),
    /// A 9x9 grid without blanks, which may as well be the solution to pencilmarks.
    Solution {
        is_alone: bool,
    },
    /// What is left of a 9x9 grid.
    Remains,
    /// A grid of any other size, or one in letters. With its side.
    Side(usize),
    /// The notation, which leaves no doubt of its shape.
    Notated(Shape),
}

impl Sighting {
    /// What a puzzle of this kind is seen as.
    pub fn of(kind: PuzzleKind) -> Sighting {
        let common = common_kind(kind.width()).filter(|_| kind.symbols().are_usual());
        common.map_or(Sighting::Side(kind.side()), Sighting::Puzzle)
    }

    pub fn side(self) -> usize {
        match self {
            Sighting::Puzzle(kind) => kind.side(),
            Sighting::Solution { .. } | Sighting::Remains => Shape::NINE.side(),
            Sighting::Side(side) => side,
            Sighting::Notated(shape) => shape.side(),
        }
    }
}

#[derive(Default)]
pub struct Census {
    sightings: Vec<Sighting>,
    /// The stretch so far, with 0 for a blank and from 10 for a letter.
    symbols: Vec<u8>,
    /// The same, if a word such as `12` is two cells and not one.
    characters: Vec<u8>,
    word_width: usize,
    has_written_blank: bool,
    /// A cell of the stretch is a letter.
    has_letter: bool,
    /// The stretch began at a bracket, so it goes on past the end of a line.
    is_in_list: bool,
    /// Nothing has come since the last separator of a table.
    is_field_empty: bool,
    /// The line has nothing but cells, so no pencilmarks can belong to a solution on it.
    is_line_bare: bool,
    /// Within quotes: how many words they have had, and how long the stretch was before them.
    quoted: Option<(usize, usize)>,
    block: Vec<u8>,
    block_width: usize,
    words_as_lists: Lists,
    brackets_as_lists: Lists,
}

impl Census {
    /// The first grids of a text, until `is_enough` says so. Unless the text `is_whole`, its last line
    /// may go on, and more text can only add to the result.
    pub fn take(text: &[u8], is_whole: bool, is_enough: impl Fn(&[Sighting]) -> bool) -> Vec<Sighting> {
        let cut_word = text.iter().rev().take_while(|&&byte| !is_whole && !is_separator(byte)).count();
        let text = &text[..text.len() - cut_word];
        let mut census = Census::default();
        for span in line_spans(text) {
            let has_ended = is_whole || span.end < text.len();
            let line = strip_row_label(&text[span]);
            if census.is_rule(line) {
                continue;
            }
            census.is_line_bare = is_bare(line);
            census.is_field_empty |= !census.is_in_list;
            for token in Tokens::of_data(line) {
                let seen = census.sightings.len();
                census.take_token(token);
                if census.sightings.len() > seen && is_enough(&census.sightings) {
                    return census.sightings;
                }
            }
            if has_ended && !census.is_in_list {
                census.end_fields();
            }
            if is_enough(&census.sightings) {
                return census.sightings;
            }
        }
        if is_whole {
            census.end_cells();
        }
        census.sightings
    }

    /// The size is not known yet, so dashes are a row of blanks only if they fit the rows above.
    fn is_rule(&self, line: &[u8]) -> bool {
        let are_dashes =
            || line.windows(2).any(|pair| pair == b"--") && count_figures(line) != self.block_width;
        is_drawn(line) && (count_figures(line) == 0 || line.contains(&b'+') || are_dashes())
    }

    fn take_token(&mut self, token: Token<'_>) {
        match token {
            Token::Word(word) if word.iter().all(|byte| b"+!".contains(byte)) => {}
            Token::Word(word) if is_notation(word) => {
                self.end_cells();
                self.sightings.extend(shape_of_notation(word).map(Sighting::Notated));
                self.is_field_empty = false;
            }
            Token::Word(word) => {
                self.count_quoted_word();
                self.take_word(word);
                self.is_field_empty = false;
            }
            Token::Mark(',' | ';' | '\t') => {
                if self.is_field_empty {
                    self.push_cell(0, b".");
                }
                self.is_field_empty = true;
            }
            Token::Mark('[') => {
                self.end_stretch();
                self.is_in_list = true;
                self.is_field_empty = true;
            }
            Token::Mark(']') => {
                if self.is_in_list {
                    let list = candidate_list(self.symbols.iter().map(|&symbol| Some(symbol.into())));
                    self.sightings.extend(self.brackets_as_lists.add(list));
                }
                self.end_fields();
                self.is_in_list = false;
                self.is_field_empty = false;
            }
            Token::Mark(':' | '=') => {
                self.end_stretch();
                self.is_field_empty = false;
            }
            Token::Mark('"') => match self.quoted.take() {
                None => self.quoted = Some((0, self.symbols.len())),
                Some((0 | 1, _)) => {}
                Some(_) => self.end_stretch(),
            },
            Token::Mark(_) => {}
        }
    }

    /// Quotes around one word make it one cell of many. Around several, they make a value of its own.
    fn count_quoted_word(&mut self) {
        let Some((words, before)) = &mut self.quoted else { return };
        *words += 1;
        if *words == 2 && *before < self.symbols.len() {
            self.symbols.drain(..*before);
        }
    }

    fn take_word(&mut self, word: &[u8]) {
        let list = candidate_list(word.iter().map(|&character| cell_of_figure(character)));
        self.sightings.extend(self.words_as_lists.add(list));
        if let Some(symbol) = single_symbol(word) {
            self.has_written_blank |= symbol == 0;
            self.has_letter |= symbol > 9 && word.len() == 1;
            return self.push_cell(symbol, word);
        }
        // A row, or that of a box, may have nothing but letters.
        let has_begun = !self.symbols.is_empty() || !self.block.is_empty();
        let is_next_group =
            has_begun && word.len() == self.word_width && word.iter().all(u8::is_ascii_uppercase);
        let Some(symbols) = symbols_of(word, is_next_group) else { return self.end_cells() };
        if self.word_width != symbols.len() {
            self.end_stretch();
            self.word_width = symbols.len();
        }
        self.symbols.extend(symbols);
        if self.word_width >= LONG_WORD {
            self.end_stretch();
        }
    }

    fn push_cell(&mut self, symbol: u8, word: &[u8]) {
        if self.word_width != 1 {
            self.end_stretch();
            self.word_width = 1;
        }
        self.symbols.push(symbol);
        if word.len() == 2 {
            self.characters.extend(word.iter().filter_map(|&character| symbol_of(character)));
        }
    }

    /// The last field may be an empty blank, unless the others write theirs.
    fn end_fields(&mut self) {
        // Beside letters, 0 and X may be digits.
        let has_written_blank = self.has_written_blank && !self.has_letter;
        if self.is_field_empty && self.word_width == 1 && !self.symbols.is_empty() && !has_written_blank {
            self.symbols.push(0);
        }
        self.end_stretch();
    }

    /// Text follows.
    fn end_cells(&mut self) {
        self.end_stretch();
        self.is_in_list = false;
        self.sightings.extend(self.words_as_lists.add(None));
        self.sightings.extend(self.brackets_as_lists.add(None));
        // A grid may be wrapped at any width.
        if self.block.len() > self.block_width {
            self.sightings.extend(as_grid(&self.block, false));
        }
        self.block.clear();
    }

    fn end_stretch(&mut self) {
        if self.symbols.is_empty() {
            return;
        }
        // The boxes of 4x4 are two cells wide.
        let are_pairs = self.characters.len() == 2 * self.symbols.len()
            && self.characters.iter().all(|&symbol| symbol <= 4)
            && [4, 16].contains(&self.characters.len());
        let stretch = if are_pairs { &self.characters } else { &self.symbols };
        let whole = as_grid(stretch, self.is_line_bare).or_else(|| among_strays(stretch, self.word_width));
        let whole = whole.or_else(|| as_sparse_word(stretch).filter(|_| self.word_width == stretch.len()));
        self.sightings.extend(whole.or_else(|| as_remains(stretch)));
        if stretch.len() != self.block_width {
            self.block.clear();
            self.block_width = stretch.len();
        }
        if stretch.len() <= SIDES[SIDES.len() - 1] {
            self.block.extend(stretch);
        }
        if self.block.len() == stretch.len() * stretch.len() && SIDES.contains(&stretch.len()) {
            self.sightings.extend(as_grid(&self.block, self.is_line_bare));
            self.block.clear();
        }
        self.symbols.clear();
        self.characters.clear();
        self.has_written_blank = false;
        self.has_letter = false;
        self.quoted = self.quoted.map(|(words, _)| (words, 0));
    }
}

/// Rules that do not show their size may stand beside a grid that does.
fn shape_of_notation(word: &[u8]) -> Option<Shape> {
    let word = String::from_utf8_lossy(word);
    let names_nine = || ["R9", "C9", "_9"].iter().any(|ninth| word.contains(ninth));
    let side = stated_side(&word).or_else(|| names_nine().then_some(9));
    Shape::of_side(side.filter(|side| rules::SIDES.contains(side))?)
}

/// Whether a line has room for nothing but one grid.
fn is_bare(line: &[u8]) -> bool {
    let cells = Shape::NINE.cells();
    line.len() <= 3 * cells && count_figures(line) <= cells && !line.iter().any(|byte| b"\"[,".contains(byte))
}

fn symbol_of(character: u8) -> Option<u8> {
    let letter = || char::from(character).to_digit(36).map(|value| value as u8);
    cell_of_figure(character).map(|cell| cell as u8).or_else(letter)
}

/// A word that is one cell. Larger grids pad theirs, as in `05` and `..`.
fn single_symbol(word: &[u8]) -> Option<u8> {
    match *word {
        [character] => symbol_of(character),
        [first, second] if cell_of_figure(first).is_some() && cell_of_figure(second).is_some() => {
            cell_of_any_size(word).map(|cell| cell as u8).or_else(|| symbol_of(second))
        }
        _ => cell_of_any_size(word).map(|cell| cell as u8),
    }
}

/// A word with a character for each cell. `None` for a number or a word of prose.
fn symbols_of(word: &[u8], is_next_group: bool) -> Option<Vec<u8>> {
    let small = common_kind(word.len()).filter(|kind| kind.side() < 9);
    let is_prose = count_figures(word) == 0 && word.len() < LONG_WORD && !is_next_group;
    if is_prose || small.is_some_and(|kind| is_decimal(word, kind)) {
        return None;
    }
    let word = without_punctuation(word);
    let is_placed_mark = |character: &&u8| **character == b'+' && word.len() > LONG_WORD;
    word.iter()
        .filter(|character| !is_placed_mark(character))
        .map(|&character| symbol_of(character))
        .collect()
}

/// In prose, a grid may be bold, or end a sentence.
fn without_punctuation(word: &[u8]) -> &[u8] {
    let is_grid = |word: &&[u8]| word.len() >= LONG_WORD && PuzzleKind::of_width(word.len()).is_some();
    let unstopped =
        word.split_last().filter(|(last, _)| b".!?".contains(last)).map_or(word, |(_, rest)| rest);
    let unstressed = unstopped.strip_prefix(b"**").and_then(|rest| rest.strip_suffix(b"**"));
    [word, unstopped].into_iter().chain(unstressed).find(is_grid).unwrap_or(word)
}

fn as_grid(symbols: &[u8], is_alone: bool) -> Option<Sighting> {
    let side = symbols.len().isqrt();
    let highest = usize::from(symbols.iter().copied().max()?);
    match common_kind(symbols.len()) {
        Some(kind) if highest > kind.side() => is_in_letters(symbols, side).then_some(Sighting::Side(side)),
        Some(kind) if kind.side() < 9 => Some(Sighting::Puzzle(kind)),
        Some(_) if are_in_place(symbols) => Some(Sighting::Puzzle(PuzzleKind::PENCILMARKS)),
        Some(kind) if kind.has_candidates() => None,
        Some(kind) if symbols.contains(&0) => Some(Sighting::Puzzle(kind)),
        Some(_) => Some(Sighting::Solution { is_alone }),
        None => {
            let is_square = side * side == symbols.len() && SIDES.contains(&side);
            (is_square && is_like_larger_grid(symbols, side)).then_some(Sighting::Side(side))
        }
    }
}

fn common_kind(width: usize) -> Option<PuzzleKind> {
    PuzzleKind::COMMON.into_iter().find(|kind| kind.width() == width)
}

/// Whether they are a puzzle in the first letters of the alphabet, and keep the rules of rows and columns.
fn is_in_letters(symbols: &[u8], side: usize) -> bool {
    let is_cell = |&symbol: &u8| symbol == 0 || (10..10 + side).contains(&usize::from(symbol));
    side <= 9 && symbols.contains(&0) && symbols.iter().all(is_cell) && sound_lines(symbols, side) == 2 * side
}

/// No id is so long and half blank, so such a word is a grid even if it breaks the rules.
fn as_sparse_word(symbols: &[u8]) -> Option<Sighting> {
    let side = symbols.len().isqrt();
    let blanks = symbols.iter().filter(|&&symbol| symbol == 0).count();
    let is_grid =
        side > 10 && side * side == symbols.len() && SIDES.contains(&side) && 2 * blanks > symbols.len();
    is_grid.then_some(Sighting::Side(side))
}

/// How many rows and columns repeat no symbol.
fn sound_lines(symbols: &[u8], side: usize) -> usize {
    let has_no_repeat = |line: &[u8]| distinct(line) == line.iter().filter(|&&symbol| symbol != 0).count();
    let column = |first: usize| symbols[first..].iter().copied().step_by(side).collect::<Vec<u8>>();
    let sound_rows = symbols.chunks(side).filter(|row| has_no_repeat(row)).count();
    sound_rows + (0..side).filter(|&first| has_no_repeat(&column(first))).count()
}

/// Whether they are pencilmarks, or one row of them: nine places for each cell.
fn are_in_place(symbols: &[u8]) -> bool {
    let filled = || symbols.iter().enumerate().filter(|(_, symbol)| **symbol != 0);
    let in_place = filled().filter(|(place, symbol)| usize::from(**symbol) == place % 9 + 1).count();
    in_place > 9 && 10 * in_place >= 9 * filled().count()
}

/// Ids and hashes are as long as larger grids, and so are several small ones. But they repeat their symbols.
fn is_like_larger_grid(symbols: &[u8], side: usize) -> bool {
    let sound = sound_lines(symbols, side);
    let has = |wanted: fn(&u8) -> bool| symbols.iter().any(wanted);
    let shows_its_size = match side {
        // A damaged 9x9 grid may have so many cells.
        8 => sound == 2 * side && has(|&symbol| symbol > 6) && !has(|&symbol| symbol == 9),
        10 => sound == 2 * side && has(|&symbol| symbol > 9),
        _ => 2 * sound >= 3 * side && (has(|&symbol| symbol > 6) || !has(|&symbol| symbol > 0)),
    };
    shows_its_size && distinct(symbols) <= side
}

fn distinct(symbols: &[u8]) -> usize {
    (symbols.iter().fold(0u128, |seen, symbol| seen | 1 << symbol) >> 1).count_ones() as usize
}

/// The first grid of a table's row that has a column for each cell, and may have further grids and numbers.
fn among_strays(symbols: &[u8], word_width: usize) -> Option<Sighting> {
    let first_grid = |side: usize| {
        let cells = side * side;
        let grids = symbols.len() / cells;
        let strays = symbols.len() % cells;
        let fits = (1..=MOST_GRIDS_IN_STRETCH).contains(&grids) && strays <= MOST_STRAYS;
        let from = |start: usize| {
            let all = symbols[start..].chunks_exact(cells).map(|grid| as_grid(grid, false));
            let all: Vec<Sighting> = all.collect::<Option<_>>()?;
            all.into_iter().min_by_key(|sighting| matches!(sighting, Sighting::Solution { .. }))
        };
        fits.then(|| (0..=strays).find_map(from))?
    };
    (word_width < LONG_WORD).then(|| SIDES.into_iter().find_map(first_grid))?
}

fn as_remains(symbols: &[u8]) -> Option<Sighting> {
    let cells = Shape::NINE.cells();
    let is_near = (2 * cells / 3..=cells + 9).contains(&symbols.len());
    let high_digits = symbols.iter().filter(|symbol| (7..=9).contains(*symbol)).count();
    let letters = symbols.iter().filter(|&&symbol| symbol > 9).count();
    (is_near && high_digits > 2 && 10 * letters < symbols.len()).then_some(Sighting::Remains)
}

/// Lists of candidates that follow one another.
#[derive(Default)]
struct Lists(Vec<Cell>);

impl Lists {
    /// `None` ends them.
    fn add(&mut self, list: Option<Cell>) -> Option<Sighting> {
        let cells = Shape::NINE.cells();
        // Where more numbers follow, a few of several digits are more likely to be ids.
        let fewest_open = if list.is_some() { MOST_STRAYS + 1 } else { 1 };
        let are_pencilmarks = self.0.len() == cells && self.are_pencilmarks(fewest_open);
        if list.is_none() || self.0.len() == cells {
            self.0.clear();
        }
        self.0.extend(list.map(|list| list - LIST));
        are_pencilmarks.then_some(Sighting::Puzzle(PuzzleKind::PENCILMARKS))
    }

    /// The rows and boxes of solutions are lists too, but all of one length.
    fn are_pencilmarks(&self, fewest_open: usize) -> bool {
        let open = self.0.iter().filter(|list| list.count_ones() > 1).count();
        let places = |digit: usize| self.0.iter().filter(|&&list| list >> digit & 1 == 1).count();
        let are_alike = self.0.iter().all(|list| list.count_ones() == self.0[0].count_ones());
        open >= fewest_open && !are_alike && (0..9).all(|digit| places(digit) > 4)
    }
}
