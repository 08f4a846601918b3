//! The plain 9x9 grid, which the library's users and the tools for that size work with.

use std::fmt;
use std::str::FromStr;

use super::cells::{CellSlice, read_plain_into};
use super::shape::Shape;

pub(crate) const CELLS: usize = 81;
/// In an array, every cell of a puzzle that is missing. Zeros would be the empty grid.
pub(crate) const NO_PUZZLE: u8 = u8::MAX;

/// A puzzle or a solution: 81 cells in row order, each a digit from 1 to 9 or 0 for a blank.
///
/// A grid may break the rules. Grids compare as their text does, blank lowest.
///
/// ```
/// use sudoku_batch::Grid;
///
/// let text = "...9....7...76..58.7....4...9...13....4.3..2.1.5........347.6.......9...25.....1.";
/// let grid: Grid = text.parse()?;
/// assert_eq!(grid.clues(), 24);
/// assert_eq!(grid.cells()[3], 9);
/// assert_eq!(grid.to_string(), text);
/// # Ok::<(), sudoku_batch::GridError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid(pub(crate) [u8; CELLS]);

/// Why some text or numbers are not a [`Grid`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There are this many cells, not 81.
    #[error("{0} cells, expected 81")]
    Length(usize),
    /// A character is neither a digit nor a blank.
    #[error("cell {} is {found:?}, not a digit or a blank", cell + 1)]
    #[non_exhaustive]
    Character {
        /// Where, counting from 0.
        cell: usize,
        /// The character.
        found: char,
    },
    /// A number is outside 0 to 9.
    #[error("cell {} is {found}, not 0 to 9", cell + 1)]
    #[non_exhaustive]
    Value {
        /// Where, counting from 0.
        cell: usize,
        /// The number.
        found: i128,
    },
}

/// The value of a cell character: its digit, or 0 for any usual blank.
#[inline]
pub(crate) const fn cell_value(character: u8) -> Option<u8> {
    match character {
        b'0'..=b'9' => Some(character - b'0'),
        b'.' | b'_' | b'-' | b'*' | b'x' | b'X' | b'?' => Some(0),
        _ => None,
    }
}

impl Grid {
    /// The grid with no clues.
    pub const EMPTY: Grid = Grid([0; CELLS]);

    /// For the cells of a puzzle that is known to be 9x9.
    #[inline(always)]
    pub(crate) fn of(cells: &[u8]) -> Grid {
        let mut grid = Grid::EMPTY;
        grid.0.copy_from_slice(cells);
        grid
    }

    /// Makes a grid from 81 numbers in row order, 0 for a blank.
    ///
    /// # Errors
    /// There are not 81 numbers, or one is over 9.
    pub fn from_cells(cells: &[u8]) -> Result<Grid, GridError> {
        let cells: &[u8; CELLS] = cells.try_into().map_err(|_| GridError::Length(cells.len()))?;
        // No early exit, so that the usual case compiles to vector code.
        if cells.iter().copied().fold(0, u8::max) > 9 {
            let cell = cells.iter().position(|&value| value > 9).unwrap_or(0);
            return Err(GridError::Value { cell, found: cells[cell].into() });
        }
        Ok(Grid(*cells))
    }

    /// The cells in row order, 0 for a blank.
    #[must_use]
    pub fn cells(&self) -> &[u8; 81] {
        &self.0
    }

    /// How many cells are not blank.
    #[must_use]
    #[inline]
    pub fn clues(&self) -> usize {
        self.0.clues()
    }
}

impl FromStr for Grid {
    type Err = GridError;

    /// Reads 81 cells. A blank is one of `. 0 _ - * x X ?`; white space is ignored.
    fn from_str(text: &str) -> Result<Grid, GridError> {
        let mut grid = Grid::EMPTY;
        if text.len() == CELLS && read_plain_into(Shape::NINE, text.as_bytes(), &mut grid.0) {
            return Ok(grid);
        }
        let mut count = 0;
        for found in text.chars().filter(|character| !character.is_whitespace()) {
            let value = u8::try_from(found).ok().and_then(cell_value);
            let value = value.ok_or(GridError::Character { cell: count, found })?;
            if let Some(cell) = grid.0.get_mut(count) {
                *cell = value;
            }
            count += 1;
        }
        if count == CELLS { Ok(grid) } else { Err(GridError::Length(count)) }
    }
}

impl fmt::Display for Grid {
    /// Writes 81 characters, `.` for a blank.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_text(b'.'))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_in_every_cell_reads_as_its_value_or_not_at_all() {
        for cell in 0..CELLS {
            for byte in 0..=u8::MAX {
                let mut text = [b'.'; CELLS];
                text[cell] = byte;
                let grid = String::from_utf8_lossy(&text).parse::<Grid>().ok();
                assert_eq!(grid.map(|grid| grid.0[cell]), cell_value(byte));
            }
        }
    }

    #[test]
    fn errors_name_the_cause() {
        let error = |text: &str| text.parse::<Grid>().unwrap_err().to_string();
        assert_eq!(error(&".".repeat(80)), "80 cells, expected 81");
        assert_eq!(error("12é"), "cell 3 is 'é', not a digit or a blank");
        let error = Grid::from_cells(&[10; 81]).unwrap_err();
        assert_eq!(error.to_string(), "cell 1 is 10, not 0 to 9");
    }
}
