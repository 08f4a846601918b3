//! The nodes that are in the lanes or next in line for them.

use super::node::{Node, Notes, PIECES, Piece, note};
use super::packed::PackedGrid;
use super::vector::MAX_LANES;

/// A full round, and the survivors of one more. The solver's `search/slots.rs` says why that is enough.
pub const SLOTS: usize = 2 * MAX_LANES;

/// Stored piece by piece, so that the kernel moves whole vectors and no gathers.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub struct Bank {
    /// The padding keeps the pieces of one node out of each other's cache sets.
    pieces: [[Piece; SLOTS + 20]; PIECES],
}

impl Bank {
    pub fn new() -> Box<Bank> {
        bytemuck::zeroed_box()
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> Node {
        Node(std::array::from_fn(|piece| self.pieces[piece][slot]))
    }

    /// The grid of a solved lane, after `store_nodes_and_grids`.
    #[inline(always)]
    pub fn grid(&self, slot: usize) -> PackedGrid {
        PackedGrid(std::array::from_fn(|piece| self.pieces[piece][slot]))
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, node: &Node) {
        for (piece, row) in node.0.iter().zip(&mut self.pieces) {
            row[slot] = *piece;
        }
    }

    #[inline(always)]
    pub fn copy(&mut self, from: usize, to: usize) {
        for row in &mut self.pieces {
            row[to] = row[from];
        }
    }

    /// The node that takes the other side of the slot's guess.
    #[inline(always)]
    pub fn sibling(&self, slot: usize) -> Node {
        self.get(slot).noting(note::TAKES_REST)
    }

    /// Moves the slot's guess to another open cell.
    pub fn move_guess(&mut self, slot: usize, cell: usize) {
        self.pieces[PIECES - 1][slot].as_mut_array()[note::FIRST_BYTE + note::CELL / 8] =
            Notes::code_of(cell);
    }

    /// Makes the slots die in the next round, so that they do not prolong it.
    #[inline]
    pub fn vacate(&mut self, slots: std::ops::Range<usize>) {
        self.pieces[0][slots].fill(Piece::ZERO);
    }

    #[inline(always)]
    pub fn notes(&self, slot: usize) -> Notes {
        Notes::of(&self.pieces[PIECES - 1][slot])
    }

    #[inline(always)]
    pub fn bytes(&self, piece: usize, first_slot: usize) -> &[u8] {
        bytemuck::cast_slice(&self.pieces[piece][first_slot..])
    }

    #[inline(always)]
    pub fn bytes_mut(&mut self, piece: usize, first_slot: usize) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.pieces[piece][first_slot..])
    }
}
