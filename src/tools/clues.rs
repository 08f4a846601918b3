//! Takes clues from puzzles, or adds them, at random. Stored datasets depend on the streams.

use std::ops::RangeInclusive;

use super::symmetry::Orbit;
use super::toolbox::Toolbox;
use crate::puzzle::any::PuzzleView;
use crate::puzzle::cells::{CellSlice, Cells};
use crate::puzzle::grid::CELLS;
use crate::solver::{Doubt, Draft};
use crate::support::error::Result;
use crate::support::random::Random;

/// Adds digits of the solution, up to a count drawn evenly from `clues`.
#[inline(always)]
pub(crate) fn add_clues(puzzle: &mut [u8], solution: &[u8], clues: &RangeInclusive<u16>, mut random: Random) {
    let wanted = usize::from(*clues.start()) + random.below(clues.len());
    let given = Cells::from(&*puzzle);
    let clues = puzzle.clues();
    let cells = puzzle.len();
    // Picks the blanks to fill or those to leave, whichever are fewer.
    let missing = wanted.saturating_sub(clues);
    let (mut unpicked, source) = if 2 * missing > cells - clues {
        puzzle.copy_from_slice(solution);
        (cells - wanted, &given[..])
    } else {
        (missing, solution)
    };
    // These take 38 of a draw's 64 bits at most, so the last is still uniform to one part in 2^26.
    let cells_per_draw = if cells <= CELLS { 6 } else { 4 };
    // Drawing cells in vain costs less than listing the blanks.
    while unpicked > 0 {
        let mut fraction = random.next();
        for _ in 0..cells_per_draw {
            let scaled = u128::from(fraction) * cells as u128;
            let cell = (scaled >> 64) as usize;
            fraction = scaled as u64;
            unpicked -= usize::from(std::mem::replace(&mut puzzle[cell], source[cell]) != source[cell]);
            if unpicked == 0 {
                return;
            }
        }
    }
}

/// The orbits of a puzzle that have no clues. A symmetry's orbits are single cells, or all of one size.
#[derive(Clone, Copy)]
struct Room {
    singles: usize,
    others: usize,
    size_of_others: usize,
}

impl Room {
    /// Whether some of them make up just so many cells.
    fn takes(self, cells: usize) -> bool {
        let fits = |rest: usize| {
            rest.is_multiple_of(self.size_of_others) && rest <= self.others * self.size_of_others
        };
        (0..=self.singles.min(cells)).any(|singles| fits(cells - singles))
    }
}

/// Fills whole orbits, up to a count drawn evenly from those that they can make in `clues`. If they can
/// make none there, it is the next above.
pub(crate) fn add_orbits(
    (puzzle, solution): (&mut [u8], &[u8]),
    clues: &RangeInclusive<u16>,
    orbits: &[Orbit],
    mut random: Random,
) {
    let mut blank: Vec<&Orbit> = orbits.iter().filter(|orbit| puzzle[orbit[0]] == 0).collect();
    random.shuffle(&mut blank);
    let singles = blank.iter().filter(|orbit| orbit.len() == 1).count();
    let size_of_others = orbits.iter().map(Vec::len).max().unwrap_or(1);
    let mut room = Room { singles, others: blank.len() - singles, size_of_others };

    let given = puzzle.clues();
    let to_add = |count: usize| count.saturating_sub(given);
    let counts: Vec<usize> =
        (usize::from(*clues.start())..=puzzle.len()).filter(|&count| room.takes(to_add(count))).collect();
    let choices = counts.partition_point(|&count| count <= usize::from(*clues.end())).max(1);
    let mut missing = counts.get(random.below(choices)).map_or(0, |&count| to_add(count));
    for orbit in blank {
        *(if orbit.len() == 1 { &mut room.singles } else { &mut room.others }) -= 1;
        if missing >= orbit.len() && room.takes(missing - orbit.len()) {
            orbit.iter().for_each(|&cell| puzzle[cell] = solution[cell]);
            missing -= orbit.len();
        }
    }
}

/// A unique puzzle that is to lose clues.
pub(crate) struct Thinning<'a> {
    pub draft: Draft,
    /// As they were at first.
    givens: &'a [u8],
    /// Those that have clues, in the order in which they are tried.
    order: Vec<&'a [usize]>,
}

impl<'a> Thinning<'a> {
    pub fn new(puzzle: PuzzleView<'a>, orbits: &'a [Orbit], mut random: Random) -> Self {
        let mut order: Vec<&[usize]> = Vec::with_capacity(puzzle.givens.clues());
        order.extend(orbits.iter().map(Vec::as_slice).filter(|orbit| puzzle.givens[orbit[0]] != 0));
        random.shuffle(&mut order);
        Thinning { draft: Draft::new(puzzle), givens: puzzle.givens, order }
    }
}

/// Takes each orbit of each puzzle in turn, and removes its clues if the solution stays the only one.
/// The puzzles take each step together, so that the questions fill the lanes.
pub(crate) fn remove_clues(puzzles: &mut [Thinning<'_>], tools: &mut Toolbox) -> Result<()> {
    let mut pending: Vec<&mut Thinning<'_>> = puzzles.iter_mut().collect();
    for step in 0.. {
        pending.retain(|puzzle| step < puzzle.order.len());
        if pending.is_empty() {
            break;
        }
        // A doubt sets aside only its own clue, so the others of its orbit must go first.
        for Thinning { draft, order, .. } in pending.iter_mut().filter(|puzzle| puzzle.order[step].len() > 1)
        {
            order[step].iter().for_each(|&cell| draft.set(cell, 0));
        }
        let doubts = pending.iter().flat_map(|Thinning { draft, givens, order }| {
            order[step].iter().map(move |&cell| Doubt { draft, cell, digit: givens[cell] })
        });
        let mut answers = tools.oracle().settle(doubts)?;
        for Thinning { draft, givens, order } in &mut pending {
            let orbit = order[step];
            if !answers.split_off(..orbit.len()).is_some_and(|are_needed| are_needed.contains(&true)) {
                orbit.iter().for_each(|&cell| draft.set(cell, 0));
            } else if orbit.len() > 1 {
                orbit.iter().for_each(|&cell| draft.set(cell, givens[cell]));
            }
        }
    }
    Ok(())
}
