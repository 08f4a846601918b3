//! A laneful of grids on their way into or out of the kernel.
//!
//! A digit takes four bits, so cell `c` and cell `c + PARTNER` share a byte, and a grid takes
//! three transpositions instead of six.

use super::bank::MAX_LANES;
use super::node::Piece;
use crate::grid::{CELLS, Grid};

pub(super) const PIECES: usize = 3;
pub(super) const PARTNER: usize = CELLS - 16 * PIECES;

/// Stored piece by piece, like the bank.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct Packed(pub [[Piece; MAX_LANES + 20]; PIECES]);

impl Packed {
    pub fn new() -> Box<Packed> {
        bytemuck::zeroed_box()
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, grid: &Grid) {
        for (piece, row) in self.0.iter_mut().enumerate() {
            let words =
                |first: usize| -> [u64; 2] { bytemuck::pod_read_unaligned(&grid.0[first..first + 16]) };
            let (low, high) = (words(16 * piece), words(16 * piece + PARTNER));
            row[lane] = bytemuck::cast([low[0] | high[0] << 4, low[1] | high[1] << 4]);
        }
    }

    /// Packs `grids`, and fills the other lanes with a grid that dies at once.
    pub fn fill(&mut self, grids: &[Grid], lanes: usize) {
        for (lane, grid) in grids[..grids.len().min(MAX_LANES)].iter().enumerate() {
            self.set(lane, grid);
        }
        for lane in grids.len()..lanes {
            self.set(lane, &Grid::FILLER);
        }
    }

    #[inline(always)]
    pub fn unpack(&self, lane: usize, grid: &mut Grid) {
        for (piece, row) in self.0.iter().enumerate() {
            let bytes = row[lane];
            grid.0[16 * piece..][..16].copy_from_slice(&bytes.map(|byte| byte & 15));
            grid.0[16 * piece + PARTNER..][..16].copy_from_slice(&bytes.map(|byte| byte >> 4));
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Grid {
        let mut grid = Grid::EMPTY;
        self.unpack(lane, &mut grid);
        grid
    }
}
