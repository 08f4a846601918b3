//! Grids that have a column for each cell.

use std::io;
use std::ops::Range;

use crate::find::{CellList, Flaw, single_cell, trim};
use crate::puzzle::any::Puzzle;
use crate::puzzle::kind::PuzzleKind;
use crate::support::error::bad_data;

/// The stretches of columns that each hold one cell, and are enough for a grid.
pub fn cell_runs<'a>(cells: impl Iterator<Item = &'a [u8]>, kind: PuzzleKind) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut start = 0;
    let mut has_digit = false;
    for (column, cell) in cells.chain([&b"end"[..]]).enumerate() {
        if single_cell(cell, kind).is_some() {
            has_digit |= !trim(cell).is_empty();
        } else {
            runs.extend(Some(start..column).filter(|run| has_digit && run.len() >= kind.cells()));
            start = column + 1;
            has_digit = false;
        }
    }
    runs
}

pub fn read_cell_columns<'a>(
    cells: impl Iterator<Item = &'a [u8]>,
    kind: PuzzleKind,
) -> Result<Puzzle, Flaw> {
    let mut list = CellList::new(kind);
    cells.for_each(|cell| {
        list.push_or_stray(single_cell(cell, kind), || String::from_utf8_lossy(cell).into_owned())
    });
    list.finish()
}

/// Each grid's columns in a row's runs. An id or a rating of one digit looks like a cell, so
/// names decide where the row cannot.
pub fn grids_in(runs: &[Range<usize>], names: &[String], kind: PuzzleKind) -> Vec<Range<usize>> {
    let stem =
        |column: usize| names.get(column).map(|name| (name.is_empty(), name.replace(char::is_numeric, "")));
    let mut grids = Vec::new();
    for run in runs {
        let columns: Vec<usize> = run.clone().collect();
        let groups: Vec<&[usize]> = match run.len() % kind.cells() {
            0 => vec![&columns],
            _ => columns.chunk_by(|&a, &b| stem(a) == stem(b)).collect(),
        };
        let whole = groups.iter().filter(|group| group.len().is_multiple_of(kind.cells()));
        grids.extend(
            whole.flat_map(|group| group.chunks(kind.cells())).map(|grid| grid[0]..grid[0] + kind.cells()),
        );
    }
    grids.retain(|grid| grid.end <= names.len());
    grids
}

/// Sorted as text, numbered names run c0, c1, c10, and would be misread.
pub fn check_order(names: &[String]) -> io::Result<()> {
    let numbers = |name: &String| -> Vec<u64> {
        name.split(|character: char| !character.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .collect()
    };
    let numbered: Vec<Vec<u64>> = names.iter().map(numbers).collect();
    // In names such as A1 to I9, the numbers alone do not tell the order.
    let repeats = numbered.iter().enumerate().any(|(at, numbers)| numbered[..at].contains(numbers));
    if repeats || numbered.is_sorted() {
        return Ok(());
    }
    Err(bad_data("the cell columns are not in the order of the numbers in their names; sort them"))
}

pub fn loose_cells(kind: PuzzleKind) -> io::Error {
    bad_data(format!(
        "cannot tell which {} columns hold the cells; give the first with --column",
        kind.cells()
    ))
}
