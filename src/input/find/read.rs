//! Picks the puzzle, or the stored solution, from the grids of a text.

use std::ops::Range;

use super::diagnose::{diagnose, diagnose_line};
use super::scan::{Find, finds};
use super::words::{count_cells, is_scientific, trim, words};
use crate::puzzle::grid::{CELLS, Grid, GridError, UNITS};
use crate::puzzle::prose::is_prose;

pub const SEVERAL: &str = "the record holds several puzzles; give each its own, or pick one with --column";

/// What stands in a record's solution column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stored {
    /// The input has no such column.
    NoColumn,
    Empty,
    Unreadable,
    /// It may have blanks, or break the rules.
    Grid(Grid),
}

impl Stored {
    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        if let Stored::Grid(grid) = self { Some(grid) } else { None }
    }
}

pub struct Found {
    pub grid: Grid,
    pub span: Range<usize>,
    /// A full grid, or the remains of one, elsewhere in the text.
    pub solution: Option<Range<usize>>,
}

/// Whether `other` is no further puzzle, but `puzzle` again: the same, partly solved, or its minlex form.
pub fn restates(puzzle: &Grid, other: &Grid) -> bool {
    let kept_clues =
        puzzle.0.iter().zip(&other.0).filter(|(given, cell)| **given != 0 && given == cell).count();
    let is_attempt = other.clues() > puzzle.clues() && 4 * kept_clues >= 3 * puzzle.clues();
    let may_be_minlex = |grid: &Grid| {
        grid.0.iter().try_fold(0, |seen, &digit| (digit <= seen + 1).then(|| seen.max(digit))).is_some()
    };
    puzzle == other
        || is_attempt
        || (may_be_minlex(puzzle) || may_be_minlex(other)) && outline(puzzle) == outline(other)
}

/// What no rearrangement or relabelling changes: how the clues spread over digits, lines and boxes.
fn outline(grid: &Grid) -> ([u8; 9], [[u8; 9]; 2], [u8; 9]) {
    let sorted = |mut counts: [u8; 9]| {
        counts.sort_unstable();
        counts
    };
    let in_units = |first: usize| {
        sorted(std::array::from_fn(|unit| {
            UNITS[first + unit].iter().map(|&cell| grid.0[usize::from(cell)].min(1)).sum()
        }))
    };
    let digits = sorted(std::array::from_fn(|digit| {
        grid.0.iter().filter(|&&cell| usize::from(cell) == digit + 1).count() as u8
    }));
    let (rows, columns) = (in_units(0), in_units(9));
    (digits, [rows.min(columns), rows.max(columns)], in_units(18))
}

/// Finds the one puzzle among ids, ratings and prose. If the input `has_solutions`, a lone full
/// grid is one of those, and never stands in for the puzzle.
pub fn find_puzzle(text: &[u8], has_solutions: bool) -> Result<Found, String> {
    pick_puzzle(text, &finds(text), has_solutions)
}

pub(super) fn pick_puzzle(text: &[u8], finds: &[Find], has_solutions: bool) -> Result<Found, String> {
    let is_full = |find: &&Find| find.grid.as_ref().is_ok_and(Grid::is_full);
    let (mut full, mut others) = (finds.iter().filter(is_full), finds.iter().filter(|find| !is_full(find)));
    // Damage ahead of a good puzzle is the puzzle, and what follows may be its canonical form.
    if let Some(first) = others.next() {
        let grid = first.grid.clone()?;
        if others.clone().flat_map(|other| &other.grid).any(|other| !restates(&grid, other)) {
            return Err(SEVERAL.to_owned());
        }
        let is_reply = finds.len() > 2 && is_prose(&text[first.span.end..]);
        let solution = if is_reply { full.next_back() } else { full.next() };
        let solution = solution.or_else(|| others.find(|other| other.grid.is_err()));
        return Ok(Found {
            grid,
            span: first.span.clone(),
            solution: solution.map(|find| find.span.clone()),
        });
    }
    let Some(Find { span, grid }) = full.next() else { return Err(diagnose_line(text)) };
    let solution = full.next().map(|find| find.span.clone());
    let is_remains =
        |word: &&[u8]| is_scientific(word) || word.len() >= 20 && count_cells(word) == word.len();
    let mut beside =
        words(text).filter(|word| word.end <= span.start || word.start >= span.end).map(|word| &text[word]);
    match beside.find(is_remains) {
        Some(remains) if solution.is_none() => Err(diagnose(remains)),
        None if solution.is_none() && has_solutions => {
            Err("the puzzle is missing or damaged; only a solution is left".into())
        }
        _ => Ok(Found { grid: grid.clone()?, span: span.clone(), solution }),
    }
}

#[inline]
fn read_plain(text: &[u8]) -> Option<Grid> {
    let mut grid = Grid::EMPTY;
    grid.read_plain(text.try_into().ok()?).then_some(grid)
}

/// Reads a value that should hold a puzzle: a table's cell, or a string.
#[inline]
pub fn read_cell(text: &[u8]) -> Result<Grid, String> {
    read_plain(text).map_or_else(|| read_untidy_cell(trim(text)), Ok)
}

fn read_untidy_cell(text: &[u8]) -> Result<Grid, String> {
    let is_number =
        text.first() != Some(&b'0') && text.iter().all(u8::is_ascii_digit) && text.contains(&b'0');
    if is_number && (54..CELLS).contains(&text.len()) {
        return Err(format!(
            "{}: leading zeros seem lost; save the column as text",
            GridError::Length(text.len())
        ));
    } else if is_scientific(text) {
        return Err(diagnose(text));
    }
    find_puzzle(text, false).map(|found| found.grid)
}

/// Reads a solution or a prediction. In prose, that is what the last `<answer>` element holds, or
/// else the last grid.
#[inline]
pub fn read_stored(text: &[u8]) -> Stored {
    read_plain(text).map_or_else(|| read_untidy_stored(text), Stored::Grid)
}

fn read_untidy_stored(text: &[u8]) -> Stored {
    let lower = text.to_ascii_lowercase();
    let answer = memchr::memmem::rfind(&lower, b"<answer>").map(|tag| {
        let start = tag + b"<answer>".len();
        &text[start
            ..memchr::memmem::find(&lower[start..], b"</answer>").map_or(text.len(), |length| start + length)]
    });
    match trim(answer.unwrap_or(text)) {
        [] => Stored::Empty,
        text => finds(text).pop().and_then(|last| last.grid.ok()).map_or(Stored::Unreadable, Stored::Grid),
    }
}
