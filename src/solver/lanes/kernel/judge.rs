//! The pass that closes a round.

use super::count::{at_least, one_and_two};
use super::{Fates, State, Vector, cells};
use crate::puzzle::grid::UNITS;

/// Decides every lane's fate from scratch, so that "solved" rests on this function alone: each
/// cell has one digit, and each unit has every digit.
#[inline(always)]
pub fn judge<V: Vector>(state: &mut State<V>, moving: V) -> Fates {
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
    // The scratch planes hold the cells with three candidates.
    let without_pair = any_open.minus(any_pair | state.dead | moving);
    if without_pair.count() > 0 {
        for cell in 0..81 {
            state.eligible[cell] = state.eligible[cell] | (state.scratch[cell] & without_pair);
        }
    }
    state.note_fates(any_open, moving)
}

/// After [`judge`]: the lanes whose open cells are the corners of a rectangle in two boxes, and hold
/// the same two digits. A live one has exactly two solutions, since its units have every digit.
#[inline(always)]
pub fn rectangles<V: Vector>(state: &mut State<V>) -> V {
    let mut spoiled = V::none();
    for units in UNITS.as_chunks::<9>().0 {
        let mut has_open = [V::none(); 9];
        for unit in 0..9 {
            let (one, two) =
                one_and_two(&unrolled!(spot in 0..9 => state.open[usize::from(units[unit][spot])]));
            spoiled = spoiled | one.minus(two);
            has_open[unit] = one;
        }
        spoiled = spoiled | at_least(&has_open)[2];
    }
    let (planes, mut open_digits) = (cells(&mut state.planes), [V::none(); 9]);
    for cell in 0..81 {
        open_digits =
            unrolled!(digit in 0..9 => open_digits[digit] | (planes[cell][digit] & state.open[cell]));
    }
    let [_, two, three, _] = at_least(&open_digits);
    two.minus(three | spoiled | state.dead)
}
