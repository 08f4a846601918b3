//! Takes clues from puzzles, or adds them, at random. Stored datasets depend on the streams.

use std::ops::RangeInclusive;

use super::toolbox::Toolbox;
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

/// Takes each clue of each unique puzzle in turn, and removes it if the solution stays the only one.
/// The puzzles take each step together, so that the questions fill the lanes.
pub(crate) fn remove_clues(drafts: &mut [(Draft, Random)], tools: &mut Toolbox) -> Result<()> {
    let mut pending: Vec<(&mut Draft, std::vec::IntoIter<u16>)> = Vec::new();
    for (draft, random) in drafts {
        let givens = draft.puzzle().givens;
        let mut order: Vec<u16> =
            (0..givens.len() as u16).filter(|&cell| givens[usize::from(cell)] != 0).collect();
        random.shuffle(&mut order);
        pending.push((draft, order.into_iter()));
    }
    let mut cells = Vec::new();
    while !pending.is_empty() {
        cells.clear();
        pending.retain_mut(|(_, order)| order.next().map(|cell| cells.push(usize::from(cell))).is_some());
        let doubts = pending.iter().zip(&cells).map(|((draft, _), &cell)| Doubt::about_clue(draft, cell));
        let are_needed = tools.oracle().settle(doubts)?;
        for (((draft, _), &cell), &is_needed) in pending.iter_mut().zip(&cells).zip(are_needed) {
            if !is_needed {
                draft.set(cell, 0);
            }
        }
    }
    Ok(())
}
