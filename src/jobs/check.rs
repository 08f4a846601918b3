//! The rows of `check`: one for each finding.

use super::answer::Answers;
use super::emitter::Emitter;
use crate::error::Result;
use crate::finding::Finding;
use crate::grid::{CELLS, Grid};
use crate::input::Stored;
use crate::output::Row;
use crate::report::{Stats, tally};
use crate::status::Status;
use crate::tools::audit;

#[derive(Default)]
struct Score {
    boards: u64,
    boards_right: u64,
    blanks: usize,
    blanks_right: usize,
}

impl Score {
    /// Judges a stored solution. Only a puzzle that has a solution counts towards the score.
    fn judge(&mut self, puzzle: &Grid, answer: Option<&Grid>, stored: &Stored) -> Option<Finding> {
        let finding = match stored {
            Stored::NoColumn => return None,
            Stored::Empty if answer.is_none() => None,
            Stored::Empty | Stored::Unreadable => Some(Finding::SolutionMalformed),
            Stored::Grid(stored) if Some(stored) == answer => None,
            Stored::Grid(stored) => audit::judge(puzzle, stored),
        };
        if let Some(answer) = answer {
            let blanks = CELLS - puzzle.clues();
            self.boards += 1;
            self.boards_right += u64::from(finding.is_none());
            self.blanks += blanks;
            self.blanks_right += match (finding, stored) {
                (None, _) => blanks,
                (_, Stored::Grid(stored)) => audit::blanks_right(puzzle, answer, stored),
                _ => 0,
            };
        }
        finding
    }
}

fn cell_name(cell: usize) -> String {
    format!("row {}, column {}", cell / 9 + 1, cell % 9 + 1)
}

impl Answers<'_> {
    /// `redundant` has, if asked for, each puzzle's set of redundant clues.
    pub(super) fn check(&self, redundant: &[u128], out: &mut Emitter<'_>, stats: &mut Stats) -> Result<()> {
        let mut score = Score::default();
        for (record, (puzzle, verdict)) in self.batch.puzzles.iter().zip(&self.batch.verdicts).enumerate() {
            let redundant = redundant.get(record).copied().unwrap_or(0);
            let of_puzzle = match verdict.status {
                Status::Invalid => Some(Finding::Invalid),
                Status::Unsolvable => Some(Finding::Unsolvable),
                Status::Multiple => Some(Finding::Multiple),
                _ => (redundant != 0).then_some(Finding::NotMinimal),
            };
            let stored = if verdict.status == Status::Invalid {
                &Stored::NoColumn
            } else {
                &self.records.stored[record]
            };
            let of_solution = score.judge(puzzle, self.batch.solution(record), stored);
            for finding in of_puzzle.into_iter().chain(of_solution) {
                stats.add(finding.name(), 1);
                out.problem(self.line(record), || self.explain(record, finding, redundant));
                out.row(&Row { finding: Some(finding), ..self.row(record) })?;
            }
        }
        stats.add(tally::BOARDS, score.boards);
        stats.add(tally::BOARDS_RIGHT, score.boards_right);
        stats.add(tally::BLANKS, score.blanks as u64);
        stats.add(tally::BLANKS_RIGHT, score.blanks_right as u64);
        Ok(())
    }

    fn explain(&self, record: usize, finding: Finding, redundant: u128) -> String {
        let puzzle = &self.batch.puzzles[record];
        match (finding, &self.records.stored[record]) {
            (Finding::NotMinimal, _) => {
                let first = cell_name(redundant.trailing_zeros() as usize);
                format!(
                    "not minimal: {} of its clues can each go, the first at {first}",
                    redundant.count_ones()
                )
            }
            (Finding::SolutionMalformed, Stored::Empty) => "the stored solution is missing".to_owned(),
            (Finding::SolutionMalformed, _) => "the stored solution is not 81 digits from 1 to 9".to_owned(),
            (Finding::SolutionIgnoresGiven, Stored::Grid(stored)) => {
                let cell = (0..CELLS).find(|&cell| ![0, stored.0[cell]].contains(&puzzle.0[cell]));
                format!("the stored solution ignores the given at {}", cell_name(cell.unwrap_or(0)))
            }
            (Finding::SolutionBreaksRule, Stored::Grid(stored)) => {
                format!(
                    "the stored solution has {}",
                    stored.clash().map(|clash| clash.to_string()).unwrap_or_default()
                )
            }
            _ => self.cause(record, self.batch.verdicts[record].status),
        }
    }
}
