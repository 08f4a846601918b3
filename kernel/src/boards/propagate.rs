//! Removes candidates from a board, a pass at a time.
//!
//! A pass finds the singles of each box, and then the locked candidates of each *stretch*: the part of a row or
//! column that lies in one box. The singles of rows and columns follow from those two.

use super::Standing;
use super::layout::{Board, others};
use crate::words::Words;

/// What a pass has seen. Each is empty if it has seen none.
struct Findings<W> {
    faults: W,
    changes: W,
    open_cells: W,
}

#[inline(always)]
fn either<W: Words>(first: W, second: W) -> W {
    first | second
}

impl<W: Words, const EDGE: usize, const GROUPS: usize> Board<W, EDGE, GROUPS> {
    #[inline(always)]
    pub fn propagate(&mut self, empty_grid: &Self) -> Standing {
        loop {
            let mut found = Findings { faults: W::zeroed(), changes: W::zeroed(), open_cells: W::zeroed() };
            for (boxes, whole) in self.0.iter_mut().zip(&empty_grid.0) {
                Self::place_singles(boxes, whole, &mut found);
                Self::lock_in_rows(boxes, whole, &mut found);
            }
            self.lock_in_columns(empty_grid, &mut found);
            if !found.faults.is_empty() {
                return Standing::Dead;
            } else if found.changes.is_empty() {
                return if found.open_cells.is_empty() { Standing::Solved } else { Standing::Open };
            }
        }
    }

    /// `whole` has every digit in the cells that the grid has.
    #[inline(always)]
    fn place_singles(boxes: &mut [[W; EDGE]; EDGE], whole: &[[W; EDGE]; EDGE], found: &mut Findings<W>) {
        let mut once = W::zeroed();
        let mut twice = W::zeroed();
        let mut placed = W::zeroed();
        let mut are_single = [[W::zeroed(); EDGE]; EDGE];
        for (&digits, is_single) in boxes.as_flattened().iter().zip(are_single.as_flattened_mut()) {
            twice = twice | (once & digits);
            once = once | digits;
            *is_single = Self::without_lowest(digits).zeros(Self::BITS);
            found.faults = found.faults | (placed & digits & *is_single);
            placed = placed | (digits & *is_single);
        }
        found.faults = found.faults | (once ^ whole[0][0]);
        let cells = boxes.as_flattened_mut().iter_mut().zip(whole.as_flattened());
        for ((cell, &all_digits), &is_single) in cells.zip(are_single.as_flattened()) {
            let hidden = cell.without(twice);
            let unplaced = cell.without(placed.without(is_single));
            let digits = hidden | (unplaced & hidden.zeros(Self::BITS));
            found.faults =
                found.faults | Self::without_lowest(hidden) | (digits.zeros(Self::BITS) & all_digits);
            found.changes = found.changes | (digits ^ *cell);
            *cell = digits;
        }
        found.open_cells = found.open_cells | twice;
    }

    /// The digits that a stretch must have, and those that it has no room for.
    ///
    /// It must have those that are not `elsewhere`, which is in both its box and its line. If it has no more digits than
    /// cells, it must have them all. That is counted only for stretches of the full length, whose `last_cell` has digits.
    #[inline(always)]
    fn settle_stretch(digits: W, elsewhere: W, last_cell: W) -> (W, W) {
        let has_no_spare = Self::has_at_most(digits, EDGE) & last_cell;
        let locked = digits.without(elsewhere.without(has_no_spare));
        let has_room = Self::has_at_most(locked, EDGE - 1);
        (locked, digits.without(locked | has_room))
    }

    #[inline(always)]
    fn has_at_most(mut digits: W, count: usize) -> W {
        for _ in 0..count {
            digits = Self::without_lowest(digits);
        }
        digits.zeros(Self::BITS)
    }

    /// A digit that a stretch must have leaves the rest of its box and of its row.
    #[inline(always)]
    fn lock_in_rows(boxes: &mut [[W; EDGE]; EDGE], whole: &[[W; EDGE]; EDGE], found: &mut Findings<W>) {
        let mut stretches = [W::zeroed(); EDGE];
        for (stretch, row) in stretches.iter_mut().zip(&*boxes) {
            for &digits in row {
                *stretch = *stretch | digits;
            }
        }
        let in_box = others(stretches, either);
        let mut locked = stretches;
        let mut spare = stretches;
        for row in 0..EDGE {
            let in_row = Self::others_in_band(stretches[row], either);
            found.faults = found.faults | whole[row][0].without(stretches[row] | in_row);
            (locked[row], spare[row]) =
                Self::settle_stretch(stretches[row], in_box[row] & in_row, whole[0][EDGE - 1]);
        }
        let locked_in_box = others(locked, either);
        for row in 0..EDGE {
            let banned = spare[row] | locked_in_box[row] | Self::others_in_band(locked[row], either);
            found.changes = found.changes | (stretches[row] & banned);
            for digits in &mut boxes[row] {
                *digits = digits.without(banned);
            }
        }
    }

    /// The same for columns, which run through all groups.
    #[inline(always)]
    fn lock_in_columns(&mut self, empty_grid: &Self, found: &mut Findings<W>) {
        let mut stretches = [[W::zeroed(); EDGE]; GROUPS];
        let mut in_box = stretches;
        for group in 0..GROUPS {
            for row in &self.0[group] {
                for column in 0..EDGE {
                    stretches[group][column] = stretches[group][column] | row[column];
                }
            }
            in_box[group] = others(stretches[group], either);
        }
        let in_column = Self::others_in_stacks(&stretches, either);
        let mut locked = stretches;
        let mut spare = stretches;
        for group in 0..GROUPS {
            for column in 0..EDGE {
                let stretch = stretches[group][column];
                let elsewhere = in_column[group][column];
                found.faults = found.faults | empty_grid.0[group][0][column].without(stretch | elsewhere);
                (locked[group][column], spare[group][column]) = Self::settle_stretch(
                    stretch,
                    in_box[group][column] & elsewhere,
                    empty_grid.0[group][EDGE - 1][0],
                );
            }
        }
        let locked_in_column = Self::others_in_stacks(&locked, either);
        for group in 0..GROUPS {
            let locked_in_box = others(locked[group], either);
            for column in 0..EDGE {
                let banned = spare[group][column] | locked_in_box[column] | locked_in_column[group][column];
                found.changes = found.changes | (stretches[group][column] & banned);
                for row in &mut self.0[group] {
                    row[column] = row[column].without(banned);
                }
            }
        }
    }
}
