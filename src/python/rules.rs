//! The argument `rules`.

use std::sync::Arc;

use numpy::IntoPyArray;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::grids::{FlatGrids, Given, RuleList};
use crate::puzzle::any::{Puzzle, PuzzleError};
use crate::puzzle::rules::Rules;
use crate::runtime::Puzzles;

/// The puzzles with a text of rules added to each. If it `marks`, one that cannot have them gives a row that is out of
/// range, and else an error.
#[pyfunction]
pub fn add_rules<'py>(
    puzzles: Given<'py>,
    texts: Vec<Option<String>>,
    marks: bool,
) -> PyResult<(FlatGrids<'py>, Option<RuleList>)> {
    let rows = puzzles.rows()?;
    let kind = rows.kind();
    let mut cells = Vec::new();
    let mut rules: Vec<Option<Arc<Rules>>> = Vec::new();
    for (row, text) in texts.iter().enumerate() {
        puzzles.py().check_signals()?;
        let old_rules = rows.rules_of(row);
        // One text for all is read once, unless it has givens.
        let is_as_before =
            row > 0 && *text == texts[row - 1] && old_rules.is_none() && rows.rules_of(row - 1).is_none();
        if is_as_before && text.as_ref().is_none_or(|text| !text.contains(".~")) && rules[row - 1].is_some() {
            cells.extend_from_slice(rows.cells_of(row));
            rules.push(rules[row - 1].clone());
            continue;
        }
        let add = || -> Result<Puzzle, PuzzleError> {
            let puzzle =
                Puzzle { shape: kind.shape(), rules: old_rules, ..Puzzle::from_cells(rows.cells_of(row))? };
            match text.as_deref().map(str::trim).filter(|text| !text.is_empty()) {
                Some(text) => puzzle.with_rules(text),
                None => Ok(puzzle),
            }
        };
        match add() {
            Ok(puzzle) => {
                cells.extend_from_slice(puzzle.cells());
                rules.push(puzzle.rules);
            }
            Err(_) if marks => {
                cells.resize(cells.len() + kind.width(), u8::MAX);
                rules.push(None);
            }
            Err(cause) => return Err(PyValueError::new_err(format!("row {row}: {cause}"))),
        }
    }
    Ok((cells.into_pyarray(puzzles.py()), RuleList::of(rules)))
}
