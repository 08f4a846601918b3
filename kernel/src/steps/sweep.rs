//! Constraint propagation, a box at a time.
//!
//! Boxes see each other only through which triads can still hold each digit, so a visit touches 81
//! planes and 108 triads.

use super::boxes::{places, record, span, spot};
use super::count::{any, one_and_two};
use super::{State, Triads, Vector, cells};

/// Locked candidates: a digit may stay in a triad only if the two other boxes of the band, or of
/// the stack, can take it in the two other lines.
#[inline(always)]
pub fn support<V: Vector>(a: &Triads<V>, b: &Triads<V>) -> Triads<V> {
    [(a[1] & b[2]) | (a[2] & b[1]), (a[0] & b[2]) | (a[2] & b[0]), (a[0] & b[1]) | (a[1] & b[0])]
}

/// A box, and the two others of its band and of its stack.
pub struct Visit {
    pub block: usize,
    pub beside: [usize; 2],
    pub over: [usize; 2],
}

/// Diagonals first: each visit then follows news from both its band and its stack.
pub const VISITS: [Visit; 9] = unrolled!(turn in 0..9 => {
    let band = turn % 3;
    let stack = (turn + turn / 3) % 3;
    let block = 3 * band + stack;
    let beside = [3 * band + (stack + 1) % 3, 3 * band + (stack + 2) % 3];
    Visit { block, beside, over: [(block + 3) % 9, (block + 6) % 9] }
});

/// Visits every box. Returns the open lanes that solved a cell after the first `early` visits; how many they are; and how many
/// are open at all. Without `NAKED` singles it is a third quicker, and returns no lanes.
#[inline(always)]
pub fn sweep<V: Vector, const NAKED: bool>(state: &mut State<V>, early: usize) -> (V, usize, usize) {
    let mut progress = V::none();
    let mut any_open = V::none();
    let mut alive = state.dead.not();
    // By digit: it has at most one place in the box. By cell: it has several digits; and it is
    // the only place for one.
    let [mut confined, mut open, mut claimed] = [[V::none(); 9]; 3];
    for (turn, &Visit { block, beside, over }) in VISITS.iter().enumerate() {
        if turn == early {
            progress = V::none();
        }
        let planes = span(cells(&mut state.planes), block);
        let [left, right] = [&state.row_triads[beside[0]], &state.row_triads[beside[1]]];
        let [above, below] = [&state.column_triads[over[0]], &state.column_triads[over[1]]];

        for digit in 0..9 {
            let rows = support(&left[digit], &right[digit]);
            let columns = support(&above[digit], &below[digit]);
            let places =
                unrolled!(cell in 0..9 => planes[spot(cell)][digit] & rows[cell / 3] & columns[cell % 3]);
            unrolled!(cell in 0..9 => planes[spot(cell)][digit] = places[cell]);
            confined[digit] = one_and_two(&places).1.not();
        }

        let recorded = span(&mut state.open, block);
        for row in 0..3 {
            unrolled!(column in 0..3 => {
                let cell = 3 * row + column;
                let spot = 9 * row + column;
                let digits = &planes[spot];
                claimed[cell] = any(&unrolled!(digit in 0..9 => digits[digit] & confined[digit]));
                if NAKED {
                    let (some, several) = one_and_two(digits);
                    let still_open = several.minus(claimed[cell]);
                    alive = alive & some;
                    any_open = any_open | still_open;
                    progress = progress | recorded[spot].minus(still_open);
                    recorded[spot] = still_open;
                    open[cell] = several;
                } else {
                    recorded[spot] = recorded[spot].minus(claimed[cell]);
                }
            });
        }

        // Hidden singles take their cells, and naked singles leave the rest of the box.
        for digit in 0..9 {
            let places = places(state, block, digit);
            let spread = confined[digit].not();
            let mut kept = unrolled!(cell in 0..9 => places[cell].minus_both(claimed[cell], spread));
            if NAKED {
                let placed = any(&unrolled!(cell in 0..9 => places[cell].minus(open[cell])));
                kept = unrolled!(cell in 0..9 => kept[cell].minus_both(placed, open[cell]));
            }
            record(state, block, digit, &kept);
        }
    }
    state.dead = alive.not();
    let moving = progress & any_open & alive;
    (moving, moving.count(), (any_open & alive).count())
}
