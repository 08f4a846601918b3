//! Grids on their way from Python and back.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::{Deref, Range};

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::find::is_prose;
use crate::find::{Flaw, read_cell};
use crate::puzzle::any::{Puzzle, PuzzleError};
use crate::puzzle::cells::CellSlice;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::shape::Shape;
use crate::reply::opens_thinking;
use crate::runtime::Puzzles;
use crate::solver::Batch;
use crate::support::error::{Error, Result};
use crate::tools::Toolbox;

/// Grids end to end.
pub type FlatGrids<'py> = Bound<'py, PyArray1<u8>>;

/// Puzzles end to end, and how many bytes each has.
#[derive(FromPyObject)]
pub struct Given<'py>(PyReadonlyArray1<'py, u8>, usize);

pub struct Rows<'a> {
    cells: &'a [u8],
    kind: PuzzleKind,
    /// The indices of those that stand for something that is no puzzle.
    invalid: &'a [u64],
}

fn kind_of(width: usize) -> PyResult<PuzzleKind> {
    PuzzleKind::of_width(width).ok_or_else(|| PyValueError::new_err(format!("no puzzle has {width} cells")))
}

impl<'py> Given<'py> {
    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    pub fn rows(&self) -> PyResult<Rows<'_>> {
        Ok(Rows { cells: self.0.as_slice()?, kind: kind_of(self.1)?, invalid: &[] })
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

fn text_of<'a>(puzzle: &'a Bound<'_, PyAny>) -> Result<Cow<'a, str>, String> {
    let text = puzzle.cast::<PyString>().map_err(|_| format!("expected a string, not {puzzle:?}"))?;
    Ok(text.to_string_lossy())
}

/// A puzzle alone, or a prompt that holds one.
fn read_puzzle(text: &str) -> Result<Puzzle, String> {
    text.parse::<Puzzle>().or_else(|error| {
        let mut readings = PuzzleKind::ALL.iter().map(|&kind| read_cell(text.as_bytes(), kind));
        let as_standard = readings.next().unwrap_or(Err(Flaw::Empty));
        let found = as_standard.or_else(|cause| readings.find(Result::is_ok).unwrap_or(Err(cause)));
        found.map_err(|cause| {
            if is_prose(text.as_bytes(), Shape::NINE) {
                cause.describe(PuzzleKind::STANDARD)
            } else {
                error.0
            }
        })
    })
}

/// Gives the cells, and how many each puzzle has. They are 9x9 if any is, and else like the first. If
/// it `marks`, what is no such puzzle gives a row that is out of range, and else an error.
#[pyfunction]
pub fn parse<'py>(
    py: Python<'py>,
    puzzles: Vec<Bound<'py, PyAny>>,
    marks: bool,
) -> PyResult<(FlatGrids<'py>, usize)> {
    let read = |puzzle: &Bound<'py, PyAny>| read_puzzle(&text_of(puzzle)?);
    let mut kinds = puzzles.iter().flat_map(read).map(|puzzle| puzzle.kind()).peekable();
    let first = kinds.peek().copied().unwrap_or_default();
    let kind = kinds.find(|&kind| kind == PuzzleKind::default()).unwrap_or(first);
    let mut cells = Vec::with_capacity(puzzles.len() * kind.width());
    for (row, puzzle) in puzzles.iter().enumerate() {
        match read(puzzle).and_then(|puzzle| {
            if puzzle.kind() == kind { Ok(puzzle) } else { Err(puzzle.kind().among(kind)) }
        }) {
            Ok(puzzle) => cells.extend_from_slice(puzzle.cells()),
            Err(_) if marks => cells.resize(cells.len() + kind.width(), u8::MAX),
            Err(cause) => return Err(PyValueError::new_err(format!("row {row}: {cause}"))),
        }
    }
    Ok((cells.into_pyarray(py), kind.width()))
}

/// Puzzles of one kind, as `parse` gives them, after the row of each.
type SameKind<'py> = (Vec<usize>, FlatGrids<'py>, usize);

/// Sorts puzzles by their kinds. If it `marks`, what is no puzzle is left out. Also gives the rows
/// whose prompts open a model's thinking.
#[pyfunction]
pub fn parse_by_kind<'py>(
    py: Python<'py>,
    puzzles: Vec<Bound<'py, PyAny>>,
    marks: bool,
) -> PyResult<(Vec<SameKind<'py>>, Vec<usize>)> {
    let mut by_width: BTreeMap<usize, (Vec<usize>, Vec<u8>)> = BTreeMap::new();
    let mut thinking = Vec::new();
    for (row, puzzle) in puzzles.iter().enumerate() {
        py.check_signals()?;
        let read = text_of(puzzle).and_then(|text| {
            thinking.extend(opens_thinking(text.as_bytes()).then_some(row));
            read_puzzle(&text)
        });
        match read {
            Ok(puzzle) => {
                let (rows, cells) = by_width.entry(puzzle.cells().len()).or_default();
                rows.push(row);
                cells.extend_from_slice(puzzle.cells());
            }
            Err(_) if marks => {}
            Err(cause) => return Err(PyValueError::new_err(format!("row {row}: {cause}"))),
        }
    }
    let kinds = by_width.into_iter().map(|(width, (rows, cells))| (rows, cells.into_pyarray(py), width));
    Ok((kinds.collect(), thinking))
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
pub fn render(grids: Given<'_>) -> PyResult<Vec<Bound<'_, PyString>>> {
    let Rows { cells, kind, .. } = grids.rows()?;
    let text = |row: &[u8]| PyString::new(grids.py(), &row.to_text(b'.'));
    Ok(cells.chunks(kind.width()).map(text).collect())
}
