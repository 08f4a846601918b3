//! The native half of the Python package. `python/sudoku_batch` checks and shapes the arguments.

use std::ops::Range;
use std::str::FromStr;
use std::time::{Duration, Instant};

use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::commands;
use crate::commands::count::Count;
use crate::commands::generate::Generate;
use crate::commands::shuffle::Shuffle;
use crate::commands::solve::Solve;
use crate::puzzle::grid::{CELLS, Grid};
use crate::runtime::{Engine, Observer, Progress, Puzzles, SliceRun};
use crate::solver::{Answer, Batch, Solver};
use crate::support::cancel::POLL;
use crate::support::error::{Error, Result};
use crate::support::named_enum::ParseNameError;
use crate::support::simd::Simd;
use crate::tools::Toolbox;
use crate::tools::generator::Target;

/// Grids end to end, 81 bytes each.
type FlatGrids<'py> = Bound<'py, PyArray1<u8>>;
type ArrayRow = [u8; CELLS];

struct Rows<'a>(&'a [ArrayRow]);

impl<'a> Rows<'a> {
    fn of(cells: &'a PyReadonlyArray1<'_, u8>) -> PyResult<Rows<'a>> {
        Ok(Rows(cells.as_slice()?.as_chunks().0))
    }
}

impl Puzzles for Rows<'_> {
    fn indices(&self) -> Range<u64> {
        0..self.0.len() as u64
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

/// Lets Python's signal handlers run now and then, so that Ctrl-C is answered.
struct Signals {
    last_check: Instant,
    raised: Option<PyErr>,
}

impl Observer for Signals {
    fn progress(&mut self, _: Progress) -> Result<()> {
        if self.last_check.elapsed() >= POLL {
            self.raised = Python::attach(|py| py.check_signals()).err();
            self.last_check = Instant::now();
        }
        if self.raised.is_some() { Err(Error::Interrupted) } else { Ok(()) }
    }
}

/// Runs a job without the GIL. Its threads end with it, so a forked child inherits none.
fn run<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    solver: Solver,
    job: impl FnOnce(&mut SliceRun<'_>) -> Result<T> + Send,
) -> PyResult<T> {
    let mut signals = Signals { last_check: Instant::now(), raised: None };
    let result = py.detach(|| {
        job(&mut SliceRun { engine: &Engine::new(threads, solver, Simd::Auto)?, observer: &mut signals })
    });
    result.map_err(|error| match error {
        Error::Options(message) => PyValueError::new_err(message),
        error => signals.raised.unwrap_or_else(|| PyRuntimeError::new_err(error.to_string())),
    })
}

fn named<T: FromStr<Err = ParseNameError>>(name: &str) -> PyResult<T> {
    name.parse().map_err(|error: ParseNameError| PyValueError::new_err(error.to_string()))
}

fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let parse = |seconds| Duration::try_from_secs_f64(seconds).ok().filter(|duration| !duration.is_zero());
    let refusal = || PyValueError::new_err("timeout must be a positive number of seconds");
    seconds.map(|seconds| parse(seconds).ok_or_else(refusal)).transpose()
}

#[pyfunction]
fn parse<'py>(py: Python<'py>, puzzles: Vec<Bound<'py, PyAny>>) -> PyResult<FlatGrids<'py>> {
    let mut cells = Vec::with_capacity(puzzles.len() * CELLS);
    for (row, puzzle) in puzzles.iter().enumerate() {
        let at_row = |cause: String| PyValueError::new_err(format!("row {row}: {cause}"));
        let text =
            puzzle.cast::<PyString>().map_err(|_| at_row(format!("expected a string, not {puzzle:?}")))?;
        let grid = text.to_string_lossy().parse::<Grid>().map_err(|error| at_row(error.to_string()))?;
        cells.extend_from_slice(grid.cells());
    }
    Ok(cells.into_pyarray(py))
}

#[pyfunction]
fn render<'py>(py: Python<'py>, cells: PyReadonlyArray1<'py, u8>) -> PyResult<Vec<Bound<'py, PyString>>> {
    let text = |row: &ArrayRow| PyString::new(py, &String::from_utf8_lossy(&Grid(*row).to_text(b'.')));
    Ok(Rows::of(&cells)?.0.iter().map(text).collect())
}

