//! A puzzle of any kind.

use std::fmt;

use super::grid::{CELLS, Grid, GridError, cell_value};
use super::kind::{PuzzleKind, unsupported_size};
use super::pencilmarks::Pencilmarks;
use super::size::Size;

/// A 4x4, 6x6 or 9x9 grid, or a 9x9 puzzle of pencilmarks. It may break the rules.
///
/// ```
/// use sudoku_batch::kinds::{Puzzle, Size};
///
/// let puzzle: Puzzle = "1*3*\n****\n****\n*2*4".parse()?;
/// assert_eq!((puzzle.size(), puzzle.cells()[2]), (Size::Four, 3));
/// assert_eq!(puzzle.to_string(), "1.3..........2.4");
/// # Ok::<(), sudoku_batch::kinds::PuzzleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) size: Size,
    /// Of pencilmarks, the cells that have one candidate.
    pub(crate) grid: Grid,
    pub(crate) marks: Option<Box<Pencilmarks>>,
}

/// Why some text or numbers are not a [`Puzzle`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PuzzleError(pub(crate) String);

/// A [`Puzzle`] whose parts lie elsewhere.
#[derive(Clone, Copy)]
pub(crate) struct PuzzleView<'a> {
    pub size: Size,
    pub grid: &'a Grid,
    pub marks: Option<&'a Pencilmarks>,
}

impl Puzzle {
    #[inline(always)]
    pub(crate) fn new(size: Size, grid: Grid) -> Puzzle {
        Puzzle { size, grid, marks: None }
    }

    /// Makes a puzzle from numbers, as [`cells`](Puzzle::cells) gives them.
    ///
    /// # Errors
    /// There are not 16, 36, 81 or 729, or one cannot stand where it does.
    pub fn from_cells(cells: &[u8]) -> Result<Puzzle, PuzzleError> {
        if let Ok(places) = cells.try_into() {
            return Pencilmarks::of_places(places)
                .map(Puzzle::from)
                .map_err(|misplaced| PuzzleError(misplaced.to_string()));
        }
        let wrong_length = || {
            let count = cells.len();
            PuzzleError(
                unsupported_size(count)
                    .unwrap_or_else(|| format!("{count} cells, expected 81, or else 16, 36 or 729")),
            )
        };
        let size = PuzzleKind::of_width(cells.len()).ok_or_else(wrong_length)?.size();
        let mut grid = Grid::EMPTY;
        grid.0[..cells.len()].copy_from_slice(cells);
        match grid.0.iter().position(|&cell| usize::from(cell) > size.side()) {
            Some(cell) => Err(PuzzleError(format!("cell {} is {}, not 0 to {size}", cell + 1, grid.0[cell]))),
            None => Ok(Puzzle::new(size, grid)),
        }
    }

    /// Reads a character for each cell or place. White space is ignored.
    pub(crate) fn from_characters(text: &str) -> Result<Puzzle, PuzzleError> {
        if let Some(grid) = Grid::from_text(text.as_bytes()) {
            return Ok(grid.into());
        }
        let value = |(cell, found): (usize, char)| {
            u8::try_from(found).ok().and_then(cell_value).ok_or(GridError::Character { cell, found })
        };
        let cells: Result<Vec<u8>, _> =
            text.chars().filter(|found| !found.is_whitespace()).enumerate().map(value).collect();
        Puzzle::from_cells(&cells.map_err(|error| PuzzleError(error.to_string()))?)
    }

    /// Its size. Pencilmarks are 9x9.
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells in row order, 0 for a blank. Pencilmarks have nine numbers for each cell: the digits
    /// 1 to 9, with 0 for each that is no candidate.
    #[must_use]
    pub fn cells(&self) -> &[u8] {
        self.view().cells()
    }

    /// `None` unless it is a plain 9x9 grid.
    #[must_use]
    pub fn to_grid(&self) -> Option<Grid> {
        (self.kind() == PuzzleKind::Standard).then_some(self.grid)
    }

    #[inline(always)]
    pub(crate) fn kind(&self) -> PuzzleKind {
        self.view().kind()
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> PuzzleView<'_> {
        PuzzleView { size: self.size, grid: &self.grid, marks: self.marks.as_deref() }
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.size.is_full(&self.grid)
    }
}

impl From<Grid> for Puzzle {
    #[inline(always)]
    fn from(grid: Grid) -> Puzzle {
        Puzzle::new(Size::Nine, grid)
    }
}

impl From<Pencilmarks> for Puzzle {
    fn from(marks: Pencilmarks) -> Puzzle {
        Puzzle { size: Size::Nine, grid: marks.givens(), marks: Some(Box::new(marks)) }
    }
}

impl<'a> PuzzleView<'a> {
    #[inline(always)]
    pub fn of(size: Size, grid: &'a Grid) -> PuzzleView<'a> {
        PuzzleView { size, grid, marks: None }
    }

    #[inline(always)]
    pub fn kind(self) -> PuzzleKind {
        if self.marks.is_some() { PuzzleKind::Pencilmarks } else { self.size.into() }
    }

    #[inline(always)]
    pub fn cells(self) -> &'a [u8] {
        self.marks.map_or(&self.grid.0[..self.size.cells()], |marks| &marks.0)
    }

    pub fn to_puzzle(self) -> Puzzle {
        Puzzle { size: self.size, grid: *self.grid, marks: self.marks.cloned().map(Box::new) }
    }

    /// The set of digits that the puzzle allows in a cell, whatever its peers hold.
    #[inline(always)]
    pub fn digits(self, cell: usize) -> u16 {
        match (self.marks, self.grid.0[cell]) {
            (Some(marks), _) => marks.digits(cell),
            (None, 0) => self.size.all_digits(),
            (None, given) => 1 << (given - 1),
        }
    }

    /// The first cell where a full grid has a digit that the puzzle does not allow.
    pub fn first_forbidden(self, full: &Grid) -> Option<usize> {
        (0..self.size.cells()).find(|&cell| self.digits(cell) << 1 >> full.0[cell] & 1 == 0)
    }

    #[inline]
    pub fn allows(self, full: &Grid) -> bool {
        if self.marks.is_some() { self.first_forbidden(full).is_none() } else { full.extends(self.grid) }
    }

    pub fn is_solved_by(self, grid: &Grid) -> bool {
        self.size.is_full(grid) && self.allows(grid) && self.size.clash(grid).is_none()
    }

    /// Why it can have no solution, if that shows without a search.
    pub fn flaw(self) -> Option<String> {
        let empty = (0..CELLS).find(|&cell| self.digits(cell) == 0);
        let empty = empty.map(|cell| format!("{} has no candidate", self.size.cell_name(cell)));
        empty.or_else(|| self.size.clash(self.grid).map(|clash| clash.to_string()))
    }
}

/// The characters of some cells.
#[inline]
pub(crate) fn characters(cells: &[u8], blank: u8) -> impl Iterator<Item = u8> {
    cells.iter().map(move |&cell| if cell == 0 { blank } else { b'0' + cell })
}

impl fmt::Display for PuzzleView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&characters(self.cells(), b'.').collect::<Vec<u8>>()))
    }
}

impl fmt::Display for Puzzle {
    /// Writes 16, 36, 81 or 729 characters, `.` for a blank.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({self})")
    }
}
