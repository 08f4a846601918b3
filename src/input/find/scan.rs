//! Lists every grid in a text. A grid is one long word, or a *run* of equal groups of one, three
//! or nine cells, over any number of lines.

use std::ops::Range;

use super::cell::{CellList, cell_of_character, cell_token};
use super::diagnose::{diagnose, wrong_size};
use super::words::{ascii_words, count_cells, strip_row_label, words};
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::prose::is_prose;

/// Fewer cells than this are not taken for a damaged grid.
pub const SHORTEST_REMAINS: usize = 54;

/// A grid, or why what looks like one is not.
pub struct Find {
    pub span: Range<usize>,
    pub grid: Result<Grid, String>,
}

pub fn finds(text: &[u8]) -> Vec<Find> {
    let (mut found, mut run, mut line_start) = (Vec::new(), CellRun::default(), 0);
    if text.len() < SHORTEST_REMAINS {
        return found;
    }
    for line_end in memchr::memchr2_iter(b'\n', b'\r', text).chain([text.len()]) {
        let line = strip_row_label(&text[std::mem::replace(&mut line_start, line_end + 1)..line_end]);
        if is_rule(line) {
            continue;
        }
        let offset = line_end - line.len();
        for word in ascii_words(line).map(|word| offset + word.start..offset + word.end) {
            if !run.take(text, word.clone(), &mut found) {
                run.end(&mut found);
                found.extend(read_word(text, word));
            }
        }
    }
    run.end(&mut found);
    found
}

/// Dashes that are too few or too many to be a row of blanks, or the empty grid.
fn is_rule(line: &[u8]) -> bool {
    let is_drawing = |&byte: &u8| b"-+=|: \t".contains(&byte) || !byte.is_ascii();
    line.iter().all(is_drawing) && (line.contains(&b'+') || ![9, CELLS].contains(&count_cells(line)))
}

fn read_characters(cells: &[u8]) -> Option<Result<Grid, String>> {
    let mut grid = Grid::EMPTY;
    if grid.read_plain(cells.try_into().ok()?) {
        return Some(Ok(grid));
    }
    let list = CellList::of(cells.iter().map_while(|&character| cell_of_character(character)));
    (list.count == CELLS).then(|| list.finish())
}

fn read_word(text: &[u8], span: Range<usize>) -> Option<Find> {
    let word = &text[span.clone()];
    // Even a long hexadecimal id has too many letters to pass.
    if word.len() < 70 || 10 * count_cells(word) < 9 * (word.len() - placed_marks(word).count()) {
        return None;
    }
    let grid = read_characters(word).or_else(|| read_placed(word)).or_else(|| read_punctuated(word, text));
    let is_remains = || word.iter().any(u8::is_ascii_digit) || word.len() == text.len();
    // A character that is not ASCII may be the very damage.
    let whole = || words(text).find(|whole| whole.end >= span.end).map_or(word, |whole| &text[whole]);
    let grid = grid.or_else(|| {
        is_remains().then(|| Err(diagnose(if text.len() < 2 * CELLS { whole() } else { word })))
    })?;
    Some(Find { span, grid })
}

/// Some programs put a `+` before each digit that was placed later.
fn placed_marks(word: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'+', word).filter(|&at| matches!(word.get(at + 1), Some(b'1'..=b'9')))
}

fn read_placed(word: &[u8]) -> Option<Result<Grid, String>> {
    let cells: Vec<u8> = word.iter().copied().filter(|&byte| byte != b'+').collect();
    read_characters(&cells).filter(|_| cells.len() + placed_marks(word).count() == word.len())
}

/// In prose, marks around a grid are punctuation, unless the grid itself uses them for blanks.
fn read_punctuated(word: &[u8], text: &[u8]) -> Option<Result<Grid, String>> {
    let inside = &word[8..word.len() - 8];
    let is_cell = |byte: &u8| !b".*_?!".contains(byte) || inside.contains(byte);
    let cells = &word[word.iter().position(is_cell)?..=word.iter().rposition(is_cell)?];
    read_characters(cells).filter(|_| is_prose(text) || word.starts_with(b"**"))
}

/// A word of a run.
struct Group {
    span: Range<usize>,
    /// A line end or a bracket stands before it.
    starts_row: bool,
}

#[derive(Default)]
struct CellRun {
    groups: Vec<Group>,
    cells: Vec<u8>,
}

impl CellRun {
    /// `false` if the word is no group of cells.
    fn take(&mut self, text: &[u8], span: Range<usize>, found: &mut Vec<Find>) -> bool {
        let (word, token) = (&text[span.clone()], cell_token(&text[span.clone()]));
        let size = if token.is_some() { 1 } else { word.len() };
        let is_label = self.groups.len() < 3 && text[span.end..].starts_with(b": ");
        if is_label || token.is_none() && !([3, 9].contains(&size) && count_cells(word) == size) {
            return false;
        } else if self.cells.len() != size * self.groups.len() {
            self.end(found);
        }
        match token {
            Some(cell) => self.cells.push(cell),
            None => self.cells.extend(word.iter().filter_map(|&character| cell_of_character(character))),
        }
        let gap = self.groups.last().map_or(&[][..], |last| &text[last.span.end..span.start]);
        self.groups.push(Group { span, starts_row: gap.iter().any(|byte| b"\r\n[]".contains(byte)) });
        true
    }

    fn end(&mut self, found: &mut Vec<Find>) {
        if self.cells.len() >= SHORTEST_REMAINS {
            self.judge(found);
        }
        self.groups.clear();
        self.cells.clear();
    }

    fn judge(&self, found: &mut Vec<Find>) {
        let size = self.cells.len() / self.groups.len();
        let rows: Vec<usize> =
            self.groups.chunk_by(|_, next| !next.starts_row).map(|row| row.len() * size).collect();
        let (mut rows, mut kept) = (&rows[..], 0..self.cells.len());
        let is_in_rows = rows.iter().filter(|&&cells| cells == 9).count() > 4;
        // A number that ends the sentence above, or begins the one below, is not of the grid.
        let holds_grid = |rows: &[usize]| is_in_rows && rows.len() >= 9 || rows.contains(&CELLS);
        if let [first @ ..9, rest @ ..] = rows
            && holds_grid(rest)
        {
            (rows, kept.start) = (rest, *first);
        }
        if let [rest @ .., last @ ..9] = rows
            && holds_grid(rest)
        {
            (rows, kept.end) = (rest, kept.end - last);
        }
        let span = |cells: Range<usize>| {
            self.groups[cells.start / size].span.start..self.groups[cells.end / size - 1].span.end
        };
        if let Some(row) = rows.iter().position(|cells| is_in_rows && cells % 9 != 0) {
            found.push(Find {
                span: span(kept),
                grid: Err(format!("row {} has {} cells, expected 9", row + 1, rows[row])),
            });
        } else if kept.len() % CELLS != 0 || kept.len() == 9 * CELLS && !is_in_rows {
            found.push(Find { span: span(kept.clone()), grid: Err(wrong_size(kept.len())) });
        } else {
            found.extend(kept.step_by(CELLS).map(|first| Find {
                span: span(first..first + CELLS),
                grid: CellList::of(self.cells[first..first + CELLS].iter().copied()).finish(),
            }));
        }
    }
}
