//! What every call from Python does: convert its options, let go of the GIL, and raise its errors.

use std::io;
use std::str::FromStr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::runtime::{Engine, Observer, Progress, SliceRun};
use crate::solver::Solver;
use crate::support::cancel::{POLL, StopQuestion};
use crate::support::error::{Error, Result};
use crate::support::named_enum::ParseNameError;
use crate::support::simd::Simd;

/// Lets Python's signal handlers run now and then, so that Ctrl-C is answered.
struct Signals {
    last_check: Instant,
    raised: Option<PyErr>,
}

#[derive(Clone)]
struct SharedSignals(Arc<Mutex<Signals>>);

impl SharedSignals {
    fn lock(&self) -> MutexGuard<'_, Signals> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn has_raised(&self) -> bool {
        let mut signals = self.lock();
        if signals.raised.is_none() && signals.last_check.elapsed() >= POLL {
            signals.raised = Python::attach(|py| py.check_signals()).err();
            signals.last_check = Instant::now();
        }
        signals.raised.is_some()
    }
}

impl Observer for SharedSignals {
    fn progress(&mut self, _: Progress) -> Result<()> {
        if self.has_raised() { Err(Error::Interrupted) } else { Ok(()) }
    }

    fn stop_question(&self) -> Option<StopQuestion> {
        let signals = self.clone();
        Some(Arc::new(move || signals.has_raised()))
    }
}

/// Runs a job without the GIL. Its threads end with it, so a forked child inherits none.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    solver: Solver,
    job: impl FnOnce(&mut SliceRun<'_>) -> Result<T> + Send,
) -> PyResult<T> {
    let mut signals =
        SharedSignals(Arc::new(Mutex::new(Signals { last_check: Instant::now(), raised: None })));
    let result = py.detach(|| {
        job(&mut SliceRun { engine: &Engine::new(threads, solver, Simd::Auto)?, observer: &mut signals })
    });
    result.map_err(|error| match error {
        Error::Options(message) => PyValueError::new_err(message),
        Error::Input { name, source } if source.raw_os_error().is_some() => {
            io::Error::new(source.kind(), format!("{name}: {source}")).into()
        }
        error @ Error::Input { .. } => PyValueError::new_err(error.to_string()),
        error => signals.lock().raised.take().unwrap_or_else(|| PyRuntimeError::new_err(error.to_string())),
    })
}

pub fn named<T: FromStr<Err = ParseNameError>>(name: &str) -> PyResult<T> {
    name.parse().map_err(|error: ParseNameError| PyValueError::new_err(error.to_string()))
}

pub fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let parse = |seconds| Duration::try_from_secs_f64(seconds).ok().filter(|duration| !duration.is_zero());
    let refusal = || PyValueError::new_err("timeout must be a positive number of seconds");
    seconds.map(|seconds| parse(seconds).ok_or_else(refusal)).transpose()
}
