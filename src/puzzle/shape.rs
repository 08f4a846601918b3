//! The shape of a grid, which its boxes give, and the rule that a unit repeats no digit.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

/// A set of digits. Bit `d` stands for the digit `d + 1`.
pub(crate) type Digits = u32;

const LONGEST_BOX_EDGE: usize = 5;
pub(crate) const LONGEST_SIDE: usize = LONGEST_BOX_EDGE * LONGEST_BOX_EDGE;
pub(crate) const MOST_CELLS: usize = LONGEST_SIDE * LONGEST_SIDE;

/// Rows are numbered from 0, columns from this, and boxes from twice this.
const UNITS_OF_A_SORT: u8 = 32;

/// The digits that each row, column and box holds.
#[derive(Clone)]
pub(crate) struct UnitDigits([Digits; 128]);

impl UnitDigits {
    pub const NONE: UnitDigits = UnitDigits([0; 128]);

    /// Those in any of a cell's units.
    #[inline(always)]
    pub fn seen_from(&self, units: [u8; 3]) -> Digits {
        units.iter().fold(0, |seen, &unit| seen | self.0[usize::from(unit % 128)])
    }

    /// Puts digits into a cell's units, or takes them out again.
    #[inline(always)]
    pub fn toggle(&mut self, units: [u8; 3], digits: Digits) {
        for unit in units {
            self.0[usize::from(unit % 128)] ^= digits;
        }
    }
}

/// A cell's units, with a second copy of its row in the place of its box.
#[inline(always)]
pub(crate) fn without_box([row, column, _]: [u8; 3]) -> [u8; 3] {
    [row, column, 3 * UNITS_OF_A_SORT + row]
}

/// The set of one digit, which is empty for a blank.
#[inline(always)]
pub(crate) const fn only(digit: u8) -> Digits {
    1 << digit >> 1
}

#[inline(always)]
pub(crate) const fn lowest(digits: Digits) -> u8 {
    digits.trailing_zeros() as u8 + 1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    box_height: u8,
    box_width: u8,
}

impl Default for Shape {
    fn default() -> Shape {
        Shape::NINE
    }
}

/// Two equal digits in one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repeat {
    digit: u8,
    unit: u8,
}

impl fmt::Display for Repeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sort = ["row", "column", "box"][usize::from(self.unit / UNITS_OF_A_SORT)];
        write!(f, "two {}s in {sort} {}", self.digit, self.unit % UNITS_OF_A_SORT + 1)
    }
}

impl Shape {
    pub const FOUR: Shape = Shape { box_height: 2, box_width: 2 };
    pub const SIX: Shape = Shape { box_height: 2, box_width: 3 };
    pub const NINE: Shape = Shape { box_height: 3, box_width: 3 };

    /// `None` unless each is from 2 to 5.
    pub const fn new(box_height: usize, box_width: usize) -> Option<Shape> {
        match (box_height, box_width) {
            (2..=LONGEST_BOX_EDGE, 2..=LONGEST_BOX_EDGE) => {
                Some(Shape { box_height: box_height as u8, box_width: box_width as u8 })
            }
            _ => None,
        }
    }

    /// That with the squarest box which is no taller than wide.
    pub fn of_side(side: usize) -> Option<Shape> {
        let mut heights = (2..=side.isqrt()).rev().filter(|&height| side.is_multiple_of(height));
        heights.find_map(|height| Shape::new(height, side / height))
    }

    /// The rows of a band, and so also the number of stacks.
    #[inline(always)]
    pub const fn box_height(self) -> usize {
        self.box_height as usize
    }

    /// The columns of a stack, and so also the number of bands.
    #[inline(always)]
    pub const fn box_width(self) -> usize {
        self.box_width as usize
    }

    #[inline(always)]
    pub const fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    #[inline(always)]
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// Whether it is the shape that its side alone stands for.
    pub fn is_usual(self) -> bool {
        Shape::of_side(self.side()) == Some(self)
    }

    /// Larger grids have too many rearrangements to search.
    pub fn has_canonical_form(self) -> bool {
        matches!(self.side(), 4 | 6 | 9)
    }

