//! The pass that closes a round.

use super::count::{add, at_least, one_and_two};
use super::{Fates, State, Vector, cells, lanes, mirror};
use crate::node::note;

/// Decides every lane's fate from scratch, so that "solved" rests on this function alone: each
/// cell has one digit, and each unit has every digit. If `NARROW`, it also finds the eligible cells.
#[inline(always)]
pub fn judge<V: Vector, const NARROW: bool>(state: &mut State<V>, moving: V, seeks_mirrors: bool) -> Fates {
    let mut alive = V::all();
    let [mut any_open, mut any_pair, mut any_more] = [V::none(); 3];
    let rows = &state.row_triads;
    let columns = &state.column_triads;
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
        let [one, two, three, _] = at_least(&planes[cell]);
        let (one, two) = if NARROW { (one, two) } else { one_and_two(&planes[cell]) };
        // A cell that was claimed and still has several digits is the only place for two.
        alive = (alive & one).minus(two.minus(state.open[cell]));
        any_open = any_open | two;
        state.open[cell] = two;
        if NARROW {
            any_more = any_more | three;
            state.eligible[cell] = two.minus(three);
            any_pair = any_pair | state.eligible[cell];
        }
    }
    state.dead = state.dead | alive.not();
    let live = any_open.minus(state.dead);
    if NARROW && live.minus(any_pair | moving).count() > 0 {
        widen_eligible(state, any_pair.not());
    }
    let mut mirrored = V::none();
    let mut last_pairs = V::none();
    if seeks_mirrors && live.minus(any_more).count() > 0 {
        mirrored = mirror::have_mirrors(state, live.minus(any_more));
        last_pairs = mirrored & mirror::nearly_full(&state.open);
        let doublings = state.notes()[note::DOUBLINGS..].first_chunk_mut::<5>().expect("it is the last note");
        *doublings = add(doublings, &[mirrored]);
    }
    let stuck = state.note_fates(any_open, moving.minus(mirrored));
    Fates {
        solved: lanes(state.solved),
        dead: lanes(state.dead),
        open: lanes(live),
        stuck: lanes(stuck.minus(mirrored)),
        mirrored: lanes(mirrored),
        last_pairs: lanes(last_pairs),
    }
}

/// In lanes where no cell has two digits, makes those with three eligible, or failing that all.
#[inline(always)]
fn widen_eligible<V: Vector>(state: &mut State<V>, mut lanes: V) {
    let planes = cells(&mut state.planes);
    let mut any_triple = V::none();
    for cell in 0..81 {
        let [_, _, three, four] = at_least(&planes[cell]);
        state.eligible[cell] = state.eligible[cell] | (three.minus(four) & lanes);
        any_triple = any_triple | three.minus(four);
    }
    lanes = lanes.minus(any_triple);
    for cell in 0..81 {
        state.eligible[cell] = state.eligible[cell] | (state.open[cell] & lanes);
    }
}
