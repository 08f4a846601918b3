//! The nodes that are in the lanes or next in line for them.

use super::node::{self, Node, Notes, PIECES, Piece};
use super::packed::PackedGrid;
use super::vector::MAX_LANES;

/// A full round, and the survivors of one more.
pub(super) const SLOTS: usize = 2 * MAX_LANES;

/// Stored piece by piece, so that the kernel moves whole vectors and no gathers.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct Bank {
    /// The padding keeps the pieces of one node out of each other's cache sets.
    pieces: [[Piece; SLOTS + 20]; PIECES],
}

impl Bank {
    pub fn new() -> Box<Bank> {
        bytemuck::zeroed_box()
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> Node {
        let mut node = Node::DEAD;
        self.copy_out(slot, &mut node);
        node
    }

    /// The grid of a solved lane, after `store_nodes_and_grids`.
    #[inline(always)]
    pub fn grid(&self, slot: usize) -> PackedGrid {
        PackedGrid(std::array::from_fn(|piece| self.pieces[piece][slot]))
    }

    #[inline(always)]
    pub fn copy_out(&self, slot: usize, node: &mut Node) {
        for (piece, row) in node.0.iter_mut().zip(&self.pieces) {
            *piece = row[slot];
        }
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

    /// Guesses the lowest digit of `cell` in the slot, and makes `sibling` the node with the rest.
    #[inline(always)]
    pub fn split(&mut self, slot: usize, cell: usize, sibling: &mut Node) {
        let (piece, byte, shift) = node::place(cell);
        let digits = node::read(&self.pieces[piece][slot], byte, shift);
        let lowest = digits & digits.wrapping_neg();
        self.copy_out(slot, sibling);
        Notes::write_guess(&mut self.pieces[PIECES - 1][slot], cell, lowest);
        Notes::write_guess(&mut sibling.0[PIECES - 1], cell, digits ^ lowest);
        node::flip(&mut sibling.0[piece], byte, shift, lowest);
    }

    /// Makes the slots die in the next round, so that they do not prolong it.
    pub fn vacate(&mut self, slots: std::ops::Range<usize>) {
        self.pieces[0][slots].fill([0; 16]);
    }

    #[inline(always)]
    pub fn notes(&self, slot: usize) -> Notes {
        let [.., best, first, fate] = self.pieces[PIECES - 1][slot];
        Notes([best, first, fate])
    }

    #[inline(always)]
    pub fn bytes(&self, piece: usize, first_slot: usize) -> &[u8] {
        self.pieces[piece][first_slot..].as_flattened()
    }

    #[inline(always)]
    pub fn bytes_mut(&mut self, piece: usize, first_slot: usize) -> &mut [u8] {
        self.pieces[piece][first_slot..].as_flattened_mut()
    }
}
