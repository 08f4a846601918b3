//! One lane's candidates, in the form that scalar code branches on and stacks.
//!
//! ```text
//! piece 0..5   bits 0..126    14 cells of 9 bits, digit 1 lowest     bits 126..128  rubbish
//! piece 5      bits 0..99     the last 11 cells                      bytes 13..16   Notes
//! ```

use crate::grid::{CELLS, GridCells};

pub const PIECES: usize = 6;
pub const CELLS_PER_PIECE: usize = 14;
/// Bit `d` of a digit set stands for the digit `d + 1`.
pub const ALL_DIGITS: u16 = 0x1ff;

/// 128 bits, little-endian. As a vector, it is copied whole and never byte by byte.
pub type Piece = wide::u8x16;

#[derive(Clone, Copy)]
pub struct Node(pub [Piece; PIECES]);

/// Where each cell's bits lie: the piece, the first of two bytes, and the shift within them.
static PLACES: [[u8; 3]; CELLS] = {
    let mut places = [[0; 3]; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        let bit = cell % CELLS_PER_PIECE * 9;
        places[cell] = [(cell / CELLS_PER_PIECE) as u8, (bit / 8) as u8, (bit % 8) as u8];
        cell += 1;
    }
    places
};

/// The set of one digit, or of all for a blank.
#[inline(always)]
pub fn digit_set(digit: u8) -> u16 {
    const SETS: [u16; 16] = [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    // No way of making a grid lets in a higher digit.
    debug_assert!(digit <= 9);
    SETS[usize::from(digit % 16)]
}

impl Node {
    /// No candidate anywhere.
    pub const DEAD: Node = Node([Piece::ZERO; PIECES]);

    pub fn new(grid: &GridCells) -> Node {
        Node::of_sets(|cell| digit_set(grid[cell]))
    }

    /// `digits` gives each cell's candidates.
    #[inline(always)]
    pub fn of_sets(digits: impl Fn(usize) -> u16) -> Node {
        let seven = |first: usize| {
            (first..CELLS.min(first + 7)).rfold(0, |bits, cell| bits << 9 | u64::from(digits(cell)))
        };
        Node(std::array::from_fn(|piece| {
            let [low, high] = [0, 7].map(|half| u128::from(seven(piece * CELLS_PER_PIECE + half)));
            Piece::from_array((low | high << 63).to_le_bytes())
        }))
    }

    #[inline(always)]
    pub fn digits(&self, cell: usize) -> u16 {
        let [piece, byte, shift] = PLACES[cell].map(usize::from);
        let bytes = self.0[piece].as_array();
        u16::from_le_bytes([bytes[byte], bytes[byte + 1]]) >> shift & ALL_DIGITS
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, digits: u16) {
        let [piece, byte, shift] = PLACES[cell].map(usize::from);
        let bytes = &mut self.0[piece].as_mut_array()[byte..byte + 2];
        let word = u16::from_le_bytes([bytes[0], bytes[1]]) & !(ALL_DIGITS << shift) | digits << shift;
        bytes.copy_from_slice(&word.to_le_bytes());
    }

    #[inline(always)]
    pub fn with(mut self, cell: usize, digits: u16) -> Node {
        self.set(cell, digits);
        self
    }

    /// With a note of one bit set.
    #[inline(always)]
    pub fn noting(mut self, bit: usize) -> Node {
        self.0[PIECES - 1] |= Piece::from_array((1u128 << (8 * note::FIRST_BYTE + bit)).to_le_bytes());
        self
    }

    /// The grid of a solved node.
    #[inline(never)]
    pub fn solution(&self) -> GridCells {
        let mut grid = [0; CELLS];
        for (piece, cells) in self.0.iter().zip(grid.chunks_mut(CELLS_PER_PIECE)) {
            let mut bits = u128::from_le_bytes(piece.to_array());
            for cell in cells {
                *cell = (bits as u32 | 0x100).trailing_zeros() as u8 + 1;
                bits >>= 9;
            }
        }
        grid
    }

    /// The cells that have several candidates, each with how many.
    #[inline]
    pub fn open_cells(&self) -> impl Iterator<Item = (usize, u32)> {
        (0..CELLS).map(|cell| (cell, self.digits(cell).count_ones())).filter(|&(_, n)| n > 1)
    }
}

/// Where propagation left a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It was still making progress when the round ended.
    Moving,
    /// Open, and propagation has nothing more to give.
    Stuck,
    Solved,
    Dead,
}

/// Where each of the [`Notes`] lies, in bits from the first.
pub mod note {
    pub const FIRST_BYTE: usize = 13;
    pub const BITS: usize = 24;
    /// The cell of the node's last guess: its row and its column, a nibble each, from 1.
    pub const CELL: usize = 0;
    /// That guess has yet to be made. The kernel does so when it next loads the node.
    pub const HAS_GUESS: usize = 8;
    /// The guess rules its digit out, instead of placing it.
    pub const TAKES_REST: usize = 9;
    /// The node branches on its first open cell, lowest digit first.
    pub const IN_CELL_ORDER: usize = 10;
    /// Two bits.
    pub const FATE: usize = 12;
    /// Five bits: each solution below the node stands for 2 to this power. Between one mirror and the
    /// next at least four cells are solved, so it never passes 20.
    pub const DOUBLINGS: usize = 16;
}

/// What the kernel and scalar code tell each other about a lane, in the spare bytes of its last piece.
#[derive(Clone, Copy)]
pub struct Notes(pub u32);

impl Notes {
    #[inline(always)]
    pub fn of(last_piece: &Piece) -> Notes {
        let &[.., a, b, c, d] = last_piece.as_array();
        Notes(u32::from_le_bytes([a, b, c, d]) >> 8)
    }

    pub fn code_of(cell: usize) -> u8 {
        (cell / 9 + 1 + 16 * (cell % 9 + 1)) as u8
    }

    /// `None` before the first guess.
    #[inline]
    pub fn guessed_cell(self) -> Option<usize> {
        let [row, column] = [0, 4].map(|shift| (self.0 >> (note::CELL + shift) & 15).checked_sub(1));
        Some((9 * row? + column?) as usize)
    }

    /// How many solutions each one below the node stands for.
    #[inline(always)]
    pub fn weight(self) -> u64 {
        let doublings = self.0 >> note::DOUBLINGS & 31;
        debug_assert!(doublings as usize <= CELLS / 4);
        1 << doublings
    }

    #[inline(always)]
    pub fn fate(self) -> Fate {
        match self.0 >> note::FATE & 3 {
            0 => Fate::Moving,
            1 => Fate::Stuck,
            2 => Fate::Solved,
            _ => Fate::Dead,
        }
    }
}
