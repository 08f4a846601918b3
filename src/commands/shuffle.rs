//! `shuffle`: random equivalent copies of each puzzle, and of its solution.

use crate::input::Wants;
use crate::output::{Field, Row};
use crate::puzzle::grid::GridPlace;
use crate::report::units::grouped;
use crate::report::{Fact, ReportData};
use crate::runtime::engine::USUAL_CHUNK;
use crate::runtime::{Command, Emitter, Needs, Puzzles, SliceRun, SolvedChunk, Spec};
use crate::support::error::{Error, Result};
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::transform::transforms;

pub(super) const NAME: &str = "shuffle";
const COPIES: &str = "copies";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shuffle {
    pub copies: u64,
    pub seed: u64,
}

pub(super) fn facts(report: &ReportData) -> Vec<Fact> {
    vec![("copies", grouped(report.count(COPIES)))]
}

impl Command for Shuffle {
    fn spec(&self) -> Spec {
        Spec { seed: Some(self.seed), changes_grids: true, ..Spec::named(NAME) }
    }

    fn check(&self) -> Result<()> {
        if self.copies == 0 { Err(Error::options("the number of copies must be at least 1")) } else { Ok(()) }
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        if format.has_named_columns() { &[Field::Puzzle, Field::Solution] } else { &[Field::Puzzle] }
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        let writes_solution = for_fields.goal.is_some_and(|goal| goal.smallest);
        let chunk = (4 * USUAL_CHUNK as u64 / self.copies).clamp(1, USUAL_CHUNK as u64) as usize;
        Needs {
            wants: Wants { stored: writes_solution, ..for_fields.wants },
            chunk,
            index: true,
            ..for_fields
        }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, _: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        for record in 0..chunk.len() {
            let row = chunk.row(record);
            let solution = row.puzzle.and(row.stored).or(row.solution);
            if row.puzzle.is_none() || chunk.records.wants.stored && solution.is_none() {
                chunk.complain(record, out);
            }
            for (_, transform) in (0..self.copies).zip(transforms(self.seed, row.index)) {
                let puzzle = row.puzzle.map(|grid| transform.apply(grid));
                let solution = solution.map(|grid| transform.apply(grid));
                out.row(&Row { puzzle: puzzle.as_ref(), solution: solution.as_ref(), ..row })?;
            }
        }
        out.tally(COPIES, self.copies.saturating_mul(chunk.len() as u64));
        Ok(())
    }
}

impl Shuffle {
    /// Fills `shuffled`, which has room for the copies of each grid. `start` is the first one's index.
    pub fn slice(
        self,
        run: &mut SliceRun<'_>,
        grids: &dyn Puzzles,
        start: u64,
        shuffled: &mut [impl GridPlace],
    ) -> Result<()> {
        self.check()?;
        let mut places: Vec<_> = shuffled.chunks_mut(self.copies as usize).collect();
        let report = run.run((NAME, None), grids, &mut places[..], |batch, first, _, places| {
            for ((grid, copies), index) in batch.puzzles.iter().zip(places).zip(first..) {
                let transforms = transforms(self.seed, start.wrapping_add(index));
                copies
                    .iter_mut()
                    .zip(transforms)
                    .for_each(|(copy, transform)| copy.set(transform.apply(grid)));
            }
            Ok(())
        });
        report.map(drop)
    }
}
