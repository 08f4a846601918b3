//! The caller's puzzles, on their way to a command and back.

use std::ops::Range;

use crate::puzzle::any::AnyPuzzle;
use crate::puzzle::cells::Cells;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::shape::Shape;
use crate::runtime::Puzzles;
use crate::solver::Batch;
use crate::support::error::{Error, Result};
use crate::tools::Toolbox;

/// Puzzles that are known to be of one kind.
pub(super) struct Alike<'a, P>(&'a [P]);

impl<'a, P: AnyPuzzle> Alike<'a, P> {
    pub fn new(puzzles: &'a [P]) -> Result<Alike<'a, P>> {
        let kind = Alike(puzzles).kind();
        let kinds = puzzles.iter().map(|puzzle| puzzle.as_view().kind());
        match kinds.enumerate().find(|(_, other)| *other != kind) {
            Some((index, other)) => Err(Error::Options(format!("puzzle {index} is {}", other.among(kind)))),
            None => Ok(Alike(puzzles)),
        }
    }

    pub fn shape(&self) -> Shape {
        self.kind().shape()
    }

    /// Grids of their shape, in their type.
    pub fn own(&self, grids: Vec<Option<Cells>>) -> Vec<Option<P>> {
        grids.into_iter().map(|cells| Some(P::of_cells(self.shape(), &cells?))).collect()
    }
}

impl<P: AnyPuzzle> Puzzles for Alike<'_, P> {
    fn kind(&self) -> PuzzleKind {
        self.0.first().map(|puzzle| puzzle.as_view().kind()).unwrap_or_default()
    }

    fn indices(&self) -> Range<u64> {
        0..self.0.len() as u64
    }

    fn load(&self, indices: Range<u64>, batch: &mut Batch, _: &mut Toolbox) -> Result<()> {
        indices.for_each(|index| batch.puzzles.push(self.0[index as usize].as_view()));
        Ok(())
    }
}
