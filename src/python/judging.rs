//! The jobs that take a prediction or a solution for each puzzle.

use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::call::run;
use super::grids::{FlatGrids, Given, flat_grids};
use super::jobs::{Flags, Integers, integers};
use crate::commands::check::Check;
use crate::commands::score;
use crate::find::{Damage, Stored};
use crate::puzzle::answer_in::AnswerIn;
use crate::puzzle::grid::Grid;
use crate::reply::{Replies, ReplyReader};
use crate::runtime::{Puzzles, SliceRun};
use crate::solver::Solver;
use crate::support::error::{Error, Result};
use crate::table::json::standard;

#[derive(FromPyObject)]
pub enum Predictions<'py> {
    /// Each with whether it is JSON, which stands for any object that is not a string.
    Texts(Vec<(Bound<'py, PyString>, bool)>),
    Grids(Given<'py>),
}

impl Predictions<'_> {
    /// Runs a job on them, without the GIL.
    fn run<T: Send>(
        &self,
        puzzles: &Given<'_>,
        answer_in: Option<&str>,
        threads: Option<usize>,
        job: impl FnOnce(&mut SliceRun<'_>, &dyn Puzzles, score::Given<'_>) -> Result<T> + Send,
    ) -> PyResult<T> {
        let rows = puzzles.rows()?;
        let answer_in: Option<AnswerIn> = answer_in
            .map(str::parse)
            .transpose()
            .map_err(|error: Error| PyValueError::new_err(error.to_string()))?;
        let reader = ReplyReader { size: rows.kind().size(), answer_in: answer_in.as_ref() };
        let run_with = |count: usize, read: &(dyn Fn(usize) -> Replies + Sync)| {
            run(puzzles.py(), threads, Solver::Lanes, |run| job(run, &rows, score::Given { count, read }))
        };
        match self {
            Predictions::Texts(texts) => {
                // Encoding long replies takes a while.
                let encoded = texts.iter().map(|(text, is_json)| {
                    puzzles.py().check_signals().map(|()| (text.to_string_lossy(), *is_json))
                });
                let texts = encoded.collect::<PyResult<Vec<_>>>()?;
                run_with(texts.len(), &|index| match &texts[index] {
                    (json, true) => reader.json(&standard(json.as_bytes())),
                    (text, false) => reader.text(text.as_bytes()).into(),
                })
            }
            Predictions::Grids(grids) => {
                let grids = grids.rows()?;
                run_with(grids.indices().count(), &|index| {
                    let stored = match grids.get(index) {
                        Ok(read) if read.grid == Grid::EMPTY => Stored::Empty,
                        Ok(read) => Stored::Grid(read.grid),
                        Err(_) if grids.cells_of(index).iter().all(|&cell| cell > 1) => {
                            Stored::Unreadable(Damage::OneAdded)
                        }
                        Err(_) => Stored::Unreadable(Damage::Unknown),
                    };
                    reader.bare(stored).into()
                })
            }
        }
    }
}

/// `correct`, `blanks` and `blanks_right`.
type Scores<'py> = (Flags<'py>, Integers<'py>, Integers<'py>);

/// Also gives the warnings.
#[pyfunction]
#[pyo3(name = "score")]
pub fn score_all<'py>(
    puzzles: Given<'py>,
    predictions: Predictions<'py>,
    answer_in: Option<&str>,
    threads: Option<usize>,
) -> PyResult<(Scores<'py>, Vec<String>)> {
    let py = puzzles.py();
    let (scores, warnings) = predictions.run(&puzzles, answer_in, threads, score::slice)?;
    let correct = PyArray1::from_iter(py, scores.iter().map(|score| score.correct));
    let blanks = integers(py, scores.iter().map(|score| Some(score.blanks.into())));
    let blanks_right = integers(py, scores.iter().map(|score| Some(score.blanks_right.into())));
    Ok(((correct, blanks, blanks_right), warnings))
}

#[pyfunction]
pub fn predicted<'py>(
    puzzles: Given<'py>,
    predictions: Predictions<'py>,
    answer_in: Option<&str>,
    threads: Option<usize>,
) -> PyResult<FlatGrids<'py>> {
    Ok(flat_grids(puzzles.py(), predictions.run(&puzzles, answer_in, threads, score::predicted)?))
}

/// Indices into `FINDINGS`.
#[pyfunction]
pub fn check<'py>(
    puzzles: Given<'py>,
    solutions: Option<Predictions<'py>>,
    minimal: bool,
    threads: Option<usize>,
) -> PyResult<FlatGrids<'py>> {
    let py = puzzles.py();
    let command = Check { minimal, timeout: None };
    let findings = match solutions {
        Some(solutions) => solutions
            .run(&puzzles, None, threads, |run, rows, given| command.slice(run, rows, Some(given)))?,
        None => {
            let rows = puzzles.rows()?;
            run(py, threads, Solver::Lanes, |run| command.slice(run, &rows, None))?
        }
    };
    Ok(PyArray1::from_iter(
        py,
        findings.into_iter().map(|finding| finding.map_or(0, |finding| finding as u8 + 1)),
    ))
}
