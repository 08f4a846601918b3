//! Makes puzzles for Python.

use numpy::PyArrayMethods;
use pyo3::prelude::*;

use super::call::{named, run};
use super::grids::{FlatGrids, Spelling};
use crate::commands::generate::Generate;
use crate::puzzle::any::Puzzle;
use crate::puzzle::grid::Grid;
use crate::puzzle::kind::PuzzleKind;
use crate::runtime::Several;
use crate::solver::Solver;
use crate::tools::generator::Target;

/// The arguments of `generate`.
#[derive(FromPyObject)]
pub struct Order {
    seed: u64,
    start: u64,
    size: Option<String>,
    spelling: Spelling,
    clues: Option<(u16, u16)>,
    rating: Option<String>,
    symmetry: String,
    rules: Option<String>,
}

impl Order {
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
pub fn generate(puzzles: FlatGrids<'_>, order: Order, threads: Option<usize>) -> PyResult<Option<String>> {
    let (target, kind) = order.target()?;
    let kind = kind.unwrap_or_default();
    let mut cells = puzzles.try_readwrite()?;
    let cells = cells.as_slice_mut()?;
    let count = cells.len() / kind.cells();
    let command = Generate { kind, target: &target, seed: order.seed };
    run(puzzles.py(), threads, Solver::Lanes, |run| {
        command.slice(run, (order.start, count), Several(cells, kind.cells()))
    })?;
    Ok(target.shortfall(kind))
}

/// In the notation.
#[pyfunction]
pub fn generate_variants(
    py: Python<'_>,
    count: usize,
    order: Order,
    threads: Option<usize>,
) -> PyResult<Vec<String>> {
    let (target, kind) = order.target()?;
    let mut puzzles: Vec<Puzzle> = Vec::new();
    puzzles
        .try_reserve_exact(count)
        .map_err(|_| pyo3::exceptions::PyMemoryError::new_err("so many puzzles do not fit"))?;
    puzzles.resize(count, Grid::EMPTY.into());
    run(py, threads, Solver::Lanes, |run| {
        let command = Generate { kind: target.kind(kind)?, target: &target, seed: order.seed };
        command.slice(run, (order.start, count), &mut puzzles[..])
    })?;
    Ok(puzzles.iter().map(Puzzle::to_string).collect())
}
