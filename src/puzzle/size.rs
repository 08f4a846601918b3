//! The sizes of grid, and the rules at each.
//!
//! Within the crate, a small grid lies in the first cells of a [`Grid`], and the rest are blank.

use std::fmt;

use super::grid::{CELLS, Grid};
use crate::support::named_enum::named_enum;

named_enum! {
    /// How many cells a grid has along each side.
    #[derive(Default)]
    pub enum Size {
        /// 4x4.
        Four = "4",
        /// 6x6, with boxes two rows high and three columns wide.
        Six = "6",
        /// 9x9.
        #[default]
        Nine = "9",
    }
}

/// Two equal digits in one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clash {
    digit: u8,
    unit: u8,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = ["row", "column", "box"][usize::from(self.unit / 9)];
        write!(f, "two {}s in {kind} {}", self.digit, self.unit % 9 + 1)
    }
}

static UNITS_BY_SIZE: [[[u8; 3]; CELLS]; 3] = [Size::Four.units(), Size::Six.units(), Size::Nine.units()];

impl Size {
    #[inline(always)]
    pub(crate) const fn side(self) -> usize {
        [4, 6, 9][self as usize]
    }

    #[inline(always)]
    pub(crate) const fn cells(self) -> usize {
        [16, 36, CELLS][self as usize]
    }

    /// The rows of a band, and so also the number of stacks.
    pub(crate) const fn box_height(self) -> usize {
        [2, 2, 3][self as usize]
    }

    /// The columns of a stack, and so also the number of bands.
    pub(crate) const fn box_width(self) -> usize {
        self.side() / self.box_height()
    }

    /// No puzzle with fewer has one solution.
    pub(crate) const fn fewest_clues(self) -> usize {
        [4, 8, 17][self as usize]
    }

    #[inline(always)]
    pub(crate) fn is_small(self) -> bool {
        self != Size::Nine
    }

    /// Bit `d` of a set of digits stands for the digit `d + 1`.
    #[inline(always)]
    pub(crate) const fn all_digits(self) -> u16 {
        (1 << self.side()) - 1
    }

    pub(crate) const fn units(self) -> [[u8; 3]; CELLS] {
        let mut units = [[0; 3]; CELLS];
        let mut cell = 0;
        let height = self.box_height();
        while cell < self.cells() {
            let row = cell / self.side();
            let column = cell % self.side();
            let block = row / height * height + column / self.box_width();
            units[cell] = [row as u8, 9 + column as u8, 18 + block as u8];
            cell += 1;
        }
        units
    }

    /// By cell: its row from 0, its column from 9, and its box from 18.
    #[inline(always)]
    pub(crate) fn units_by_cell(self) -> &'static [[u8; 3]] {
        &UNITS_BY_SIZE[self as usize][..self.cells()]
    }

    pub(crate) fn cell_name(self, cell: usize) -> String {
        format!("row {}, column {}", cell / self.side() + 1, cell % self.side() + 1)
    }

    #[inline(always)]
    pub(crate) fn is_full(self, grid: &Grid) -> bool {
        if self.is_small() { !grid.0[..self.cells()].contains(&0) } else { grid.is_full() }
    }

    /// The first pair of equal digits in a unit, reading in row order.
    pub(crate) fn clash(self, grid: &Grid) -> Option<Clash> {
        let mut seen = [0u16; 32];
        for (&digit, units) in grid.0.iter().zip(self.units_by_cell()).filter(|(digit, _)| **digit != 0) {
            for &unit in units {
                let seen = &mut seen[usize::from(unit % 32)];
                if *seen & 1 << digit != 0 {
                    return Some(Clash { digit, unit });
                }
                *seen |= 1 << digit;
            }
        }
        None
    }

    /// Reads the digits and dots at the start of `text`, as [`Grid::read_plain`] does.
    #[inline(always)]
    pub(crate) fn read_plain(self, text: &[u8]) -> Option<Grid> {
        let mut grid = Grid::EMPTY;
        self.read_plain_into(text, &mut grid).then_some(grid)
    }

    /// A grid that is moved soon after it was written stalls the processor, so the quickest paths
    /// read it where it is needed. On `false` it holds rubbish.
    #[inline(always)]
    pub(crate) fn read_plain_into(self, text: &[u8], grid: &mut Grid) -> bool {
        match self {
            Size::Four => text.first_chunk::<16>().is_some_and(|text| read_small(text, 4, grid)),
            Size::Six => text.first_chunk::<36>().is_some_and(|text| read_small(text, 6, grid)),
            Size::Nine => matches!(text.first_chunk(), Some(text) if grid.read_plain(text)),
        }
    }
}

fn read_small<const COUNT: usize>(text: &[u8; COUNT], side: u8, grid: &mut Grid) -> bool {
    let cells = text.map(|character| if character == b'.' { 0 } else { character.wrapping_sub(b'0') });
    grid.0[..COUNT].copy_from_slice(&cells);
    let highest = cells.into_iter().fold(0, u8::max);
    let dots = text.iter().filter(|&&character| character == b'.').count();
    // With one dot it may be a decimal number, which takes a closer look.
    dots != 1 && (highest == side || highest < side && !(dots > 0 && text.contains(&b'0')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clashes_name_their_unit() {
        let cases = [
            (Size::Nine, [(8, "row 1"), (72, "column 1"), (10, "box 1")], 12),
            (Size::Six, [(5, "row 1"), (30, "column 1"), (8, "box 1")], 13),
            (Size::Four, [(3, "row 1"), (12, "column 1"), (5, "box 1")], 6),
        ];
        for (size, peers, stranger) in cases {
            let clash = |other: usize| {
                let mut grid = Grid::EMPTY;
                grid.0[0] = 4;
                grid.0[other] = 4;
                size.clash(&grid).map(|clash| clash.to_string())
            };
            peers.iter().for_each(|(peer, name)| assert_eq!(clash(*peer), Some(format!("two 4s in {name}"))));
            assert_eq!(clash(stranger), None);
        }
    }
}
