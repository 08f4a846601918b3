//! One cell as people and programs write it, and a list of them on its way to being a grid.

use super::diagnose::wrong_size;
use super::words::trim;
use crate::puzzle::grid::{CELLS, Grid, cell_value};

/// A cell is its digit, 0 for a written zero, or this for any other blank.
const BLANK: u8 = 16;

#[inline]
pub(super) fn cell_of_character(character: u8) -> Option<u8> {
    cell_value(character).map(|value| if character.is_ascii_digit() { value } else { BLANK })
}

/// A cell that stands by itself: one character, a whole number such as `5.0e+00`, or a word for nothing.
#[inline]
pub fn cell_token(token: &[u8]) -> Option<u8> {
    let is_whole = |fraction: &[u8]| {
        let zeros = fraction.strip_suffix(b"e+00").unwrap_or(fraction);
        matches!(zeros, [b'.', zeros @ ..] if zeros.iter().all(|&byte| byte == b'0'))
    };
    match token {
        [character] => cell_of_character(*character),
        [digit @ b'0'..=b'9', fraction @ ..] if is_whole(fraction) => Some(digit - b'0'),
        [b'-', b'1', fraction @ ..] if fraction.is_empty() || is_whole(fraction) => Some(BLANK),
        b"null" | b"None" | b"nan" | b"NaN" | b"NA" => Some(BLANK),
        _ => None,
    }
}

/// The value of a column that holds one cell, and so may be empty.
#[inline]
pub fn single_cell(text: &[u8]) -> Option<u8> {
    match trim(text) {
        [] => Some(BLANK),
        token => cell_token(token),
    }
}

#[inline]
pub fn cell_of_number(number: f64) -> Option<u8> {
    let digit = number as u8;
    if number == -1.0 || number.is_nan() {
        Some(BLANK)
    } else {
        (digit <= 9 && f64::from(digit) == number).then_some(digit)
    }
}

pub struct CellList {
    cells: [u8; CELLS],
    pub count: usize,
    /// How many were neither a digit nor a blank.
    pub strays: usize,
    /// How many rows have ended.
    pub rows: usize,
    flaw: Option<String>,
}

impl CellList {
    pub fn new() -> CellList {
        CellList { cells: [0; CELLS], count: 0, strays: 0, rows: 0, flaw: None }
    }

    pub fn of(cells: impl IntoIterator<Item = u8>) -> CellList {
        let mut list = CellList::new();
        cells.into_iter().for_each(|cell| list.push(Some(cell), String::new));
        list
    }

    /// `shown` gives what stands there, if that is no cell.
    #[inline]
    pub fn push(&mut self, cell: Option<u8>, shown: impl FnOnce() -> String) {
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
            let hint = if shown == "10" { "; if 1 was added to every cell, take it off again" } else { "" };
            format!("cell {} is {shown:.20}, not a digit or a blank{hint}", self.count + 1)
        });
    }

    /// Call after each row of a nested list, with the count before it.
    pub fn end_row(&mut self, before: usize) {
        self.rows += 1;
        if self.count - before != 9 || !before.is_multiple_of(9) {
            let cells = self.count - before;
            self.flaw.get_or_insert_with(|| format!("row {} has {cells} cells, expected 9", before / 9 + 1));
        }
    }

    pub fn finish(self) -> Result<Grid, String> {
        let has = |cell| self.cells.contains(&cell);
        match self.flaw {
            _ if [16, 36, 144, 256, 625].contains(&self.count) => Err(wrong_size(self.count)),
            Some(flaw) => Err(flaw),
            None if self.count != CELLS => Err(wrong_size(self.count)),
            None if !has(9) && has(0) && has(BLANK) => {
                Err("it has 0 beside another blank, and no 9: if the digits run from 0 to 8, add 1 to each"
                    .to_owned())
            }
            None => Ok(Grid(self.cells.map(|cell| cell % BLANK))),
        }
    }
}
