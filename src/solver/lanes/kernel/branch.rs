//! Chooses every lane's branching cell at once.
//!
//! The best cell has two candidates and the heaviest peers, where an open cell weighs 1 and a
//! two-candidate cell 2: either choice there sets off the most propagation.

use super::count::{add, assign, constant, greater};
use super::{FIRST_NOTE, State, Vector};
use crate::solver::lanes::node::Notes;

/// The weight of a triad: 0 to 6.
#[inline(always)]
fn weigh<V: Vector>(state: &State<V>, first: usize, step: usize) -> [V; 3] {
    let (a, b, c) = (first, first + step, first + 2 * step);
    let open = V::add(state.open[a], state.open[b], state.open[c]);
    let pairs = V::add(state.pair[a], state.pair[b], state.pair[c]);
    add(&[open.0, open.1], &[pairs.0, pairs.1])
}

/// For each of a line's three triads, the weight of the other two.
#[inline(always)]
fn others<V: Vector>([a, b, c]: &[[V; 3]; 3]) -> [[V; 4]; 3] {
    [add(b, c), add(a, c), add(a, b)]
}

#[inline(always)]
pub fn note_best_pair<V: Vector>(state: &mut State<V>) {
    // By column and band.
    let mut rest_of_column = [[[V::none(); 4]; 3]; 9];
    for column in 0..9 {
        let triads = [weigh(state, column, 9), weigh(state, column + 27, 9), weigh(state, column + 54, 9)];
        rest_of_column[column] = others(&triads);
    }

    // A two-candidate cell weighs 2 in its own box, so it always beats this.
    let mut best_weight = [V::none(); 6];
    let mut best_cell: [V; 7] = constant(Notes::NO_PAIR);
    for band in 0..3 {
        // By row and stack.
        let mut triads = [[[V::none(); 3]; 3]; 3];
        for row in 0..3 {
            for stack in 0..3 {
                triads[row][stack] = weigh(state, 27 * band + 9 * row + 3 * stack, 1);
            }
        }
        let mut boxes = [[V::none(); 5]; 3];
        for stack in 0..3 {
            let two_rows: [V; 4] = add(&triads[0][stack], &triads[1][stack]);
            boxes[stack] = add(&two_rows, &triads[2][stack]);
        }
        for row in 0..3 {
            let rest_of_row = others(&triads[row]);
            for stack in 0..3 {
                let box_and_row: [V; 5] = add(&boxes[stack], &rest_of_row[stack]);
                for column in 3 * stack..3 * stack + 3 {
                    let cell = 27 * band + 9 * row + column;
                    let weight: [V; 6] = add(&box_and_row, &rest_of_column[column][band]);
                    let better = greater(&weight, &best_weight) & state.pair[cell];
                    assign(&mut best_weight, better, &weight);
                    assign(&mut best_cell, better, &constant(cell));
                }
            }
        }
    }
    state.planes[FIRST_NOTE..][..7].copy_from_slice(&best_cell);
}

#[inline(always)]
pub fn note_first_open_cell<V: Vector>(state: &mut State<V>) {
    let mut first_open = [V::none(); 7];
    for cell in (0..81).rev() {
        assign(&mut first_open, state.open[cell], &constant(cell));
    }
    state.planes[FIRST_NOTE + 8..][..7].copy_from_slice(&first_open);
}
