//! The caller's puzzles, on their way to a command and back.

use std::ops::Range;

use crate::puzzle::any::{AnyPuzzle, PuzzleView};
use crate::puzzle::cells::Cells;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::shape::Shape;
use crate::runtime::Puzzles;
use crate::solver::Batch;
use crate::support::error::{Error, Result};
use crate::tools::Toolbox;

/// Puzzles that are known to be of one kind. Plain ones may stand among variants.
pub(super) struct Alike<'a, P>(&'a [P], PuzzleKind);

impl<'a, P: AnyPuzzle> Alike<'a, P> {
    pub fn new(puzzles: &'a [P]) -> Result<Alike<'a, P>> {
        let kinds = || puzzles.iter().map(|puzzle| puzzle.as_view().kind());
        let kind = kinds().find(|kind| kind.has_rules()).or(kinds().next()).unwrap_or_default();
        match kinds().enumerate().find(|(_, other)| !kind.admits(*other)) {
            Some((index, other)) => Err(Error::Options(format!("puzzle {index} is {}", other.among(kind)))),
            None => Ok(Alike(puzzles, kind)),
        }
    }

    pub fn shape(&self) -> Shape {
        self.kind().shape()
    }

    /// Grids of their shape, in their type.
    pub fn own(&self, grids: Vec<Option<Cells>>) -> Vec<Option<P>> {
        grids.into_iter().map(|cells| Some(P::of_cells(self.shape(), &cells?))).collect()
    }

    /// The puzzles with other givens, and their own rules.
    pub fn remade(&self, grids: Vec<Option<Cells>>) -> Vec<Option<P>> {
        let remake = |(old, givens): (&P, Option<Cells>)| {
            Some(P::of_view(PuzzleView { givens: &givens?, ..old.as_view() }))
        };
        self.0.iter().zip(grids).map(remake).collect()
    }
}

impl<P: AnyPuzzle> Puzzles for Alike<'_, P> {
    fn kind(&self) -> PuzzleKind {
        self.1
    }

    fn indices(&self) -> Range<u64> {
        0..self.0.len() as u64
    }

    fn load(&self, indices: Range<u64>, batch: &mut Batch, _: &mut Toolbox) -> Result<()> {
        indices.for_each(|index| batch.puzzles.push(self.0[index as usize].as_view()));
        Ok(())
    }
}
