//! One function for each job. Grids come and go end to end.

use std::path::PathBuf;

use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::call::{duration, named, run};
use super::grids::{FlatGrids, Given, Spelling, flat};
use crate::commands::count::Count;
use crate::commands::dedup::Dedup;
use crate::commands::fill::Fill;
use crate::commands::minimize::Minimize;
use crate::commands::neighbours::Neighbours;
use crate::commands::shuffle::Shuffle;
use crate::commands::solve::Solve;
use crate::commands::split::Parts;
use crate::commands::{self, grade};
use crate::input::Hints;
use crate::puzzle::any::Puzzle;
use crate::puzzle::cells::Cells;
use crate::puzzle::grid::CELLS;
use crate::runtime::{InputSpec, Puzzles, Several};
use crate::solver::{Batch, Solver};
use crate::tools::neighbours::Distance;

pub type Integers<'py> = Bound<'py, PyArray1<i64>>;
pub type Flags<'py> = Bound<'py, PyArray1<bool>>;

/// -1 stands for one that is missing.
pub fn integers(py: Python<'_>, values: impl IntoIterator<Item = Option<u64>>) -> Integers<'_> {
    PyArray1::from_iter(py, values.into_iter().map(|value| value.map_or(-1, |value| value as i64)))
}

/// Fills `solutions` and `statuses`, and returns the report. The puzzles come
/// with the indices of those that are invalid.
#[pyfunction]
pub fn solve<'py>(
    puzzles: (Given<'py>, Vec<u64>),
    solutions: FlatGrids<'py>,
    statuses: FlatGrids<'py>,
    solver: &str,
    any: bool,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<String> {
    let (puzzles, invalid) = puzzles;
    let rows = puzzles.rows()?.with_invalid(&invalid);
    let command = Solve { any, timeout: duration(timeout)? };
    let mut solutions = solutions.try_readwrite()?;
    let mut statuses = statuses.try_readwrite()?;
    let places = (Several(solutions.as_slice_mut()?, rows.kind().cells()), statuses.as_slice_mut()?);
    let put = |batch: &Batch, (Several(solutions, cells), statuses): (Several<&mut [u8]>, &mut [u8])| {
        solutions.copy_from_slice(batch.solutions.flat(0..batch.len()));
        for ((status, solution), verdict) in
            statuses.iter_mut().zip(solutions.chunks_mut(cells)).zip(&batch.verdicts)
        {
            *status = verdict.status as u8;
            if !verdict.status.has_solution() {
                solution.fill(0);
            }
        }
    };
    run(puzzles.py(), threads, named(solver)?, |run| Ok(command.slice(run, &rows, places, put)?.to_json()))
}

/// -1 for a puzzle that timed out.
#[pyfunction]
pub fn count<'py>(
    puzzles: Given<'py>,
    limit: u64,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Integers<'py>> {
    let py = puzzles.py();
    let rows = puzzles.rows()?;
    let timeout = duration(timeout)?;
    let counts = run(py, threads, Solver::Lanes, |run| Count { limit, timeout }.slice(run, &rows))?;
    Ok(integers(py, counts))
}

/// Indices into `RATINGS`.
#[pyfunction]
pub fn rate<'py>(puzzles: Given<'py>, threads: Option<usize>) -> PyResult<FlatGrids<'py>> {
    let py = puzzles.py();
    let rows = puzzles.rows()?;
    let ratings = run(py, threads, Solver::Lanes, |run| grade::ratings(run, &rows))?;
    Ok(PyArray1::from_iter(py, ratings.into_iter().map(|rating| rating.map_or(0, |rating| rating as u8 + 1))))
}

/// Fills `forms`.
#[pyfunction]
pub fn canonical<'py>(puzzles: Given<'py>, forms: FlatGrids<'py>, threads: Option<usize>) -> PyResult<()> {
    let rows = puzzles.rows()?;
    let mut forms = forms.try_readwrite()?;
    let forms = Several(forms.as_slice_mut()?, rows.kind().cells());
    run(puzzles.py(), threads, Solver::Lanes, |run| commands::canonical::slice(run, &rows, forms))
}

