//! The native half of the Python package. `python/sudoku_batch` checks and shapes the arguments.

mod call;
mod grids;
mod jobs;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    use crate::puzzle::rating::Rating;
    use crate::puzzle::status::Status;
    #[pymodule_export]
    use crate::python::grids::{narrow, parse, parse_predictions, render};
    #[pymodule_export]
    use crate::python::jobs::{
        canonical, count, dedup, difficulty, fill, generate, minimize, rate, read, score, shuffle, solve,
        split, trace,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let ratings = std::iter::once("").chain(Rating::ALL.iter().map(|rating| rating.name()));
        module.add("RATINGS", ratings.collect::<Vec<_>>())?;
        module.add("STATUSES", Status::ALL.iter().map(|status| status.name()).collect::<Vec<_>>())?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
