//! `minimize`: each unique puzzle, less clues in random order for as long as it stays unique.

use super::remade::{self, Demands};
use crate::output::Field;
use crate::puzzle::cells::Cells;
use crate::puzzle::status::Status;
use crate::runtime::{Command, Emitter, Needs, Puzzles, RowPuzzles, Schedule, SliceRun, SolvedChunk, Spec};
use crate::solver::{Batch, Goal};
use crate::support::error::Result;
use crate::support::random::Random;
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::clues::{Thinning, remove_clues};
use crate::tools::symmetry::Symmetry;

const NAME: &str = "minimize";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Minimize {
    pub symmetry: Symmetry,
    pub seed: u64,
}

impl Minimize {
    fn demands(self) -> Demands {
        Demands { status: |status| status == Status::Unique, symmetry: self.symmetry }
    }

    /// `index` gives a puzzle's number in the run.
    fn remake(self, batch: &Batch, index: impl Fn(usize) -> u64, tools: &mut Toolbox) -> Result<Batch> {
        let mut remade = std::mem::take(&mut tools.spare_batch).copying(batch);
        let orbits = self.symmetry.orbits(batch.shape());
        let fitting: Vec<usize> = (0..batch.len()).filter(|&at| self.demands().are_met(batch, at)).collect();
        let begin = |&at: &usize| {
            let random = Random::of_job(*b"minimize", self.seed, index(at));
            Thinning::new(batch.puzzle(at), &orbits, random)
        };
        let mut puzzles: Vec<Thinning<'_>> = fitting.iter().map(begin).collect();
        remove_clues(&mut puzzles, tools)?;
        for (&at, puzzle) in fitting.iter().zip(&puzzles) {
            remade.puzzles.givens.get_mut(at).copy_from_slice(puzzle.draft.puzzle().givens);
        }
        Ok(remade)
    }

    /// `None` for a puzzle that is not unique, or lacks the symmetry. `start` is the first one's index.
    pub fn slice(
        self,
        run: &mut SliceRun<'_>,
        puzzles: &dyn Puzzles,
        start: u64,
    ) -> Result<Vec<Option<Cells>>> {
        self.check_kind(puzzles.kind())?;
        run.collect(Some(Goal::UNIQUENESS), puzzles, |batch, first, tools, places| {
            let remade = self.remake(batch, |at| start.wrapping_add(first + at as u64), tools)?;
            remade::store(batch, (remade, self.demands()), tools, places);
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
        remade::write_rows(chunk, (remade, self.demands()), tools, out)
    }
}
