//! A puzzle of any kind.

use std::fmt;
use std::sync::Arc;

use super::asked::Asked;
use super::cells::{CellSlice, Cells};
use super::grid::{Grid, GridError};
use super::kind::{PuzzleKind, unsupported_size};
use super::pencilmarks::Pencilmarks;
use super::rules::{self, Rules, WantedRules, is_notation, stated_side};
use super::shape::{Digits, Repeat, Shape, only};
use super::size::Size;
use super::symbols::Pen;

/// A grid of any size from 4x4 to 25x25, a 9x9 puzzle of pencilmarks, or a variant with rules of its own. It may break
/// the rules.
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
    pub(crate) shape: Shape,
    /// Of pencilmarks, the cells that have one candidate.
    pub(crate) givens: Cells,
    pub(crate) candidates: Option<Box<Pencilmarks>>,
    pub(crate) rules: Option<Arc<Rules>>,
}

/// Why some text or numbers are not a [`Puzzle`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PuzzleError(pub(crate) String);

/// A [`Puzzle`] whose parts lie elsewhere.
#[derive(Clone, Copy)]
pub(crate) struct PuzzleView<'a> {
    pub shape: Shape,
    pub givens: &'a [u8],
    pub candidates: Option<&'a Pencilmarks>,
    pub rules: Option<&'a Arc<Rules>>,
}

impl Puzzle {
    #[inline(always)]
    pub(crate) fn new(shape: Shape, givens: Cells) -> Puzzle {
        Puzzle { shape, givens, candidates: None, rules: None }
    }

    /// Makes a puzzle from numbers, as [`cells`](Puzzle::cells) gives them.
    ///
    /// # Errors
    /// They are not as many as a [`Size`] has, nor 729, or one cannot stand where it does.
    pub fn from_cells(cells: &[u8]) -> Result<Puzzle, PuzzleError> {
        if let Ok(places) = cells.try_into() {
            return Pencilmarks::of_places(places)
                .map(Puzzle::from)
                .map_err(|misplaced| PuzzleError(misplaced.to_string()));
        }
        let wrong_length = || {
            let count = cells.len();
            PuzzleError(unsupported_size(count).unwrap_or_else(|| {
                format!("{count} cells, expected 81, or else 729 or those of another size")
            }))
        };
        let shape = PuzzleKind::of_width(cells.len()).ok_or_else(wrong_length)?.shape();
        let side = shape.side();
        match cells.iter().position(|&cell| usize::from(cell) > side) {
            Some(cell) => Err(PuzzleError(format!("cell {} is {}, not 0 to {side}", cell + 1, cells[cell]))),
            None => Ok(Puzzle::new(shape, cells.into())),
        }
    }

    /// It has the boxes of `likely` if it has its side.
    pub(crate) fn from_notation(text: &str, likely: Shape) -> Result<Puzzle, String> {
        let side = stated_side(text).filter(|side| rules::SIDES.contains(side)).unwrap_or(9);
        let shape = if side == likely.side() { likely } else { Shape::of_side(side).unwrap_or_default() };
        let mut puzzle = Puzzle::new(shape, Cells::blank(shape));
        puzzle.add_notation(text).map(|()| puzzle)
    }

    /// Adds its rules and its givens. After an error the puzzle is of no use.
    pub(crate) fn add_notation(&mut self, text: &str) -> Result<(), String> {
        if self.candidates.is_some() {
            return Err("pencilmarks cannot have rules; write their candidates in the notation".to_owned());
        }
        let rules = self.rules.get_or_insert_with(|| Arc::new(Rules::none(self.shape)));
        Arc::make_mut(rules).read(text, &mut self.givens)
    }

    /// The same puzzle with more rules: the notation, or a list of names as for `--rules`.
    ///
    /// ```
    /// use sudoku_batch::Options;
    /// use sudoku_batch::kinds::{self, Puzzle};
    ///
    /// let puzzle: Puzzle = ".Shape~4x4.Cage~3~R1C1~R1C2".parse()?;
    /// let puzzle = puzzle.with_rules("diagonal")?;
    /// assert_eq!(puzzle.rules(), Some(".Shape~4x4.Cage~3~R1C1~R1C2.Diagonal~1.Diagonal~-1"));
    /// assert_eq!(kinds::count_all(&[puzzle], 100, &Options::default())?, [Some(8)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A rule is malformed or not supported, or such a puzzle can have none.
    pub fn with_rules(mut self, rules: &str) -> Result<Puzzle, PuzzleError> {
        let wanted = WantedRules::to_add(rules).map_err(|error| PuzzleError(error.to_string()))?;
        if wanted.has_any() {
            self.add_notation(&wanted.notation).map_err(PuzzleError)?;
        }
        Ok(self)
    }