/// Fills `shuffled`, which has room for each puzzle's rows. `copies` comes with whether the original is one.
#[pyfunction]
pub fn shuffle<'py>(
    puzzles: Given<'py>,
    shuffled: FlatGrids<'py>,
    copies: (u64, bool),
    seed: u64,
    start: u64,
    threads: Option<usize>,
) -> PyResult<()> {
    let rows = puzzles.rows()?;
    let mut shuffled = shuffled.try_readwrite()?;
    let places = Several(shuffled.as_slice_mut()?, rows.kind().cells());
    run(puzzles.py(), threads, Solver::Lanes, |run| {
        Shuffle { copies: copies.0, with_original: copies.1, seed }.slice(run, &rows, start, places)
    })
}

#[pyfunction]
pub fn difficulty<'py>(puzzles: Given<'py>, threads: Option<usize>) -> PyResult<Integers<'py>> {
    let py = puzzles.py();
    let rows = puzzles.rows()?;
    Ok(integers(py, run(py, threads, Solver::Lanes, |run| grade::difficulties(run, &rows))?))
}

/// NaN for a puzzle that is not unique.
#[pyfunction]
pub fn explainer<'py>(puzzles: Given<'py>, threads: Option<usize>) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let py = puzzles.py();
    let rows = puzzles.rows()?;
    let ratings = run(py, threads, Solver::Lanes, |run| grade::explainer(run, &rows))?;
    Ok(PyArray1::from_iter(py, ratings.into_iter().map(|rating| rating.unwrap_or(f64::NAN))))
}

/// The index of each neighbour's seed, and the neighbours.
#[pyfunction]
pub fn neighbours<'py>(
    puzzles: Given<'py>,
    remove: u8,
    add: u8,
    threads: Option<usize>,
) -> PyResult<(Integers<'py>, FlatGrids<'py>)> {
    let py = puzzles.py();
    let rows = puzzles.rows()?;
    let found =
        run(py, threads, Solver::Lanes, |run| Neighbours(Distance { remove, add }).slice(run, &rows))?;
    let indices = (0..).zip(&found).flat_map(|(seed, forms)| forms.iter().map(move |_| Some(seed)));
    Ok((integers(py, indices), PyArray1::from_iter(py, found.iter().flatten().flat_map(|form| form.0))))
}

/// The steps, and the techniques.
#[pyfunction]
pub fn trace<'py>(puzzles: Given<'py>, threads: Option<usize>) -> PyResult<(FlatGrids<'py>, FlatGrids<'py>)> {
    let py = puzzles.py();
    let rows = puzzles.rows()?;
    let traces = run(py, threads, Solver::Lanes, |run| grade::traces(run, &rows))?;
    let steps = flat(py, traces.iter().map(|trace| trace.as_ref().map(|trace| &trace.steps[..])), CELLS);
    Ok((steps, flat(py, traces.iter().map(|trace| trace.as_ref().map(|trace| &trace.techniques[..])), CELLS)))
}

/// The new puzzles, and which of them were made.
type Remade<'py> = (FlatGrids<'py>, Flags<'py>);

fn remade(py: Python<'_>, grids: Vec<Option<Cells>>, cells: usize) -> Remade<'_> {
    let are_made = PyArray1::from_iter(py, grids.iter().map(Option::is_some));
    (flat(py, grids, cells), are_made)
}

#[pyfunction]
pub fn minimize<'py>(
    puzzles: Given<'py>,
    symmetry: &str,
    seed: u64,
    start: u64,
    threads: Option<usize>,
) -> PyResult<Remade<'py>> {
    let py = puzzles.py();
    let rows = puzzles.rows()?;
    let command = Minimize { symmetry: named(symmetry)?, seed };
    let grids = run(py, threads, Solver::Lanes, |run| command.slice(run, &rows, start))?;
    Ok(remade(py, grids, rows.kind().cells()))
}

#[pyfunction]
pub fn fill<'py>(
    puzzles: Given<'py>,
    clues: (u16, u16),
    symmetry: &str,
    seed: u64,
    start: u64,
    threads: Option<usize>,
) -> PyResult<Remade<'py>> {
    let py = puzzles.py();
    let rows = puzzles.rows()?;
    let command = Fill { clues: clues.0..=clues.1, symmetry: named(symmetry)?, seed };
    let grids = run(py, threads, Solver::Lanes, |run| command.slice(run, &rows, start))?;
    Ok(remade(py, grids, rows.kind().cells()))
}

