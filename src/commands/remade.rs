//! What the commands share that make another puzzle of each record, with the same solution.

use crate::output::{Field, Row};
use crate::puzzle::cells::Cells;
use crate::runtime::{Emitter, NewPuzzles, SolvedChunk};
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
    let mut new = NewPuzzles { batch: remade, records: (0..chunk.len()).collect() };
    new.describe(chunk, tools, |record, row| {
        if is_made(&chunk.batch.verdicts[record]) {
            return out.row(&row);
        }
        chunk.complain(record, out);
        out.row(&Row { puzzle: None, solution: None, ..row })
    })?;
    tools.spare_batch = new.batch;
    Ok(())
}

pub(super) fn store(
    (remade, is_made): (Batch, impl Fn(&Verdict) -> bool),
    tools: &mut Toolbox,
    places: &mut [Option<Cells>],
) {
    for ((place, puzzle), verdict) in
        places.iter_mut().zip(remade.puzzles.givens.iter()).zip(&remade.verdicts)
    {
        *place = is_made(verdict).then(|| puzzle.into());
    }
    tools.spare_batch = remade;
}
