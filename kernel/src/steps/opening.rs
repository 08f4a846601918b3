//! The passes that open a round.

use super::boxes::{places, record, span, spot};
use super::count::{at_least, one_and_two};
use super::{State, Vector, cells};

/// Clears each single from the rest of its box, and derives the triads and the open cells. Two
/// equal singles in a box kill the lane here; a sweep would notice only much later.
#[inline(always)]
pub fn clear_boxes<V: Vector>(state: &mut State<V>) {
    let mut dead = V::none();
    for block in 0..9 {
        let planes = span(cells(&mut state.planes), block);
        let open = unrolled!(cell in 0..9 => one_and_two(&planes[spot(cell)]).1);
        let recorded = span(&mut state.open, block);
        unrolled!(cell in 0..9 => recorded[spot(cell)] = open[cell]);
        for digit in 0..9 {
            let places = places(state, block, digit);
            let (placed, twice) = one_and_two(&unrolled!(cell in 0..9 => places[cell].minus(open[cell])));
            dead = dead | twice;
            record(state, block, digit, &unrolled!(cell in 0..9 => places[cell].minus(placed & open[cell])));
        }
    }
    state.dead = dead;
}

/// Capacity: three digits confined to a triad expel the others, and four kill the lane.
#[inline(always)]
pub fn limit_triads<V: Vector>(state: &mut State<V>) {
    for block in 0..9 {
        // By triad (the rows, then the columns) and digit.
        let mut expelled = [[V::none(); 9]; 6];
        for triad in 0..6 {
            let triads = if triad < 3 { &state.row_triads[block] } else { &state.column_triads[block] };
            let elsewhere =
                unrolled!(digit in 0..9 => triads[digit][(triad + 1) % 3] | triads[digit][(triad + 2) % 3]);
            let [_, _, full, overfull] = at_least(&unrolled!(digit in 0..9 => elsewhere[digit].not()));
            state.dead = state.dead | overfull;
            expelled[triad] = unrolled!(digit in 0..9 => full & elsewhere[digit]);
        }
        for digit in 0..9 {
            let places = places(state, block, digit);
            let kept = unrolled!(cell in 0..9 => {
                places[cell].minus(expelled[cell / 3][digit] | expelled[3 + cell % 3][digit])
            });
            record(state, block, digit, &kept);
        }
    }
}
