//! Moves grids and nodes into the planes and out again.

use super::count::{encode, which};
use super::{State, Vector, cells, transpose};
use crate::bank::Bank;
use crate::grid::CELLS;
use crate::node::{self, CELLS_PER_PIECE};
use crate::packed::{self, PARTNER, Packed};

/// Pieces overlap by two planes, so loading must go upwards.
const PLANES_PER_PIECE: usize = 9 * CELLS_PER_PIECE;

#[inline(always)]
pub fn load_nodes<V: Vector>(state: &mut State<V>, bank: &Bank) {
    for piece in 0..node::PIECES {
        transpose::spread(bank.bytes(piece, 0), &mut state.scratch);
        transpose::all_bits(&state.scratch, &mut state.planes[piece * PLANES_PER_PIECE..]);
    }
}

#[inline(always)]
pub fn store_nodes<V: Vector>(state: &mut State<V>, bank: &mut Bank, first_slot: usize, first_piece: usize) {
    for piece in first_piece..node::PIECES {
        transpose::all_bits(&state.planes[piece * PLANES_PER_PIECE..], &mut state.scratch);
        transpose::collect(&state.scratch, bank.bytes_mut(piece, first_slot));
    }
}

/// The candidates of a cell, from the four bits of its digit.
#[inline(always)]
fn decode<V: Vector>(bits: [V; 4]) -> [V; 9] {
    let (blank, digits) = which(bits);
    unrolled!(digit in 0..9 => blank | digits[digit])
}

#[inline(always)]
pub fn load_grids<V: Vector>(grids: &Packed, scratch: &mut [V; 128], cells: &mut [[V; 9]; CELLS]) {
    for piece in 0..packed::PIECES {
        transpose::spread(bytemuck::cast_slice(&grids.0[piece]), scratch);
        for byte in 0..16 {
            let cell = 16 * piece + byte;
            let bits = transpose::bits(&scratch.as_chunks().0[byte]);
            if cell < PARTNER {
                let low = decode([bits[0], bits[1], bits[2], bits[3]]);
                unrolled!(digit in 0..9 => cells[cell][digit] = low[digit]);
            }
            let high = decode([bits[4], bits[5], bits[6], bits[7]]);
            unrolled!(digit in 0..9 => cells[cell + PARTNER][digit] = high[digit]);
        }
    }
}

/// The planes of one byte of the packed grids.
#[inline(always)]
fn encode_byte<V: Vector>(cells: &[[V; 9]; CELLS], byte: usize) -> [V; 8] {
    let [a, b, c, d] = encode(&cells[byte]);
    let [e, f, g, h] = encode(&cells[byte + PARTNER]);
    [a, b, c, d, e, f, g, h]
}

#[inline(always)]
pub fn store_grids<V: Vector>(state: &mut State<V>, grids: &mut Packed) {
    for piece in 0..packed::PIECES {
        for byte in 0..16 {
            let bits = transpose::bits(&encode_byte(cells(&mut state.planes), 16 * piece + byte));
            transpose::store(&mut state.scratch.as_chunks_mut().0[byte], bits);
        }
        transpose::collect(&state.scratch, bytemuck::cast_slice_mut(&mut grids.0[piece]));
    }
}

#[inline(always)]
pub fn store_nodes_and_grids<V: Vector>(state: &mut State<V>, bank: &mut Bank, first_slot: usize) {
    let solved = state.solved;
    for piece in 0..packed::PIECES {
        for byte in 0..16 {
            let grid = encode_byte(cells(&mut state.planes), 16 * piece + byte);
            let node = &state.planes[piece * PLANES_PER_PIECE + 8 * byte..][..8];
            let bits = transpose::bits(&unrolled!(bit in 0..8 => solved.select(grid[bit], node[bit])));
            transpose::store(&mut state.scratch.as_chunks_mut().0[byte], bits);
        }
        transpose::collect(&state.scratch, bank.bytes_mut(piece, first_slot));
    }
    store_nodes(state, bank, first_slot, packed::PIECES);
}
