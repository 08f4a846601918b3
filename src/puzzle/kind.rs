//! The kinds of puzzle. One run holds one.

use std::fmt;

use super::pencilmarks::PLACES;
use super::size::Size;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PuzzleKind {
    #[default]
    Standard,
    Pencilmarks,
    Six,
    Four,
}

impl PuzzleKind {
    /// Where an input is as much of one as of another, the earlier wins.
    pub const ALL: [PuzzleKind; 4] = [Self::Standard, Self::Pencilmarks, Self::Six, Self::Four];

    #[inline(always)]
    pub fn size(self) -> Size {
        match self {
            PuzzleKind::Standard | PuzzleKind::Pencilmarks => Size::Nine,
            PuzzleKind::Six => Size::Six,
            PuzzleKind::Four => Size::Four,
        }
    }

    #[inline(always)]
    pub fn side(self) -> usize {
        self.size().side()
    }

    #[inline(always)]
    pub fn cells(self) -> usize {
        self.size().cells()
    }

    /// How many characters a puzzle is written as.
    #[inline(always)]
    pub fn width(self) -> usize {
        if self.is_pencilmarks() { PLACES } else { self.cells() }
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
    pub fn is_pencilmarks(self) -> bool {
        self == PuzzleKind::Pencilmarks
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

impl From<Size> for PuzzleKind {
    #[inline(always)]
    fn from(size: Size) -> PuzzleKind {
        match size {
            Size::Four => PuzzleKind::Four,
            Size::Six => PuzzleKind::Six,
            Size::Nine => PuzzleKind::Standard,
        }
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_pencilmarks() { f.write_str("pencilmark") } else { write!(f, "{0}x{0}", self.side()) }
    }
}
