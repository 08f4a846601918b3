//! Knows the columns in which datasets state rules. Both the name and the value must say so: `region=Europe` and
//! `cages=[]` state none.
//!
//! `names` knows the words, and `statement` reads a value, with `cages` for a killer's. `seen` decides from the first
//! records whether the run has rules, or is refused. `apply_rules`, beside this folder, then gives each record its own.

mod cages;
mod names;
mod seen;
mod statement;

pub(super) use names::{holds_maps, is_among};
pub(super) use seen::{OtherReading, SeenRules};
pub(super) use statement::{Stated, Statement, is_unnamed_map, may_state_rules, stated_in};
