//! The 9x9 grid: its cells, its units and its text.

use std::fmt;
use std::str::FromStr;

use wide::u8x16;

pub(crate) const CELLS: usize = 81;
/// In an array, every cell of a puzzle that is missing. Zeros would be the empty grid.
pub(crate) const NO_PUZZLE: u8 = u8::MAX;

/// Where the 16-byte blocks that cover a grid start. The compiler does not reliably turn loops
/// over 81 bytes into vector code, and a byte at a time costs more than solving an easy puzzle.
const BLOCKS: [usize; 6] = [0, 16, 32, 48, 64, CELLS - 16];

#[inline(always)]
fn block(bytes: &[u8; CELLS], start: usize) -> u8x16 {
    bytemuck::pod_read_unaligned(&bytes[start..start + 16])
}

#[inline]
fn has_zeros_and_dots(text: &[u8; CELLS]) -> bool {
    let has = |byte| {
        BLOCKS
            .iter()
            .fold(u8x16::ZERO, |any, &start| any | block(text, start).simd_eq(u8x16::splat(byte)))
            .any()
    };
    has(b'0') & has(b'.')
}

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

/// Somewhere that a grid can be stored: a [`Grid`], or a row of an array.
pub(crate) trait GridPlace: Send {
    fn set(&mut self, grid: Grid);
}

impl GridPlace for Grid {
    fn set(&mut self, grid: Grid) {
        *self = grid;
    }
}

impl GridPlace for [u8; CELLS] {
    fn set(&mut self, grid: Grid) {
        *self = grid.0;
    }
}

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

    /// Fills a place that holds no puzzle. Every solver refutes it at once.
    pub(crate) const FILLER: Grid = Grid([1; CELLS]);

    /// Makes a grid from 81 numbers in row order, 0 for a blank.
    ///
    /// # Errors
    /// There are not 81 numbers, or one is over 9.
    pub fn from_cells(cells: &[u8]) -> Result<Grid, GridError> {
        Grid::from_integers(cells)
    }

    #[inline]
    pub(crate) fn from_integers<T: Copy + Into<i128>>(cells: &[T]) -> Result<Grid, GridError> {
        let cells: &[T; CELLS] = cells.try_into().map_err(|_| GridError::Length(cells.len()))?;
        let is_bad = |&value: &T| !(0..=9).contains(&value.into());
        // No early exit, so that the usual case compiles to vector code.
        if cells.iter().fold(false, |bad, value| bad | is_bad(value)) {
            let cell = cells.iter().position(is_bad).unwrap_or(0);
            return Err(GridError::Value { cell, found: cells[cell].into() });
        }
        let mut grid = Grid::EMPTY;
        for (to, &from) in grid.0.iter_mut().zip(cells) {
            *to = from.into() as u8;
        }
        Ok(grid)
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
        let (blocks, [last]) = self.0.as_chunks::<16>() else { unreachable!("81 is 5 * 16 + 1") };
        let ones = blocks
            .iter()
            .fold(u8x16::ZERO, |sum, &block| sum + u8x16::from_array(block).min(u8x16::splat(1)));
        let [low, high]: [u64; 2] = bytemuck::cast(ones);
        // The multiplication adds up all eight bytes in the highest.
        ((low + high).wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize + usize::from(*last != 0)
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        let lowest = BLOCKS.iter().fold(u8x16::splat(1), |lowest, &start| lowest.min(block(&self.0, start)));
        lowest == u8x16::splat(1)
    }

    /// Reads digits and dots, the usual spelling. On `false` the grid holds rubbish. Zeros, dots and
    /// no 9 need a closer look, since the digits may then run from 0 to 8.
    #[inline(always)]
    pub(crate) fn read_plain(&mut self, text: &[u8; CELLS]) -> bool {
        let mut highest = u8x16::ZERO;
        for start in BLOCKS {
            let characters = block(text, start);
            let values = (characters - u8x16::splat(b'0')) & !characters.simd_eq(u8x16::splat(b'.'));
            highest = highest.max(values);
            self.0[start..start + 16].copy_from_slice(&values.to_array());
        }
        let nine = u8x16::splat(9);
        highest.max(nine) == nine && (highest.simd_eq(nine).any() || !has_zeros_and_dots(text))
    }

    /// Reads exactly 81 cell characters.
    #[inline]
    pub(crate) fn from_text(text: &[u8]) -> Option<Grid> {
        let text: &[u8; CELLS] = text.try_into().ok()?;
        let mut grid = Grid::EMPTY;
        if !grid.read_plain(text) {
            for (cell, &character) in grid.0.iter_mut().zip(text) {
                *cell = cell_value(character)?;
            }
        }
        Some(grid)
    }

    #[inline(always)]
    pub(crate) fn write_text(&self, blank: u8, text: &mut [u8; CELLS]) {
        for start in BLOCKS {
            let values = block(&self.0, start);
            let characters = values
                + u8x16::splat(b'0')
                + (values.simd_eq(u8x16::ZERO) & u8x16::splat(blank.wrapping_sub(b'0')));
            text[start..start + 16].copy_from_slice(&characters.to_array());
        }
    }

    pub(crate) fn to_text(self, blank: u8) -> [u8; CELLS] {
        let mut text = [0; CELLS];
        self.write_text(blank, &mut text);
        text
    }

    /// Whether every clue of `puzzle` stands here too.
    pub(crate) fn extends(&self, puzzle: &Grid) -> bool {
        let cells = self.0.iter().zip(&puzzle.0);
        cells.fold(true, |same, (&ours, &given)| same & ((given == 0) | (given == ours)))
    }
}

impl FromStr for Grid {
    type Err = GridError;

    /// Reads 81 cells. A blank is one of `. 0 _ - * x X ?`; white space is ignored.
    fn from_str(text: &str) -> Result<Grid, GridError> {
        if let Some(grid) = Grid::from_text(text.as_bytes()) {
            return Ok(grid);
        }
        let mut grid = Grid::EMPTY;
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
        f.pad(&String::from_utf8_lossy(&self.to_text(b'.')))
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
                assert_eq!(Grid::from_text(&text).map(|grid| grid.0[cell]), cell_value(byte));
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
