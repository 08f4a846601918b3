//! Moves grids and nodes into the planes and out again.

use super::{State, Vector, cells, transpose};
use crate::grid::CELLS;
use crate::solver::lanes::bank::Bank;
use crate::solver::lanes::node::{self, CELLS_A_PIECE};
use crate::solver::lanes::packed::{self, PARTNER, Packed};

/// Pieces overlap by two planes, so loading must go upwards.
const PLANES_A_PIECE: usize = 9 * CELLS_A_PIECE;

#[inline(always)]
pub fn load_nodes<V: Vector>(state: &mut State<V>, bank: &Bank) {
    for piece in 0..node::PIECES {
        transpose::spread(bank.bytes(piece, 0), &mut state.scratch);
        transpose::all_bits(&state.scratch, &mut state.planes[piece * PLANES_A_PIECE..]);
    }
}

#[inline(always)]
pub fn store_nodes<V: Vector>(state: &mut State<V>, bank: &mut Bank, first_slot: usize) {
    for piece in 0..node::PIECES {
        transpose::all_bits(&state.planes[piece * PLANES_A_PIECE..], &mut state.scratch);
        transpose::collect(&state.scratch, bank.bytes_mut(piece, first_slot));
    }
}

/// The candidates of a cell, from the four bits of its digit.
#[inline(always)]
fn decode<V: Vector>(one: V, two: V, four: V, eight: V) -> [V; 9] {
    let low = [(one | two).not(), one.minus(two), two.minus(one), one & two];
    let high = [(four | eight).not(), four, eight];
    let blank = low[0] & high[0];
    let mut candidates = [blank; 9];
    for digit in 1..=9 {
        candidates[digit - 1] = blank | (low[digit % 4] & high[digit / 4]);
    }
    candidates
}

/// The four bits of a solved cell's digit.
#[inline(always)]
fn encode<V: Vector>(x: &[V; 9]) -> [V; 4] {
    [x[0] | x[2] | x[4] | x[6] | x[8], x[1] | x[2] | x[5] | x[6], x[3] | x[4] | x[5] | x[6], x[7] | x[8]]
}

#[inline(always)]
pub fn load_grids<V: Vector>(grids: &Packed, scratch: &mut [V; 128], cells: &mut [[V; 9]; CELLS]) {
    for piece in 0..packed::PIECES {
        transpose::spread(grids.0[piece].as_flattened(), scratch);
        for byte in 0..16 {
            let (cell, bits) = (16 * piece + byte, transpose::bits(&scratch.as_chunks().0[byte]));
            if cell < PARTNER {
                cells[cell] = decode(bits[0], bits[1], bits[2], bits[3]);
            }
            cells[cell + PARTNER] = decode(bits[4], bits[5], bits[6], bits[7]);
        }
    }
}

#[inline(always)]
pub fn store_grids<V: Vector>(state: &mut State<V>, grids: &mut Packed) {
    let cells = cells(&mut state.planes);
    for piece in 0..packed::PIECES {
        for byte in 0..16 {
            let [a, b, c, d] = encode(&cells[16 * piece + byte]);
            let [e, f, g, h] = encode(&cells[16 * piece + byte + PARTNER]);
            let bits = transpose::bits(&[a, b, c, d, e, f, g, h]);
            transpose::store(&mut state.scratch.as_chunks_mut().0[byte], bits);
        }
        transpose::collect(&state.scratch, grids.0[piece].as_flattened_mut());
    }
}