    /// Its rules in the notation, without the givens. `None` unless it is a variant.
    #[must_use]
    pub fn rules(&self) -> Option<&str> {
        self.rules.as_deref().map(Rules::text)
    }

    /// Reads the notation, or a character for each cell or place. White space among those is ignored.
    pub(crate) fn from_characters(text: &str) -> Result<Puzzle, PuzzleError> {
        if let Ok(grid) = text.parse::<Grid>() {
            return Ok(grid.into());
        } else if is_notation(text.trim().as_bytes()) {
            return Puzzle::from_notation(text.trim(), Shape::NINE).map_err(PuzzleError);
        }
        let characters = || text.chars().filter(|found| !found.is_whitespace());
        let kind = PuzzleKind::of_width(characters().count()).unwrap_or_default();
        let value = |(cell, found): (usize, char)| {
            let value = u8::try_from(found).ok().and_then(|character| kind.value_of(character));
            value.ok_or(GridError::Character { cell, found })
        };
        let cells: Result<Vec<u8>, _> = characters().enumerate().map(value).collect();
        Puzzle::from_cells(&cells.map_err(|error| PuzzleError(error.to_string()))?)
    }

    /// The same cells, in boxes of so many rows and columns.
    ///
    /// # Errors
    /// Such boxes do not make a grid of its size.
    pub fn with_box(self, rows: usize, columns: usize) -> Result<Puzzle, PuzzleError> {
        match Shape::new(rows, columns).filter(|shape| shape.side() == self.shape.side()) {
            Some(shape) => {
                let rules = self.rules.map(|rules| rules.for_shape(shape));
                Ok(Puzzle { shape, rules, ..self })
            }
            None => Err(PuzzleError(format!("a {} grid cannot have boxes of {rows}x{columns}", self.shape))),
        }
    }

    /// How many rows and columns each box has.
    #[must_use]
    pub fn box_shape(&self) -> (usize, usize) {
        (self.shape.box_height(), self.shape.box_width())
    }

    /// Writes it with these symbols for its digits, in ascending order, and `.` for a blank.
    ///
    /// # Errors
    /// They are not as many different letters and digits as its side is long, or it has rules, which would be lost.
    pub fn to_symbols(&self, symbols: &str) -> Result<String, PuzzleError> {
        if self.rules.is_some() {
            return Err(PuzzleError(
                "a variant is written in the notation, which has only digits".to_owned(),
            ));
        }
        let asked = Asked::new(Some(self.size()), None, Some(symbols))
            .map_err(|error| PuzzleError(error.to_string()))?;
        Ok(Pen::of(asked.symbols.unwrap_or_default()).to_text(self.cells()))
    }

    /// Its size. Pencilmarks are 9x9.
    #[must_use]
    pub fn size(&self) -> Size {
        Size::of(self.shape)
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
        (self.kind() == PuzzleKind::STANDARD).then(|| Grid::of(&self.givens))
    }

    #[inline(always)]
    pub(crate) fn kind(&self) -> PuzzleKind {
        self.view().kind()
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> PuzzleView<'_> {
        PuzzleView {
            shape: self.shape,
            givens: &self.givens,
            candidates: self.candidates.as_deref(),
            rules: self.rules.as_ref(),
        }
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.givens.is_full()
    }
}

impl From<Grid> for Puzzle {
    #[inline(always)]
    fn from(grid: Grid) -> Puzzle {
        grid.view().to_puzzle()
    }
}

impl From<Pencilmarks> for Puzzle {
    fn from(marks: Pencilmarks) -> Puzzle {
        Puzzle { shape: Shape::NINE, givens: marks.givens(), candidates: Some(Box::new(marks)), rules: None }
    }
}

/// A [`Grid`] or a [`Puzzle`]. The functions that take either give back the same.
#[allow(private_bounds, reason = "only those two may have it")]
pub trait Sudoku: AnyPuzzle {}

impl Sudoku for Grid {}
impl Sudoku for Puzzle {}

pub(crate) trait AnyPuzzle: Clone + Send + Sync {
    /// That of all puzzles of this type, if it can hold only one.
    const KIND: Option<PuzzleKind>;

    fn as_view(&self) -> PuzzleView<'_>;

