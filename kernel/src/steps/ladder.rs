//! The rules of the rating ladder, each exactly as strong as its name.
//!
//! The solver's own sweep mixes rules for speed and may stop early. A rating must be a property
//! of the puzzle, so these run until nothing changes.

use super::boxes::span;
use super::count::{any, one_and_two};
use super::{State, Vector, cells};
use crate::grid::{CELLS, UNITS};

/// Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rules {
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

/// Naked singles, and hidden ones too if `HIDDEN`, in the unit whose cells lie `STEP` apart in
/// three runs, which lie `STRIDE` apart.
#[inline(always)]
fn singles<V: Vector, const HIDDEN: bool, const STEP: usize, const STRIDE: usize>(
    from_first: &mut [[V; 9]],
    events: &mut Events<V>,
) {
    let cells = &mut from_first[..2 * (STEP + STRIDE) + 1];
    let at = |spot: usize| spot / 3 * STRIDE + spot % 3 * STEP;
    let mut alive = V::all();
    let open = unrolled!(spot in 0..9 => {
        let (some, several) = one_and_two(&cells[at(spot)]);
        alive = alive & some;
        several
    });
    // By digit: it has one place, and is not that cell's single yet.
    let mut hidden = [V::none(); 9];
    for digit in 0..9 {
        let places = unrolled!(spot in 0..9 => cells[at(spot)][digit]);
        let (placed, twice) = one_and_two(&unrolled!(spot in 0..9 => places[spot].minus(open[spot])));
        let (somewhere, several) = one_and_two(&places);
        unrolled!(spot in 0..9 => cells[at(spot)][digit] = places[spot].minus_both(placed, open[spot]));
        alive = (alive & somewhere).minus(twice);
        events.changed = events.changed | (placed & several);
        hidden[digit] = (several | placed).not();
    }
    if HIDDEN {
        events.changed = events.changed | any(&hidden);
        for spot in 0..9 {
            let digits = &mut cells[at(spot)];
            // A cell that is the only place for two digits takes the lower, and the other is
            // then found to have none.
            let mut claimed = V::none();
            let claims = unrolled!(digit in 0..9 => {
                let claim = (digits[digit] & hidden[digit]).minus(claimed);
                claimed = claimed | claim;
                claim
            });
            unrolled!(digit in 0..9 => digits[digit] = digits[digit].minus(claimed) | claims[digit]);
        }
    }
    events.dead = events.dead | alive.not();
}

#[inline(always)]
fn all_singles<V: Vector, const HIDDEN: bool>(cells: &mut Cells<V>, events: &mut Events<V>) {
    for unit in 0..9 {
        singles::<V, HIDDEN, 1, 3>(&mut cells[9 * unit..], events);
    }
    for unit in 0..9 {
        singles::<V, HIDDEN, 9, 27>(&mut cells[unit..], events);
    }
    for unit in 0..9 {
        singles::<V, HIDDEN, 1, 9>(span(cells, unit), events);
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
/// digit (Régin, 1994), so one transitive closure replaces 492 subsets. Gives, by spot and digit,
/// where they let a candidate stay.
#[inline(always)]
pub fn subsets_allow<V: Vector>(cells: &Cells<V>, solution: &Cells<V>, unit: &[u8; 9]) -> [[V; 9]; 9] {
    // `leads[a][b]`: the cell whose digit is `a` can hold `b`, or can after a chain of such moves.
    let mut leads = [[V::none(); 9]; 9];
    for from in 0..9 {
        let mut row = [V::none(); 9];
        for &cell in unit {
            let is_from = solution[usize::from(cell)][from];
            let digits = &cells[usize::from(cell)];
            row = unrolled!(to in 0..9 => row[to] | (is_from & digits[to]));
        }
        unrolled!(to in 0..9 => leads[from][to] = row[to]);
    }
    for via in 0..9 {
        let onward = unrolled!(to in 0..9 => leads[via][to]);
        for from in 0..9 {
            let gets_there = leads[from][via];
            unrolled!(to in 0..9 => leads[from][to] = leads[from][to] | (gets_there & onward[to]));
        }
    }
    let mut allowed = [[V::none(); 9]; 9];
    for spot in 0..9 {
        let own = &solution[usize::from(unit[spot])];
        for digit in 0..9 {
            allowed[spot][digit] = any(&unrolled!(to in 0..9 => leads[digit][to] & own[to]));
        }
    }
    allowed
}

#[inline(always)]
fn subsets<V: Vector>(cells: &mut Cells<V>, solution: &Cells<V>, unit: &[u8; 9], events: &mut Events<V>) {
    let allowed = subsets_allow(cells, solution, unit);
    for (&cell, allowed) in unit.iter().zip(&allowed) {
        let digits = &mut cells[usize::from(cell)];
        for digit in 0..9 {
            events.changed = events.changed | digits[digit].minus(allowed[digit]);
            digits[digit] = digits[digit] & allowed[digit];
        }
    }
}

/// `dead` are lanes that are already known to be.
#[inline(always)]
pub fn apply<V: Vector>(state: &mut State<V>, rules: Rules, stragglers: usize, dead: V) {
    let cells = cells(&mut state.planes);
    let mut events = Events { changed: V::none(), dead };
    loop {
        events.changed = V::none();
        if rules == Rules::Naked {
            all_singles::<V, false>(cells, &mut events);
        } else {
            all_singles::<V, true>(cells, &mut events);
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
