//! Judges stored solutions, and finds redundant clues.

use super::toolbox::Toolbox;
use crate::puzzle::any::PuzzleView;
use crate::puzzle::cells::CellSlice;
use crate::puzzle::finding::Finding;
use crate::puzzle::score::Score;
use crate::solver::{Batch, Doubt, Draft};
use crate::support::error::Result;

/// What is wrong with a stored solution, if anything. Any valid completion is right.
pub(crate) fn judge(puzzle: PuzzleView<'_>, stored: &[u8]) -> Option<Finding> {
    if !stored.is_full() {
        Some(Finding::SolutionMalformed)
    } else if !puzzle.allows(stored) {
        Some(Finding::SolutionIgnoresGiven)
    } else {
        puzzle.clash(stored).map(|_| Finding::SolutionBreaksRule)
    }
}

/// `answer` is the puzzle's smallest solution, and `prediction` is `None` if there is no grid.
#[inline(always)]
pub(crate) fn score(puzzle: PuzzleView<'_>, answer: Option<&[u8]>, prediction: Option<&[u8]>) -> Score {
    let blanks = (puzzle.givens.len() - puzzle.givens.clues()) as u16;
    let (problem, blanks_right) = match (answer, prediction) {
        (None, _) => (Some(Finding::Unsolvable), 0),
        (_, None) => (Some(Finding::SolutionMalformed), 0),
        _ if answer == prediction => (None, blanks),
        (Some(answer), Some(prediction)) => match judge(puzzle, prediction) {
            None => (None, blanks),
            problem => {
                let cells = puzzle.givens.iter().zip(answer).zip(prediction);
                let is_right =
                    |((given, right), predicted)| u16::from((given != right) & (predicted == right));
                (problem, cells.map(is_right).sum())
            }
        },
    };
    Score { correct: problem.is_none(), blanks, blanks_right, problem }
}

/// The clues of a puzzle that could go, each by itself, and leave it unique.
#[derive(Clone, Copy, Default)]
pub(crate) struct Redundant {
    pub count: usize,
    pub first_cell: usize,
}

/// For each puzzle of a solved batch. One that is not unique has none.
pub(crate) fn redundant_clues(batch: &Batch, tools: &mut Toolbox) -> Result<Vec<Redundant>> {
    const PUZZLES_PER_PASS: usize = 512;
    let mut all = vec![Redundant::default(); batch.len()];
    let unique: Vec<usize> = (0..batch.len()).filter(|&index| batch.only_solution(index).is_some()).collect();
    for indices in unique.chunks(PUZZLES_PER_PASS) {
        let drafts: Vec<Draft> = indices.iter().map(|&index| Draft::new(batch.puzzle(index))).collect();
        let mut clues = Vec::new();
        for (at, &index) in indices.iter().enumerate() {
            let cells = batch.givens(index).iter().enumerate().filter(|(_, digit)| **digit != 0);
            clues.extend(cells.map(|(cell, _)| (at, cell)));
        }
        let doubts = clues.iter().map(|&(at, cell)| Doubt::about_clue(&drafts[at], cell));
        let answers = clues.iter().zip(tools.oracle().settle(doubts)?);
        for (&(at, cell), _) in answers.filter(|(_, is_needed)| !**is_needed).rev() {
            let redundant = &mut all[indices[at]];
            *redundant = Redundant { count: redundant.count + 1, first_cell: cell };
        }
    }
    Ok(all)
}