    fn of_view(puzzle: PuzzleView<'_>) -> Self;

    #[inline(always)]
    fn of_cells(shape: Shape, cells: &[u8]) -> Self {
        Self::of_view(PuzzleView::of(shape, cells))
    }
}

impl AnyPuzzle for Grid {
    const KIND: Option<PuzzleKind> = Some(PuzzleKind::STANDARD);

    #[inline(always)]
    fn as_view(&self) -> PuzzleView<'_> {
        self.view()
    }

    #[inline(always)]
    fn of_view(puzzle: PuzzleView<'_>) -> Grid {
        Grid::of(puzzle.givens)
    }
}

impl AnyPuzzle for Puzzle {
    const KIND: Option<PuzzleKind> = None;

    #[inline(always)]
    fn as_view(&self) -> PuzzleView<'_> {
        self.view()
    }

    #[inline(always)]
    fn of_view(puzzle: PuzzleView<'_>) -> Puzzle {
        puzzle.to_puzzle()
    }
}

impl Grid {
    #[inline(always)]
    pub(crate) fn view(&self) -> PuzzleView<'_> {
        PuzzleView::of(Shape::NINE, &self.0)
    }
}

impl<'a> PuzzleView<'a> {
    #[inline(always)]
    pub fn of(shape: Shape, givens: &'a [u8]) -> PuzzleView<'a> {
        PuzzleView { shape, givens, candidates: None, rules: None }
    }

    #[inline(always)]
    pub fn kind(self) -> PuzzleKind {
        if self.candidates.is_some() {
            PuzzleKind::PENCILMARKS
        } else {
            PuzzleKind::of(self.shape).with_rules(self.rules.is_some())
        }
    }

    /// The numbers that it is written as.
    #[inline(always)]
    pub fn cells(self) -> &'a [u8] {
        self.candidates.map_or(self.givens, |marks| &marks.0)
    }

    #[inline]
    pub fn to_puzzle(self) -> Puzzle {
        Puzzle {
            shape: self.shape,
            givens: self.givens.into(),
            candidates: self.candidates.cloned().map(Box::new),
            rules: self.rules.cloned(),
        }
    }

    /// The set of digits that the puzzle allows in a cell, whatever its peers hold.
    #[inline(always)]
    pub fn digits(self, cell: usize) -> Digits {
        match (self.candidates, self.givens[cell]) {
            (Some(marks), _) => marks.digits(cell).into(),
            (None, 0) => self.shape.all_digits(),
            (None, given) => only(given),
        }
    }

    /// The first cell where a full grid has a digit that the puzzle does not allow.
    pub fn first_forbidden(self, full: &[u8]) -> Option<usize> {
        (0..full.len()).find(|&cell| self.digits(cell) & only(full[cell]) == 0)
    }

    #[inline]
    pub fn allows(self, full: &[u8]) -> bool {
        if self.candidates.is_some() {
            self.first_forbidden(full).is_none()
        } else {
            full.extends(self.givens)
        }
    }

    #[cfg(any(test, feature = "cli"))]
    pub fn is_solved_by(self, cells: &[u8]) -> bool {
        cells.is_full() && self.allows(cells) && self.clash(cells).is_none()
    }

    /// The first rule that a grid breaks, as far as its digits show.
    pub fn clash(self, cells: &[u8]) -> Option<Clash<'a>> {
        let has_boxes = self.rules.is_none_or(|rules| rules.has_boxes());
        let repeat = self.shape.clash_in(cells, has_boxes).map(Clash::Repeat);
        repeat.or_else(|| self.rules?.first_broken(cells, None).map(|rule| Clash::Rule(rule.text)))
    }

    /// Why it can have no solution, if that shows without a search.
    pub fn flaw(self) -> Option<String> {
        let empty = (0..self.givens.len()).find(|&cell| self.digits(cell) == 0);
        let empty = empty.map(|cell| format!("{} has no candidate", self.shape.cell_name(cell)));
        empty.or_else(|| self.clash(self.givens).map(|clash| clash.to_string()))
    }
}

/// It reads as what a grid has.
#[derive(thiserror::Error, Debug)]
pub(crate) enum Clash<'a> {
    #[error("{0}")]
    Repeat(Repeat),
    #[error("digits that break the rule {0}")]
    Rule(&'a str),
}

impl fmt::Display for PuzzleView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.rules.map_or_else(|| self.cells().to_text(b'.'), |rules| rules.notation(self.givens)))
    }
}

impl fmt::Display for Puzzle {
    /// Writes a character for each cell or place: `1` to `9`, then letters, and `.` for a blank. A variant is
    /// written in the notation.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({self})")
    }
}
