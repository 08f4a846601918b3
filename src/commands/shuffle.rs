//! `shuffle`: random equivalent copies of each puzzle, and of its solution.

use super::remade;
use crate::input::Wants;
use crate::output::{Field, Row};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::grid::{Grid, GridPlace};
use crate::puzzle::size::Size;
use crate::report::units::grouped;
use crate::report::{Fact, ReportData};
use crate::runtime::engine::USUAL_CHUNK;
use crate::runtime::{Command, Derivations, Derived, Emitter, Needs, Puzzles, SliceRun, SolvedChunk, Spec};
use crate::solver::Batch;
use crate::support::error::{Error, Result};
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::transform::{Transform, transforms};

pub(super) const NAME: &str = "shuffle";
const COPIES: &str = "copies";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shuffle {
    pub copies: u64,
    /// Each puzzle itself goes ahead of its copies.
    pub with_original: bool,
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
        remade::default_fields(format)
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        let writes_solution = for_fields.goal.is_some_and(|goal| goal.smallest);
        let chunk = (4 * USUAL_CHUNK as u64 / self.copies).clamp(1, USUAL_CHUNK as u64) as usize;
        Needs {
            wants: Wants { stored: writes_solution, ..for_fields.wants },
            chunk,
            index: true,
            // A guess goes by cell order, so a copy may have another trace.
            derived: Derivations { trace: false, ..for_fields.derived },
            deferred: Derivations { trace: for_fields.derived.trace, ..Derivations::default() },
            ..for_fields
        }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let mut untraced = Untraced::default();
        for record in 0..chunk.len() {
            let row = chunk.row(record);
            let solution = row.puzzle.and(row.stored).or(row.solution);
            if row.puzzle.is_none() || chunk.records.wants.stored && solution.is_none() {
                chunk.complain(record, out);
            }
            for transform in self.transforms(row.size, row.index) {
                let puzzle = row.puzzle.map(|grid| transform.apply(grid));
                let solution = solution.map(|grid| transform.apply(grid));
                if chunk.deferred.trace {
                    untraced.push(
                        record,
                        (puzzle, solution),
                        row.solution.map(|answer| transform.apply(answer)),
                        chunk,
                    );
                    untraced.write_if(untraced.rows.len() == USUAL_CHUNK, chunk, tools, out)?;
                } else {
                    out.row(&Row { puzzle: puzzle.as_ref(), solution: solution.as_ref(), ..row })?;
                }
            }
        }
        untraced.write_if(chunk.deferred.trace, chunk, tools, out)?;
        out.tally(COPIES, self.copies.saturating_mul(chunk.len() as u64));
        Ok(())
    }
}

/// Copies that wait until there are enough to trace together.
#[derive(Default)]
struct Untraced {
    /// Each with its record, and the solution that is written.
    rows: Vec<(usize, Option<Grid>)>,
    batch: Batch,
}

impl Untraced {
    /// The trace leads to the solution that is written, or if that is wrong, to `found`.
    fn push(
        &mut self,
        record: usize,
        (puzzle, written): (Option<Grid>, Option<Grid>),
        found: Option<Grid>,
        chunk: &SolvedChunk<'_>,
    ) {
        let puzzle = puzzle.unwrap_or(Grid::FILLER);
        let verdict = chunk.batch.verdicts[record];
        self.batch.push(
            puzzle,
            written
                .filter(|written| PuzzleView::of(Size::Nine, &puzzle).is_solved_by(written))
                .or(found)
                .as_ref(),
            verdict,
        );
        self.rows.push((record, written));
    }

    fn write_if(
        &mut self,
        is_due: bool,
        chunk: &SolvedChunk<'_>,
        tools: &mut Toolbox,
        out: &mut Emitter<'_>,
    ) -> Result<()> {
        let Untraced { rows, batch } = if is_due { std::mem::take(self) } else { return Ok(()) };
        let derived = Derived::of(&batch, chunk.deferred, tools)?;
        rows.iter().zip(&batch.puzzles).enumerate().try_for_each(|(at, ((record, solution), puzzle))| {
            let row = chunk.row(*record);
            out.row(&derived.describe(
                at,
                Row { puzzle: row.puzzle.and(Some(puzzle)), solution: solution.as_ref(), ..row },
            ))
        })
    }
}

impl Shuffle {
    /// How many rows each grid gets.
    pub fn rows_for_each(self) -> u64 {
        self.copies.saturating_add(self.with_original.into())
    }

    #[inline]
    fn transforms(self, size: Size, index: u64) -> impl Iterator<Item = Transform> {
        let copies = (0..self.copies).zip(transforms(size, self.seed, index)).map(|(_, transform)| transform);
        self.with_original.then(|| Transform::identity(size)).into_iter().chain(copies)
    }

    /// Fills `shuffled`, which has room for the copies of each grid. `start` is the first one's index.
    pub fn slice(
        self,
        run: &mut SliceRun<'_>,
        grids: &dyn Puzzles,
        start: u64,
        shuffled: &mut [impl GridPlace],
    ) -> Result<()> {
        self.check().and_then(|()| self.check_kind(grids.kind()))?;
        let mut places: Vec<_> = shuffled.chunks_mut(self.rows_for_each() as usize).collect();
        run.run(None, grids, &mut places[..], |batch, first, _, places| {
            for ((grid, copies), index) in batch.puzzles.iter().zip(places).zip(first..) {
                let transforms = self.transforms(batch.size(), start.wrapping_add(index));
                copies
                    .iter_mut()
                    .zip(transforms)
                    .for_each(|(copy, transform)| copy.set(transform.apply(grid)));
            }
            Ok(())
        })
    }
}
