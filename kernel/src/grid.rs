//! The shape of a 9x9 grid.

pub const CELLS: usize = 81;

/// A grid's cells in row order, each a digit from 1 to 9 or 0 for a blank.
pub type GridCells = [u8; CELLS];

/// The cells of the nine rows, then of the nine columns, then of the nine boxes.
pub const UNITS: [[u8; 9]; 27] = {
    let mut units = [[0; 9]; 27];
    let mut cell = 0;
    while cell < CELLS {
        let [row, column, block] = units_of(cell);
        units[row][cell % 9] = cell as u8;
        units[column][cell / 9] = cell as u8;
        units[block][cell / 9 % 3 * 3 + cell % 3] = cell as u8;
        cell += 1;
    }
    units
};

/// The row, column and box of a cell, as indices into [`UNITS`].
#[inline]
pub const fn units_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}
