//! Holds the tools to a run's timeout. Each tool has that long for each puzzle.

use std::time::Instant;

use super::toolbox::Toolbox;
use crate::puzzle::status::Status;
use crate::solver::Batch;
use crate::support::error::{Error, Result};

/// So many puzzles fill the lanes.
const FIRST_GROUP: usize = 256;

impl Toolbox {
    /// `None` if the work takes longer than the timeout.
    pub(super) fn timed<T>(&mut self, work: impl FnOnce(&mut Toolbox) -> Result<T>) -> Result<Option<T>> {
        let Some(timeout) = self.timeout else { return work(self).map(Some) };
        self.cancel.set_deadline(Instant::now().checked_add(timeout));
        let outcome = work(self);
        let is_late = self.cancel.is_past_deadline();
        self.cancel.set_deadline(None);
        match outcome {
            Err(Error::Interrupted) if is_late => {
                self.drop_searches();
                self.cancel.check().map(|()| None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// Gives a puzzle of a solved batch that status, and counts it.
    pub(super) fn time_out(&mut self, batch: &mut Batch, puzzle: usize) {
        let status = std::mem::replace(&mut batch.verdicts[puzzle].status, Status::Timeout);
        self.timed_out.push(status);
    }

    /// For a tool that works on many puzzles at once, and gives a result for each. A group that is done
    /// within the timeout has no puzzle that is late. One that is not is tried again in smaller groups.
    pub fn in_time<T: Default>(
        &mut self,
        batch: &mut Batch,
        work: impl Fn(&Batch, &mut Toolbox) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        let Some(timeout) = self.timeout else { return work(batch, self) };
        let mut results = Vec::new();
        let mut group_size = FIRST_GROUP;
        while results.len() < batch.len() {
            let group = results.len()..batch.len().min(results.len() + group_size);
            let began = Instant::now();
            match self.timed(|tools| work(&batch.at(group.clone()), tools))? {
                Some(found) => results.extend(found),
                None if group.len() > 1 => group_size = group.len().div_ceil(4),
                None => {
                    self.time_out(batch, group.start);
                    results.push(T::default());
                }
            }
            if began.elapsed() < timeout / 4 {
                group_size = batch.len().min(2 * group_size);
            }
        }
        Ok(results)
    }
}
