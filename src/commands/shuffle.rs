//! `shuffle`: random equivalent copies of each puzzle, and of its solution.

use super::remade;
use crate::input::Wants;
use crate::output::{Basis, Field, Row};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::cells::Cells;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::shape::Shape;
use crate::report::units::grouped;
use crate::report::{Fact, ReportData};
use crate::runtime::engine::USUAL_CHUNK;
use crate::runtime::{
    Command, Emitter, GridPlaces, Needs, NewPuzzles, Puzzles, RowPuzzles, Schedule, Several, SliceRun,
    SolvedChunk, Spec,
};
use crate::runtime::{refuse_pencilmarks, refuse_rules};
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

    fn check_kind(&self, kind: PuzzleKind) -> Result<()> {
        refuse_pencilmarks(NAME, kind).and_then(|()| refuse_rules(NAME, kind))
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
            for transform in self.transforms(chunk.batch.shape(), row.index) {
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
    stored: Vec<Option<Cells>>,
}

impl Copies {
    fn clear(&mut self, chunk: &SolvedChunk<'_>) {
        self.new.batch.clear_for(chunk.batch.kind());
        self.new.records.clear();
        self.stored.clear();
    }

    #[inline]
    fn push(&mut self, chunk: &SolvedChunk<'_>, (record, row): (usize, &Row<'_>), transform: &Transform) {
        let batch = &mut self.new.batch;
        match row.puzzle {
            Some(puzzle) => transform.apply_into(puzzle.givens, batch.puzzles.givens.push_room()),
            None => batch.puzzles.push_filler(),
        }
        if let Some(&verdict) = chunk.batch.verdicts.get(record) {
            batch.verdicts.push(verdict);
            let place = batch.solutions.push_room();
            row.solution.into_iter().for_each(|solution| transform.apply_into(solution, place));
        }
        self.new.records.push(record);
        self.stored.push(row.puzzle.and(row.stored).map(|grid| transform.apply(grid)));
    }

    fn write(&mut self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let Copies { new, stored } = self;
        new.describe(chunk, tools, |at, row| {
            out.row(&Row { solution: stored[at].as_deref().or(row.solution), ..row })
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
    fn transforms(self, shape: Shape, index: u64) -> impl Iterator<Item = Transform> {
        let copies =
            (0..self.copies).zip(transforms(shape, self.seed, index)).map(|(_, transform)| transform);
        self.with_original.then(|| Transform::identity(shape)).into_iter().chain(copies)
    }

    /// Fills `shuffled`, which has room for the copies of each grid. `start` is the first one's index.
    pub fn slice(
        self,
        run: &mut SliceRun<'_>,
        grids: &dyn Puzzles,
        start: u64,
        shuffled: impl GridPlaces,
    ) -> Result<()> {
        self.check().and_then(|()| self.check_kind(grids.kind()))?;
        let places = Several(shuffled, self.rows_for_each() as usize);
        run.run(None, grids, places, |batch, first, _, Several(mut places, each)| {
            let shape = batch.shape();
            let copy = &mut Cells::blank(shape)[..];
            for (at, grid) in batch.puzzles.givens.iter().enumerate() {
                for (number, transform) in
                    self.transforms(shape, start.wrapping_add(first + at as u64)).enumerate()
                {
                    transform.apply_into(grid, copy);
                    places.set(at * each + number, PuzzleView::of(shape, copy));
                }
            }
            Ok(())
        })
    }
}
