//! Judges stored solutions, and finds redundant clues.

use crate::puzzle::finding::Finding;
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::status::Status;
use crate::solver::Batch;
use crate::solver::lanes::{ALL_DIGITS, Node, Prover, digit_set};

/// What is wrong with a stored solution, if anything. Any valid completion is right.
pub(crate) fn judge(puzzle: &Grid, stored: &Grid) -> Option<Finding> {
    if !stored.is_full() {
        Some(Finding::SolutionMalformed)
    } else if !stored.extends(puzzle) {
        Some(Finding::SolutionIgnoresGiven)
    } else {
        stored.clash().map(|_| Finding::SolutionBreaksRule)
    }
}

/// How many of the puzzle's blanks `stored` fills as `solution` does.
pub(crate) fn blanks_right(puzzle: &Grid, solution: &Grid, stored: &Grid) -> usize {
    (0..CELLS).filter(|&cell| puzzle.0[cell] == 0 && stored.0[cell] == solution.0[cell]).count()
}

/// The node whose solutions are those that differ from `digit` at `cell`.
pub(crate) fn other_than(node: &Node, cell: usize, digit: u8) -> Node {
    node.with(cell, ALL_DIGITS & !digit_set(digit))
}

/// For each puzzle of a solved batch, the set of cells whose clue could go, each by itself, and
/// leave it unique. Empty for a puzzle that is not unique.
pub(crate) fn redundant_clues(prover: &mut Prover, batch: &Batch) -> Vec<u128> {
    const PUZZLES_PER_PASS: usize = 512;
    let mut redundant = vec![0; batch.puzzles.len()];
    let (mut questions, mut subjects) = (Vec::new(), Vec::new());
    for first in (0..batch.puzzles.len()).step_by(PUZZLES_PER_PASS) {
        questions.clear();
        for (index, puzzle) in batch.puzzles.iter().enumerate().skip(first).take(PUZZLES_PER_PASS) {
            if batch.verdicts[index].status == Status::Unique {
                let node = Node::new(puzzle);
                for cell in (0..CELLS).filter(|&cell| puzzle.0[cell] != 0) {
                    questions.push(other_than(&node, cell, puzzle.0[cell]));
                    subjects.push((index, cell));
                }
            }
        }
        for ((index, cell), &is_needed) in subjects.drain(..).zip(prover.solvable(&questions)) {
            redundant[index] |= u128::from(!is_needed) << cell;
        }
    }
    redundant
}
