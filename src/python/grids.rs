//! Grids on their way from Python and back.

use std::ops::{Deref, Range};

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::puzzle::any::{Puzzle, PuzzleError};
use crate::puzzle::asked::Asked;
use crate::puzzle::cells::CellSlice;
use crate::puzzle::kind::PuzzleKind;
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
pub struct Notation(Option<String>, Option<String>);

impl Notation {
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

/// Puzzles end to end, and how many bytes each has.
#[derive(FromPyObject)]
pub struct Given<'py>(PyReadonlyArray1<'py, u8>, usize, Notation);

pub struct Rows<'a> {
    cells: &'a [u8],
    kind: PuzzleKind,
    /// The indices of those that stand for something that is no puzzle.
    invalid: &'a [u64],
}

impl<'py> Given<'py> {
    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    pub fn rows(&self) -> PyResult<Rows<'_>> {
        Ok(Rows { cells: self.0.as_slice()?, kind: self.2.kind(self.1)?, invalid: &[] })
    }
}

impl<'a> Rows<'a> {
    pub fn with_invalid(self, invalid: &'a [u64]) -> Rows<'a> {
        Rows { invalid, ..self }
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
    let Rows { cells, kind, .. } = grids.rows()?;
    let text = |row: &[u8]| PyString::new(grids.py(), &Pen::of(kind.symbols()).to_text(row));
    Ok(cells.chunks(kind.width()).map(text).collect())
}

#[pyfunction]
pub fn side_of_box(notation: Notation) -> PyResult<usize> {
    Ok(notation.asked(None)?.kind().unwrap_or_default().side())
}
