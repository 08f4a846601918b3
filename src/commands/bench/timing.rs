//! What the timed runs of one case add up to.

use std::time::Duration;

use crate::report::speeds::Speed;

/// A shorter run is mostly noise, so a small file is repeated.
pub(super) const SHORTEST_RUN: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub wall: Duration,
    /// `None` where the system does not tell it.
    pub processor: Option<Duration>,
}

/// Of runs that each solved so many puzzles. `None` if there was no run.
pub(super) fn speed(runs: &[Timing], puzzles: u64) -> Option<Speed> {
    let seconds = |time: Duration| time.as_secs_f64().max(1e-9);
    let best = seconds(runs.iter().map(|run| run.wall).min()?);
    let worst = seconds(runs.iter().map(|run| run.wall).max()?);
    let least_used = runs.iter().filter_map(|run| run.processor).min();
    Some(Speed {
        puzzles,
        puzzles_per_second: puzzles as f64 / best,
        spread: 1.0 - best / worst,
        ns_per_puzzle: 1e9 * best / puzzles as f64,
        cores_busy: least_used.map(|used| seconds(used) / best),
    })
}
