//! Chooses every lane's branching cell at once.
//!
//! The best cell has the heaviest open peers. One that shares only its box weighs 2, only its row
//! or column 1, and both −2. The weights were found by trial: they favour a cell that is nearly
//! alone in its triads, since a guess there also decides which triads hold the digit.
//!
//! No sum overflows for an open cell: its box adds at most 18 and each of its lines 14, which fits six
//! bits, and the dear rule adds at most 28 more, which fits seven.
//!
//! Each rule goes through the cells from last to first, and marks in `state.scratch` those that
//! beat all before. The first mark of a lane is then its best cell.

use super::count::{add, any, assign, count, encode, first, greater};
use super::{State, Vector, cells};
use crate::grid::CELLS;
use crate::node::note;

/// How many cells of a triad are open.
#[inline(always)]
fn open_cells<V: Vector>(open: &[V; CELLS], first: usize, step: usize) -> [V; 2] {
    V::add(open[first], open[first + step], open[first + 2 * step]).into()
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

/// What a cell's column adds, by column and band.
#[inline(always)]
fn column_weights<V: Vector>(open: &[V; CELLS]) -> [[[V; 4]; 3]; 9] {
    let mut weights = [[[V::none(); 4]; 3]; 9];
    for column in 0..9 {
        weights[column] = line_weights(&unrolled!(band in 0..3 => open_cells(open, column + 27 * band, 9)));
    }
    weights
}

/// What a cell's row and box add, by row of the band and by stack.
#[inline(always)]
fn row_and_box_weights<V: Vector>(open: &[V; CELLS], band: usize) -> [[[V; 5]; 3]; 3] {
    let triads = unrolled!(row in 0..3 => {
        unrolled!(stack in 0..3 => open_cells(open, 27 * band + 9 * row + 3 * stack, 1))
    });
    let boxes: [[V; 4]; 3] = unrolled!(stack in 0..3 => {
        let two_rows: [V; 3] = add(&triads[0][stack], &triads[1][stack]);
        add(&two_rows, &triads[2][stack])
    });
    let mut weights = [[[V::none(); 5]; 3]; 3];
    for row in 0..3 {
        let lines = line_weights(&triads[row]);
        weights[row] = unrolled!(stack in 0..3 => {
            let [odd, line @ ..] = lines[stack];
            let [a, b, c, d] = add(&boxes[stack], &line);
            [odd, a, b, c, d]
        });
    }
    weights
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
    fn best(&self, [a, b, c]: [V; 3]) -> ([V; 4], [V; 3]) {
        let third = c.minus(a.minus(self.beats[1]) | b.minus(self.beats[2]));
        let second = b.minus(a.minus(self.beats[0]) | third);
        let mut weight = self.weights[0];
        assign(&mut weight, second, &self.weights[1]);
        assign(&mut weight, third, &self.weights[2]);
        (weight, [(second | third).not(), second, third])
    }
}

/// Raises `best` to `weight` in those of `lanes` where that is more, and returns them. A cell
/// counts in its own box, so it always beats 0.
#[inline(always)]
fn raise<V: Vector, const BITS: usize>(best: &mut [V; BITS], weight: &[V; BITS], lanes: V) -> V {
    let better = greater(weight, best) & lanes;
    for bit in 0..BITS {
        // The comparison has already worked out which bits differ.
        best[bit] = best[bit] ^ ((weight[bit] ^ best[bit]) & better);
    }
    better
}

/// The quick rule: only the cells with the fewest candidates compete.
#[inline(always)]
pub fn mark_narrow_cells<V: Vector>(state: &mut State<V>) {
    let columns = column_weights(&state.open);
    let mut best = [V::none(); 6];
    for band in (0..3).rev() {
        let rows = row_and_box_weights(&state.open, band);
        let rankings = unrolled!(stack in 0..3 => {
            Ranking::new(unrolled!(third in 0..3 => columns[3 * stack + third][band]))
        });
        for row in (0..3).rev() {
            // A triad's cells differ only by their columns, so only its best needs adding up.
            for stack in (0..3).rev() {
                let cell = 27 * band + 9 * row + 3 * stack;
                let eligible = unrolled!(third in 0..3 => state.eligible[cell + third]);
                let (column, which) = rankings[stack].best(eligible);
                let weight = add(&rows[row][stack], &column);
                let better = raise(&mut best, &weight, eligible[0] | eligible[1] | eligible[2]);
                unrolled!(third in 0..3 => state.scratch[cell + third] = better & which[third]);
            }
        }
    }
}

/// The dear rule: every open cell competes, and loses 4 for each digit that it *shares* with
/// another cell of its two triads.
#[inline(always)]
pub fn mark_lonely_cells<V: Vector>(state: &mut State<V>) {
    let columns = column_weights(&state.open);
    let mut best = [V::none(); 7];
    let triads = cells(&mut state.planes).as_chunks::<3>().0;
    for band in (0..3).rev() {
        let rows = row_and_box_weights(&state.open, band);
        for row in (0..3).rev() {
            for stack in (0..3).rev() {
                let [own, above, below] =
                    unrolled!(down in 0..3 => &triads[9 * band + 3 * ((row + down) % 3) + stack]);
                unrolled!(third in [2 1 0] => {
                    let [one, two, four, eight] = count(&unrolled!(digit in 0..9 => {
                        let beside = own[(third + 1) % 3][digit] | own[(third + 2) % 3][digit];
                        own[third][digit] & (beside | above[third][digit] | below[third][digit])
                    }));
                    let column = 3 * stack + third;
                    let [a, b, fours @ ..]: [V; 6] = add(&rows[row][stack], &columns[column][band]);
                    let [c, d, e, f, g] = add(&fours, &[one.not(), (two | eight).not(), (four | eight).not()]);
                    let cell = 27 * band + 9 * row + column;
                    state.scratch[cell] = raise(&mut best, &[a, b, c, d, e, f, g], state.open[cell]);
                });
            }
        }
    }
}

/// The plain rule, which traces and difficulty are defined by: the first cell with the fewest candidates.
#[inline(always)]
pub fn mark_first_narrowest_cell<V: Vector>(state: &mut State<V>) {
    let planes = cells(&mut state.planes);
    let mut fewest = [V::all(); 4];
    for cell in (0..CELLS).rev() {
        let candidates = count(&planes[cell]);
        let is_open = candidates[1] | candidates[2] | candidates[3];
        state.scratch[cell] = is_open.minus(greater(&candidates, &fewest));
        assign(&mut fewest, state.scratch[cell], &candidates);
    }
}

/// The row and the column of each lane's first marked cell, a nibble each, from 1.
#[inline(always)]
fn first_cell<V: Vector>(marks: &[V]) -> [V; 8] {
    let marks = marks[..CELLS].as_chunks::<9>().0;
    let rows = first(&unrolled!(row in 0..9 => any(&marks[row])));
    let mut columns = [V::none(); 9];
    for row in 0..9 {
        columns = unrolled!(column in 0..9 => columns[column] | (marks[row][column] & rows[row]));
    }
    let [a, b, c, d] = encode(&rows);
    let [e, f, g, h] = encode(&first(&columns));
    [a, b, c, d, e, f, g, h]
}

/// Notes a guess in each lane that branches: in its first marked cell, or if it `may_take_cell_order`
/// and has it, in its first open one. The other lanes keep the cell of their last guess.
#[inline(always)]
pub fn note_guesses<V: Vector>(state: &mut State<V>, may_take_cell_order: bool) {
    let mut cell = first_cell(&state.scratch);
    let in_cell_order = state.notes()[note::IN_CELL_ORDER];
    if may_take_cell_order && in_cell_order.count() > 0 {
        assign(&mut cell, in_cell_order, &first_cell(&state.open));
    }
    let branching = state.branching;
    let notes = state.notes();
    unrolled!(bit in 0..8 => notes[note::CELL + bit] = branching.select(cell[bit], notes[note::CELL + bit]));
    notes[note::HAS_GUESS] = branching;
}
