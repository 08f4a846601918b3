//! Solving traces. Each lane does the first technique that changes anything, everywhere at once,
//! on its state as it stood. `docs/tools.md` defines them.
//!
//! The solutions are loaded, so a technique only has to say which cells it fills. Here `state.open`
//! holds the cells that no step has filled.

use super::boxes::{places, record, span, spot};
use super::count::{add, any, assign, greater, one_and_two, triads};
use super::ladder::subsets_allow;
use super::sweep::{VISITS, Visit, support};
use super::{State, Vector, branch, cells, transpose};
use crate::bank::Bank;
use crate::grid::{CELLS, UNITS, units_of};
use crate::node::PIECES;

/// Subsets cost as much as ten other passes, so they wait for one in so many of the busy lanes.
const PATIENCE: usize = 3;

type Marks<V> = [V; CELLS];
/// A byte for each cell, with room to fill the pieces of a node.
type Bytes<V> = [[V; 8]; 16 * PIECES];

#[derive(bytemuck::Zeroable)]
struct Logbook<V> {
    steps: Bytes<V>,
    techniques: Bytes<V>,
    /// How many steps each lane has made, and the code of its hardest technique since the last.
    /// A step fills at least one cell, so seven bits hold them all.
    step: [V; 7],
    hardest: [V; 3],
    /// The cells that the step in hand fills.
    filled: Marks<V>,
    /// The candidates before the subsets in hand.
    before: [[V; 9]; CELLS],
}

impl<V: Vector> Logbook<V> {
    #[inline(always)]
    fn note(&mut self, code: usize, lanes: V) {
        let code = unrolled!(bit in 0..3 => if code >> bit & 1 == 1 { V::all() } else { V::none() });
        let is_harder = greater(&code, &self.hardest) & lanes;
        assign(&mut self.hardest, is_harder, &code);
    }

    /// Counts a step in the lanes that fill cells, and writes it down for those.
    #[inline(always)]
    fn end_step(&mut self, lanes: V) {
        self.step = add(&self.step, &[lanes]);
        for cell in 0..CELLS {
            let filled = self.filled[cell];
            let step = &mut self.steps[cell];
            let technique = &mut self.techniques[cell];
            unrolled!(bit in [0 1 2 3 4 5 6] => step[bit] = step[bit] | (self.step[bit] & filled));
            unrolled!(bit in 0..3 => technique[bit] = technique[bit] | (self.hardest[bit] & filled));
        }
        self.hardest = unrolled!(bit in 0..3 => self.hardest[bit].minus(lanes));
    }
}

/// Marks them, and returns the lanes that have any, and those that have any open cell.
#[inline(always)]
fn naked_singles<V: Vector>(state: &mut State<V>, filled: &mut Marks<V>) -> (V, V) {
    let planes = cells(&mut state.planes);
    let mut found = V::none();
    let mut busy = V::none();
    for cell in 0..CELLS {
        filled[cell] = state.open[cell].minus(one_and_two(&planes[cell]).1);
        found = found | filled[cell];
        busy = busy | state.open[cell];
    }
    (found, busy)
}

#[inline(always)]
fn hidden_singles<V: Vector>(state: &mut State<V>, lanes: V, filled: &mut Marks<V>) -> V {
    let planes = cells(&mut state.planes);
    let mut found = V::none();
    for unit in &UNITS {
        let unit = unrolled!(spot in 0..9 => usize::from(unit[spot]) % CELLS);
        let mut spread = [V::none(); 9];
        for digit in 0..9 {
            spread[digit] = one_and_two(&unrolled!(spot in 0..9 => planes[unit[spot]][digit])).1;
        }
        for cell in unit {
            let is_alone = any(&unrolled!(digit in 0..9 => planes[cell][digit].minus(spread[digit])));
            let is_new = is_alone & state.open[cell] & lanes;
            filled[cell] = filled[cell] | is_new;
            found = found | is_new;
        }
    }
    found
}

#[inline(always)]
fn locked_candidates<V: Vector>(state: &mut State<V>, lanes: V) -> V {
    for block in 0..9 {
        for digit in 0..9 {
            let places = places(state, block, digit);
            record(state, block, digit, &places);
        }
    }
    let mut changed = V::none();
    for &Visit { block, beside, over } in &VISITS {
        let planes = span(cells(&mut state.planes), block);
        for digit in 0..9 {
            let rows = support(&state.row_triads[beside[0]][digit], &state.row_triads[beside[1]][digit]);
            let columns = support(&state.column_triads[over[0]][digit], &state.column_triads[over[1]][digit]);
            let gone = unrolled!(cell in 0..9 => {
                (planes[spot(cell)][digit] & lanes).minus_both(rows[cell / 3], columns[cell % 3])
            });
            unrolled!(cell in 0..9 => planes[spot(cell)][digit] = planes[spot(cell)][digit] ^ gone[cell]);
            changed = changed | any(&gone);
        }
    }
    changed
}

