//! JSON records, and the nested values of Parquet, which are read as JSON.
//!
//! `syntax` splits a value into its members, `leaves` finds the grids at any depth within them, and
//! `record` turns the members of one record into a puzzle and its stored solution.

mod leaves;
mod record;
mod syntax;

pub(super) use leaves::{JsonLeaf, is_message, leaves, look_of};
pub(super) use record::{JsonRecord, KeyIndex, keep};
pub(super) use syntax::{as_string, is_valid, members, standard};
