//! Drops the records of a chunk that fail a test.

use super::derived::{Derivations, Derived};
use super::position::Position;
use super::reader::OpenInput;
use super::select::{Selection, Stage};
use super::solved::SolvedChunk;
use crate::input::Records;
use crate::puzzle::status::Status;
use crate::solver::Batch;
use crate::support::error::Result;
use crate::tools::Toolbox;

/// All that is known of a chunk's records, in step.
pub(super) struct Filter<'a> {
    pub place: (&'a OpenInput, Position),
    pub records: &'a mut Records,
    pub batch: &'a mut Batch,
    pub derived: &'a mut Derived,
}

impl Filter<'_> {
    /// Runs the tests of one stage. A record that is dropped is still a problem if it is invalid,
    /// or fails for want of a solution, unless a test on its status drops it too.
    pub fn apply(&mut self, selection: &Selection, stage: Stage, tools: &mut Toolbox) -> Result<()> {
        let (open_input, start) = self.place;
        for (test, place) in selection.tests_at(stage, &open_input.locations) {
            self.derived.complete(self.batch, Derivations::of(test.field()), tools)?;
            let chunk =
                SolvedChunk::new((&open_input.profile.name, start), self.records, self.batch, self.derived);
            let mut problems = Vec::new();
            let mut warning = None;
            let mut passes = |record: usize| {
                let verdict = test.judge(place, (chunk.records, record), || chunk.row(record), &mut warning);
                let is_problem = |status| match status {
                    Status::Invalid => true,
                    Status::Unsolvable | Status::Timeout => verdict.is_none(),
                    Status::Unique | Status::Multiple | Status::Solved => false,
                };
                if verdict != Some(true)
                    && chunk
                        .status(record)
                        .is_some_and(|status| is_problem(status) && !selection.excuses(status))
                {
                    problems.push((chunk.records.lines[record], chunk.cause(record)));
                }
                verdict == Some(true)
            };
            let marks: Vec<bool> = (0..chunk.len()).map(&mut passes).collect();
            problems.iter().for_each(|(line, cause)| self.records.remark(*line, cause));
            self.records.warnings.extend(warning);
            if marks.contains(&false) {
                self.records.retain(&marks);
                self.batch.retain(&marks);
                self.derived.retain(&marks);
            }
        }
        Ok(())
    }
}
