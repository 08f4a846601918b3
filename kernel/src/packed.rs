//! A laneful of grids on their way into or out of the kernel.
//!
//! A digit takes four bits, so cell `c` and cell `c + PARTNER` share a byte, and a grid takes
//! three transpositions instead of six.

use wide::u16x8;

use super::node::Piece;
use super::vector::MAX_LANES;
use crate::grid::{CELLS, GridCells};

pub const PIECES: usize = 3;
pub const PARTNER: usize = CELLS - 16 * PIECES;

#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Zeroable)]
pub struct PackedGrid(pub [Piece; PIECES]);

impl PackedGrid {
    #[inline(always)]
    pub fn new(grid: &GridCells) -> PackedGrid {
        let words = |first: usize| -> u16x8 { bytemuck::pod_read_unaligned(&grid[first..first + 16]) };
        PackedGrid(std::array::from_fn(|piece| {
            bytemuck::cast(words(16 * piece) | words(16 * piece + PARTNER) << 4)
        }))
    }

    #[inline(always)]
    pub fn unpack(self, grid: &mut GridCells) {
        for (piece, bytes) in self.0.into_iter().enumerate() {
            let words: u16x8 = bytemuck::cast(bytes);
            for (first, nibbles) in [(16 * piece, words), (16 * piece + PARTNER, words >> 4)] {
                grid[first..][..16].copy_from_slice(bytemuck::bytes_of(&(nibbles & u16x8::splat(0x0f0f))));
            }
        }
    }

    #[inline]
    pub fn to_grid(self) -> GridCells {
        let mut grid = [0; CELLS];
        self.unpack(&mut grid);
        grid
    }
}

/// Stored piece by piece, like the bank.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub struct Packed(pub [[Piece; MAX_LANES + 20]; PIECES]);

impl Packed {
    pub fn new() -> Box<Packed> {
        bytemuck::zeroed_box()
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, grid: &GridCells) {
        for (row, piece) in self.0.iter_mut().zip(PackedGrid::new(grid).0) {
            row[lane] = piece;
        }
    }

    /// Packs `grids`, and fills the other lanes with a grid that dies at once.
    #[inline]
    pub fn fill<'a>(&mut self, grids: impl ExactSizeIterator<Item = &'a GridCells>, lanes: usize) {
        let count = grids.len();
        assert!(count <= lanes && lanes <= MAX_LANES, "the grids must fit the lanes");
        for (lane, grid) in grids.enumerate() {
            self.set(lane, grid);
        }
        for lane in count..lanes {
            self.set(lane, &[1; CELLS]);
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> PackedGrid {
        PackedGrid(std::array::from_fn(|piece| self.0[piece][lane]))
    }
}
