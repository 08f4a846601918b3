//! The native half of the Python package. `python/sudoku_batch` checks and shapes the arguments.

use std::ops::Range;
use std::time::{Duration, Instant};

use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::cancel::POLL;
use crate::error::{Error, Result};
use crate::grid::{CELLS, Grid};
use crate::jobs::generate::{Order, to_memory};
use crate::jobs::memory::{MemoryJob, Puzzles};
use crate::jobs::{Engine, Observer, Progress, bulk};
use crate::rating::Rating;
use crate::solver::{Batch, Goal, Simd, Solver};
use crate::status::Status;
use crate::tools::generate::{Symmetry, Target};
use crate::tools::minlex::Minlex;
use crate::tools::shuffle::transforms;

/// Grids end to end, 81 bytes each.
type Cells<'py> = Bound<'py, PyArray1<u8>>;
type Row = [u8; CELLS];

struct Rows<'a>(&'a [Row]);

impl<'a> Rows<'a> {
    fn of(cells: &'a PyReadonlyArray1<'_, u8>) -> PyResult<Rows<'a>> {
        Ok(Rows(cells.as_slice()?.as_chunks().0))
    }
}

impl Puzzles for Rows<'_> {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn append(&self, range: Range<usize>, to: &mut Vec<Grid>) -> Result<()> {
        for row in range {
            // Checked on a copy, since another Python thread may be writing to the array.
            let cells = self.0[row];
            to.push(Grid::from_cells(&cells).map_err(|error| Error::Options(format!("row {row}: {error}")))?);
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
    job: impl FnOnce(&Engine, &mut Signals) -> Result<T> + Send,
) -> PyResult<T> {
    let mut signals = Signals { last_check: Instant::now(), raised: None };
    let result = py.detach(|| job(&Engine::new(threads, solver, Simd::Auto)?, &mut signals));
    result.map_err(|error| match error {
        Error::Options(message) => PyValueError::new_err(message),
        error => signals.raised.unwrap_or_else(|| PyRuntimeError::new_err(error.to_string())),
    })
}

fn named<T: Copy + std::fmt::Display>(kind: &str, name: &str, all: &[T]) -> PyResult<T> {
    let names: Vec<String> = all.iter().map(T::to_string).collect();
    let found = names.iter().position(|known| known == name).map(|position| all[position]);
    found.ok_or_else(|| {
        PyValueError::new_err(format!("{kind} must be one of {}, not {name:?}", names.join(", ")))
    })
}

fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let parse = |seconds| Duration::try_from_secs_f64(seconds).ok().filter(|duration| !duration.is_zero());
    let refusal = || PyValueError::new_err("timeout must be a positive number of seconds");
    seconds.map(|seconds| parse(seconds).ok_or_else(refusal)).transpose()
}

#[pyfunction]
fn parse<'py>(py: Python<'py>, puzzles: Vec<Bound<'py, PyAny>>) -> PyResult<Cells<'py>> {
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
    let text = |row: &Row| PyString::new(py, &String::from_utf8_lossy(&Grid(*row).to_text(b'.')));
    Ok(Rows::of(&cells)?.0.iter().map(text).collect())
}

/// Fills `solutions` and `statuses`, which come as zeros, and returns the report.
#[pyfunction]
fn solve<'py>(
    puzzles: PyReadonlyArray1<'py, u8>,
    solutions: Cells<'py>,
    statuses: Cells<'py>,
    solver: &str,
    any: bool,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<String> {
    let (rows, goal) = (Rows::of(&puzzles)?, Some(Goal::solve(any, duration(timeout)?)));
    let (mut solutions, mut statuses) = (solutions.try_readwrite()?, statuses.try_readwrite()?);
    let results = (solutions.as_slice_mut()?.as_chunks_mut().0, statuses.as_slice_mut()?);
    let finish = |batch: &Batch, _, (solutions, statuses): (&mut [Row], &mut [u8])| {
        for (index, verdict) in batch.verdicts.iter().enumerate() {
            statuses[index] = verdict.status as u8;
            if let Some(solution) = batch.solution(index) {
                solutions[index] = solution.0;
            }
        }
        Ok(())
    };
    run(puzzles.py(), threads, named("solver", solver, Solver::ALL)?, |engine, signals| {
        Ok(MemoryJob { engine, kind: "solve", goal, puzzles: &rows }
            .run(results, || finish, signals)?
            .to_json())
    })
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
    let counts = run(py, threads, Solver::Lanes, |engine, signals| {
        bulk::count(engine, &rows, limit, timeout, signals)
    })?;
    Ok(PyArray1::from_iter(py, counts.into_iter().map(|count| count.map_or(-1, |count| count as i64))))
}

