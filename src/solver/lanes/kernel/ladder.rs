//! The rules of the rating ladder, each exactly as strong as its name.
//!
//! The solver's own sweep mixes rules for speed and may stop early. A rating must be a property
//! of the puzzle, so these run until nothing changes.

use super::count::{any, one_and_two};
use super::{State, Vector, cells};
use crate::grid::{CELLS, UNITS};

/// Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rules {
    Naked,
    Singles,
    Locked,
    /// Needs the solutions loaded.
    Subsets,
}

type Cells<V> = [[V; 9]; CELLS];

/// The lanes in which something has happened.
struct Events<V> {
    changed: V,
    dead: V,
}

/// Naked singles, and hidden ones too if `HIDDEN`.
#[inline(always)]
fn singles<V: Vector, const HIDDEN: bool>(cells: &mut Cells<V>, unit: &[u8; 9], events: &mut Events<V>) {
    let mut open = [V::none(); 9];
    for spot in 0..9 {
        let (some, several) = one_and_two(&cells[usize::from(unit[spot])]);
        events.dead = events.dead | some.not();
        open[spot] = several;
    }
    // By digit: it is no cell's single yet, and has one place.
    let mut hidden = [V::none(); 9];
    let mut placed = [V::none(); 9];
    for digit in 0..9 {
        let (mut places, mut singles) = (open, open);
        for spot in 0..9 {
            places[spot] = cells[usize::from(unit[spot])][digit];
            singles[spot] = places[spot].minus(open[spot]);
        }
        let (single, twice) = one_and_two(&singles);
        let (somewhere, several) = one_and_two(&places);
        events.dead = events.dead | twice | somewhere.not();
        placed[digit] = single;
        events.changed = events.changed | (single & several);
        if HIDDEN {
            hidden[digit] = (several | single).not();
            events.changed = events.changed | hidden[digit];
        }
    }
    for spot in 0..9 {
        let digits = &mut cells[usize::from(unit[spot])];
        let mut claims = hidden;
        for digit in 0..9 {
            claims[digit] = hidden[digit] & digits[digit];
        }
        let (claimed, twice) = if HIDDEN { one_and_two(&claims) } else { (V::none(), V::none()) };
        events.dead = events.dead | twice;
        for digit in 0..9 {
            digits[digit] =
                digits[digit].minus(placed[digit] & open[spot]).minus(claimed.minus(hidden[digit]));
        }
    }
}

/// Locked candidates in one band or stack, whose `lines` are three rows or three columns.
#[inline(always)]
fn locked<V: Vector>(cells: &mut Cells<V>, lines: &[[u8; 9]; 3], events: &mut Events<V>) {
    for digit in 0..9 {
        // By line and box.
        let mut triads = [[V::none(); 3]; 3];
        for line in 0..3 {
            for spot in 0..9 {
                let place = cells[usize::from(lines[line][spot])][digit];
                triads[line][spot / 3] = triads[line][spot / 3] | place;
            }
        }
        for line in 0..3 {
            for block in 0..3 {
                let [a, b] = [&triads[(line + 1) % 3], &triads[(line + 2) % 3]];
                let [x, y] = [(block + 1) % 3, (block + 2) % 3];
                // Gone if another box can have it only in this line, or another line only here.
                let kept = (a[x] | b[x]) & (a[y] | b[y]) & (a[x] | a[y]) & (b[x] | b[y]);
                events.changed = events.changed | triads[line][block].minus(kept);
                for spot in 3 * block..3 * block + 3 {
                    let place = &mut cells[usize::from(lines[line][spot])][digit];
                    *place = *place & kept;
                }
            }
        }
    }
}

/// Naked and hidden subsets of every size. Up to quads covers them all in a unit of nine, and
/// together they leave just the candidates that some way of filling the unit uses. The solution
/// is one way, and any other differs from it by cycles of cells that each take the next one's
/// digit (Régin, 1994), so one transitive closure replaces 492 subsets.
#[inline(always)]
fn subsets<V: Vector>(cells: &mut Cells<V>, solution: &Cells<V>, unit: &[u8; 9], events: &mut Events<V>) {
    // `leads[a][b]`: the cell whose digit is `a` can hold `b`, or can after a chain of such moves.
    let mut leads = [[V::none(); 9]; 9];
    for from in 0..9 {
        for cell in unit.map(usize::from) {
            for to in 0..9 {
                leads[from][to] = leads[from][to] | (solution[cell][from] & cells[cell][to]);
            }
        }
    }
    for via in 0..9 {
        let onward = leads[via];
        for from in 0..9 {
            let gets_there = leads[from][via];
            for to in 0..9 {
                leads[from][to] = leads[from][to] | (gets_there & onward[to]);
            }
        }
    }
    for cell in unit.map(usize::from) {
        for digit in 0..9 {
            let mut cycles = leads[digit];
            for own in 0..9 {
                cycles[own] = cycles[own] & solution[cell][own];
            }
            let kept = any(&cycles);
            events.changed = events.changed | cells[cell][digit].minus(kept);
            cells[cell][digit] = cells[cell][digit] & kept;
        }
    }
}

#[inline(always)]
pub fn apply<V: Vector>(state: &mut State<V>, rules: Rules, stragglers: usize) {
    let cells = cells(&mut state.planes);
    let mut events = Events { changed: V::none(), dead: V::none() };
    loop {
        events.changed = V::none();
        for unit in &UNITS {
            if rules == Rules::Naked {
                singles::<V, false>(cells, unit, &mut events);
            } else {
                singles::<V, true>(cells, unit, &mut events);
            }
        }
        if rules >= Rules::Locked {
            for lines in UNITS[..18].as_chunks().0 {
                locked(cells, lines, &mut events);
            }
        }
        if rules == Rules::Subsets {
            for unit in &UNITS {
                subsets(cells, &state.solutions, unit, &mut events);
            }
        }
        if events.changed.minus(events.dead).count() <= stragglers {
            break;
        }
    }
    // A lane that changed is not yet known to be valid, so it counts as open.
    let mut open = events.changed;
    for cell in 0..CELLS {
        open = open | one_and_two(&cells[cell]).1;
    }
    state.dead = events.dead;
    state.note_fates(open, events.changed);
}
