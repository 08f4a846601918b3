//! Lists every grid in a text. A grid is one long word, or a *run* of equal groups over any number
//! of lines. A group is one cell, a box's width of them, or a row.

use std::ops::Range;

use super::cell::{Cell, cell_of_character, cell_token, count_cells, count_clues};
use super::cell_list::CellList;
use super::diagnose::diagnose;
use super::finding::Find;
use super::flaw::Flaw;
use super::line::{is_rule, strip_row_label};
use super::number::{is_decimal, is_foreign_number};
use super::prose::is_prose;
use super::tokens::{line_spans, whole_word, word_spans, words};
use super::variant::{join_map, join_notation, may_hold_notation, read_notation};
use crate::puzzle::any::Puzzle;
use crate::puzzle::cells::{Cells, read_plain_into};
use crate::puzzle::grid::cell_value;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::pencilmarks::{PLACES, Pencilmarks};
use crate::puzzle::rules::is_notation;

/// Fewer cells than this are not taken for a damaged grid.
#[inline(always)]
pub fn shortest_remains(kind: PuzzleKind) -> usize {
    (2 * kind.cells()).div_ceil(3)
}

/// Nor is a word with fewer.
pub fn shortest_word(kind: PuzzleKind) -> usize {
    kind.cells() * 7 / 8
}

pub fn finds(text: &[u8], kind: PuzzleKind) -> Vec<Find> {
    if let Some(puzzle) = read_plain(text, kind) {
        return vec![Find { span: 0..text.len(), grid: Ok(puzzle) }];
    }
    let mut found = scan(text, kind);
    // The rows of a solution are each a list of candidates too.
    if found.is_empty() && kind.has_candidates() {
        found = scan(text, PuzzleKind::STANDARD);
        found.retain(|find| find.grid.as_ref().is_ok_and(Puzzle::is_full));
    }
    join_map(text, &mut found, kind);
    if found.len() > 1 {
        join_notation(text, &mut found);
    }
    found
}

/// Reads a text that is one grid in its symbols and dots, and nothing else.
#[inline(always)]
pub fn read_plain(text: &[u8], kind: PuzzleKind) -> Option<Puzzle> {
    if text.len() == kind.cells() {
        let mut puzzle = Puzzle::new(kind.shape(), Cells::blank(kind.shape()));
        let is_read = if kind.symbols().are_usual() {
            read_plain_into(kind.shape(), text, &mut puzzle.givens)
        } else {
            read_symbols_into(kind, text, &mut puzzle.givens)
        };
        is_read.then_some(puzzle)
    } else {
        kind.has_candidates().then(|| read_plain_marks(text))?
    }
}

#[inline(never)]
fn read_symbols_into(kind: PuzzleKind, text: &[u8], cells: &mut [u8]) -> bool {
    let read = |(cell, &character): (&mut u8, &u8)| {
        *cell = kind.value_of(character).unwrap_or(0);
        *cell > 0 || character == b'.'
    };
    cells.iter_mut().zip(text).all(read)
}

fn read_plain_marks(text: &[u8]) -> Option<Puzzle> {
    Pencilmarks::read_plain(text.try_into().ok()?).map(Puzzle::from)
}

fn scan(text: &[u8], kind: PuzzleKind) -> Vec<Find> {
    let mut found = Vec::new();
    let mut run = CellRun { kind, ..CellRun::default() };
    if text.len() < shortest_remains(kind) && !may_hold_notation(text) {
        return found;
    }
    for span in line_spans(text) {
        let line = strip_row_label(&text[span.clone()]);
        if is_rule(line, kind, None) {
            continue;
        }
        let offset = span.end - line.len();
        for word in word_spans(line).map(|word| offset + word.start..offset + word.end) {
            if !run.take(text, word.clone(), &mut found) {
                run.end(&mut found);
                found.extend(read_word(text, word, kind));
            }
        }
    }
    run.end(&mut found);
    found
}

/// Whether a word is longer than a grid, and has a whole puzzle within it. That is what is left where
/// a line end was lost.
pub fn hides_puzzle(text: &[u8], kind: PuzzleKind) -> bool {
    let is_cell = |byte: u8| kind.value_of(byte).is_some_and(|digit| usize::from(digit) <= kind.side());
    let is_puzzle = |cells: &[u8]| {
        let clues = count_clues(cells, kind);
        cells.len() >= kind.width()
            && clues >= kind.shape().fewest_clues()
            && cells.len() - clues >= kind.side()
    };
    let hides = |word: &[u8]| {
        let is_odd = word.len() > kind.width() && word.len() != PLACES && !word.contains(&b'+');
        is_odd && word.split(|&byte| !is_cell(byte)).any(is_puzzle)
    };
    text.len() > kind.width() && words(text).any(hides)
}

fn read_characters(cells: &[u8], kind: PuzzleKind) -> Option<Result<Puzzle, Flaw>> {
    if let Some(puzzle) = read_plain(cells, kind) {
        return Some(Ok(puzzle));
    } else if kind.has_candidates() && cells.len() == PLACES {
        let places: Vec<u8> = cells.iter().map_while(|&character| cell_value(character)).collect();
        return Some(
            Pencilmarks::of_places(places.try_into().ok()?).map(Puzzle::from).map_err(Flaw::Misplaced),
        );
    }
    (cells.len() == kind.cells()).then_some(())?;
    let list = CellList::of(kind, cells.iter().map_while(|&character| cell_of_character(character, kind)));
    (list.count == cells.len()).then(|| list.finish())
}

