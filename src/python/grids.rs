//! Grids on their way from Python and back.

use std::ops::{Deref, Range};
use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::puzzle::any::{Puzzle, PuzzleError};
use crate::puzzle::asked::Asked;
use crate::puzzle::cells::CellSlice;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::rules::Rules;
use crate::puzzle::size::Size;
use crate::puzzle::symbols::Pen;
use crate::runtime::Puzzles;
use crate::solver::Batch;
use crate::support::error::{Error, Result};
use crate::tools::Toolbox;

/// Grids end to end.
pub type FlatGrids<'py> = Bound<'py, PyArray1<u8>>;

/// The arguments `box` and `symbols`.
#[derive(FromPyObject)]
pub struct Spelling(Option<String>, Option<String>);

impl Spelling {
    pub fn asked(&self, size: Option<Size>) -> PyResult<Asked> {
        Asked::new(size, self.0.as_deref(), self.1.as_deref())
            .map_err(|error| PyValueError::new_err(error.to_string()))
    }

    /// For puzzles of so many bytes each.
    fn kind(&self, width: usize) -> PyResult<PuzzleKind> {
        let no_puzzle = || PyValueError::new_err(format!("no puzzle has {width} cells"));
        let usual = PuzzleKind::of_width(width).ok_or_else(no_puzzle)?;
        if usual.has_candidates() || self.0.is_none() && self.1.is_none() {
            return Ok(usual);
        }
        Ok(self.asked(Some(Size::of(usual.shape())))?.kind().unwrap_or(usual))
    }
}

/// The rules of each puzzle. Python only holds it.
#[pyclass(frozen)]
pub struct RuleList(pub Vec<Option<Arc<Rules>>>);

impl RuleList {
    /// `None` if no puzzle has any.
    pub fn of(rules: Vec<Option<Arc<Rules>>>) -> Option<RuleList> {
        rules.iter().any(Option::is_some).then_some(RuleList(rules))
    }
}

/// Puzzles end to end, how many bytes each has, and their rules.
#[derive(FromPyObject)]
pub struct Given<'py>(PyReadonlyArray1<'py, u8>, usize, Spelling, Option<Bound<'py, RuleList>>);

pub struct Rows<'a> {
    cells: &'a [u8],
    kind: PuzzleKind,
    rules: &'a [Option<Arc<Rules>>],
    /// The indices of those that stand for something that is no puzzle.
    invalid: &'a [u64],
}

impl<'py> Given<'py> {
    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    pub fn rows(&self) -> PyResult<Rows<'_>> {
        let rules = self.3.as_ref().map_or(&[][..], |rules| &rules.get().0);
        let kind = self.2.kind(self.1)?.with_rules(!rules.is_empty());
        Ok(Rows { cells: self.0.as_slice()?, kind, rules, invalid: &[] })
    }
}

impl<'a> Rows<'a> {
    pub fn with_invalid(self, invalid: &'a [u64]) -> Rows<'a> {
        Rows { invalid, ..self }
    }

    /// A string was read before its boxes were known.
    pub fn rules_of(&self, row: usize) -> Option<Arc<Rules>> {
        Some(self.rules.get(row)?.as_ref()?.for_shape(self.kind.shape()))
    }

    pub fn cells_of(&self, row: usize) -> &[u8] {
        &self.cells[row * self.kind.width()..][..self.kind.width()]
    }
}

impl Puzzles for Rows<'_> {
    fn kind(&self) -> PuzzleKind {
        self.kind
    }

    fn indices(&self) -> Range<u64> {
        0..(self.cells.len() / self.kind.width()) as u64
    }

    fn invalid(&self) -> &[u64] {
        self.invalid
    }

    fn load(&self, indices: Range<u64>, batch: &mut Batch, _: &mut Toolbox) -> Result<()> {
        let refuse = |row: u64, cause: PuzzleError| Error::Options(format!("row {row}: {cause}"));
        if self.kind.has_candidates() {
            for row in indices {
                let puzzle = Puzzle::from_cells(self.cells_of(row as usize));
                batch.puzzles.push(puzzle.map_err(|cause| refuse(row, cause))?.view());
            }
            return Ok(());
        }
        let width = self.kind.width();
        batch
            .puzzles
            .givens
            .extend(&self.cells[indices.start as usize * width..indices.end as usize * width]);
        for (at, row) in indices.clone().enumerate().take(self.rules.len()) {
            self.rules_of(row as usize).iter().for_each(|rules| batch.puzzles.set_rules(at, rules));
        }
        // The copy is checked, since another Python thread may be writing to the array.
        for (row, cells) in indices.zip(batch.puzzles.givens.iter()) {
            if cells.highest() > self.kind.side() {
                Puzzle::from_cells(cells).map_err(|cause| refuse(row, cause))?;
            }
        }
        Ok(())
    }
}

/// Each takes `width` bytes. Zeros stand for one that is missing.
pub fn flat(
    py: Python<'_>,
    rows: impl IntoIterator<Item = Option<impl Deref<Target = [u8]>>>,
    width: usize,
) -> FlatGrids<'_> {
    let mut cells = Vec::new();
    for row in rows {
        match row {
            Some(row) => cells.extend_from_slice(&row),
            None => cells.resize(cells.len() + width, 0),
        }
    }
    cells.into_pyarray(py)
}

/// NumPy's usual integers as bytes, unless one is out of range. For one puzzle, NumPy's own check
/// takes longer than the solving.
#[pyfunction]
pub fn narrow<'py>(cells: PyReadonlyArray1<'py, i64>, highest: i64) -> PyResult<Option<FlatGrids<'py>>> {
    let values = cells.as_slice()?;
    let is_good = values.iter().fold(true, |is_good, value| is_good & (0..=highest).contains(value));
    Ok(is_good.then(|| PyArray1::from_iter(cells.py(), values.iter().map(|&value| value as u8))))
}

#[pyfunction]
pub fn render(grids: Given<'_>) -> PyResult<Vec<Bound<'_, PyString>>> {
    let rows = grids.rows()?;
    let text = |(row, cells): (usize, &[u8])| match rows.rules_of(row) {
        Some(rules) => rules.notation(cells),
        None => Pen::of(rows.kind.symbols()).to_text(cells),
    };
    Ok(rows
        .cells
        .chunks(rows.kind.width())
        .enumerate()
        .map(|row| PyString::new(grids.py(), &text(row)))
        .collect())
}

#[pyfunction]
pub fn side_of_box(spelling: Spelling) -> PyResult<usize> {
    Ok(spelling.asked(None)?.kind().unwrap_or_default().side())
}
