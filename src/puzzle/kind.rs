//! What all the puzzles of a run have in common.
//!
//! A puzzle's shape, what its cells hold and its rules vary each by itself. Other code asks for the one that it needs.

use std::fmt;

use super::pencilmarks::PLACES;
use super::rules;
use super::shape::Shape;
use super::symbols::Symbols;

#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct PuzzleKind {
    shape: Shape,
    /// Each cell lists its candidates, and not just a given or a blank.
    has_candidates: bool,
    /// Each puzzle may have its own, beyond those of plain Sudoku.
    has_rules: bool,
    symbols: Symbols,
}

/// Puzzles are of one kind however they are written.
impl PartialEq for PuzzleKind {
    #[inline(always)]
    fn eq(&self, other: &PuzzleKind) -> bool {
        (self.shape, self.has_candidates, self.has_rules)
            == (other.shape, other.has_candidates, other.has_rules)
    }
}

impl PuzzleKind {
    pub const STANDARD: PuzzleKind = PuzzleKind::of(Shape::NINE);
    pub const PENCILMARKS: PuzzleKind = PuzzleKind { has_candidates: true, ..PuzzleKind::STANDARD };

    /// Those that a count of cells shows by itself. Where an input is as much of one as of another, the earlier wins.
    pub const COMMON: [PuzzleKind; 4] =
        [Self::STANDARD, Self::PENCILMARKS, PuzzleKind::of(Shape::SIX), PuzzleKind::of(Shape::FOUR)];

    /// Plain givens, in the usual symbols.
    #[inline(always)]
    pub const fn of(shape: Shape) -> PuzzleKind {
        PuzzleKind { shape, has_candidates: false, has_rules: false, symbols: Symbols::USUAL }
    }

    pub fn written_in(self, symbols: Symbols) -> PuzzleKind {
        PuzzleKind { symbols, ..self }
    }

    #[inline(always)]
    pub fn with_rules(self, has_rules: bool) -> PuzzleKind {
        PuzzleKind { has_rules, ..self }
    }

    #[inline(always)]
    pub fn has_rules(self) -> bool {
        self.has_rules
    }

    pub fn may_have_rules(self) -> bool {
        !self.has_candidates && rules::SIDES.contains(&self.side())
    }

    /// Whether a run of this kind can hold such a puzzle. One with rules takes plain puzzles too.
    #[inline(always)]
    pub fn admits(self, puzzle: PuzzleKind) -> bool {
        self == puzzle.with_rules(self.has_rules || puzzle.has_rules)
    }

    #[inline(always)]
    pub fn without_candidates(self) -> PuzzleKind {
        PuzzleKind { has_candidates: false, ..self }
    }

    #[inline(always)]
    pub fn symbols(self) -> Symbols {
        self.symbols
    }

    /// A character's digit, or 0 for a blank.
    #[inline(always)]
    pub fn value_of(self, character: u8) -> Option<u8> {
        self.symbols.value(character, self.side())
    }

    /// The highest number that reads as a digit, though in a small grid it may be too high.
    #[inline(always)]
    pub fn highest_number(self) -> usize {
        self.side().max(9)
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

    /// With the usual box.
    pub fn of_width(width: usize) -> Option<PuzzleKind> {
        let side = width.isqrt();
        let plain = Shape::of_side(side).filter(|_| side * side == width).map(PuzzleKind::of);
        plain.or((width == PLACES).then_some(PuzzleKind::PENCILMARKS))
    }

    /// Whether a damaged 9x9 grid could well have so many cells.
    pub fn is_near_standard(self) -> bool {
        matches!(self.side(), 8 | 10)
    }

    /// Whether so many cells are a whole puzzle, but not of this kind.
    pub fn is_another_width(self, cells: usize) -> bool {
        let is_whole = PuzzleKind::of_width(cells).is_some_and(|other| !other.is_near_standard());
        cells != self.cells() && cells != self.width() && (is_whole || unsupported_size(cells).is_some())
    }

    #[inline(always)]
    pub fn has_candidates(self) -> bool {
        self.has_candidates
    }

    /// Why a puzzle of this kind is invalid in a run of another.
    pub fn among(self, run: PuzzleKind) -> String {
        let remedy = format!("; to take both, give --rules .Shape~{0}x{0}", self.side());
        let remedy = if self.admits(run) { &remedy } else { "" };
        format!("a {self} puzzle, in a run of {run} puzzles{remedy}")
    }
}

pub(crate) fn unsupported_side(side: usize) -> String {
    format!("{side}x{side} puzzles are not supported")
}

/// The refusal for so many cells, if they make one of the grids that people use and we lack.
pub(crate) fn unsupported_size(cells: usize) -> Option<String> {
    [14 * 14, 36 * 36, 49 * 49]
        .contains(&cells)
        .then(|| format!("{cells} cells: {}", unsupported_side(cells.isqrt())))
}

impl From<Shape> for PuzzleKind {
    #[inline(always)]
    fn from(shape: Shape) -> PuzzleKind {
        PuzzleKind::of(shape)
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PuzzleKind { has_candidates: true, .. } => f.write_str("pencilmark"),
            PuzzleKind { has_rules: true, shape, .. } => write!(f, "{shape} variant"),
            PuzzleKind { shape, .. } => shape.fmt(f),
        }
    }
}
