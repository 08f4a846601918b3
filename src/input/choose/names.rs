//! What a column's name says about it.

use std::io;

use crate::input::{Hints, Mode};
use crate::puzzle::variants::names_other_rules;
use crate::support::error::bad_data;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    /// The right answer, by name.
    Solution,
    /// What a model answered.
    Prediction,
    /// Often a solution, and often a category or a flag.
    Label,
    /// A trace or a map of regions, which may have 81 small numbers, and is no grid.
    NoGrid,
    Unknown,
}

/// Letter case, padding and a comment mark do not count in a name.
pub fn folded(name: &str) -> String {
    name.trim_matches(|c: char| c.is_whitespace() || "#\"'\u{feff}".contains(c)).to_lowercase()
}

impl Role {
    pub fn of(name: &str) -> Role {
        let name = folded(name);
        match name.strip_suffix('s').unwrap_or(&name) {
            "puzzle" | "quiz" | "quizze" | "question" | "sudoku" | "board" | "grid" | "mission" | "input" => {
                Role::Puzzle
            }
            "given" if name == "givens" => Role::Puzzle,
            "solution" | "answer" => Role::Solution,
            "prediction" | "pred" | "output" | "response" | "completion" | "assistant" => Role::Prediction,
            "label" | "target" | "solved" => Role::Label,
            "step" | "technique" if name.ends_with('s') => Role::NoGrid,
            _ if names_other_rules(&name) => Role::NoGrid,
            _ => Role::Unknown,
        }
    }

    pub fn is_for_solutions(self) -> bool {
        matches!(self, Role::Solution | Role::Prediction | Role::Label)
    }
}

pub fn is_named_as_id(name: &str) -> bool {
    folded(name).rsplit(['_', ' ', '-', '.']).next() == Some("id")
}

/// Of a path, the last key counts.
pub fn is_named_as_prediction(name: &str) -> bool {
    name.rsplit('.').next().is_some_and(|key| Role::of(key) == Role::Prediction)
}

/// What follows the column's name in a path such as `metadata.puzzle`.
pub fn rest_of_path<'a>(path: &'a str, column: &str) -> Option<&'a str> {
    let (dot, _) = path.match_indices('.').find(|&(dot, _)| folded(&path[..dot]) == folded(column))?;
    Some(&path[dot + 1..])
}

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