    /// No puzzle with fewer is known to have one solution. For 4x4, 6x6 and 9x9 that is proved.
    pub const fn fewest_clues(self) -> usize {
        match self.side() {
            4 => 4,
            6 => 8,
            9 => 17,
            _ => self.cells() / 5,
        }
    }

    #[inline(always)]
    pub const fn all_digits(self) -> Digits {
        (1 << self.side()) - 1
    }

    /// The numbers of a cell's row, column and box.
    pub const fn units_of(self, cell: usize) -> [u8; 3] {
        let row = cell / self.side();
        let column = cell % self.side();
        let band = row / self.box_height();
        let block = band * self.box_height() + column / self.box_width();
        [row as u8, UNITS_OF_A_SORT + column as u8, 2 * UNITS_OF_A_SORT + block as u8]
    }

    /// The numbers of every cell's units, from a table.
    #[inline]
    pub fn units_by_cell(self) -> &'static [[u8; 3]] {
        const EDGES: usize = LONGEST_BOX_EDGE + 1;
        static TABLES: [[OnceLock<Vec<[u8; 3]>>; EDGES]; EDGES] =
            [const { [const { OnceLock::new() }; _] }; _];
        TABLES[self.box_height()][self.box_width()]
            .get_or_init(|| (0..self.cells()).map(|cell| self.units_of(cell)).collect())
    }

    /// Calls `work`, which gets a copy of its own for 9x9. There the shape is a constant, and loops unroll.
    #[inline(always)]
    pub fn specialised<T>(self, mut work: impl FnMut(Shape) -> T) -> T {
        if self == Shape::NINE { work(Shape::NINE) } else { work(self) }
    }

    pub fn cell_name(self, cell: usize) -> String {
        format!("row {}, column {}", cell / self.side() + 1, cell % self.side() + 1)
    }

    /// The first pair of equal digits in a unit, reading in row order.
    pub fn clash(self, cells: &[u8]) -> Option<Repeat> {
        self.clash_in(cells, true)
    }

    /// The same, where boxes may not count.
    #[inline(always)]
    pub fn clash_in(self, cells: &[u8], has_boxes: bool) -> Option<Repeat> {
        let mut seen = UnitDigits::NONE;
        for (&digit, &units) in cells.iter().zip(self.units_by_cell()) {
            let units = if has_boxes { units } else { without_box(units) };
            if seen.seen_from(units) & only(digit) != 0 {
                let unit = units.into_iter().find(|&unit| seen.seen_from([unit; 3]) & only(digit) != 0)?;
                return Some(Repeat { digit, unit });
            }
            seen.toggle(units, only(digit));
        }
        None
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.side())?;
        if self.is_usual() { Ok(()) } else { write!(f, " ({}x{} boxes)", self.box_height, self.box_width) }
    }
}

/// From a box's rows and columns, such as `3x2`.
impl FromStr for Shape {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shape, Self::Err> {
        let shape = |(height, width): (&str, &str)| {
            Shape::new(height.trim().parse().ok()?, width.trim().parse().ok()?)
        };
        text.split_once(['x', 'X', '×'])
            .and_then(shape)
            .ok_or("a box is 2 to 5 cells each way, and is written as 3x2")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clashes_name_their_unit() {
        let cases = [
            (Shape::NINE, [(8, "row 1"), (72, "column 1"), (10, "box 1")], 12),
            (Shape::SIX, [(5, "row 1"), (30, "column 1"), (8, "box 1")], 13),
            (Shape::FOUR, [(3, "row 1"), (12, "column 1"), (5, "box 1")], 6),
        ];
        for (shape, peers, stranger) in cases {
            let clash = |other: usize| {
                let mut grid = vec![0; shape.cells()];
                grid[0] = 4;
                grid[other] = 4;
                shape.clash(&grid).map(|clash| clash.to_string())
            };
            peers.iter().for_each(|(peer, name)| assert_eq!(clash(*peer), Some(format!("two 4s in {name}"))));
            assert_eq!(clash(stranger), None);
        }
    }
}
