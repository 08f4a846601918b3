//! The candidates of a grid with rules, and sets of its cells.

use wide::{i8x16, u16x8};

/// Bit `c` stands for the cell `c`.
pub(super) type CellSet = u128;

/// Blocks of eight cells. The last cell has one to itself.
const BLOCKS: usize = 11;

/// By a byte of a set: all ones for each of its eight cells.
static SPREAD: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut place = 0;
    while place < 256 * 8 {
        table[place / 8][place % 8] = if (place / 8) >> (place % 8) & 1 == 1 { u16::MAX } else { 0 };
        place += 1;
    }
    table
};

pub(super) fn set_of(cells: &[u8]) -> CellSet {
    cells.iter().fold(0, |set, &cell| set | 1 << cell)
}

/// The numbers of a set's bits, lowest first.
#[inline(always)]
pub(super) fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The bits that any of the words has.
#[inline(always)]
pub(super) fn any_of(words: u16x8) -> u16 {
    let [low, high]: [u64; 2] = bytemuck::cast(words);
    let four = low | high;
    let two = four | four >> 32;
    (two | two >> 16) as u16
}

/// Each cell's digits, in row order. Past the grid they are empty.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Candidates(pub [u16; 8 * BLOCKS]);

impl Candidates {
    pub const NONE: Candidates = Candidates([0; _]);

    #[inline(always)]
    fn block(&self, block: usize) -> u16x8 {
        u16x8::from_array(self.0.as_chunks().0[block])
    }

    /// The cells for which `test` gives all ones. It gets the number of a block.
    #[inline(always)]
    fn cells_that(test: impl Fn(usize) -> u16x8) -> CellSet {
        let bits = |low: u16x8, high: u16x8| {
            let words = bytemuck::cast([low, high]);
            u64::from(i8x16::from_i16x16_saturate(words).to_bitmask())
        };
        let two = |block: usize| bits(test(block), test(block + 1));
        let low = two(0) | two(2) << 16 | two(4) << 32 | two(6) << 48;
        let high = two(8) | bits(test(10), u16x8::ZERO) << 16;
        CellSet::from(low) | CellSet::from(high) << 64
    }

    #[inline(always)]
    pub fn differences(&self, other: &Candidates) -> CellSet {
        Candidates::cells_that(
            #[inline(always)]
            |block| !self.block(block).simd_eq(other.block(block)),
        )
    }

    /// Those that have two candidates or more.
    #[inline(always)]
    pub fn open_cells(&self) -> CellSet {
        Candidates::cells_that(
            #[inline(always)]
            |block| !(self.block(block) & (self.block(block) - u16x8::splat(1))).simd_eq(u16x8::ZERO),
        )
    }

    /// Gives these cells these digits too.
    #[inline(always)]
    pub fn add(&mut self, digits: u16, cells: CellSet) {
        for (block, byte) in self.0.as_chunks_mut().0.iter_mut().zip(cells.to_le_bytes()) {
            let added = u16x8::from_array(SPREAD[usize::from(byte)]) & u16x8::splat(digits);
            *block = (u16x8::from_array(*block) | added).to_array();
        }
    }

    #[inline(always)]
    pub fn remove_all(&mut self, banned: &Candidates) {
        for (number, block) in self.0.as_chunks_mut().0.iter_mut().enumerate() {
            *block = (u16x8::from_array(*block) & !banned.block(number)).to_array();
        }
    }

    /// Leaves a cell only these of its digits.
    #[inline(always)]
    pub fn keep(&mut self, cell: u8, digits: u16) {
        self.0[usize::from(cell)] &= digits;
    }

    #[inline(always)]
    pub fn of(&self, cell: u8) -> u16 {
        self.0[usize::from(cell)]
    }
}
