//! `shuffle`: random equivalent copies of each puzzle, and of its solution.

use super::remade;
use crate::input::Wants;
use crate::output::{Basis, Field, Row};
use crate::puzzle::grid::{Grid, GridPlace};
use crate::puzzle::size::Size;
use crate::report::units::grouped;
use crate::report::{Fact, ReportData};
use crate::runtime::engine::USUAL_CHUNK;
use crate::runtime::{
    Command, Emitter, Needs, NewPuzzles, Puzzles, RowPuzzles, Schedule, SliceRun, SolvedChunk, Spec,
};
use crate::support::error::{Error, Result};
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::transform::{Transform, transforms};

pub(super) const NAME: &str = "shuffle";
const COPIES: &str = "copies";
/// So many copies have their fields worked out together.
const ROWS_AT_ONCE: usize = USUAL_CHUNK;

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
        Spec {
            seed: Some(self.seed),
            row_puzzles: RowPuzzles::Shuffled,
            repeats_records: self.rows_for_each() > 1,
            ..Spec::named(NAME)
        }
    }

    fn check(&self) -> Result<()> {
        if self.copies == 0 { Err(Error::options("the number of copies must be at least 1")) } else { Ok(()) }
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        remade::default_fields(format)
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        let writes_solution = for_fields.written.has(Basis::Solution);
        Needs { wants: Wants { stored: writes_solution, ..for_fields.wants }, index: true, ..for_fields }
    }

    fn schedule(&self, for_fields: Schedule) -> Schedule {
        let chunk = (4 * USUAL_CHUNK as u64 / self.copies).clamp(1, for_fields.chunk as u64) as usize;
        Schedule { chunk, ..for_fields }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let mut copies = Copies::default();
        copies.new.batch = std::mem::take(&mut tools.spare_batch);
        copies.clear(chunk);
        for record in 0..chunk.len() {
            let row = chunk.row(record);
            if row.puzzle.is_none() || chunk.records.wants.stored && row.stored.or(row.solution).is_none() {
                chunk.complain(record, out);
            }
            for transform in self.transforms(row.size, row.index) {
                copies.push(chunk, (record, &row), &transform);
                if copies.stored.len() == ROWS_AT_ONCE {
                    copies.write(chunk, tools, out)?;
                }
            }
        }
        copies.write(chunk, tools, out)?;
        tools.spare_batch = copies.new.batch;
        out.tally(COPIES, self.copies.saturating_mul(chunk.len() as u64));
        Ok(())
    }
}

/// Those that wait to be written.
#[derive(Default)]
struct Copies {
    new: NewPuzzles,
    /// For each, its record's own solution under the same transform.
    stored: Vec<Option<Grid>>,
}

impl Copies {
    fn clear(&mut self, chunk: &SolvedChunk<'_>) {
        self.new.batch.clear_for(chunk.batch.kind);
        self.new.batch.clear_results();
        self.new.records.clear();
        self.stored.clear();
    }

    #[inline]
    fn push(&mut self, chunk: &SolvedChunk<'_>, (record, row): (usize, &Row<'_>), transform: &Transform) {
        let puzzle = row.puzzle.map_or(Grid::FILLER, |grid| transform.apply(grid));
        let solution = row.solution.map(|grid| transform.apply(grid));
        match chunk.batch.verdicts.get(record) {
            Some(&verdict) => self.new.batch.push(puzzle, solution.as_ref(), verdict),
            None => self.new.batch.puzzles.push(puzzle),
        }
        self.new.records.push(record);
        self.stored.push(row.puzzle.and(row.stored).map(|grid| transform.apply(grid)));
    }

    fn write(&mut self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let Copies { new, stored } = self;
        new.describe(chunk, tools, |at, row| {
            out.row(&Row { solution: stored[at].as_ref().or(row.solution), ..row })
        })?;
        self.clear(chunk);
        Ok(())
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
