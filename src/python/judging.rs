//! The jobs that take a prediction or a solution for each puzzle.

use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::call::run;
use super::grids::{FlatGrids, Given, flat};
use super::jobs::{Flags, Integers, integers};
use crate::commands::check::Check;
use crate::commands::score::{self, Adjustments, Scored};
use crate::find::Stored;
use crate::puzzle::answer_in::AnswerIn;
use crate::reply::{Replies, Reply, ReplyReader};
use crate::runtime::{Puzzles, SliceRun};
use crate::solver::Solver;
use crate::support::error::{Error, Result};
use crate::table::json::standard;

#[derive(FromPyObject)]
pub enum Predictions<'py> {
    /// Each with whether it is JSON, which stands for any object that is not a string, and whether it
    /// starts inside thinking.
    Texts(Vec<(Bound<'py, PyString>, bool, bool)>),
    /// Their numbers, as [`Stored::Numbers`] holds them.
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
        let reader = ReplyReader { kind: rows.kind().without_candidates(), answer_in: answer_in.as_ref() };
        let run_with = |count: usize, read: &(dyn Fn(usize) -> Replies + Sync)| {
            run(puzzles.py(), threads, Solver::Lanes, |run| job(run, &rows, score::Given { count, read }))
        };
        match self {
            Predictions::Texts(texts) => {
                // Encoding long replies takes a while.
                let encoded = texts.iter().map(|(text, is_json, is_thinking)| {
                    puzzles.py().check_signals().map(|()| (text.to_string_lossy(), *is_json, *is_thinking))
                });
                let texts = encoded.collect::<PyResult<Vec<_>>>()?;
                run_with(texts.len(), &|index| {
                    let (text, is_json, is_thinking) = &texts[index];
                    let replies = if *is_json {
                        reader.json(&standard(text.as_bytes()))
                    } else {
                        reader.string(text.as_bytes())
                    };
                    if *is_thinking { replies.map(Reply::after_thinking) } else { replies }
                })
            }
            Predictions::Grids(grids) => {
                let grids = grids.rows()?;
                run_with(grids.indices().count(), &|index| {
                    reader.bare(Stored::of_numbers(grids.cells_of(index))).into()
                })
            }
        }
    }
}

/// `correct`, `blanks` and `blanks_right`.
type Scores<'py> = (Flags<'py>, Integers<'py>, Integers<'py>);

/// `answer_in`, `offset` and `blanks_only`.
type Reading = (Option<String>, i32, bool);

/// Also gives any problem, and any warning.
#[pyfunction]
#[pyo3(name = "score")]
pub fn score_all<'py>(
    puzzles: Given<'py>,
    predictions: Predictions<'py>,
    reading: Reading,
    threads: Option<usize>,
) -> PyResult<(Scores<'py>, Option<String>, Option<String>)> {
    let py = puzzles.py();
    let (answer_in, offset, blanks_only) = reading;
    let Scored { scores, problem, warning } =
        predictions.run(&puzzles, answer_in.as_deref(), threads, |run, rows, given| {
            score::scores(run, rows, given, Adjustments { offset, blanks_only })
        })?;
    let correct = PyArray1::from_iter(py, scores.iter().map(|score| score.correct));
    let blanks = integers(py, scores.iter().map(|score| Some(score.blanks.into())));
    let blanks_right = integers(py, scores.iter().map(|score| Some(score.blanks_right.into())));
    Ok(((correct, blanks, blanks_right), problem, warning))
}

#[pyfunction]
pub fn predicted<'py>(
    puzzles: Given<'py>,
    predictions: Predictions<'py>,
    reading: Reading,
    threads: Option<usize>,
) -> PyResult<FlatGrids<'py>> {
    let (answer_in, offset, blanks_only) = reading;
    let grids = predictions.run(&puzzles, answer_in.as_deref(), threads, |run, rows, given| {
        score::predicted(run, rows, given, Adjustments { offset, blanks_only })
    })?;
    Ok(flat(puzzles.py(), grids, puzzles.rows()?.kind().cells()))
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
