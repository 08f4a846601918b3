//! Constraint propagation, a box at a time.
//!
//! A *triad* is the three cells where a box meets a row or a column. Boxes see each other only
//! through which triads can still hold each digit, so a visit touches 81 planes and 108 triads.

use super::count::{any, at_least, one_and_two, which};
use super::{FIRST_NOTE, Fates, State, Triads, Vector, cells};

/// The cells from a box's first to its last, in row order.
const BOX_SPAN: usize = 21;

/// Where a box's cell lies within its span.
const fn spot(cell: usize) -> usize {
    cell / 3 * 9 + cell % 3
}

#[inline(always)]
fn span<T>(by_cell: &mut [T; 81], block: usize) -> &mut [T; BOX_SPAN] {
    let first = block / 3 * 27 + block % 3 * 3;
    by_cell[first..].first_chunk_mut().expect("every box lies within the grid")
}

#[inline(always)]
fn triads<V: Vector>(x: &[V; 9]) -> (Triads<V>, Triads<V>) {
    (
        [x[0] | x[1] | x[2], x[3] | x[4] | x[5], x[6] | x[7] | x[8]],
        [x[0] | x[3] | x[6], x[1] | x[4] | x[7], x[2] | x[5] | x[8]],
    )
}

/// Locked candidates: a digit may stay in a triad only if the two other boxes of the band, or of
/// the stack, can take it in the two other lines.
#[inline(always)]
fn support<V: Vector>(a: &Triads<V>, b: &Triads<V>) -> Triads<V> {
    [(a[1] & b[2]) | (a[2] & b[1]), (a[0] & b[2]) | (a[2] & b[0]), (a[0] & b[1]) | (a[1] & b[0])]
}

/// Stores the places of one digit in one box, and their triads.
#[inline(always)]
fn record<V: Vector>(state: &mut State<V>, block: usize, digit: usize, places: &[V; 9]) {
    let planes = span(cells(&mut state.planes), block);
    unrolled!(cell in 0..9 => planes[spot(cell)][digit] = places[cell]);
    (state.row_triads[block][digit], state.column_triads[block][digit]) = triads(places);
}

#[inline(always)]
fn places<V: Vector>(state: &mut State<V>, block: usize, digit: usize) -> [V; 9] {
    let planes = span(cells(&mut state.planes), block);
    unrolled!(cell in 0..9 => planes[spot(cell)][digit])
}

/// Derives the triads and the open cells from freshly loaded planes, and on the way clears each
/// single from the rest of its box.
#[inline(always)]
pub fn begin<V: Vector>(state: &mut State<V>) {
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

/// Makes each loaded node's guess, and derives the triads. That is all the start a round needs
/// if every lane has been through one. It counts every cell as open, so the first sweep seems to
/// make progress everywhere.
#[inline(always)]
pub fn make_guesses<V: Vector>(state: &mut State<V>) {
    let nibble = |first: usize| *state.planes[FIRST_NOTE + first..].first_chunk().expect("notes are planes");
    let ((_, spots), (_, blocks), (no_guess, digits)) =
        (which(nibble(0)), which(nibble(4)), which(nibble(20)));
    for block in 0..9 {
        let here = blocks[block].minus(no_guess);
        let cells = unrolled!(cell in 0..9 => here & spots[cell]);
        for digit in 0..9 {
            // The guess rules out its digit in other cells, and other digits in its cell.
            let (places, guessed) = (places(state, block, digit), here & digits[digit]);
            record(
                state,
                block,
                digit,
                &unrolled!(cell in 0..9 => places[cell].minus(guessed ^ cells[cell])),
            );
        }
    }
    state.open = [V::all(); 81];
    state.dead = V::none();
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

/// A box, and the two others of its band and of its stack.
struct Visit {
    block: usize,
    beside: [usize; 2],
    over: [usize; 2],
}

/// Diagonals first: each visit then follows news from both its band and its stack.
const VISITS: [Visit; 9] = unrolled!(turn in 0..9 => {
    let (band, stack) = (turn % 3, (turn + turn / 3) % 3);
    let block = 3 * band + stack;
    let beside = [3 * band + (stack + 1) % 3, 3 * band + (stack + 2) % 3];
    Visit { block, beside, over: [(block + 3) % 9, (block + 6) % 9] }
});

/// Visits every box. Returns the open lanes that solved a cell; how many they are; and how many
/// are open at all. Without `NAKED` singles it takes three fifths of the time.
#[inline(always)]
pub fn sweep<V: Vector, const NAKED: bool>(state: &mut State<V>) -> (V, usize, usize) {
    let (mut progress, mut any_open, mut alive) = (V::none(), V::none(), state.dead.not());
    // By digit: it has at most one place in the box. By cell: it has several digits; and it is
    // the only place for one.
    let [mut confined, mut open, mut claimed] = [[V::none(); 9]; 3];
    for &Visit { block, beside, over } in &VISITS {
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
                let (cell, spot) = (3 * row + column, 9 * row + column);
                let digits = &planes[spot];
                claimed[cell] = any(&unrolled!(digit in 0..9 => digits[digit] & confined[digit]));
                if NAKED {
                    let (some, several) = one_and_two(digits);
                    let still_open = several.minus(claimed[cell]);
                    alive = alive & some;
                    any_open = any_open | still_open;
                    progress = progress | recorded[spot].minus(still_open);
                    (recorded[spot], open[cell]) = (still_open, several);
                } else {
                    recorded[spot] = recorded[spot].minus(claimed[cell]);
                }
            });
        }

        // Hidden singles take their cells, and naked singles leave the rest of the box.
        for digit in 0..9 {
            let (places, spread) = (places(state, block, digit), confined[digit].not());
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

/// Decides every lane's fate from scratch, so that "solved" rests on this function alone: each
/// cell has one digit, and each unit has every digit.
#[inline(always)]
pub fn finish<V: Vector>(state: &mut State<V>, moving: V) -> Fates {
    let (mut alive, mut any_open, mut any_pair) = (V::all(), V::none(), V::none());
    let (rows, columns) = (&state.row_triads, &state.column_triads);
    for third in 0..3 {
        for digit in 0..9 {
            for line in 0..3 {
                let band = 3 * third;
                let [a, b, c] = rows[band + line][digit];
                alive = alive
                    & (a | b | c)
                    & (rows[band][digit][line] | rows[band + 1][digit][line] | rows[band + 2][digit][line])
                    & (columns[third][digit][line]
                        | columns[third + 3][digit][line]
                        | columns[third + 6][digit][line]);
            }
        }
    }
    let planes = cells(&mut state.planes);
    for cell in 0..81 {
        let [one, two, three, four] = at_least(&planes[cell]);
        // A cell that was claimed and still has several digits is the only place for two.
        alive = (alive & one).minus(two.minus(state.open[cell]));
        any_open = any_open | two;
        state.open[cell] = two;
        (state.eligible[cell], state.scratch[cell]) = (two.minus(three), three.minus(four));
        any_pair = any_pair | state.eligible[cell];
    }
    state.dead = state.dead | alive.not();
    let without_pair = any_open.minus(any_pair | state.dead | moving);
    if without_pair.count() > 0 {
        for cell in 0..81 {
            state.eligible[cell] = state.eligible[cell] | (state.scratch[cell] & without_pair);
        }
    }
    state.note_fates(any_open, moving)
}
