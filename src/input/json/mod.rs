//! JSON records, and the nested values of Parquet, which are read as JSON.
//!
//! `leaves` finds the grids at any depth within a value, and
//! `record` makes columns of them. `read` then gives a record's puzzle and its stored solution.

mod keys;
mod leaves;
mod read;
mod record;
pub(super) mod scanner;

pub(super) use keys::KeyIndex;
pub(super) use leaves::{JsonLeaf, leaves, look_of, read_grid, without_examples};
pub(super) use read::{MatchedRecord, keep};
pub(super) use record::JsonRecord;
