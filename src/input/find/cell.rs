//! One cell as people and programs write it, and a list of them on its way to being a grid.

use super::diagnose::{is_another_size, wrong_size};
use super::words::trim;
use crate::puzzle::any::Puzzle;
use crate::puzzle::grid::{CELLS, Grid, cell_value};
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::pencilmarks::Pencilmarks;

/// A digit, 0 for a written zero, [`BLANK`], or [`LIST`] with a set of candidates.
pub type Cell = u16;

const BLANK: Cell = 16;
const LIST: Cell = 1 << 9;

pub(super) const ONE_ADDED: &str = "; if 1 was added to every cell, take it off again";
pub(super) const FROM_ZERO: &str = ", add 1 to each";

#[inline]
pub fn cell_of_character(character: u8) -> Option<Cell> {
    cell_value(character).map(|value| if character.is_ascii_digit() { value.into() } else { BLANK })
}

/// Digits that differ, in any order.
pub fn candidate_list(digits: impl IntoIterator<Item = Option<Cell>>) -> Option<Cell> {
    let add = |list: Cell, digit: Option<Cell>| {
        let member = 1 << (digit.filter(|digit| (1..=9).contains(digit))? - 1);
        (list & member == 0).then_some(list | member)
    };
    digits.into_iter().try_fold(LIST, add)
}

/// Nine characters, each the digit of its place or a blank. Nine dashes are a rule.
pub fn candidates_in_place(token: &[u8]) -> Option<Cell> {
    let add = |list: Cell, (&character, digit): (&u8, u8)| match cell_value(character)? {
        0 => Some(list),
        value => (value == digit).then_some(list | 1 << (digit - 1)),
    };
    (token.len() == 9 && token != b"---------").then(|| token.iter().zip(1..).try_fold(LIST, add))?
}

/// Such as `259`, or `.2..5...9`.
fn candidates_token(token: &[u8]) -> Option<Cell> {
    let digits = token.iter().map(|&character| cell_of_character(character));
    candidates_in_place(token).or_else(|| candidate_list(digits).filter(|_| !token.is_empty()))
}

/// A cell that stands by itself: one character, a whole number such as `5.0e+00`, or a word for nothing.
#[inline(always)]
pub fn cell_token(token: &[u8], kind: PuzzleKind) -> Option<Cell> {
    if let [character] = token { cell_of_character(*character) } else { longer_token(token, kind) }
}

fn longer_token(token: &[u8], kind: PuzzleKind) -> Option<Cell> {
    let are_zeros = |digits: &[u8]| digits.iter().all(|&digit| digit == b'0');
    let adds_nothing = |rest: &[u8]| {
        let mut parts = rest.splitn(2, |byte| b"eE".contains(byte));
        let is_whole = parts.next().is_some_and(|fraction| {
            matches!(fraction, [] | [b'.', ..]) && fraction.get(1..).is_none_or(are_zeros)
        });
        is_whole && parts.all(|exponent| matches!(exponent, [b'+' | b'-', b'0', zeros @ ..] | [b'0', zeros @ ..] if are_zeros(zeros)))
    };
    match token {
        [digit @ b'0'..=b'9', rest @ ..] | [b'-', digit @ b'0', rest @ ..] if adds_nothing(rest) => {
            Some((digit - b'0').into())
        }
        [b'-', b'1', rest @ ..] if adds_nothing(rest) => Some(BLANK),
        b"null" | b"None" | b"nan" | b"NaN" | b"NA" => Some(BLANK),
        _ if kind.is_pencilmarks() => candidates_token(token),
        _ => None,
    }
}

/// The value of a column that holds one cell, and so may be empty.
#[inline(always)]
pub fn single_cell(text: &[u8], kind: PuzzleKind) -> Option<Cell> {
    if let [digit @ b'0'..=b'9'] = text {
        return Some((digit - b'0').into());
    }
    match trim(text) {
        [] => Some(BLANK),
        token => cell_token(token, kind),
    }
}

#[inline]
pub fn cell_of_number(number: f64) -> Option<Cell> {
    let digit = number as u8;
    if number == -1.0 || number.is_nan() {
        Some(BLANK)
    } else {
        (digit <= 9 && f64::from(digit) == number).then_some(digit.into())
    }
}

