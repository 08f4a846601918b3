//! Rows for the puzzles that a command makes of its records.
//!
//! A field must describe the puzzle in its row. So such a row takes from its record only the place and
//! the kept columns, and from the old puzzle only what the table of fields says that a shuffle keeps.

use super::derived;
use super::solved::SolvedChunk;
use super::spec::RowPuzzles;
use crate::output::{Basis, Facts, Field, Row, Shuffled, Solving};
use crate::puzzle::status::Status;
use crate::solver::{Batch, Goal, Verdict};
use crate::support::error::Result;
use crate::tools::Toolbox;

#[derive(Default)]
pub(crate) struct NewPuzzles {
    /// With their verdicts and solutions, if those follow from their records'.
    pub batch: Batch,
    /// The record that each was made of.
    pub records: Vec<usize>,
}

impl NewPuzzles {
    /// Works out their fields, and shows `visit` each one's place and row.
    pub fn describe(
        &mut self,
        chunk: &SolvedChunk<'_>,
        tools: &mut Toolbox,
        mut visit: impl FnMut(usize, Row<'_>) -> Result<()>,
    ) -> Result<()> {
        let is_shuffled = chunk.row_puzzles == RowPuzzles::Shuffled;
        self.solve(chunk, is_shuffled, tools)?;
        let stays = |field: Field| is_shuffled && field.spec().shuffled == Shuffled::Stays;
        let mut facts: Facts = chunk.facts.at(&self.records, stays);
        derived::complete(&mut facts, &mut self.batch, chunk.written, tools)?;
        for (at, &record) in self.records.iter().enumerate() {
            visit(at, chunk.row_of(record, (&self.batch, &facts), at))?;
        }
        Ok(())
    }

    fn solve(&mut self, chunk: &SolvedChunk<'_>, is_shuffled: bool, tools: &mut Toolbox) -> Result<()> {
        let solving = chunk.written.solving();
        let goal = Goal { smallest: solving == Solving::Smallest, ..Goal::ANSWER };
        if solving == Solving::Nothing {
            Ok(())
        } else if self.batch.verdicts.is_empty() {
            self.batch = tools.solve(std::mem::take(&mut self.batch), goal)?;
            Ok(())
        } else if chunk.written.has(Basis::Effort) {
            tools.solve_again(&mut self.batch, goal, |verdict| verdict.status != Status::Invalid)
        } else {
            // A shuffle of the smallest solution need not be the smallest of the shuffled puzzle.
            let has_other_answer =
                |verdict: &Verdict| is_shuffled && goal.smallest && verdict.status == Status::Multiple;
            tools.solve_again(&mut self.batch, goal, has_other_answer)
        }
    }
}
