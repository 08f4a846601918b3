//! Finds the lanes whose solutions come in pairs.
//!
//! Let every open cell have two digits, and every open digit two places in each of its units. Then
//! giving each open cell its other digit turns any solution into another: its *mirror*. So both sides
//! of any guess have equally many solutions, and one side can stand for both.

use super::count::{add, any, at_least};
use super::{State, Vector, cells};
use crate::grid::CELLS;

#[inline(always)]
fn parity<V: Vector>(a: V, b: V, c: V) -> V {
    a ^ b ^ c
}

/// Of `lanes`, which are alive and have no cell with three digits, those with mirrors.
///
/// It is enough that each digit has an even number of open places in each unit. A unit with `n` open
/// cells has `2n` candidates in them, and lacks at least `n` digits elsewhere, so each has just two.
#[inline(always)]
pub fn have_mirrors<V: Vector>(state: &mut State<V>, lanes: V) -> V {
    let planes = cells(&mut state.planes);
    let mut odd = V::none();
    for digit in 0..9 {
        let mut columns = [V::none(); 9];
        for band in 0..3 {
            let mut boxes = [V::none(); 3];
            for row in 3 * band..3 * band + 3 {
                let places = unrolled!(column in 0..9 => planes[9 * row + column][digit] & state.open[9 * row + column]);
                let triads = unrolled!(stack in 0..3 => parity(places[3 * stack], places[3 * stack + 1], places[3 * stack + 2]));
                odd = odd | parity(triads[0], triads[1], triads[2]);
                boxes = unrolled!(stack in 0..3 => boxes[stack] ^ triads[stack]);
                columns = unrolled!(column in 0..9 => columns[column] ^ places[column]);
            }
            // The third box follows from the rows.
            odd = odd | boxes[0] | boxes[1];
        }
        odd = odd | any(&columns);
    }
    lanes.minus(odd)
}

/// The lanes with at most six open cells. If such a lane has mirrors, it has exactly two solutions:
/// its cells can only be a rectangle, a hexagon of two digits, or two lines of three digits.
#[inline(always)]
pub fn nearly_full<V: Vector>(open: &[V; CELLS]) -> V {
    let mut sum = [V::none(); 3];
    let mut too_many = V::none();
    for row in open.as_chunks::<9>().0 {
        let [one, two, three, four] = at_least(row);
        let [a, b, c, eight] = add(&sum, &[one.minus(two) | three, two]);
        sum = [a, b, c];
        too_many = too_many | four | eight;
    }
    (too_many | (sum[0] & sum[1] & sum[2])).not()
}
