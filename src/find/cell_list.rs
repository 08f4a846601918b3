//! Cells on their way to being a grid.

use super::cell::{BLANK, Cell, LIST};
use super::flaw::Flaw;
use super::stored::{MARKED_BLANK, ODD_NUMBER, Stored};
use crate::puzzle::any::Puzzle;
use crate::puzzle::cells::{CellSlice, Cells};
use crate::puzzle::grid::NO_PUZZLE;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::pencilmarks::Pencilmarks;

pub struct CellList {
    kind: PuzzleKind,
    /// As many as a grid has. Any further ones are only counted.
    cells: Vec<Cell>,
    pub count: usize,
    /// How many were neither a digit nor a blank.
    pub strays: usize,
    /// How many rows have ended.
    pub rows: usize,
    flaw: Option<Flaw>,
    /// Those of the strays that are numbers, each with its cell.
    stray_numbers: Vec<(usize, u8)>,
}

impl CellList {
    pub fn new(kind: PuzzleKind) -> CellList {
        let cells = vec![BLANK; kind.cells()];
        CellList { kind, cells, count: 0, strays: 0, rows: 0, flaw: None, stray_numbers: Vec::new() }
    }

    pub fn of(kind: PuzzleKind, cells: impl IntoIterator<Item = Cell>) -> CellList {
        let mut list = CellList::new(kind);
        cells.into_iter().for_each(|cell| list.push(cell));
        list
    }

    #[inline]
    pub fn push(&mut self, cell: Cell) {
        if let Some(place) = self.cells.get_mut(self.count) {
            *place = cell;
        }
        self.count += 1;
    }

    /// `shown` gives what stands there, if that is no cell.
    #[inline]
    pub fn push_or_stray(&mut self, cell: Option<Cell>, shown: impl FnOnce() -> String) {
        if cell.is_none() {
            self.note_stray(shown);
        }
        self.push(cell.unwrap_or(BLANK));
    }

    #[cold]
    fn note_stray(&mut self, shown: impl FnOnce() -> String) {
        self.strays += 1;
        let cell = self.count;
        if cell >= self.cells.len() && self.flaw.is_some() {
            return;
        }
        let shown = shown();
        if let Ok(number) = shown.parse::<f64>() {
            let is_byte = f64::from(number as u8) == number;
            self.stray_numbers.push((cell, if is_byte { ODD_NUMBER.min(number as u8) } else { ODD_NUMBER }));
        }
        self.flaw.get_or_insert_with(|| match shown {
            filler if cell == 0 && filler == NO_PUZZLE.to_string() => Flaw::MarkedMissing,
            number if number.parse() == Ok(self.kind.highest_number() + 1) => {
                let digit = self.kind.highest_number() as u8 + 1;
                Flaw::TooHigh { cell, digit, is_one_added: self.kind.side() >= 9 }
            }
            shown => Flaw::Stray { cell, shown },
        });
    }

    /// Call after each row of a nested list, with the count before it.
    pub fn end_row(&mut self, before: usize) {
        self.rows += 1;
        let side = self.kind.side();
        let cells = self.count - before;
        if cells != side || !before.is_multiple_of(side) {
            self.flaw.get_or_insert(Flaw::RowLength { row: before / side, cells });
        }
    }

    /// As a stored solution or a prediction.
    pub fn into_stored(self) -> Stored {
        let has_numbers = self.count == self.cells.len()
            && self.strays == self.stray_numbers.len()
            && !matches!(self.flaw, Some(Flaw::RowLength { .. }));
        let mut numbers = Cells::blank(self.kind.shape());
        for (number, &cell) in numbers.iter_mut().zip(&self.cells) {
            *number = if cell == BLANK { MARKED_BLANK } else { cell as u8 };
        }
        for &(cell, number) in self.stray_numbers.iter().filter(|_| has_numbers) {
            numbers[cell] = number;
        }
        match self.finish() {
            Err(_) if has_numbers => Stored::Numbers(numbers),
            read => Stored::of(read),
        }
    }

    pub fn finish(self) -> Result<Puzzle, Flaw> {
        match self.flaw {
            _ if self.kind.is_another_width(self.count) => Err(Flaw::CellCount(self.count)),
            Some(flaw) => Err(flaw),
            None if self.count != self.cells.len() => Err(Flaw::CellCount(self.count)),
            None if self.kind.has_candidates() && self.cells.iter().any(|&cell| cell >= LIST) => {
                pencilmarks(&self.cells)
            }
            None => givens(&self.cells, self.kind),
        }
    }
}

fn givens(cells: &[Cell], kind: PuzzleKind) -> Result<Puzzle, Flaw> {
    let mut grid = Cells::blank(kind.shape());
    for (digit, &cell) in grid.iter_mut().zip(cells) {
        *digit = cell as u8;
    }
    let side = kind.side() as u8;
    let highest = grid.iter().copied().fold(0, u8::max);
    if highest > side {
        let cell = grid.iter().take_while(|&&digit| digit <= side).count();
        let is_one_added = highest == side + 1 && grid.is_full();
        Err(Flaw::TooHigh { cell, digit: grid[cell], is_one_added })
    } else if highest < side && cells.contains(&0) && cells.contains(&BLANK) {
        Err(Flaw::FromZero)
    } else {
        Ok(Puzzle::new(kind.shape(), grid))
    }
}

/// A blank among lists could stand for every candidate or for none, or show a damaged plain grid.
fn pencilmarks(cells: &[Cell]) -> Result<Puzzle, Flaw> {
    if let Some(cell) = cells.iter().position(|&cell| cell == 0 || cell == BLANK) {
        return Err(Flaw::BlankAmongLists { cell });
    }
    if let Some(cell) = cells.iter().position(|cell| (10..BLANK).contains(cell)) {
        return Err(Flaw::TooHigh { cell, digit: cells[cell] as u8, is_one_added: false });
    }
    let digits = |cell: usize| cells[cell].checked_sub(LIST).unwrap_or_else(|| 1 << (cells[cell] - 1));
    Ok(Pencilmarks::of_sets(digits).into())
}
