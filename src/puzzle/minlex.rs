//! Minlex: the smallest string among all rearrangements and relabellings of a grid, blank lowest.
//!
//! The result is built a row at a time, keeping every arrangement that ties for the smallest
//! start. Columns and stacks that have been blank so far are interchangeable, so their order is
//! left open until a clue decides it. On a puzzle only a handful of arrangements are ever alive.

use super::{row_pairs, small_minlex};
use crate::puzzle::cells::{CellSlice, Cells};
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::shape::Shape;

type Row = [u8; 9];

const UNSET: u8 = u8::MAX;
/// With more arrangements than this, it pays to merge those that can only continue alike.
const MERGE_FROM: usize = 256;

/// The first rows of a rearrangement.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrangement {
    transposed: bool,
    used_rows: u16,
    /// The source column at each position.
    columns: Row,
    /// The positions whose column has been blank so far. They come first in their stack.
    open_columns: u16,
    /// How many stacks have been blank so far. They come first.
    open_stacks: u8,
    /// By source digit; 0 until it has been seen.
    labels: [u8; 10],
    labels_used: u8,
}

#[derive(Default)]
pub(crate) struct Minlex {
    alive: Vec<Arrangement>,
    ties: Vec<Arrangement>,
    /// The smallest next row so far.
    best: Row,
}

impl Minlex {
    pub fn of_any_size(&mut self, shape: Shape, cells: &[u8]) -> Cells {
        if shape == Shape::NINE {
            self.of(&Grid::of(cells)).0[..].into()
        } else {
            small_minlex::of(shape, cells)
        }
    }

    pub fn of(&mut self, grid: &Grid) -> Grid {
        let views: [[Row; 9]; 2] = [(9, 1), (1, 9)].map(|(down, across)| {
            std::array::from_fn(|row| std::array::from_fn(|column| grid.0[row * down + column * across]))
        });
        let mut smallest = Grid([0; CELLS]);
        let rows: &mut [Row] = smallest.0.as_chunks_mut().0;
        self.ties.clear();
        let mut done = 0;
        if grid.0.is_full() && Shape::NINE.clash(&grid.0).is_none() {
            self.start_solution(&views);
            rows[0] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
            rows[1] = self.best;
            done = 2;
        } else {
            self.ties.extend([false, true].map(Arrangement::undecided));
        }
        for (depth, row) in rows.iter_mut().enumerate().skip(done) {
            self.next_row(&views, depth);
            *row = self.best;
        }
        smallest
    }

    fn next_row(&mut self, views: &[[Row; 9]; 2], depth: usize) {
        let mut alive = std::mem::replace(&mut self.ties, std::mem::take(&mut self.alive));
        if alive.len() > MERGE_FROM {
            alive.iter_mut().for_each(|arrangement| arrangement.forget_spent_labels(views));
            alive.sort_unstable();
            alive.dedup();
        }
        self.ties.clear();
        self.best = [UNSET; 9];
        for arrangement in &alive {
            let view = &views[usize::from(arrangement.transposed)];
            for row in 0..9 {
                let used_in_band = (arrangement.used_rows >> (row / 3 * 3) & 7).count_ones() as usize;
                let is_free = |row: usize| arrangement.used_rows & 1 << row == 0;
                let repeats = || (row / 3 * 3..row).any(|twin| is_free(twin) && view[twin] == view[row]);
                if used_in_band == depth % 3 && is_free(row) && !repeats() {
                    let next = Arrangement { used_rows: arrangement.used_rows | 1 << row, ..*arrangement };
                    self.place_stack(next, &view[row], 0, next.open_stacks.into());
                }
            }
        }
        self.alive = alive;
    }

    /// Whether `value` at `position` ties with or beats the best row, which it then updates.
    #[inline]
    fn accepts(&mut self, position: usize, value: u8) -> bool {
        if value < self.best[position] {
            self.best[position] = value;
            self.best[position + 1..].fill(UNSET);
            self.ties.clear();
        }
        value == self.best[position]
    }