pub struct CellList {
    kind: PuzzleKind,
    cells: [Cell; CELLS],
    pub count: usize,
    /// How many were neither a digit nor a blank.
    pub strays: usize,
    /// How many rows have ended.
    pub rows: usize,
    flaw: Option<String>,
}

impl CellList {
    pub fn new(kind: PuzzleKind) -> CellList {
        CellList { kind, cells: [0; CELLS], count: 0, strays: 0, rows: 0, flaw: None }
    }

    pub fn of(kind: PuzzleKind, cells: impl IntoIterator<Item = Cell>) -> CellList {
        let mut list = CellList::new(kind);
        cells.into_iter().for_each(|cell| list.push(Some(cell), String::new));
        list
    }

    /// `shown` gives what stands there, if that is no cell.
    #[inline]
    pub fn push(&mut self, cell: Option<Cell>, shown: impl FnOnce() -> String) {
        match (cell, self.cells.get_mut(self.count)) {
            (Some(cell), Some(place)) => *place = cell,
            (Some(_), None) => {}
            (None, _) => self.push_stray(shown),
        }
        self.count += 1;
    }

    #[cold]
    fn push_stray(&mut self, shown: impl FnOnce() -> String) {
        self.strays += 1;
        self.flaw.get_or_insert_with(|| {
            let shown = shown();
            let hint = if shown == "10" { ONE_ADDED } else { "" };
            format!("cell {} is {shown:.20}, not a digit or a blank{hint}", self.count + 1)
        });
    }

    /// Call after each row of a nested list, with the count before it.
    pub fn end_row(&mut self, before: usize) {
        self.rows += 1;
        let side = self.kind.side();
        let cells = self.count - before;
        if cells != side || !before.is_multiple_of(side) {
            self.flaw.get_or_insert_with(|| {
                format!("row {} has {cells} cells, expected {side}", before / side + 1)
            });
        }
    }

    pub fn finish(self) -> Result<Puzzle, String> {
        let size = self.kind.size();
        let cells = &self.cells[..self.kind.cells()];
        match self.flaw {
            _ if is_another_size(self.count, self.kind) => return Err(wrong_size(self.count, self.kind)),
            Some(flaw) => return Err(flaw),
            None if self.count != cells.len() => return Err(wrong_size(self.count, self.kind)),
            None if self.kind.is_pencilmarks() && cells.iter().any(|&cell| cell >= LIST) => {
                return pencilmarks(cells);
            }
            None => {}
        }
        let mut grid = Grid::EMPTY;
        grid.0.iter_mut().zip(&self.cells).for_each(|(digit, cell)| *digit = (cell % BLANK) as u8);
        let side = size.side() as u8;
        let highest = grid.0.iter().copied().fold(0, u8::max);
        if highest > side {
            let cell = grid.0.iter().take_while(|&&digit| digit <= side).count();
            let hint = if highest == side + 1 && size.is_full(&grid) { ONE_ADDED } else { "" };
            Err(format!(
                "cell {} is {}, and the digits of {} go up to {side}{hint}",
                cell + 1,
                grid.0[cell],
                self.kind
            ))
        } else if highest < side && cells.contains(&0) && cells.contains(&BLANK) {
            Err(format!(
                "it has 0 beside another blank, and no {side}: if the digits run from 0 to {}{FROM_ZERO}",
                side - 1
            ))
        } else {
            Ok(Puzzle::new(size, grid))
        }
    }
}

/// A blank among lists could stand for every candidate or for none, or show a damaged plain grid.
fn pencilmarks(cells: &[Cell]) -> Result<Puzzle, String> {
    if let Some(blank) = cells.iter().position(|&cell| cell == 0 || cell == BLANK) {
        return Err(format!("cell {} is blank; among pencilmarks, list each cell's candidates", blank + 1));
    }
    Ok(Pencilmarks::of_sets(|cell| cells[cell].checked_sub(LIST).unwrap_or_else(|| 1 << (cells[cell] - 1)))
        .into())
}
