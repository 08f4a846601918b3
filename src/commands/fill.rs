//! `fill`: each puzzle, with more digits of its answer as clues.

use std::ops::RangeInclusive;

use super::remade;
use crate::output::Field;
use crate::puzzle::any::PuzzleView;
use crate::puzzle::grid::Grid;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::size::Size;
use crate::puzzle::status::Status;
use crate::runtime::{
    Command, Emitter, Needs, Puzzles, RowPuzzles, SliceRun, SolvedChunk, Spec, refuse_pencilmarks,
};
use crate::solver::{Batch, Goal, Verdict, solve_alone};
use crate::support::error::Result;
use crate::support::random::Random;
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::clues::add_clues;
use crate::tools::generator::check_clues;

const NAME: &str = "fill";

#[derive(Clone, Debug)]
pub(crate) struct Fill {
    pub clues: RangeInclusive<u8>,
    pub seed: u64,
}

fn is_made(verdict: &Verdict) -> bool {
    verdict.status.has_solution()
}

impl Fill {
    /// `index` gives a puzzle's number in the run.
    fn remake(&self, batch: &Batch, index: impl Fn(usize) -> u64, tools: &mut Toolbox) -> Result<Batch> {
        let mut remade = std::mem::take(&mut tools.spare_batch).copying(batch);
        for (at, (puzzle, verdict)) in remade.puzzles.iter_mut().zip(&mut remade.verdicts).enumerate() {
            let Some(solution) = batch.solution(at) else { continue };
            add_clues(
                batch.size(),
                puzzle,
                solution,
                &self.clues,
                Random::of_job(*b"fill    ", self.seed, index(at)),
            );
            if verdict.status == Status::Multiple {
                tools.cancel.check()?;
                verdict.status = solve_alone(PuzzleView::of(batch.size(), puzzle), Goal::UNIQUENESS).0.status;
            }
        }
        Ok(remade)
    }

    /// `None` for a puzzle that has no solution. `start` is the first one's index.
    pub fn slice(
        &self,
        run: &mut SliceRun<'_>,
        puzzles: &dyn Puzzles,
        start: u64,
    ) -> Result<Vec<Option<Grid>>> {
        self.check_kind(puzzles.kind())?;
        run.collect(Some(Goal::ANSWER), puzzles, |batch, first, tools, places| {
            let remade = self.remake(batch, |at| start.wrapping_add(first + at as u64), tools)?;
            remade::store((remade, is_made), tools, places);
            Ok(())
        })
    }
}

impl Command for Fill {
    fn spec(&self) -> Spec {
        Spec { seed: Some(self.seed), row_puzzles: RowPuzzles::New, ..Spec::named(NAME) }
    }

    fn check(&self) -> Result<()> {
        check_clues(&self.clues, Size::Nine)
    }

    fn check_kind(&self, kind: PuzzleKind) -> Result<()> {
        refuse_pencilmarks(NAME, kind).and_then(|()| check_clues(&self.clues, kind.size()))
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        remade::default_fields(format)
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        Needs { goal: Some(Goal::ANSWER), ..for_fields.for_new_puzzles() }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let remade = self.remake(chunk.batch, |record| chunk.index(record), tools)?;
        remade::write_rows(chunk, (remade, is_made), tools, out)
    }
}
