//! The native half of the Python package. `python/sudoku_batch` checks and shapes the arguments.

mod call;
mod generate;
mod grids;
mod jobs;
mod judging;
mod rules;
mod strings;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    use crate::puzzle::finding::Finding;
    use crate::puzzle::rating::Rating;
    use crate::puzzle::status::Status;
    #[pymodule_export]
    use crate::python::generate::{generate, generate_picked, generate_variants};
    #[pymodule_export]
    use crate::python::grids::{RuleList, narrow, render, side_of_box};
    #[pymodule_export]
    use crate::python::jobs::{
        candidates, canonical, count, dedup, difficulty, explainer, fill, minimize, neighbours, rate, read,
        shuffle, solve, split, split_groups, trace,
    };
    #[pymodule_export]
    use crate::python::judging::{check, predicted, score_all};
    #[pymodule_export]
    use crate::python::rules::add_rules;
    #[pymodule_export]
    use crate::python::strings::{parse, parse_by_kind};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let ratings = std::iter::once("").chain(Rating::ALL.iter().map(|rating| rating.name()));
        module.add("RATINGS", ratings.collect::<Vec<_>>())?;
        module.add("FINDINGS", [&[""], Finding::NAMES].concat())?;
        module.add("STATUSES", Status::ALL.iter().map(|status| status.name()).collect::<Vec<_>>())?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
