//! One box's part of the planes.
//!
//! A *triad* is the three cells where a box meets a row or a column.

use super::count::triads;
use super::{State, Vector, cells};

/// The cells from a box's first to its last, in row order.
const BOX_SPAN: usize = 21;

/// Where a box's cell lies within its span.
pub const fn spot(cell: usize) -> usize {
    cell / 3 * 9 + cell % 3
}

#[inline(always)]
pub fn span<T>(by_cell: &mut [T; 81], block: usize) -> &mut [T; BOX_SPAN] {
    let first = block / 3 * 27 + block % 3 * 3;
    by_cell[first..].first_chunk_mut().expect("every box lies within the grid")
}

/// Stores the places of one digit in one box, and their triads.
#[inline(always)]
pub fn record<V: Vector>(state: &mut State<V>, block: usize, digit: usize, places: &[V; 9]) {
    let planes = span(cells(&mut state.planes), block);
    unrolled!(cell in 0..9 => planes[spot(cell)][digit] = places[cell]);
    (state.row_triads[block][digit], state.column_triads[block][digit]) = triads(places);
}

#[inline(always)]
pub fn places<V: Vector>(state: &mut State<V>, block: usize, digit: usize) -> [V; 9] {
    let planes = span(cells(&mut state.planes), block);
    unrolled!(cell in 0..9 => planes[spot(cell)][digit])
}
