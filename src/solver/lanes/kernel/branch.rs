//! Chooses every lane's branching cell at once.
//!
//! The best cell has two candidates, or failing that three, and the heaviest open peers. One that
//! shares only its box weighs 2, only its row or column 1, and both −2. The weights were found by
//! trial: they favour a cell that is nearly alone in its triads, since a guess there also decides
//! which triads hold the digit.

use super::count::{add, assign, constant, greater};
use super::{FIRST_NOTE, State, Vector};
use crate::solver::lanes::node::Notes;

/// How many cells of a triad are open.
#[inline(always)]
fn open_cells<V: Vector>(state: &State<V>, first: usize, step: usize) -> [V; 2] {
    V::add(state.open[first], state.open[first + step], state.open[first + 2 * step]).into()
}

/// What a line adds for a cell in each of its triads, given their open cells: 1 for each open cell
/// of the other two, and 4 for each solved cell of its own. With 2 for each open cell of the box,
/// that makes the weights above, plus a constant. It overflows only where no cell is open.
#[inline(always)]
fn line_weights<V: Vector>(triads: &[[V; 2]; 3]) -> [[V; 4]; 3] {
    unrolled!(own in 0..3 => {
        let [one, two, four] = add(&triads[(own + 1) % 3], &triads[(own + 2) % 3]);
        let [four, eight] = add(&[four], &[triads[own][0].not(), triads[own][1].not()]);
        [one, two, four, eight]
    })
}

/// The three columns of a box, ranked by what each adds.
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

    /// The best of three cells that may each be eligible: its column's weight, and which it is.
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
pub fn note_best_cell<V: Vector>(state: &mut State<V>) {
    // By column and band.
    let columns = unrolled!(column in 0..9 => {
        line_weights(&unrolled!(band in 0..3 => open_cells(state, column + 27 * band, 9)))
    });

    // A cell counts in its own box, so it always beats this.
    let mut best_weight = [V::none(); 6];
    let mut best_triad: [V; 5] = constant(Notes::NO_TRIAD);
    let mut best_third = [V::none(); 2];
    for band in 0..3 {
        // By row and stack.
        let triads = unrolled!(row in 0..3 => {
            unrolled!(stack in 0..3 => open_cells(state, 27 * band + 9 * row + 3 * stack, 1))
        });
        let rows = unrolled!(row in 0..3 => line_weights(&triads[row]));
        for stack in 0..3 {
            let two_rows: [V; 3] = add(&triads[0][stack], &triads[1][stack]);
            let whole_box: [V; 4] = add(&two_rows, &triads[2][stack]);
            let ranking = Ranking::new(unrolled!(third in 0..3 => columns[3 * stack + third][band]));
            // A triad's cells differ only by their columns, so only its best needs adding up.
            for row in 0..3 {
                let triad = 9 * band + 3 * row + stack;
                let eligible = unrolled!(third in 0..3 => state.eligible[3 * triad + third]);
                let (column, third) = ranking.best(eligible);
                let [odd, lines @ ..]: [V; 5] = add(&column, &rows[row][stack]);
                let [a, b, c, d, e] = add(&whole_box, &lines);
                let weight = [odd, a, b, c, d, e];
                let better = greater(&weight, &best_weight) & (eligible[0] | eligible[1] | eligible[2]);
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
