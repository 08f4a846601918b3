//! Puts the rows of a reply together into grids, and keeps the last.

use super::Reply;
use super::cells::{are_digits, counts_up, plain};
use super::lines::{LineReader, LineSink};
use crate::find::{Cell, CellList, Damage, Stored, shortest_remains};
use crate::puzzle::kind::PuzzleKind;

pub(super) fn last_grids(text: &[u8], kind: PuzzleKind) -> Reply {
    let mut gatherer =
        Gatherer { kind, cells: Vec::new(), rows: Vec::new(), is_after_gap: false, found: None };
    LineReader::read(text, kind, &mut gatherer);
    gatherer.end_block();
    gatherer.found.unwrap_or(Stored::Unreadable(Damage::Unknown).into())
}

#[derive(Clone, Copy)]
struct Row {
    /// Where its cells lie in `Gatherer::cells`.
    start: usize,
    end: usize,
    number: Option<usize>,
    is_after_gap: bool,
}

struct Gatherer {
    kind: PuzzleKind,
    cells: Vec<Cell>,
    /// The *block*: rows with no text between them, or with numbers that count up.
    rows: Vec<Row>,
    is_after_gap: bool,
    found: Option<Reply>,
}

impl LineSink for Gatherer {
    fn row(&mut self, number: Option<usize>, cells: &[Cell]) {
        let last_number = self.rows.last().map(|last| last.number);
        match (last_number, number) {
            (None, _) | (Some(None), None) => {}
            (Some(Some(last)), Some(number)) if number == last + 1 => {}
            // The same row again, with more of it filled in. What is not a whole row is a remark on it.
            (Some(Some(last)), Some(number)) if number == last => {
                if cells.len() != self.kind.side() {
                    return;
                }
                self.rows.pop();
            }
            // Between numbered rows, a stray list of digits is part of the reasoning.
            (Some(Some(_)), None) if cells.len() != self.kind.side() => return,
            _ => self.end_block(),
        }
        let start = self.cells.len();
        self.cells.extend_from_slice(cells);
        self.rows.push(Row { start, end: self.cells.len(), number, is_after_gap: self.is_after_gap });
        self.is_after_gap = false;
    }

    fn grids(&mut self, cells: &[Cell], has_even_rows: bool) {
        self.end_block();
        if has_even_rows && cells.len().is_multiple_of(self.kind.cells()) {
            for grid in cells.chunks(self.kind.cells()) {
                self.add_grid(grid.iter().copied());
            }
        } else {
            self.add_remains(cells);
        }
    }

    fn gap(&mut self) {
        self.is_after_gap = true;
    }

    fn text(&mut self) {
        if self.rows.last().is_some_and(|last| last.number.is_none()) {
            self.end_block();
        }
    }
}

impl Gatherer {
    fn end_block(&mut self) {
        if self.rows.len() > self.kind.side() / 2 {
            let rows = std::mem::take(&mut self.rows);
            let cells = std::mem::take(&mut self.cells);
            self.divide(&rows, &cells);
            self.rows = rows;
            self.cells = cells;
        }
        self.rows.clear();
        self.cells.clear();
    }

    /// A block may hold several grids, and stray rows. Its gaps show where each grid begins.
    fn divide(&mut self, mut rows: &[Row], cells: &[Cell]) {
        let side = self.kind.side();
        if rows[0].number.is_some() {
            return self.add_rows(rows, cells);
        }
        let has_headings = rows.len() % side == 1 && counts_up(&cells[rows[0].start..rows[0].end]);
        if has_headings {
            rows = &rows[1..];
        }
        let mut start = 0;
        let mut end = 0;
        for stretch in rows.chunk_by(|_, next| !next.is_after_gap) {
            end += stretch.len();
            if stretch.len() >= side {
                self.add_rows(&rows[start..end - stretch.len()], cells);
                let whole_grids = if stretch.len().is_multiple_of(side) { side } else { stretch.len() };
                for grid in stretch.chunks(whole_grids) {
                    self.add_rows(grid, cells);
                }
                start = end;
            } else if end - start >= side {
                let first = if rows[end - side].is_after_gap { end - side } else { start };
                self.add_rows(&rows[first..end], cells);
                start = end;
            }
        }
        self.add_rows(&rows[start..], cells);
    }

    fn add_rows(&mut self, rows: &[Row], cells: &[Cell]) {
        let side = self.kind.side();
        let cells_of = |row: &Row| &cells[row.start..row.end];
        // Such rows are a check that says which digits each has.
        if rows.iter().all(|row| counts_up(cells_of(row))) {
            return;
        }
        if rows.len() == side && rows.iter().all(|row| cells_of(row).len() == side) {
            self.add_grid(rows.iter().flat_map(cells_of).copied());
        } else if 2 * rows.iter().filter(|row| cells_of(row).len() == side).count() >= rows.len() {
            self.add_remains(&cells[rows[0].start..rows[rows.len() - 1].end]);
        }
    }

    fn add_grid(&mut self, cells: impl Iterator<Item = Cell>) {
        self.add(CellList::of(self.kind, cells.map(plain)).into_stored());
    }

    /// An answer that was botched or cut off is still the answer, and an earlier draft is not. But
    /// what has blanks is more likely to be the puzzle, loosely quoted.
    fn add_remains(&mut self, cells: &[Cell]) {
        if cells.len() >= shortest_remains(self.kind) && are_digits(cells, self.kind) {
            self.add(Stored::Unreadable(Damage::Unknown));
        }
    }

    fn add(&mut self, grid: Stored) {
        self.found = Some(match self.found.take() {
            Some(found) => found.followed_by(grid),
            None => grid.into(),
        });
    }
}
