//! What a run did and how fast: the numbers, and a renderer for each format.

#[cfg(feature = "cli")]
mod baseline;
mod breakdown;
#[cfg(feature = "cli")]
pub(crate) mod comparison;
mod distribution;
mod group_value;
#[cfg(feature = "cli")]
pub(crate) mod hgrm;
#[cfg(feature = "cli")]
pub(crate) mod html;
#[cfg(feature = "cli")]
pub(crate) mod merge;
mod numbering;
#[cfg(feature = "cli")]
pub(crate) mod speeds;
mod stats;
mod summary;
mod text_table;
pub(crate) mod units;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::support::shard::Shard;
pub(crate) use breakdown::{Breakdown, GroupSums};
use distribution::Distribution;
pub(crate) use group_value::band_names;
pub(crate) use numbering::{InShard, Place, ShardPart};
pub(crate) use stats::{Stats, tally};
pub(crate) use summary::{Fact, Summary};

pub(crate) const SCHEMA: u32 = 1;
pub(crate) const PROBLEMS_SHOWN: usize = 20;

/// The JSON report, field for field. A new field needs a default, so that old reports still open.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ReportData {
    pub schema: u32,
    pub kind: String,
    pub version: String,
    pub shard: Option<Shard>,
    pub puzzles: u64,
    pub status: BTreeMap<String, u64>,
    pub wall_ns: u64,
    pub puzzles_per_second: f64,
    pub threads: usize,
    pub solver: String,
    pub simd: String,
    pub slowest: Vec<Costly>,
    pub latency_ns: Distribution,
    pub cost_ns: Distribution,
    /// The job's own counts, such as `passed_over` or `duplicates`.
    #[serde(default)]
    pub counts: BTreeMap<String, u64>,
    #[serde(flatten)]
    pub breakdown: Breakdown,
    #[serde(default)]
    pub problem_count: u64,
    /// The first few, as `file:line: cause`.
    #[serde(default)]
    pub problems: Vec<String>,
    #[serde(default)]
    pub warnings: Vec<String>,
    #[serde(default)]
    pub inputs: Vec<InputNote>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// For a shard: the size and a checksum of each input.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input_fingerprint: Option<String>,
    /// What each shard that it covers has read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<ShardPart>,
    /// For a merged report, the shards that it covers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub merged_shards: Vec<Shard>,
    #[cfg(feature = "cli")]
    #[serde(rename = "bench", default, skip_serializing_if = "Option::is_none")]
    pub speeds: Option<speeds::SpeedTable>,
    /// For a merged report: the runs of other commands or solvers, which are not added to it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub beside: Vec<ReportData>,
}

/// One of the costliest puzzles.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Costly {
    /// These two are null where a shard does not know them.
    pub index: Option<u64>,
    pub file: String,
    pub line: Option<u64>,
    pub cost_ns: u64,
    pub latency_ns: u64,
    pub guesses: u32,
    pub puzzle: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_shard: Option<InShard>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct InputNote {
    pub file: String,
    pub layout: String,
}

impl ReportData {
    pub fn set_wall(&mut self, wall_ns: u64) {
        self.wall_ns = wall_ns;
        self.puzzles_per_second = self.puzzles as f64 * 1e9 / wall_ns.max(1) as f64;
    }

    pub fn count(&self, name: &str) -> u64 {
        self.counts.get(name).copied().unwrap_or(0)
    }

    pub fn to_json(&self) -> String {
        // Plain numbers, strings and maps with string keys always serialise.
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}
