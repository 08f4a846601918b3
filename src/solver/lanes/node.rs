//! One lane's candidates, in the form that scalar code branches on and stacks.
//!
//! ```text
//! piece 0..5   bits 0..126    14 cells of 9 bits, digit 1 lowest     bits 126..128  rubbish
//! piece 5      bits 0..99     the last 11 cells                      bytes 13..16   Notes
//! ```

use crate::puzzle::grid::{CELLS, Grid, units_of};

pub(super) const PIECES: usize = 6;
pub(super) const CELLS_PER_PIECE: usize = 14;
/// Bit `d` of a digit set stands for the digit `d + 1`.
pub(crate) const ALL_DIGITS: u16 = 0x1ff;

/// 128 bits, little-endian.
pub(super) type Piece = [u8; 16];

#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct Node(pub(super) [Piece; PIECES]);

/// By cell: its [`place`], and then its box and its spot in the box, a nibble each, from 1.
static PLACES: [[u8; 4]; CELLS] = {
    let (mut places, mut cell) = ([[0; 4]; CELLS], 0);
    while cell < CELLS {
        let bit = cell % CELLS_PER_PIECE * 9;
        let (block, spot) = (units_of(cell)[2] - 18, cell / 9 % 3 * 3 + cell % 3);
        let code = (block + 1) << 4 | (spot + 1);
        places[cell] = [(cell / CELLS_PER_PIECE) as u8, (bit / 8) as u8, (bit % 8) as u8, code as u8];
        cell += 1;
    }
    places
};

/// Where a cell's bits lie: the piece, the first of two bytes, and the shift within them.
#[inline(always)]
pub(super) fn place(cell: usize) -> (usize, usize, usize) {
    let [piece, byte, shift, _] = PLACES[cell];
    (piece.into(), byte.into(), shift.into())
}

/// The digits of the cell whose [`place`] is `byte` and `shift`.
#[inline(always)]
pub(super) fn read(piece: &Piece, byte: usize, shift: usize) -> u16 {
    u16::from_le_bytes([piece[byte], piece[byte + 1]]) >> shift & ALL_DIGITS
}

/// Flips digits of the cell whose [`place`] is `byte` and `shift`.
#[inline(always)]
pub(super) fn flip(piece: &mut Piece, byte: usize, shift: usize, digits: u16) {
    let word = u16::from_le_bytes([piece[byte], piece[byte + 1]]) ^ digits << shift;
    piece[byte..byte + 2].copy_from_slice(&word.to_le_bytes());
}

/// The set of one digit, or of all for a blank.
#[inline(always)]
pub(crate) fn digit_set(digit: u8) -> u16 {
    const SETS: [u16; 16] = [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    SETS[usize::from(digit % 16)]
}

impl Node {
    /// No candidate anywhere.
    pub const DEAD: Node = Node([[0; 16]; PIECES]);

    pub fn new(grid: &Grid) -> Node {
        let mut node = Node::DEAD;
        for (piece, cells) in node.0.iter_mut().zip(grid.0.chunks(CELLS_PER_PIECE)) {
            let pack =
                |seven: &[u8]| seven.iter().rfold(0, |bits, &cell| bits << 9 | u64::from(digit_set(cell)));
            let (low, high) = cells.split_at(7);
            *piece = (u128::from(pack(low)) | u128::from(pack(high)) << 63).to_le_bytes();
        }
        node
    }

    #[inline(always)]
    pub fn digits(&self, cell: usize) -> u16 {
        let (piece, byte, shift) = place(cell);
        read(&self.0[piece], byte, shift)
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, digits: u16) {
        let (piece, byte, shift) = place(cell);
        let change = self.digits(cell) ^ digits;
        flip(&mut self.0[piece], byte, shift, change);
    }

    #[inline(always)]
    pub fn with(mut self, cell: usize, digits: u16) -> Node {
        self.set(cell, digits);
        self
    }

    /// The grid of a solved node.
    #[inline(never)]
    pub fn solution(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        for (piece, cells) in self.0.iter().zip(grid.0.chunks_mut(CELLS_PER_PIECE)) {
            let mut bits = u128::from_le_bytes(*piece);
            for cell in cells {
                *cell = (bits as u32 | 0x100).trailing_zeros() as u8 + 1;
                bits >>= 9;
            }
        }
        grid
    }

    /// The cells that have several candidates, each with how many.
    pub(super) fn open_cells(&self) -> impl Iterator<Item = (usize, u32)> {
        (0..CELLS).map(|cell| (cell, self.digits(cell).count_ones())).filter(|&(_, n)| n > 1)
    }
}

/// Where propagation left a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// It was still making progress when the round ended.
    Moving,
    /// Open, and propagation has nothing more to give.
    Stuck,
    Solved,
    Dead,
}

/// What the kernel and scalar code tell each other about a lane, in the spare bytes of its last
/// piece.
///
/// ```text
///                   byte 13                 byte 14           byte 15
/// from the kernel   best row triad, third   first open cell   0, fate
/// to the kernel     guessed box, spot                         guessed digit or 0, 0
/// ```
#[derive(Clone, Copy)]
pub(super) struct Notes(pub [u8; 3]);

impl Notes {
    pub const FIRST_BYTE: usize = 13;
    /// The best cell's row triad, when every open cell has four candidates or more.
    pub const NO_TRIAD: usize = 31;

    /// Asks the kernel to put the one digit of `digits` in `cell` when it next loads the node, and
    /// to clear it from the rest of the box. With several digits it asks for nothing.
    #[inline(always)]
    pub fn write_guess(last_piece: &mut Piece, cell: usize, digits: u16) {
        static CODES: [u8; 512] = {
            let (mut codes, mut digit) = ([0; 512], 0);
            while digit < 9 {
                codes[1 << digit] = (digit + 1) << 4;
                digit += 1;
            }
            codes
        };
        last_piece[Notes::FIRST_BYTE] = PLACES[cell][3];
        last_piece[Notes::FIRST_BYTE + 2] = CODES[usize::from(digits & ALL_DIGITS)];
    }

    /// The cell to branch on. It lies past the grid if every open cell has four candidates or more.
    #[inline(always)]
    pub fn best_cell(self) -> usize {
        let (triad, third) = (self.0[0] >> 2 & 31, self.0[0] & 3);
        usize::from(3 * triad + third)
    }

    #[inline(always)]
    pub fn first_open_cell(self) -> usize {
        usize::from(self.0[1] & 127)
    }

    #[inline(always)]
    pub fn fate(self) -> Fate {
        match self.0[2] & 3 {
            0 => Fate::Moving,
            1 => Fate::Stuck,
            2 => Fate::Solved,
            _ => Fate::Dead,
        }
    }
}
