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

/// The three columns of a box, ranked by the weight of the rest of each.
struct Ranking<V> {
    weights: [[V; 4]; 3],
    /// The second column beats the first; the third beats the first; the third beats the second.
    beats: [V; 3],
}

impl<V: Vector> Ranking<V> {
    #[inline(always)]
    fn new(weights: [[V; 4]; 3]) -> Ranking<V> {
        let [a, b, c] = &weights;
        Ranking { beats: [greater(b, a), greater(c, a), greater(c, b)], weights }
    }

    /// The best of three cells that may each be a pair: its column's weight, and which it is.
    #[inline(always)]
    fn best(&self, [a, b, c]: [V; 3]) -> ([V; 4], [V; 2]) {
        let third = c.minus(a.minus(self.beats[1]) | b.minus(self.beats[2]));
        let second = b.minus(a.minus(self.beats[0]) | third);
        let mut weight = self.weights[0];
        assign(&mut weight, second, &self.weights[1]);
        assign(&mut weight, third, &self.weights[2]);
        (weight, [second, third])
    }
}

#[inline(always)]
pub fn note_best_pair<V: Vector>(state: &mut State<V>) {
    // By column and band.
    let rest_of_column = unrolled!(column in 0..9 => {
        others(&unrolled!(band in 0..3 => weigh(state, column + 27 * band, 9)))
    });

    // A two-candidate cell weighs 2 in its own box, so it always beats this.
    let mut best_weight = [V::none(); 6];
    let mut best_triad: [V; 5] = constant(Notes::NO_TRIAD);
    let mut best_third = [V::none(); 2];
    for band in 0..3 {
        // By row and stack.
        let mut triads = [[[V::none(); 3]; 3]; 3];
        let mut rest_of_row = [[[V::none(); 4]; 3]; 3];
        for row in 0..3 {
            triads[row] = unrolled!(stack in 0..3 => weigh(state, 27 * band + 9 * row + 3 * stack, 1));
            rest_of_row[row] = others(&triads[row]);
        }
        for stack in 0..3 {
            let two_rows: [V; 4] = add(&triads[0][stack], &triads[1][stack]);
            let whole_box: [V; 5] = add(&two_rows, &triads[2][stack]);
            let columns = Ranking::new(unrolled!(third in 0..3 => rest_of_column[3 * stack + third][band]));
            // A triad's cells differ only by their columns, so only its best needs adding up.
            for row in 0..3 {
                let triad = 9 * band + 3 * row + stack;
                let pairs = unrolled!(third in 0..3 => state.pair[3 * triad + third]);
                let (column, third) = columns.best(pairs);
                let lines: [V; 5] = add(&column, &rest_of_row[row][stack]);
                let weight: [V; 6] = add(&whole_box, &lines);
                let better = greater(&weight, &best_weight) & (pairs[0] | pairs[1] | pairs[2]);
                assign(&mut best_weight, better, &weight);
                assign(&mut best_triad, better, &constant(triad));
                assign(&mut best_third, better, &third);
            }
        }
    }
    state.planes[FIRST_NOTE..][..2].copy_from_slice(&best_third);
    state.planes[FIRST_NOTE + 2..][..5].copy_from_slice(&best_triad);
}

#[inline(always)]
pub fn note_first_open_cell<V: Vector>(state: &mut State<V>) {
    let mut first_open = [V::none(); 7];
    for cell in (0..81).rev() {
        assign(&mut first_open, state.open[cell], &constant(cell));
    }
    state.planes[FIRST_NOTE + 8..][..7].copy_from_slice(&first_open);
}
