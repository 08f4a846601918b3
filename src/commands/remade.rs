//! What the commands share that make another puzzle of each record, with the same solution.

use crate::output::{Field, Row};
use crate::puzzle::cells::Cells;
use crate::puzzle::status::Status;
use crate::runtime::{Emitter, NewPuzzles, SolvedChunk};
use crate::solver::Batch;
use crate::support::error::Result;
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::symmetry::Symmetry;

pub(super) fn default_fields(format: Format) -> &'static [Field] {
    if format.has_named_columns() { &[Field::Puzzle, Field::Solution] } else { &[Field::Puzzle] }
}

/// What a puzzle must be, for another to be made of it.
#[derive(Clone, Copy)]
pub(super) struct Demands {
    pub status: fn(Status) -> bool,
    pub symmetry: Symmetry,
}

impl Demands {
    #[inline]
    pub fn are_met(self, batch: &Batch, at: usize) -> bool {
        (self.status)(batch.verdicts[at].status) && self.symmetry.holds_in(batch.shape(), batch.givens(at))
    }
}

/// `remade` has a puzzle for each record. A record that fails the demands is a problem, and its row has none.
pub(super) fn write_rows(
    chunk: &SolvedChunk<'_>,
    (remade, demands): (Batch, Demands),
    tools: &mut Toolbox,
    out: &mut Emitter<'_>,
) -> Result<()> {
    let mut new = NewPuzzles { batch: remade, records: (0..chunk.len()).collect() };
    new.describe(chunk, tools, |record, row| {
        if demands.are_met(chunk.batch, record) {
            return out.row(&row);
        } else if (demands.status)(chunk.batch.verdicts[record].status) {
            out.problem(row.line, || format!("its clues do not have the symmetry {}", demands.symmetry));
        } else {
            chunk.complain(record, out);
        }
        out.row(&Row { puzzle: None, solution: None, ..row })
    })?;
    tools.spare_batch = new.batch;
    Ok(())
}

pub(super) fn store(
    batch: &Batch,
    (remade, demands): (Batch, Demands),
    tools: &mut Toolbox,
    places: &mut [Option<Cells>],
) {
    for (at, place) in places.iter_mut().enumerate() {
        *place = demands.are_met(batch, at).then(|| remade.givens(at).into());
    }
    tools.spare_batch = remade;
}
