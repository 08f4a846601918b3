//! Takes clues from puzzles, or adds them, at random. The streams are kept for good.

use std::ops::RangeInclusive;

use super::audit::other_than;
use super::toolbox::Toolbox;
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::size::Size;
use crate::solver::lanes::{ALL_DIGITS, Node};
use crate::support::error::Result;
use crate::support::random::Random;

/// These take 38 of a draw's 64 bits, so the last is still uniform to one part in 2^26.
const CELLS_PER_DRAW: usize = 6;

/// Adds digits of the solution, up to a count drawn evenly from `clues`.
#[inline(always)]
pub(crate) fn add_clues(
    size: Size,
    puzzle: &mut Grid,
    solution: &Grid,
    clues: &RangeInclusive<u8>,
    mut random: Random,
) {
    let wanted = usize::from(*clues.start()) + random.below(clues.len());
    let given = *puzzle;
    let clues = puzzle.clues();
    let cells = size.cells();
    // Picks the blanks to fill or those to leave, whichever are fewer.
    let missing = wanted.saturating_sub(clues);
    let (mut unpicked, source) = if 2 * missing > cells - clues {
        *puzzle = *solution;
        (cells - wanted, &given)
    } else {
        (missing, solution)
    };
    // Drawing cells in vain costs less than listing the blanks.
    while unpicked > 0 {
        let mut fraction = random.next();
        for _ in 0..CELLS_PER_DRAW {
            let scaled = u128::from(fraction) * cells as u128;
            let cell = (scaled >> 64) as usize;
            fraction = scaled as u64;
            unpicked -= usize::from(std::mem::replace(&mut puzzle.0[cell], source.0[cell]) != source.0[cell]);
            if unpicked == 0 {
                return;
            }
        }
    }
}

/// A unique puzzle whose clues are being tried.
struct Pruning<'a> {
    puzzle: &'a mut Grid,
    node: Node,
    /// The cells of its clues.
    order: Vec<u8>,
}

/// Takes each clue of each unique puzzle in turn, and removes it if the solution stays the only one.
/// The puzzles take each step together, so that the questions fill the lanes.
pub(crate) fn remove_clues<'a>(
    size: Size,
    puzzles: impl Iterator<Item = (&'a mut Grid, Random)>,
    tools: &mut Toolbox,
) -> Result<()> {
    let begin = |(puzzle, mut random): (&'a mut Grid, Random)| {
        let mut order: Vec<u8> = (0..CELLS as u8).filter(|&cell| puzzle.0[usize::from(cell)] != 0).collect();
        random.shuffle(&mut order);
        Pruning { node: Node::new(&puzzle.0), puzzle, order }
    };
    let mut prunings: Vec<Pruning<'a>> = puzzles.map(begin).collect();
    let mut questions = Vec::new();
    for step in 0..size.cells() {
        prunings.retain(|pruning| step < pruning.order.len());
        questions.clear();
        questions.extend(prunings.iter().map(|Pruning { puzzle, node, order, .. }| {
            let cell = usize::from(order[step]);
            other_than(node, cell, puzzle.0[cell])
        }));
        for (pruning, &is_needed) in prunings.iter_mut().zip(tools.solvable(size, &questions)?) {
            if !is_needed {
                let cell = usize::from(pruning.order[step]);
                pruning.puzzle.0[cell] = 0;
                pruning.node.set(cell, ALL_DIGITS);
            }
        }
    }
    Ok(())
}
