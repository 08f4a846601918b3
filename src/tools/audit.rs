//! Judges stored solutions, and finds redundant clues.

use super::toolbox::Toolbox;
use crate::puzzle::any::PuzzleView;
use crate::puzzle::finding::Finding;
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::score::Score;
use crate::puzzle::status::Status;
use crate::solver::Batch;
use crate::solver::lanes::{ALL_DIGITS, Node, digit_set};
use crate::support::error::Result;

/// What is wrong with a stored solution, if anything. Any valid completion is right.
pub(crate) fn judge(puzzle: PuzzleView<'_>, stored: &Grid) -> Option<Finding> {
    if !puzzle.size.is_full(stored) {
        Some(Finding::SolutionMalformed)
    } else if !puzzle.allows(stored) {
        Some(Finding::SolutionIgnoresGiven)
    } else {
        puzzle.size.clash(stored).map(|_| Finding::SolutionBreaksRule)
    }
}

/// `answer` is the puzzle's smallest solution, and `prediction` is `None` if there is no grid.
#[inline(always)]
pub(crate) fn score(puzzle: PuzzleView<'_>, answer: Option<&Grid>, prediction: Option<&Grid>) -> Score {
    let blanks = (puzzle.size.cells() - puzzle.grid.clues()) as u8;
    let (problem, blanks_right) = match (answer, prediction) {
        (None, _) => (Some(Finding::Unsolvable), 0),
        (_, None) => (Some(Finding::SolutionMalformed), 0),
        _ if answer == prediction => (None, blanks),
        (Some(answer), Some(prediction)) => match judge(puzzle, prediction) {
            None => (None, blanks),
            problem => {
                let is_right = |cell: usize| {
                    (puzzle.grid.0[cell] != answer.0[cell]) & (prediction.0[cell] == answer.0[cell])
                };
                (problem, (0..CELLS).map(|cell| u8::from(is_right(cell))).sum())
            }
        },
    };
    Score { correct: problem.is_none(), blanks, blanks_right, problem }
}

/// The node whose solutions are those that differ from `digit` at `cell`.
pub(crate) fn other_than(node: &Node, cell: usize, digit: u8) -> Node {
    node.with(cell, ALL_DIGITS & !digit_set(digit))
}

/// For each puzzle of a solved batch, the set of cells whose clue could go, each by itself, and
/// leave it unique. Empty for a puzzle that is not unique.
pub(crate) fn redundant_clues(batch: &Batch, tools: &mut Toolbox) -> Result<Vec<u128>> {
    const PUZZLES_PER_PASS: usize = 512;
    let mut redundant = vec![0; batch.puzzles.len()];
    let mut questions = Vec::new();
    let mut subjects = Vec::new();
    for first in (0..batch.puzzles.len()).step_by(PUZZLES_PER_PASS) {
        questions.clear();
        for (index, puzzle) in batch.puzzles.iter().enumerate().skip(first).take(PUZZLES_PER_PASS) {
            if batch.verdicts[index].status == Status::Unique {
                let node = Node::new(&puzzle.0);
                for cell in (0..CELLS).filter(|&cell| puzzle.0[cell] != 0) {
                    questions.push(other_than(&node, cell, puzzle.0[cell]));
                    subjects.push((index, cell));
                }
            }
        }
        for ((index, cell), &is_needed) in subjects.drain(..).zip(tools.solvable(batch.size(), &questions)?) {
            redundant[index] |= u128::from(!is_needed) << cell;
        }
    }
    Ok(redundant)
}