fn read_word(text: &[u8], span: Range<usize>, kind: PuzzleKind) -> Option<Find> {
    let word = &text[span.clone()];
    if is_notation(word) {
        return Some(read_notation(text, span, kind));
    }
    // Even a long hexadecimal id has too many letters to pass.
    if word.len() < shortest_word(kind)
        || 10 * count_cells(word, kind) < 9 * (word.len() - placed_marks(word).count())
        || is_foreign_number(word, kind)
        || is_decimal(word, kind)
    {
        return None;
    }
    let grid = read_characters(word, kind)
        .or_else(|| read_placed(word, kind))
        .or_else(|| read_punctuated(word, text, kind));
    let is_remains = || count_clues(word, kind) > 0 || word.contains(&b'0') || word.len() == text.len();
    let whole = || if text.len() < 2 * kind.width() { whole_word(text, span.clone()) } else { word };
    let grid = grid.or_else(|| is_remains().then(|| Err(diagnose(whole(), kind))))?;
    Some(Find { span, grid })
}

/// Some programs put a `+` before each digit that was placed later.
fn placed_marks(word: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'+', word).filter(|&at| matches!(word.get(at + 1), Some(b'1'..=b'9')))
}

fn read_placed(word: &[u8], kind: PuzzleKind) -> Option<Result<Puzzle, Flaw>> {
    let cells: Vec<u8> = word.iter().copied().filter(|&byte| byte != b'+').collect();
    read_characters(&cells, kind).filter(|_| cells.len() + placed_marks(word).count() == word.len())
}

/// In prose, marks around a grid are punctuation, unless the grid itself uses them for blanks.
fn read_punctuated(word: &[u8], text: &[u8], kind: PuzzleKind) -> Option<Result<Puzzle, Flaw>> {
    let inside = &word[kind.side() - 1..=word.len() - kind.side()];
    let is_cell = |byte: &u8| !b".*_?!".contains(byte) || inside.contains(byte);
    let cells = &word[word.iter().position(is_cell)?..=word.iter().rposition(is_cell)?];
    read_characters(cells, kind).filter(|_| is_prose(text, kind) || word.starts_with(b"**"))
}

/// A word of a run.
struct Group {
    span: Range<usize>,
    /// A line end or a bracket stands before it.
    starts_row: bool,
}

#[derive(Default)]
struct CellRun {
    kind: PuzzleKind,
    groups: Vec<Group>,
    cells: Vec<Cell>,
}

impl CellRun {
    /// `false` if the word is no group of cells.
    fn take(&mut self, text: &[u8], span: Range<usize>, found: &mut Vec<Find>) -> bool {
        let word = &text[span.clone()];
        let token = cell_token(&text[span.clone()], self.kind);
        let size = if token.is_some() { 1 } else { word.len() };
        let is_label = self.groups.len() < 3 && text[span.end..].starts_with(b": ");
        if is_label
            || token.is_none()
                && !([self.kind.shape().box_width(), self.kind.side()].contains(&size)
                    && count_cells(word, self.kind) == size)
        {
            return false;
        } else if self.cells.len() != size * self.groups.len() {
            self.end(found);
        }
        match token {
            Some(cell) => self.cells.push(cell),
            None => self
                .cells
                .extend(word.iter().filter_map(|&character| cell_of_character(character, self.kind))),
        }
        let gap = self.groups.last().map_or(&[][..], |last| &text[last.span.end..span.start]);
        self.groups.push(Group { span, starts_row: gap.iter().any(|byte| b"\r\n\\[]".contains(byte)) });
        true
    }

    fn end(&mut self, found: &mut Vec<Find>) {
        if self.cells.len() >= shortest_remains(self.kind) {
            self.judge(found);
        }
        self.groups.clear();
        self.cells.clear();
    }

    fn judge(&self, found: &mut Vec<Find>) {
        let kind = self.kind;
        let size = self.cells.len() / self.groups.len();
        let side = kind.side();
        let whole = kind.cells();
        let rows: Vec<usize> =
            self.groups.chunk_by(|_, next| !next.starts_row).map(|row| row.len() * size).collect();
        let mut rows = &rows[..];
        let mut kept = 0..self.cells.len();
        let is_in_rows = rows.iter().filter(|&&cells| cells == side).count() > side / 2;
        // A number that ends the sentence above, or begins the one below, is not of the grid.
        let holds_grid = |rows: &[usize]| is_in_rows && rows.len() >= side || rows.contains(&whole);
        if let [first, rest @ ..] = rows
            && *first < side
            && holds_grid(rest)
        {
            rows = rest;
            kept.start = *first;
        }
        if let [rest @ .., last] = rows
            && *last < side
            && holds_grid(rest)
        {
            rows = rest;
            kept.end -= last;
        }
        let span = |cells: Range<usize>| {
            self.groups[cells.start / size].span.start..self.groups[cells.end / size - 1].span.end
        };
        if let Some(row) = rows.iter().position(|cells| is_in_rows && cells % side != 0) {
            found.push(Find { span: span(kept), grid: Err(Flaw::RowLength { row, cells: rows[row] }) });
        } else if kept.len() % whole != 0 || kept.len() == PLACES && !is_in_rows {
            found.push(Find { span: span(kept.clone()), grid: Err(Flaw::CellCount(kept.len())) });
        } else {
            found.extend(kept.step_by(whole).map(|first| Find {
                span: span(first..first + whole),
                grid: CellList::of(kind, self.cells[first..first + whole].iter().copied()).finish(),
            }));
        }
    }
}
