//! Drops the records of a chunk that fail a test.

use super::derived;
use super::position::Position;
use super::select::{Judgement, Locations, Selection, Stage};
use super::solved::SolvedChunk;
use crate::input::Records;
use crate::output::Facts;
use crate::puzzle::status::Status;
use crate::solver::Batch;
use crate::support::error::Result;
use crate::tools::Toolbox;

/// All that is known of a chunk's records, in step.
pub(super) struct Filter<'a> {
    /// The input's name, and where the chunk starts.
    pub place: (&'a str, Position),
    pub locations: &'a Locations,
    pub records: &'a mut Records,
    pub batch: &'a mut Batch,
    pub facts: &'a mut Facts,
}

impl Filter<'_> {
    /// Runs the tests of one stage. A record that is dropped is still a problem if it is invalid,
    /// or fails for want of a solution, unless a test on its status drops it too.
    pub fn apply(&mut self, selection: &Selection, stage: Stage, tools: &mut Toolbox) -> Result<()> {
        for (test, place) in selection.tests_at(stage, self.locations) {
            let wanted = (test.field().into_iter().collect(), selection.extent());
            derived::complete_within(self.facts, self.batch, wanted, tools)?;
            let chunk = SolvedChunk::new(self.place, self.records, self.batch, self.facts);
            let mut problems = Vec::new();
            let mut passes = |record: usize| {
                let outcome = test.judge(
                    place,
                    (chunk.records, record),
                    #[inline(always)]
                    || chunk.row(record),
                );
                let is_problem = |status| match status {
                    Status::Invalid => true,
                    Status::Unsolvable | Status::Timeout => outcome == Judgement::Missing,
                    Status::Unique | Status::Multiple | Status::Solved => false,
                };
                let is_unexcused = |status| is_problem(status) && !selection.excuses(status);
                if outcome != Judgement::Passes && chunk.status(record).is_some_and(is_unexcused) {
                    problems.push((chunk.records.lines[record], chunk.cause(record)));
                } else if let Judgement::Misfit(cause) = &outcome {
                    problems.push((chunk.records.lines[record], cause.clone()));
                }
                outcome == Judgement::Passes
            };
            let marks: Vec<bool> = (0..chunk.len()).map(&mut passes).collect();
            problems.iter().for_each(|(line, cause)| self.records.remark(*line, cause));
            if marks.contains(&false) {
                let staying: Vec<usize> = (0..marks.len()).filter(|&record| marks[record]).collect();
                self.records.retain(&marks);
                self.batch.retain(&marks);
                *self.facts = self.facts.at(&staying, |_| true);
            }
        }
        Ok(())
    }
}
