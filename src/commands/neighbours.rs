//! `neighbours`: the minimal puzzles that lie a few givens from each record.

use crate::output::{Basis, Field};
use crate::puzzle::grid::Grid;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::shape::Shape;
use crate::puzzle::status::Status;
use crate::report::units::counted;
use crate::report::{Fact, ReportData};
use crate::runtime::{
    Command, Emitter, Needs, NewPuzzles, Puzzles, RowPuzzles, Schedule, SliceRun, SolvedChunk, Spec,
    refuse_pencilmarks,
};
use crate::support::error::{Error, Result};
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::neighbours::{Distance, neighbours};

pub(super) const NAME: &str = "neighbours";
pub(super) const SPEC: Spec = Spec {
    lacks: &[Basis::Effort],
    row_puzzles: RowPuzzles::New,
    repeats_records: true,
    ..Spec::named(NAME)
};
/// So many neighbours have their fields worked out together.
const ROWS_AT_ONCE: usize = 2048;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbours(pub Distance);

pub(super) fn facts(report: &ReportData) -> Vec<Fact> {
    vec![(
        "found",
        format!("{}, each counted once for each of its seeds", counted(report.count(NAME), "neighbour")),
    )]
}

impl Neighbours {
    /// The neighbours of each puzzle.
    pub fn slice(self, run: &mut SliceRun<'_>, puzzles: &dyn Puzzles) -> Result<Vec<Vec<Grid>>> {
        self.check()?;
        self.check_kind(puzzles.kind())?;
        run.collect(None, puzzles, |batch, _, tools, places| {
            let seeds: Vec<Grid> = batch.puzzles.givens.iter().map(Grid::of).collect();
            places.swap_with_slice(&mut neighbours(&seeds, self.0, 1.0, tools)?);
            Ok(())
        })
    }
}

/// `found` has each neighbour with its seed's record.
fn write_rows(
    chunk: &SolvedChunk<'_>,
    found: &[(usize, Grid)],
    tools: &mut Toolbox,
    out: &mut Emitter<'_>,
) -> Result<()> {
    let mut new = NewPuzzles::default();
    for (record, puzzle) in found {
        new.records.push(*record);
        new.batch.puzzles.push(puzzle.view());
    }
    new.describe(chunk, tools, |_, row| out.row(&row))?;
    out.tally(NAME, found.len() as u64);
    Ok(())
}

impl Command for Neighbours {
    fn spec(&self) -> Spec {
        SPEC
    }

    fn check(&self) -> Result<()> {
        self.0.check()
    }

    fn check_kind(&self, kind: PuzzleKind) -> Result<()> {
        refuse_pencilmarks(NAME, kind)?;
        if kind.shape() == Shape::NINE && !kind.has_rules() {
            Ok(())
        } else {
            Err(Error::Options(format!("{NAME} does not work on {kind} puzzles")))
        }
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        if matches!(format, Format::Grid | Format::Npy) {
            &[Field::Puzzle]
        } else {
            &[Field::Index, Field::Puzzle]
        }
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        for_fields
    }

    fn schedule(&self, _: Schedule) -> Schedule {
        Schedule { chunk: self.0.seeds_at_once(), is_slow_after_solving: true }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        chunk.records.damage.iter().for_each(|&(record, _)| chunk.complain(record, out));
        let valid: Vec<usize> =
            (0..chunk.len()).filter(|&record| chunk.status(record) != Some(Status::Invalid)).collect();
        for records in valid.chunks(self.0.seeds_at_once()) {
            let seeds: Vec<Grid> =
                records.iter().map(|&record| Grid::of(chunk.batch.givens(record))).collect();
            let fraction = records.len() as f64 / valid.len() as f64;
            let mut found = Vec::new();
            for (&record, forms) in records.iter().zip(neighbours(&seeds, self.0, fraction, tools)?) {
                found.extend(forms.into_iter().map(|form| (record, form)));
            }
            for some in found.chunks(ROWS_AT_ONCE) {
                write_rows(chunk, some, tools, out)?;
            }
        }
        Ok(())
    }
}
