//! `fill`: each puzzle, with more digits of its answer as clues.

use std::ops::RangeInclusive;

use super::remade::{self, Demands};
use crate::output::Field;
use crate::puzzle::cells::Cells;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::size::Size;
use crate::puzzle::status::Status;
use crate::runtime::{
    Command, Emitter, Needs, Puzzles, RowPuzzles, SliceRun, SolvedChunk, Spec, refuse_pencilmarks,
};
use crate::solver::{Batch, Goal, Verdict};
use crate::support::error::{Error, Result};
use crate::support::random::Random;
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::clues::{add_clues, add_orbits};
use crate::tools::generator::check_clues;
use crate::tools::symmetry::Symmetry;

const NAME: &str = "fill";

#[derive(Clone, Debug)]
pub(crate) struct Fill {
    pub clues: RangeInclusive<u16>,
    pub symmetry: Symmetry,
    pub seed: u64,
}

fn is_multiple(verdict: &Verdict) -> bool {
    verdict.status == Status::Multiple
}

impl Fill {
    fn demands(&self) -> Demands {
        Demands { status: Status::has_solution, symmetry: self.symmetry }
    }

    /// `index` gives a puzzle's number in the run.
    fn remake(&self, batch: &Batch, index: impl Fn(usize) -> u64, tools: &mut Toolbox) -> Result<Batch> {
        let mut remade = std::mem::take(&mut tools.spare_batch).copying(batch);
        let orbits = (self.symmetry != Symmetry::None).then(|| self.symmetry.orbits(batch.shape()));
        for at in 0..batch.len() {
            let Some(solution) = batch.solution(at) else { continue };
            let random = Random::of_job(*b"fill    ", self.seed, index(at));
            let puzzle = remade.puzzles.givens.get_mut(at);
            match &orbits {
                None => add_clues(puzzle, solution, &self.clues, random),
                Some(orbits) if self.demands().are_met(batch, at) => {
                    add_orbits((puzzle, solution), &self.clues, orbits, random);
                }
                Some(_) => {}
            }
        }
        let mut counted = remade.at((0..batch.len()).filter(|&at| is_multiple(&batch.verdicts[at])));
        counted = tools.solve(counted, Goal::UNIQUENESS)?;
        // The answer stays the smallest solution, but may now be the only one.
        for (verdict, new) in
            remade.verdicts.iter_mut().filter(|verdict| is_multiple(verdict)).zip(counted.verdicts)
        {
            verdict.status = new.status;
        }
        Ok(remade)
    }

    /// `None` for a puzzle that has no solution, or lacks the symmetry. `start` is the first one's index.
    pub fn slice(
        &self,
        run: &mut SliceRun<'_>,
        puzzles: &dyn Puzzles,
        start: u64,
    ) -> Result<Vec<Option<Cells>>> {
        self.check_kind(puzzles.kind())?;
        run.collect(Some(Goal::ANSWER), puzzles, |batch, first, tools, places| {
            let remade = self.remake(batch, |at| start.wrapping_add(first + at as u64), tools)?;
            remade::store(batch, (remade, self.demands()), tools, places);
            Ok(())
        })
    }
}

impl Command for Fill {
    fn spec(&self) -> Spec {
        Spec { seed: Some(self.seed), row_puzzles: RowPuzzles::New, ..Spec::named(NAME) }
    }

    fn check(&self) -> Result<()> {
        check_clues(&self.clues, Size::TwentyFive.shape())
    }

    fn check_kind(&self, kind: PuzzleKind) -> Result<()> {
        refuse_pencilmarks(NAME, kind)?;
        check_clues(&self.clues, kind.shape())?;
        self.symmetry.refusal(kind.shape(), self.clues.clone()).map(Error::Options).map_or(Ok(()), Err)
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        remade::default_fields(format)
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        Needs { goal: Some(Goal::ANSWER), ..for_fields.for_new_puzzles() }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let remade = self.remake(chunk.batch, |record| chunk.index(record), tools)?;
        remade::write_rows(chunk, (remade, self.demands()), tools, out)
    }
}
