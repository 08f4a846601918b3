//! Grids on their way from Python and back.

use std::ops::Range;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::input::read_stored;
use crate::puzzle::grid::{CELLS, Grid};
use crate::runtime::Puzzles;
use crate::solver::Batch;
use crate::support::error::{Error, Result};
use crate::tools::Toolbox;

/// Grids end to end, 81 bytes each.
pub type FlatGrids<'py> = Bound<'py, PyArray1<u8>>;
pub type ArrayRow = [u8; CELLS];

/// With the indices of those that stand for something that is no puzzle.
pub struct Rows<'a>(pub &'a [ArrayRow], pub &'a [u64]);

impl<'a> Rows<'a> {
    pub fn of(cells: &'a PyReadonlyArray1<'_, u8>) -> PyResult<Rows<'a>> {
        Ok(Rows(cells.as_slice()?.as_chunks().0, &[]))
    }
}

impl Puzzles for Rows<'_> {
    fn indices(&self) -> Range<u64> {
        0..self.0.len() as u64
    }

    fn invalid(&self) -> &[u64] {
        self.1
    }

    fn load(&self, indices: Range<u64>, batch: &mut Batch, _: &mut Toolbox) -> Result<()> {
        for row in indices {
            // Checked on a copy, since another Python thread may be writing to the array.
            let cells = self.0[row as usize];
            batch.puzzles.push(
                Grid::from_cells(&cells).map_err(|error| Error::Options(format!("row {row}: {error}")))?,
            );
        }
        Ok(())
    }
}

/// Zeros stand for a row that is missing.
pub fn flat(py: Python<'_>, rows: impl ExactSizeIterator<Item = Option<ArrayRow>>) -> FlatGrids<'_> {
    rows.map(|row| row.unwrap_or([0; CELLS])).collect::<Vec<_>>().into_flattened().into_pyarray(py)
}

pub fn flat_grids(py: Python<'_>, grids: Vec<Option<Grid>>) -> FlatGrids<'_> {
    flat(py, grids.into_iter().map(|grid| grid.map(|grid| grid.0)))
}

/// If it `marks`, what is no puzzle gives a row that is out of range, and else an error.
#[pyfunction]
pub fn parse<'py>(py: Python<'py>, puzzles: Vec<Bound<'py, PyAny>>, marks: bool) -> PyResult<FlatGrids<'py>> {
    let mut cells = Vec::with_capacity(puzzles.len() * CELLS);
    for (row, puzzle) in puzzles.iter().enumerate() {
        let text = puzzle.cast::<PyString>().map_err(|_| format!("expected a string, not {puzzle:?}"));
        match text.and_then(|text| text.to_string_lossy().parse::<Grid>().map_err(|error| error.to_string()))
        {
            Ok(grid) => cells.extend_from_slice(grid.cells()),
            Err(_) if marks => cells.extend([u8::MAX; CELLS]),
            Err(cause) => return Err(PyValueError::new_err(format!("row {row}: {cause}"))),
        }
    }
    Ok(cells.into_pyarray(py))
}

#[pyfunction]
pub fn parse_predictions<'py>(py: Python<'py>, texts: Vec<Bound<'py, PyString>>) -> FlatGrids<'py> {
    flat(
        py,
        texts.iter().map(|text| read_stored(text.to_string_lossy().as_bytes()).grid().map(|grid| grid.0)),
    )
}

/// NumPy's usual integers as bytes, unless one is out of range. For one puzzle, NumPy's own check
/// takes longer than the solving.
#[pyfunction]
pub fn narrow<'py>(cells: PyReadonlyArray1<'py, i64>) -> PyResult<Option<FlatGrids<'py>>> {
    let values = cells.as_slice()?;
    let is_good = values.iter().fold(true, |is_good, value| is_good & (0..=9).contains(value));
    Ok(is_good.then(|| PyArray1::from_iter(cells.py(), values.iter().map(|&value| value as u8))))
}

#[pyfunction]
pub fn render<'py>(py: Python<'py>, cells: PyReadonlyArray1<'py, u8>) -> PyResult<Vec<Bound<'py, PyString>>> {
    let text = |row: &ArrayRow| PyString::new(py, &String::from_utf8_lossy(&Grid(*row).to_text(b'.')));
    Ok(Rows::of(&cells)?.0.iter().map(text).collect())
}
