//! Makes puzzles for Python.

use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;

use super::call::{named, run};
use super::grids::{FlatGrids, Given, Spelling};
use crate::commands::dedup::Dedup;
use crate::commands::generate::{Generate, Order, Picking};
use crate::output::{Field, Sink};
use crate::puzzle::any::Puzzle;
use crate::puzzle::grid::Grid;
use crate::puzzle::kind::PuzzleKind;
use crate::runtime::{Inputs, Output, Request, Run, Several};
use crate::solver::Solver;
use crate::support::error::{Error, Result};
use crate::table::format::Format;
use crate::tools::generator::Target;

/// The arguments of `generate`.
#[derive(FromPyObject)]
pub struct Arguments {
    seed: u64,
    start: u64,
    size: Option<String>,
    spelling: Spelling,
    clues: Option<(u16, u16)>,
    rating: Option<String>,
    symmetry: String,
    rules: Option<String>,
    tests: Vec<String>,
    by: String,
}

impl Arguments {
    fn target(&self) -> PyResult<(Target, Option<PuzzleKind>)> {
        let target = Target {
            clues: self.clues.map(|(fewest, most)| fewest..=most),
            rating: self.rating.as_deref().map(named).transpose()?,
            symmetry: named(&self.symmetry)?,
            rules: self.rules.clone(),
        };
        Ok((target, self.spelling.asked(self.size.as_deref().map(named).transpose()?)?.kind()))
    }
}

/// Fills `puzzles`, and returns any warning.
#[pyfunction]
pub fn generate(
    puzzles: FlatGrids<'_>,
    arguments: Arguments,
    threads: Option<usize>,
) -> PyResult<Option<String>> {
    let (target, kind) = arguments.target()?;
    let kind = kind.unwrap_or_default();
    let mut cells = puzzles.try_readwrite()?;
    let cells = cells.as_slice_mut()?;
    let count = cells.len() / kind.cells();
    let command = Generate { kind, target: &target, seed: arguments.seed };
    run(puzzles.py(), threads, Solver::Lanes, |run| {
        command.slice(run, (arguments.start, count), Several(cells, kind.cells()))
    })?;
    Ok(target.shortfall(kind))
}

/// In the notation.
#[pyfunction]
pub fn generate_variants(
    py: Python<'_>,
    count: usize,
    arguments: Arguments,
    threads: Option<usize>,
) -> PyResult<Vec<String>> {
    let (target, kind) = arguments.target()?;
    let mut puzzles: Vec<Puzzle> = Vec::new();
    puzzles
        .try_reserve_exact(count)
        .map_err(|_| pyo3::exceptions::PyMemoryError::new_err("so many puzzles do not fit"))?;
    puzzles.resize(count, Grid::EMPTY.into());
    run(py, threads, Solver::Lanes, |run| {
        let command = Generate { kind: target.kind(kind)?, target: &target, seed: arguments.seed };
        command.slice(run, (arguments.start, count), &mut puzzles[..])
    })?;
    Ok(puzzles.iter().map(Puzzle::to_string).collect())
}

#[derive(IntoPyObject)]
pub enum Picked<'py> {
    Grids(FlatGrids<'py>),
    Variants(Vec<String>),
}

/// For `where` and `against`. It is the command line's run, written to memory. Returns any warning too.
#[pyfunction]
pub fn generate_picked<'py>(
    py: Python<'py>,
    count: u64,
    arguments: Arguments,
    against: Option<Given<'py>>,
    threads: Option<usize>,
) -> PyResult<(Picked<'py>, Option<String>)> {
    let (target, asked) = arguments.target()?;
    let by = named(&arguments.by)?;
    let against = against.as_ref().map(Given::rows).transpose()?;
    let mut lines = Vec::new();
    let kind = run(py, threads, Solver::Lanes, |run| {
        let kind = target.kind(asked)?;
        let conditions = arguments.tests.iter().map(|test| test.parse()).collect::<Result<_>>()?;
        let mut picking = Picking { conditions, ..Picking::default() };
        if let Some(against) = &against {
            picking.new_by = Some(by);
            picking.held_out = Dedup { by }.held_out_keys(run, against, kind)?;
        }
        let end = arguments.start.checked_add(count).ok_or_else(|| Error::options("start is too large"))?;
        let source = Generate { kind, target: &target, seed: arguments.seed };
        let request =
            Request { format: Some(Format::Line), fields: vec![Field::Puzzle.into()], ..Request::default() };
        let outputs = vec![Output { request: &request, sink: Sink::stream(&mut lines) }];
        let run = Run { engine: run.engine, shard: None, outputs, observer: run.observer };
        let report =
            Order::new(source, arguments.start..end, picking).write(run, Inputs::default()).into_result()?;
        report.problems.first().map_or(Ok(kind), |shortfall| Err(Error::options(shortfall)))
    })?;
    let picked = if kind.has_rules() {
        Picked::Variants(String::from_utf8_lossy(&lines).lines().map(str::to_owned).collect())
    } else {
        let symbols = lines.iter().filter(|&&byte| byte != b'\n');
        Picked::Grids(PyArray1::from_iter(py, symbols.map(|&symbol| kind.value_of(symbol).unwrap_or(0))))
    };
    Ok((picked, target.shortfall(kind)))
}
