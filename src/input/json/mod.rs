//! JSON records, and the nested values of Parquet, which are read as JSON.
//!
//! `syntax` splits a value into its members, `leaves` finds the grids at any depth within them, and
//! `record` makes columns of them. `read` then gives a record's puzzle and its stored solution.

mod keys;
mod leaves;
mod read;
mod record;
mod syntax;

pub(super) use keys::KeyIndex;
pub(super) use leaves::{JsonLeaf, is_message, leaves, look_of};
pub(super) use read::{MatchedRecord, keep};
pub(super) use record::JsonRecord;
pub(super) use syntax::{as_string, is_valid, members, standard};