#[inline(always)]
fn subsets<V: Vector>(state: &mut State<V>, lanes: V, before: &mut [[V; 9]; CELLS]) -> V {
    let planes = cells(&mut state.planes);
    let mut changed = V::none();
    *before = *planes;
    for unit in &UNITS {
        let allowed = subsets_allow(before, &state.solutions, unit);
        for (&cell, allowed) in unit.iter().zip(&allowed) {
            let digits = &mut planes[usize::from(cell)];
            let gone = unrolled!(digit in 0..9 => (digits[digit] & lanes).minus(allowed[digit]));
            unrolled!(digit in 0..9 => digits[digit] = digits[digit] ^ gone[digit]);
            changed = changed | any(&gone);
        }
    }
    changed
}

#[inline(always)]
fn guess<V: Vector>(state: &mut State<V>, mut lanes: V, filled: &mut Marks<V>) {
    branch::mark_first_narrowest_cell(state);
    for cell in 0..CELLS {
        filled[cell] = filled[cell] | (state.scratch[cell] & lanes);
        lanes = lanes.minus(state.scratch[cell]);
    }
}

/// Gives the cells their digits, which then leave their peers.
#[inline(always)]
fn fill<V: Vector>(state: &mut State<V>, filled: &mut Marks<V>) {
    // By digit: the rows, columns and boxes in which it is placed.
    let mut placed = [[V::none(); 27]; 9];
    for block in 0..9 {
        let solutions = span(&mut state.solutions, block);
        let filled = span(filled, block);
        for (digit, placed) in placed.iter_mut().enumerate() {
            let (rows, columns) =
                triads(&unrolled!(cell in 0..9 => solutions[spot(cell)][digit] & filled[spot(cell)]));
            unrolled!(line in 0..3 => {
                let row = block / 3 * 3 + line;
                let column = 9 + block % 3 * 3 + line;
                (placed[row], placed[column]) = (placed[row] | rows[line], placed[column] | columns[line]);
            });
            placed[18 + block] = rows[0] | rows[1] | rows[2];
        }
    }
    for (cell, digits) in cells(&mut state.planes).iter_mut().enumerate() {
        let [row, column, block] = units_of(cell);
        unrolled!(digit in 0..9 => {
            let taken = placed[digit][row] | placed[digit][column] | placed[digit][block] | filled[cell];
            digits[digit] = digits[digit].minus(taken) | state.solutions[cell][digit];
        });
        state.open[cell] = state.open[cell].minus(filled[cell]);
    }
}

/// Traces the loaded grids, which must have the loaded solutions. Each lane's steps and techniques
/// take the place of its node in the two banks, a byte a cell.
#[inline(always)]
pub fn trace<V: Vector>(state: &mut State<V>, banks: [&mut Bank; 2]) {
    let mut log = bytemuck::zeroed_box::<Logbook<V>>();
    state.open = [V::all(); CELLS];
    // The givens are filled in a step that is not counted.
    naked_singles(state, &mut log.filled);
    fill(state, &mut log.filled);
    // The lanes in which the first three techniques are known to change nothing.
    let mut waiting = V::none();
    loop {
        let (mut filling, busy) = naked_singles(state, &mut log.filled);
        if busy.count() == 0 {
            break;
        }
        log.note(1, filling);
        let mut idle = busy.minus(filling | waiting);
        if idle.count() > 0 {
            let found = hidden_singles(state, idle, &mut log.filled);
            log.note(2, found);
            filling = filling | found;
            idle = idle.minus(found);
        }
        if idle.count() > 0 {
            let changed = locked_candidates(state, idle);
            log.note(3, changed);
            waiting = waiting | idle.minus(changed);
        }
        if PATIENCE * waiting.count() >= busy.count() {
            let guessing = waiting.minus(subsets(state, waiting, &mut log.before));
            guess(state, guessing, &mut log.filled);
            log.note(4, waiting);
            log.note(5, guessing);
            filling = filling | guessing;
            waiting = V::none();
        }
        log.end_step(filling);
        fill(state, &mut log.filled);
    }
    for (bytes, bank) in [&log.steps, &log.techniques].into_iter().zip(banks) {
        for piece in 0..PIECES {
            transpose::all_bits(bytes[16 * piece..].as_flattened(), &mut state.scratch);
            transpose::collect(&state.scratch, bank.bytes_mut(piece, 0));
        }
    }
}
