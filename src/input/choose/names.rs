//! Finds a column by its name.

use std::io;

use crate::input::{Hints, Mode};
use crate::support::error::bad_data;
use crate::table::names::{Role, folded, rest_of_path};

/// Whether a header is likely to hold this name.
pub fn is_known_name(name: &str, hints: &Hints) -> bool {
    let is_hinted = |hint: &Option<String>| {
        hint.as_ref().is_some_and(|hint| folded(hint) == folded(name) || rest_of_path(hint, name).is_some())
    };
    let is_number = name.trim().parse::<u64>().is_ok();
    matches!(Role::of(name), Role::Puzzle | Role::Solution)
        || hints.mode == Mode::Predictions && Role::of(name).is_for_solutions()
        || !is_number && (is_hinted(&hints.column) || is_hinted(&hints.solution_column))
}

/// The column that an option names, or numbers from 1.
pub fn find<'a>(hint: &str, mut names: impl Iterator<Item = &'a String> + Clone) -> io::Result<usize> {
    let all = names.clone();
    let wanted = folded(hint);
    let by_number = hint.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let found = by_number.filter(|&column| column < all.clone().count());
    let found = found.or_else(|| all.clone().position(|name| name == hint));
    let found = found.or_else(|| names.position(|name| folded(name) == wanted));
    found.ok_or_else(|| bad_data(format!("there is no column {hint:?}; the columns are {}", list(all))))
}

pub fn list<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.take(12).map(|name| format!("{name:?}")).collect::<Vec<_>>().join(", ")
}
