//! The libraries' `canonical`. On the command line it is the field of that name.

use crate::output::Field;
use crate::puzzle::grid::GridPlace;
use crate::runtime::{Puzzles, SliceRun};
use crate::support::error::Result;

/// Fills `forms`, which has a place for each grid.
pub(crate) fn slice(run: &mut SliceRun<'_>, grids: &dyn Puzzles, forms: &mut [impl GridPlace]) -> Result<()> {
    Field::Canonical.check_kind(grids.kind())?;
    run.run(None, grids, forms, |batch, _, tools, forms| {
        for (form, grid) in forms.iter_mut().zip(&batch.puzzles) {
            form.set(tools.canonical(batch.size(), grid)?);
        }
        Ok(())
    })
}
