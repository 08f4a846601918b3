//! What the commands share that make another puzzle of each record, with the same solution.

use crate::output::{Field, Row};
use crate::puzzle::grid::Grid;
use crate::runtime::{Derived, Emitter, SolvedChunk};
use crate::solver::{Batch, Verdict};
use crate::support::error::Result;
use crate::table::format::Format;
use crate::tools::Toolbox;

pub(super) fn default_fields(format: Format) -> &'static [Field] {
    if format.has_named_columns() { &[Field::Puzzle, Field::Solution] } else { &[Field::Puzzle] }
}

/// `remade` has a puzzle for each record. A record that `is_made` denies is a problem, and its row has none.
pub(super) fn write_rows(
    chunk: &SolvedChunk<'_>,
    (remade, is_made): (Batch, impl Fn(&Verdict) -> bool),
    tools: &mut Toolbox,
    out: &mut Emitter<'_>,
) -> Result<()> {
    let derived = Derived::of(&remade, chunk.deferred, tools)?;
    for (record, verdict) in remade.verdicts.iter().enumerate() {
        if is_made(verdict) {
            let row = Row {
                puzzle: Some(&remade.puzzles[record]),
                status: Some(verdict.status),
                ..chunk.row(record)
            };
            out.row(&derived.describe(record, row))?;
        } else {
            chunk.complain(record, out);
            out.row(&Row { puzzle: None, solution: None, canonical: None, ..chunk.row(record) })?;
        }
    }
    tools.spare_batch = remade;
    Ok(())
}

pub(super) fn store(
    (remade, is_made): (Batch, impl Fn(&Verdict) -> bool),
    tools: &mut Toolbox,
    places: &mut [Option<Grid>],
) {
    for ((place, puzzle), verdict) in places.iter_mut().zip(&remade.puzzles).zip(&remade.verdicts) {
        *place = is_made(verdict).then_some(*puzzle);
    }
    tools.spare_batch = remade;
}
