//! The libraries' `canonical`. On the command line it is the field of that name.

use crate::output::Field;
use crate::puzzle::any::PuzzleView;
use crate::runtime::{GridPlaces, Puzzles, SliceRun};
use crate::support::error::Result;

/// Fills `forms`, which has a place for each grid.
pub(crate) fn slice(run: &mut SliceRun<'_>, grids: &dyn Puzzles, forms: impl GridPlaces) -> Result<()> {
    Field::Canonical.check_kind(grids.kind())?;
    run.run(None, grids, forms, |batch, _, tools, mut forms| {
        for (at, cells) in batch.puzzles.givens.iter().enumerate() {
            forms.set(at, PuzzleView::of(batch.shape(), &tools.canonical(batch.shape(), cells)?));
        }
        Ok(())
    })
}