/// Indices into `RATINGS`.
#[pyfunction]
fn rate<'py>(puzzles: PyReadonlyArray1<'py, u8>, threads: Option<usize>) -> PyResult<Cells<'py>> {
    let (py, rows) = (puzzles.py(), Rows::of(&puzzles)?);
    let ratings = run(py, threads, Solver::Lanes, |engine, signals| bulk::rate(engine, &rows, signals))?;
    Ok(PyArray1::from_iter(py, ratings.into_iter().map(|rating| rating.map_or(0, |rating| rating as u8 + 1))))
}

/// Fills `forms`.
#[pyfunction]
fn canonical<'py>(
    puzzles: PyReadonlyArray1<'py, u8>,
    forms: Cells<'py>,
    threads: Option<usize>,
) -> PyResult<()> {
    let (rows, mut forms) = (Rows::of(&puzzles)?, forms.try_readwrite()?);
    let forms = forms.as_slice_mut()?.as_chunks_mut().0;
    let new_finish = || {
        let mut minlex = Minlex::default();
        move |batch: &Batch, _, forms: &mut [Row]| {
            forms.iter_mut().zip(&batch.puzzles).for_each(|(form, puzzle)| *form = minlex.of(puzzle).0);
            Ok(())
        }
    };
    run(puzzles.py(), threads, Solver::Lanes, |engine, signals| {
        MemoryJob { engine, kind: "canonical", goal: None, puzzles: &rows }
            .run(forms, new_finish, signals)
            .map(drop)
    })
}

/// Fills `shuffled`, which has room for `copies` of each puzzle.
#[pyfunction]
fn shuffle<'py>(
    puzzles: PyReadonlyArray1<'py, u8>,
    shuffled: Cells<'py>,
    copies: usize,
    seed: u64,
    start: u64,
    threads: Option<usize>,
) -> PyResult<()> {
    let (rows, mut shuffled) = (Rows::of(&puzzles)?, shuffled.try_readwrite()?);
    let mut places: Vec<&mut [Row]> =
        shuffled.as_slice_mut()?.as_chunks_mut().0.chunks_mut(copies.max(1)).collect();
    let finish = |batch: &Batch, first: usize, places: &mut [&mut [Row]]| {
        for (offset, (puzzle, copies)) in batch.puzzles.iter().zip(places).enumerate() {
            let transforms = transforms(seed, start.wrapping_add((first + offset) as u64));
            copies.iter_mut().zip(transforms).for_each(|(copy, transform)| *copy = transform.apply(puzzle).0);
        }
        Ok(())
    };
    run(puzzles.py(), threads, Solver::Lanes, |engine, signals| {
        MemoryJob { engine, kind: "shuffle", goal: None, puzzles: &rows }
            .run(&mut places[..], || finish, signals)
            .map(drop)
    })
}

/// Fills `puzzles`.
#[pyfunction]
fn generate(
    puzzles: Cells<'_>,
    seed: u64,
    clues: Option<(u8, u8)>,
    rating: Option<&str>,
    symmetry: &str,
    threads: Option<usize>,
) -> PyResult<()> {
    let target = Target {
        clues: clues.map(|(fewest, most)| fewest..=most),
        rating: rating.map(|name| named("rating", name, Rating::ALL)).transpose()?,
        symmetry: named("symmetry", symmetry, Symmetry::ALL)?,
    };
    let mut cells = puzzles.try_readwrite()?;
    let mut rows = cells.as_slice_mut()?.as_chunks_mut().0.iter_mut();
    let order = Order { target: &target, seed, first: 0, count: rows.len() as u64 };
    run(puzzles.py(), threads, Solver::Lanes, |engine, signals| {
        to_memory(engine, order, |made| rows.next().into_iter().for_each(|row| *row = made.puzzle.0), signals)
    })
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    use super::{Rating, Status};
    #[pymodule_export]
    use super::{canonical, count, generate, parse, rate, render, shuffle, solve};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let ratings = std::iter::once("").chain(Rating::ALL.iter().map(|rating| rating.name()));
        module.add("RATINGS", ratings.collect::<Vec<_>>())?;
        module.add("STATUSES", Status::ALL.iter().map(|status| status.name()).collect::<Vec<_>>())?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