    /// Lays out `row` from `stack` on. The stacks below `open` are still interchangeable.
    // As a call of its own, this costs a tenth of the time.
    #[inline(always)]
    fn place_stack(&mut self, mut at: Arrangement, row: &Row, stack: usize, open: usize) {
        if stack == 3 {
            return self.ties.push(at);
        } else if stack >= open {
            return self.place_columns(at, row, 3 * stack, open);
        }
        let is_blank = |other: &usize| at.columns[3 * other..][..3].iter().all(|&c| row[usize::from(c)] == 0);
        if let Some(blank) = (stack..open).find(is_blank) {
            at.columns.as_chunks_mut::<3>().0.swap(stack, blank);
            return self.place_columns(at, row, 3 * stack, open);
        }
        at.open_stacks = at.open_stacks.min(stack as u8);
        for other in stack..open {
            let mut next = at;
            next.columns.as_chunks_mut::<3>().0.swap(stack, other);
            self.place_columns(next, row, 3 * stack, open);
        }
    }

    /// Lays out `row` from `first` to the end of that stack, then goes on to the next stack.
    fn place_columns(&mut self, mut at: Arrangement, row: &Row, first: usize, open: usize) {
        let end = first / 3 * 3 + 3;
        for position in first..end {
            if at.open_columns & 1 << position != 0 {
                let open_columns = at.open_columns;
                let choices = (position..end).filter(|other| open_columns & 1 << other != 0);
                if let Some(blank) = choices.clone().find(|&other| row[usize::from(at.columns[other])] == 0) {
                    at.columns.swap(position, blank);
                } else {
                    at.open_columns &= !(1 << position);
                    for other in choices.skip(1) {
                        let mut next = at;
                        next.columns.swap(position, other);
                        self.place_columns(next, row, position, open);
                    }
                }
            }
            let value = at.label(row[usize::from(at.columns[position])]);
            if !self.accepts(position, value) {
                return;
            }
        }
        self.place_stack(at, row, end / 3, open);
    }

    /// In a solution, all 23,328 first rows tie, so the first two rows are chosen together.
    fn start_solution(&mut self, views: &[[Row; 9]; 2]) {
        self.best = [UNSET; 9];
        for (view, transposed) in views.iter().zip([false, true]) {
            for (first, second) in
                (0..9).flat_map(|row| [1, 2].map(|step| (row, row / 3 * 3 + (row + step) % 3)))
            {
                let Some(start) = row_pairs::smallest_start(&view[first], &view[second]) else { continue };
                if start.second_row() < self.best {
                    self.best = start.second_row();
                    self.ties.clear();
                } else if start.second_row() > self.best {
                    continue;
                }
                for columns in start.column_orders() {
                    let mut arrangement = Arrangement {
                        used_rows: 1 << first | 1 << second,
                        columns,
                        open_columns: 0,
                        open_stacks: 0,
                        ..Arrangement::undecided(transposed)
                    };
                    for column in columns {
                        arrangement.label(view[first][usize::from(column)]);
                    }
                    self.ties.push(arrangement);
                }
            }
        }
    }
}

impl Arrangement {
    fn undecided(transposed: bool) -> Arrangement {
        let columns = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        Arrangement {
            transposed,
            used_rows: 0,
            columns,
            open_columns: 0x1ff,
            open_stacks: 3,
            labels: [0; 10],
            labels_used: 0,
        }
    }

    /// A label whose digit is in no remaining row cannot matter, but would keep twins apart.
    fn forget_spent_labels(&mut self, views: &[[Row; 9]; 2]) {
        let rows = views[usize::from(self.transposed)].iter().enumerate();
        let remaining = rows.filter(|(row, _)| self.used_rows & 1 << row == 0).flat_map(|(_, cells)| cells);
        let digits = remaining.fold(0u16, |digits, digit| digits | 1 << digit);
        for digit in (1..=9).filter(|digit| digits & 1 << digit == 0) {
            self.labels[digit] = 0;
        }
    }

    #[inline]
    fn label(&mut self, digit: u8) -> u8 {
        let label = &mut self.labels[usize::from(digit)];
        if digit != 0 && *label == 0 {
            self.labels_used += 1;
            *label = self.labels_used;
        }
        *label
    }
}
