//! A shard that does not read the text before its part cannot number its costliest puzzles. Its
//! report says how much it read, and a merge of the shards numbers them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::support::shard::Shard;

/// Where a puzzle stands, as far as that is known.
pub(crate) struct Place {
    pub index: Option<u64>,
    pub line: Option<u64>,
    pub in_shard: Option<InShard>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct InShard {
    pub shard: u32,
    pub index: u64,
    /// Which of the inputs, from 0.
    pub input: usize,
    /// From the start of the shard's part of that input.
    pub line: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ShardPart {
    pub shard: Shard,
    pub puzzles: u64,
    /// By input.
    pub lines: BTreeMap<usize, u64>,
}
