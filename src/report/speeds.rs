//! The speeds that were measured, a row for each case, as the JSON report holds them.

use serde::{Deserialize, Serialize};

use super::distribution::Distribution;
use crate::support::error::printable;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SpeedTable {
    pub processor: String,
    pub runs: u32,
    /// Of our own solvers.
    pub rows: Vec<SpeedRow>,
    #[serde(default)]
    pub peers: Vec<PeerRow>,
}

/// Of the best run.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Speed {
    /// In one run: more than the file has if it was repeated, and fewer if it was sampled.
    pub puzzles: u64,
    pub puzzles_per_second: f64,
    /// How much slower the worst run was, as a share of the best.
    pub spread: f64,
    pub ns_per_puzzle: f64,
    /// The least processor time of a run, divided by the least wall time. Older reports lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cores_busy: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SpeedRow {
    pub file: String,
    /// A checksum of the file's puzzles, and whether any solution would do. Older reports lack both.
    #[serde(default)]
    pub fingerprint: Option<String>,
    #[serde(default)]
    pub any: Option<bool>,
    pub solver: String,
    pub simd: String,
    pub threads: usize,
    /// It was timed beside peers, and not in memory.
    #[serde(default)]
    pub whole_process: bool,
    #[serde(flatten)]
    pub speed: Speed,
    pub puzzles_in_file: u64,
    /// Beside peers: how many of those all were given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sample: Option<u64>,
    pub timeouts: u64,
    pub guesses_per_puzzle: f64,
    pub share_without_guess: f64,
    pub latency_p50_ns: u64,
    pub latency_p99_ns: u64,
    pub latency_max_ns: u64,
    /// Older reports have these only for all cases together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub latency_ns: Option<Distribution>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost_ns: Option<Distribution>,
    /// Speed for each thread, as a share of that with the fewest threads.
    pub scaling_efficiency: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub times_ours: Option<f64>,
    /// Speed against the baseline's, less 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<f64>,
}

/// One with a problem has no figures.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PeerRow {
    pub name: String,
    pub file: String,
    pub ns_per_puzzle: Option<f64>,
    /// Its time for a puzzle, divided by that of our first solver.
    pub times_ours: Option<f64>,
    /// As `file:line: cause`.
    pub problem: Option<String>,
    pub line: Option<u64>,
    pub fingerprint: String,
    pub puzzles: Option<u64>,
    pub spread: Option<f64>,
    pub cores_busy: Option<f64>,
    pub start_up_ns: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<f64>,
}

impl SpeedRow {
    /// Without its file.
    pub(super) fn settings(&self) -> String {
        format!("{}, {}, -j {}", self.solver, self.simd, self.threads)
    }
}

impl PeerRow {
    pub(super) fn speed(&self) -> Option<Speed> {
        Some(Speed {
            puzzles: self.puzzles?,
            puzzles_per_second: 1e9 / self.ns_per_puzzle?,
            spread: self.spread?,
            ns_per_puzzle: self.ns_per_puzzle?,
            cores_busy: self.cores_busy,
        })
    }
}

impl SpeedTable {
    /// A message for each peer that has failed.
    pub fn problems(&self) -> impl Iterator<Item = String> {
        let message = |peer: &PeerRow| Some(printable(&format!("{}: {}", peer.name, peer.problem.as_ref()?)));
        self.peers.iter().filter_map(message)
    }
}
