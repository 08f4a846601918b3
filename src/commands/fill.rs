//! `fill`: each puzzle, with more digits of its answer as clues.

use std::ops::RangeInclusive;

use super::remade;
use crate::output::Field;
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::status::Status;
use crate::runtime::{Command, Emitter, Needs, Puzzles, SliceRun, SolvedChunk, Spec};
use crate::solver::{Batch, Goal, Verdict, solve_alone};
use crate::support::error::{Error, Result};
use crate::support::random::Random;
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::clues::add_clues;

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
    fn remake(&self, batch: &Batch, index: impl Fn(usize) -> u64, tools: &mut Toolbox) -> Batch {
        let mut remade = std::mem::take(&mut tools.spare_batch).copying(batch);
        for (at, (puzzle, verdict)) in remade.puzzles.iter_mut().zip(&mut remade.verdicts).enumerate() {
            let Some(solution) = batch.solution(at) else { continue };
            add_clues(puzzle, solution, &self.clues, Random::of_job(*b"fill    ", self.seed, index(at)));
            if verdict.status == Status::Multiple {
                verdict.status = solve_alone(puzzle, Goal::UNIQUENESS).0.status;
            }
        }
        remade
    }

    /// `None` for a puzzle that has no solution.
    pub fn slice(&self, run: &mut SliceRun<'_>, puzzles: &dyn Puzzles) -> Result<Vec<Option<Grid>>> {
        self.check()?;
        run.collect(Some(Goal::ANSWER), puzzles, |batch, first, tools, places| {
            remade::store(&self.remake(batch, |at| first + at as u64, tools), is_made, places);
            Ok(())
        })
    }
}

impl Command for Fill {
    fn spec(&self) -> Spec {
        Spec { seed: Some(self.seed), changes_grids: true, ..Spec::named(NAME) }
    }

    fn check(&self) -> Result<()> {
        let (fewest, most) = (*self.clues.start(), *self.clues.end());
        if self.clues.is_empty() || usize::from(most) > CELLS {
            return Err(Error::Options(format!("{fewest}-{most} is not a range of clues within 81 cells")));
        }
        Ok(())
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        remade::default_fields(format)
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        Needs { goal: Some(Goal::ANSWER), ..for_fields.for_new_puzzles() }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let remade = self.remake(chunk.batch, |record| chunk.index(record), tools);
        remade::write_rows(chunk, (remade, is_made), tools, out)
    }
}
