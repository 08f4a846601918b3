//! Takes clues from puzzles, or adds them, at random. The streams are kept for good.

use std::ops::RangeInclusive;

use super::audit::other_than;
use super::toolbox::Toolbox;
use crate::puzzle::grid::{CELLS, Grid};
use crate::solver::lanes::{ALL_DIGITS, Node};
use crate::support::error::{Error, Result};
use crate::support::random::Random;

/// The cells that pass a test, ascending, and how many they are.
#[inline(always)]
fn cells_where(puzzle: &Grid, passes: impl Fn(u8) -> bool) -> ([u8; 128], usize) {
    let (mut cells, mut count) = ([0; 128], 0);
    for cell in 0..CELLS {
        cells[count % 128] = cell as u8;
        count += usize::from(passes(puzzle.0[cell]));
    }
    (cells, count)
}

/// Adds digits of the solution, up to a count drawn evenly from `clues`.
#[inline]
pub(crate) fn add_clues(puzzle: &mut Grid, solution: &Grid, clues: &RangeInclusive<u8>, mut random: Random) {
    let wanted = usize::from(*clues.start()) + random.below(clues.len());
    let (mut blanks, mut count) = cells_where(puzzle, |digit| digit == 0);
    while CELLS - count < wanted {
        let pick = random.below(count);
        let cell = usize::from(blanks[pick]);
        puzzle.0[cell] = solution.0[cell];
        count -= 1;
        blanks[pick] = blanks[count];
    }
}

/// A unique puzzle whose clues are being tried.
struct Pruning<'a> {
    puzzle: &'a mut Grid,
    node: Node,
    order: [u8; 128],
    untried: usize,
}

/// Takes each clue of each unique puzzle in turn, and removes it if the solution stays the only one.
/// The puzzles take each step together, so that the questions fill the lanes.
pub(crate) fn remove_clues<'a>(
    puzzles: impl Iterator<Item = (&'a mut Grid, Random)>,
    tools: &mut Toolbox,
) -> Result<()> {
    let begin = |(puzzle, mut random): (&'a mut Grid, Random)| {
        let (mut order, untried) = cells_where(puzzle, |digit| digit != 0);
        random.shuffle(&mut order[..untried]);
        Pruning { node: Node::new(puzzle), puzzle, order, untried }
    };
    let (mut prunings, mut questions): (Vec<Pruning<'a>>, _) = (puzzles.map(begin).collect(), Vec::new());
    for step in 0..CELLS {
        if tools.cancel.is_set() {
            return Err(Error::Interrupted);
        }
        prunings.retain(|pruning| step < pruning.untried);
        questions.clear();
        questions.extend(prunings.iter().map(|Pruning { puzzle, node, order, .. }| {
            let cell = usize::from(order[step]);
            other_than(node, cell, puzzle.0[cell])
        }));
        for (pruning, &is_needed) in prunings.iter_mut().zip(tools.prover().solvable(&questions)) {
            if !is_needed {
                let cell = usize::from(pruning.order[step]);
                pruning.puzzle.0[cell] = 0;
                pruning.node.set(cell, ALL_DIGITS);
            }
        }
    }
    Ok(())
}
