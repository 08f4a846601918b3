//! The in-memory jobs that the Rust and Python libraries share.

use std::time::Duration;

use super::memory::{MemoryJob, Puzzles};
use super::{Engine, Observer};
use crate::error::Result;
use crate::rating::Rating;
use crate::solver::{Batch, Goal};
use crate::status::Status;
use crate::tools::rating::Rater;

/// `None` for a puzzle that timed out.
pub(crate) fn count(
    engine: &Engine,
    puzzles: &dyn Puzzles,
    limit: u64,
    timeout: Option<Duration>,
    observer: &mut dyn Observer,
) -> Result<Vec<Option<u64>>> {
    let mut counts = vec![None; puzzles.count()];
    let finish = |batch: &Batch, _, counts: &mut [Option<u64>]| {
        for (count, verdict) in counts.iter_mut().zip(&batch.verdicts) {
            *count = (verdict.status != Status::Timeout).then_some(verdict.count.min(limit));
        }
        Ok(())
    };
    let goal = Some(Goal { timeout, ..Goal::count(limit) });
    MemoryJob { engine, kind: "count", goal, puzzles }.run(&mut counts[..], || finish, observer)?;
    Ok(counts)
}

/// `None` for a puzzle that is not unique.
pub(crate) fn rate(
    engine: &Engine,
    puzzles: &dyn Puzzles,
    observer: &mut dyn Observer,
) -> Result<Vec<Option<Rating>>> {
    let mut ratings = vec![None; puzzles.count()];
    let new_finish = || {
        let mut rater = Rater::new(engine.backend, &engine.cancel);
        move |batch: &Batch, _, ratings: &mut [Option<Rating>]| {
            rater.rate_batch(batch).map(|found| ratings.copy_from_slice(&found))
        }
    };
    MemoryJob { engine, kind: "rate", goal: Some(Goal::UNIQUENESS), puzzles }.run(
        &mut ratings[..],
        new_finish,
        observer,
    )?;
    Ok(ratings)
}
