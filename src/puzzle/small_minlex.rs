//! The minlex form of a 4x4 or 6x6 grid, by trying every arrangement: there are 128, or 3,456.

use std::cmp::Ordering;
use std::sync::LazyLock;

use super::line_orders::{LineOrder, orders};
use crate::puzzle::cells::Cells;
use crate::puzzle::shape::Shape;

/// Of four lines in twos, and of six in twos and in threes.
static ORDERS: LazyLock<[Vec<LineOrder>; 3]> = LazyLock::new(|| [orders(4, 2), orders(6, 2), orders(6, 3)]);

pub(super) fn of(shape: Shape, grid: &[u8]) -> Cells {
    let side = shape.side();
    let orders_in = |together: usize| &ORDERS[if side == 4 { 0 } else { together - 1 }];
    let row_orders = orders_in(shape.box_height());
    let column_orders = orders_in(shape.box_width());
    let mut smallest = Cells::blank(shape);
    smallest[0] = u8::MAX;
    // Turned on its side, a 6x6 grid has other boxes.
    let turns = if shape.box_height() == shape.box_width() { 2 } else { 1 };
    for (down, across) in [(side, 1), (1, side)].into_iter().take(turns) {
        for columns in column_orders {
            let mut beaten: &[u8] = &[];
            for rows in row_orders {
                if !beaten.is_empty() && rows.starts_with(beaten) {
                    continue;
                }
                let cell = |row: u8, column: u8| grid[usize::from(row) * down + usize::from(column) * across];
                beaten = &rows[..try_arrangement(rows, columns, cell, &mut smallest)];
            }
        }
    }
    smallest
}

/// Lowers `smallest` to the arrangement, if that is less. If it is more, says how many rows showed that.
#[inline(always)]
fn try_arrangement(rows: &[u8], columns: &[u8], cell: impl Fn(u8, u8) -> u8, smallest: &mut [u8]) -> usize {
    let mut labels = [0; 8];
    let mut labels_used = 0;
    let mut is_less = false;
    for (depth, (&row, best)) in rows.iter().zip(smallest.chunks_mut(columns.len())).enumerate() {
        for (&column, best) in columns.iter().zip(best) {
            let digit = cell(row, column);
            let label = &mut labels[usize::from(digit % 8)];
            if digit != 0 && *label == 0 {
                labels_used += 1;
                *label = labels_used;
            }
            match (*label).cmp(best) {
                Ordering::Greater if !is_less => return depth + 1,
                order => is_less |= order == Ordering::Less,
            }
            *best = *label;
        }
    }
    0
}