#[pyfunction]
pub fn dedup<'py>(
    puzzles: Given<'py>,
    against: Given<'py>,
    by: &str,
    threads: Option<usize>,
) -> PyResult<Integers<'py>> {
    let py = puzzles.py();
    let rows = puzzles.rows()?;
    let against = against.rows()?;
    let command = Dedup { by: named(by)? };
    let kept = run(py, threads, Solver::Lanes, |run| command.slice(run, &rows, &against))?;
    Ok(integers(py, kept.into_iter().map(|index| Some(index as u64))))
}

#[pyfunction]
pub fn split<'py>(
    puzzles: Given<'py>,
    weights: Vec<f64>,
    seed: u64,
    by: &str,
    threads: Option<usize>,
) -> PyResult<Integers<'py>> {
    let py = puzzles.py();
    let rows = puzzles.rows()?;
    let by = named(by)?;
    let parts = run(py, threads, Solver::Lanes, |run| Parts { weights, seed }.of_puzzles(run, &rows, by))?;
    Ok(integers(py, parts.into_iter().map(|part| Some(part as u64))))
}

#[pyfunction]
pub fn split_groups(
    py: Python<'_>,
    groups: Vec<String>,
    weights: Vec<f64>,
    seed: u64,
) -> PyResult<Integers<'_>> {
    let parts = run(py, None, Solver::Lanes, |_| Parts { weights, seed }.of_groups(&groups))?;
    Ok(integers(py, parts.into_iter().map(|part| Some(part as u64))))
}

/// By puzzle, cell and digit.
#[pyfunction]
pub fn candidates<'py>(puzzles: Given<'py>, threads: Option<usize>) -> PyResult<Flags<'py>> {
    let py = puzzles.py();
    let rows = puzzles.rows()?;
    let all = run(py, threads, Solver::Lanes, |run| commands::candidates::slice(run, &rows))?;
    Ok(PyArray1::from_vec(py, all.into_flattened().into_flattened()))
}

/// Grids end to end, and how many bytes each has.
type Tight<'py> = (FlatGrids<'py>, usize);

#[derive(IntoPyObject)]
pub enum ReadPuzzles<'py> {
    Grids(Tight<'py>),
    /// In the notation, since an array cannot hold rules.
    Variants(Vec<Option<String>>),
}

/// The puzzles, the solutions, which records are valid, and what the user must be told.
#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    column: Option<String>,
    solution_column: Option<String>,
    size: Option<&str>,
    rules: Option<&str>,
    spelling: Spelling,
) -> PyResult<(ReadPuzzles<'py>, Option<Tight<'py>>, Flags<'py>, Vec<String>)> {
    let asked = spelling.asked(size.map(named).transpose()?)?;
    let hints = Hints { column, solution_column, asked, ..Hints::default() };
    let (dataset, kind) = run(py, None, Solver::Lanes, |run| {
        commands::read::read::<Puzzle>(
            InputSpec::all_at(&path, false)?,
            hints.with_rules(rules)?,
            run.observer,
        )
    })?;
    // An array cannot say what its boxes are, so the caller must know.
    let shape = kind.shape();
    if !shape.is_usual() && !asked.has_box {
        let argument = format!("box=({}, {})", shape.box_height(), shape.box_width());
        return Err(PyValueError::new_err(format!(
            "its puzzles are {shape}; give {argument}, here and to later calls"
        )));
    }
    let valid = PyArray1::from_iter(py, dataset.puzzles.iter().map(Option::is_some));
    let tight = |grids: &[Option<Puzzle>], width| {
        (flat(py, grids.iter().map(|grid| grid.as_ref().map(Puzzle::cells)), width), width)
    };
    let puzzles = if kind.has_rules() {
        ReadPuzzles::Variants(
            dataset.puzzles.iter().map(|puzzle| puzzle.as_ref().map(Puzzle::to_string)).collect(),
        )
    } else {
        ReadPuzzles::Grids(tight(&dataset.puzzles, kind.width()))
    };
    Ok((puzzles, dataset.solutions.map(|solutions| tight(&solutions, kind.cells())), valid, dataset.remarks))
}
