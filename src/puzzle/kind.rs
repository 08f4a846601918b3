//! What all the puzzles of a run have in common.
//!
//! A puzzle's shape and what its cells hold vary each by itself. Other code asks for the one that it needs.

use std::fmt;

use super::pencilmarks::PLACES;
use super::shape::Shape;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PuzzleKind {
    shape: Shape,
    /// Each cell lists its candidates, and not just a given or a blank.
    has_candidates: bool,
}

impl PuzzleKind {
    pub const STANDARD: PuzzleKind = PuzzleKind::of(Shape::NINE);
    pub const PENCILMARKS: PuzzleKind = PuzzleKind { shape: Shape::NINE, has_candidates: true };

    /// Where an input is as much of one as of another, the earlier wins.
    pub const ALL: [PuzzleKind; 4] =
        [Self::STANDARD, Self::PENCILMARKS, PuzzleKind::of(Shape::SIX), PuzzleKind::of(Shape::FOUR)];

    /// Plain givens.
    #[inline(always)]
    pub const fn of(shape: Shape) -> PuzzleKind {
        PuzzleKind { shape, has_candidates: false }
    }

    #[inline(always)]
    pub fn shape(self) -> Shape {
        self.shape
    }

    #[inline(always)]
    pub fn side(self) -> usize {
        self.shape.side()
    }

    #[inline(always)]
    pub fn cells(self) -> usize {
        self.shape.cells()
    }

    /// How many characters a puzzle is written as.
    #[inline(always)]
    pub fn width(self) -> usize {
        if self.has_candidates { PLACES } else { self.cells() }
    }

    pub fn of_width(width: usize) -> Option<PuzzleKind> {
        PuzzleKind::ALL.into_iter().find(|kind| kind.width() == width)
    }

    /// Whether so many cells are a whole puzzle, but not of this kind.
    pub fn is_another_width(self, cells: usize) -> bool {
        cells != self.cells()
            && cells != self.width()
            && (PuzzleKind::of_width(cells).is_some() || unsupported_size(cells).is_some())
    }

    #[inline(always)]
    pub fn has_candidates(self) -> bool {
        self.has_candidates
    }

    /// Why a puzzle of this kind is invalid in a run of another.
    pub fn among(self, run: PuzzleKind) -> String {
        format!("a {self} puzzle, in a run of {run} puzzles")
    }
}

pub(crate) fn unsupported_side(side: usize) -> String {
    format!("{side}x{side} puzzles are not supported")
}

/// The refusal for so many cells, if they make one of the usual larger grids.
pub(crate) fn unsupported_size(cells: usize) -> Option<String> {
    [144, 256, 625].contains(&cells).then(|| format!("{cells} cells: {}", unsupported_side(cells.isqrt())))
}

impl From<Shape> for PuzzleKind {
    #[inline(always)]
    fn from(shape: Shape) -> PuzzleKind {
        PuzzleKind::of(shape)
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_candidates { f.write_str("pencilmark") } else { self.shape.fmt(f) }
    }
}