/// Fills `solutions` and `statuses`, which come as zeros, and returns the report.
#[pyfunction]
fn solve<'py>(
    puzzles: PyReadonlyArray1<'py, u8>,
    solutions: FlatGrids<'py>,
    statuses: FlatGrids<'py>,
    solver: &str,
    any: bool,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<String> {
    let (rows, command) = (Rows::of(&puzzles)?, Solve { any, timeout: duration(timeout)? });
    let (mut solutions, mut statuses) = (solutions.try_readwrite()?, statuses.try_readwrite()?);
    let places = (solutions.as_slice_mut()?.as_chunks_mut().0, statuses.as_slice_mut()?);
    let put = |(solutions, statuses): &mut (&mut [ArrayRow], &mut [u8]), at: usize, answer: Answer| {
        statuses[at] = answer.status as u8;
        if let Some(solution) = answer.solution {
            solutions[at] = solution.0;
        }
    };
    run(puzzles.py(), threads, named(solver)?, |run| Ok(command.slice(run, &rows, places, put)?.to_json()))
}

/// -1 for a puzzle that timed out.
#[pyfunction]
fn count<'py>(
    puzzles: PyReadonlyArray1<'py, u8>,
    limit: u64,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let (py, rows, timeout) = (puzzles.py(), Rows::of(&puzzles)?, duration(timeout)?);
    let counts = run(py, threads, Solver::Lanes, |run| Count { limit, timeout }.slice(run, &rows))?;
    Ok(PyArray1::from_iter(py, counts.into_iter().map(|count| count.map_or(-1, |count| count as i64))))
}

/// Indices into `RATINGS`.
#[pyfunction]
fn rate<'py>(puzzles: PyReadonlyArray1<'py, u8>, threads: Option<usize>) -> PyResult<FlatGrids<'py>> {
    let (py, rows) = (puzzles.py(), Rows::of(&puzzles)?);
    let ratings = run(py, threads, Solver::Lanes, |run| commands::rate::slice(run, &rows))?;
    Ok(PyArray1::from_iter(py, ratings.into_iter().map(|rating| rating.map_or(0, |rating| rating as u8 + 1))))
}

/// Fills `forms`.
#[pyfunction]
fn canonical<'py>(
    puzzles: PyReadonlyArray1<'py, u8>,
    forms: FlatGrids<'py>,
    threads: Option<usize>,
) -> PyResult<()> {
    let (rows, mut forms) = (Rows::of(&puzzles)?, forms.try_readwrite()?);
    let forms = forms.as_slice_mut()?.as_chunks_mut().0;
    run(puzzles.py(), threads, Solver::Lanes, |run| commands::canonical::slice(run, &rows, forms))
}

/// Fills `shuffled`, which has room for `copies` of each puzzle.
#[pyfunction]
fn shuffle<'py>(
    puzzles: PyReadonlyArray1<'py, u8>,
    shuffled: FlatGrids<'py>,
    copies: u64,
    seed: u64,
    start: u64,
    threads: Option<usize>,
) -> PyResult<()> {
    let (rows, mut shuffled) = (Rows::of(&puzzles)?, shuffled.try_readwrite()?);
    let places = shuffled.as_slice_mut()?.as_chunks_mut().0;
    run(puzzles.py(), threads, Solver::Lanes, |run| Shuffle { copies, seed }.slice(run, &rows, start, places))
}

/// Fills `puzzles`.
#[pyfunction]
fn generate(
    puzzles: FlatGrids<'_>,
    seed: u64,
    clues: Option<(u8, u8)>,
    rating: Option<&str>,
    symmetry: &str,
    threads: Option<usize>,
) -> PyResult<()> {
    let target = Target {
        clues: clues.map(|(fewest, most)| fewest..=most),
        rating: rating.map(named).transpose()?,
        symmetry: named(symmetry)?,
    };
    let mut cells = puzzles.try_readwrite()?;
    let places = cells.as_slice_mut()?.as_chunks_mut().0;
    run(puzzles.py(), threads, Solver::Lanes, |run| Generate { target: &target, seed }.slice(run, places))
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    use crate::puzzle::rating::Rating;
    use crate::puzzle::status::Status;
    #[pymodule_export]
    use crate::python::{canonical, count, generate, parse, rate, render, shuffle, solve};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let ratings = std::iter::once("").chain(Rating::ALL.iter().map(|rating| rating.name()));
        module.add("RATINGS", ratings.collect::<Vec<_>>())?;
        module.add("STATUSES", Status::ALL.iter().map(|status| status.name()).collect::<Vec<_>>())?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
