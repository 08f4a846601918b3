//! `minimize`: each unique puzzle, less clues in random order for as long as it stays unique.

use super::remade;
use crate::output::Field;
use crate::puzzle::cells::Cells;
use crate::puzzle::status::Status;
use crate::runtime::{Command, Emitter, Needs, Puzzles, RowPuzzles, Schedule, SliceRun, SolvedChunk, Spec};
use crate::solver::{Batch, Draft, Goal, Verdict};
use crate::support::error::Result;
use crate::support::random::Random;
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::clues::remove_clues;

const NAME: &str = "minimize";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Minimize {
    pub seed: u64,
}

fn is_made(verdict: &Verdict) -> bool {
    verdict.status == Status::Unique
}

impl Minimize {
    /// `index` gives a puzzle's number in the run.
    fn remake(self, batch: &Batch, index: impl Fn(usize) -> u64, tools: &mut Toolbox) -> Result<Batch> {
        let mut remade = std::mem::take(&mut tools.spare_batch).copying(batch);
        let unique: Vec<usize> = (0..batch.len()).filter(|&at| is_made(&batch.verdicts[at])).collect();
        let begin =
            |&at: &usize| (Draft::new(batch.puzzle(at)), Random::of_job(*b"minimize", self.seed, index(at)));
        let mut drafts: Vec<(Draft, Random)> = unique.iter().map(begin).collect();
        remove_clues(&mut drafts, tools)?;
        for (&at, (draft, _)) in unique.iter().zip(&drafts) {
            remade.puzzles.givens.get_mut(at).copy_from_slice(draft.puzzle().givens);
        }
        Ok(remade)
    }

    /// `None` for a puzzle that is not unique. `start` is the first one's index.
    pub fn slice(
        self,
        run: &mut SliceRun<'_>,
        puzzles: &dyn Puzzles,
        start: u64,
    ) -> Result<Vec<Option<Cells>>> {
        self.check_kind(puzzles.kind())?;
        run.collect(Some(Goal::UNIQUENESS), puzzles, |batch, first, tools, places| {
            let remade = self.remake(batch, |at| start.wrapping_add(first + at as u64), tools)?;
            remade::store((remade, is_made), tools, places);
            Ok(())
        })
    }
}

impl Command for Minimize {
    fn spec(&self) -> Spec {
        Spec { seed: Some(self.seed), row_puzzles: RowPuzzles::New, ..Spec::named(NAME) }
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        remade::default_fields(format)
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        Needs { goal: Some(for_fields.goal_or_uniqueness()), ..for_fields.for_new_puzzles() }
    }

    fn schedule(&self, for_fields: Schedule) -> Schedule {
        for_fields.slow_after_solving()
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let remade = self.remake(chunk.batch, |record| chunk.index(record), tools)?;
        remade::write_rows(chunk, (remade, is_made), tools, out)
    }
}
