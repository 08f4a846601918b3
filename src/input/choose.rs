//! Picks the puzzle and solution columns, by name and by content, for every format that has any.

use std::io;

use super::Hints;
use crate::puzzle::grid::Grid;
use crate::support::error::bad_data;

const PUZZLE_NAMES: &[&str] = &[
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "sudoku",
    "sudokus",
    "board",
    "boards",
    "grid",
    "grids",
    "givens",
    "mission",
    "input",
    "inputs",
];
const SOLUTION_NAMES: &[&str] = &["solution", "solutions", "answer", "answers"];
/// These often mean something else, so the content must agree.
const LOOSE_SOLUTION_NAMES: &[&str] = &[
    "solved",
    "target",
    "targets",
    "label",
    "labels",
    "output",
    "outputs",
    "prediction",
    "predictions",
    "pred",
];

/// What a column holds in one sample row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// A grid with blanks.
    Puzzle,
    /// A grid without.
    Full,
    /// It may once have been a grid.
    Damaged,
    Empty,
    Number,
    Other,
}

impl Content {
    pub fn of_grid(grid: &Grid) -> Content {
        if grid.is_full() { Content::Full } else { Content::Puzzle }
    }

    pub fn is_grid(self) -> bool {
        matches!(self, Content::Puzzle | Content::Full)
    }

    pub fn is_like_grid(self) -> bool {
        self.is_grid() || self == Content::Damaged
    }
}

pub(super) struct Choice {
    pub puzzle: usize,
    pub solution: Option<usize>,
    /// A lone full grid may be the solution beside a damaged puzzle, so a later row is a better
    /// guide.
    pub is_certain: bool,
}

/// Letter case, padding and a comment mark do not count.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    let bare = |name| str::trim_matches(name, |c: char| c.is_whitespace() || "#\"'\u{feff}".contains(c));
    let lower = |name| bare(name).chars().flat_map(char::to_lowercase);
    lower(a).eq(lower(b))
}

fn is_one_of(name: &str, known: &[&str]) -> bool {
    known.iter().any(|known| same_name(name, known))
}

pub(super) fn is_puzzle_name(name: &str) -> bool {
    is_one_of(name, PUZZLE_NAMES)
}

/// Whether a header is likely to hold this name.
pub(super) fn is_known_name(name: &str, hints: &Hints) -> bool {
    let is_hinted = |hint: &Option<String>| hint.as_ref().is_some_and(|hint| same_name(hint, name));
    let is_number = name.trim().parse::<u64>().is_ok();
    is_puzzle_name(name)
        || is_one_of(name, SOLUTION_NAMES)
        || !is_number && (is_hinted(&hints.column) || is_hinted(&hints.solution_column))
}

/// The column that an option names, or numbers from 1.
pub(super) fn find(hint: &str, names: &[String]) -> io::Result<usize> {
    let by_number = hint.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let found = by_number.filter(|&column| column < names.len());
    let found = found.or_else(|| names.iter().position(|name| name == hint));
    found.or_else(|| names.iter().position(|name| same_name(name, hint))).ok_or_else(|| {
        bad_data(format!("there is no column {hint:?}; the columns are {}", list(names.iter())))
    })
}

pub(super) fn list<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.take(12).map(|name| format!("{name:?}")).collect::<Vec<_>>().join(", ")
}

/// `None` if no column can be the puzzle.
pub(super) fn choose(names: &[String], contents: &[Content], hints: &Hints) -> io::Result<Option<Choice>> {
    let content = |column: usize| contents.get(column).copied().unwrap_or(Content::Empty);
    let columns_where =
        |test: &dyn Fn(usize) -> bool| -> Vec<usize> { (0..names.len()).filter(|&c| test(c)).collect() };
    let hinted_solution = hints.solution_column.as_ref().map(|hint| find(hint, names)).transpose()?;
    let is_solution = |column: usize| {
        Some(column) == hinted_solution
            || is_one_of(&names[column], SOLUTION_NAMES)
            || is_one_of(&names[column], LOOSE_SOLUTION_NAMES)
    };
    let is_named = |column: usize| is_puzzle_name(&names[column]) && !is_solution(column);
    let has_blanks = |column: usize| content(column) == Content::Puzzle && !is_solution(column);

    // Strongest evidence first. The first test that any column passes decides.
    let tests: [(&dyn Fn(usize) -> bool, bool); 7] = [
        (&|column| is_named(column) && content(column) == Content::Puzzle, true),
        (&|column| is_named(column) && content(column).is_like_grid(), true),
        (&|column| is_named(column) && content(column) == Content::Empty || has_blanks(column), true),
        (&is_named, true),
        (&|column| content(column) == Content::Puzzle && Some(column) != hinted_solution, true),
        (&|column| content(column) == Content::Full && !is_solution(column), names.len() == 1),
        (
            &|column| content(column) == Content::Full || is_one_of(&names[column], SOLUTION_NAMES),
            names.len() == 1,
        ),
    ];
    let (candidates, is_certain) = match &hints.column {
        Some(hint) => (vec![find(hint, names)?], true),
        None => {
            let mut passed = tests.iter().map(|(test, is_certain)| (columns_where(test), *is_certain));
            let Some(found) = passed.find(|(columns, _)| !columns.is_empty()) else { return Ok(None) };
            found
        }
    };
    let [puzzle] = candidates[..] else {
        let names = list(candidates.iter().map(|&column| &names[column]));
        return Err(bad_data(format!(
            "several columns could hold the puzzles ({names}); pick one with --column"
        )));
    };

    let tests: [&dyn Fn(usize) -> bool; 4] = [
        &|column| is_one_of(&names[column], SOLUTION_NAMES) && content(column).is_like_grid(),
        &|column| is_solution(column) && content(column).is_like_grid(),
        &|column| is_one_of(&names[column], SOLUTION_NAMES) && content(column) != Content::Number,
        &|column| content(column) == Content::Full,
    ];
    let by_test =
        |test: &&dyn Fn(usize) -> bool| (0..names.len()).find(|&column| column != puzzle && test(column));
    let solution = hinted_solution.or_else(|| tests.iter().find_map(by_test));
    Ok(Some(Choice { puzzle, solution, is_certain }))
}

/// Such as `puzzles in "quizzes", solutions in "solutions"`.
pub(super) fn describe(columns: &crate::table::columns::Columns) -> String {
    let name = |range: &std::ops::Range<usize>| match &columns.names[range.clone()] {
        [first, .., last] => format!("{first:?} to {last:?}"),
        one => list(one.iter()),
    };
    let solutions = columns.solution.as_ref().map(|range| format!(", solutions in {}", name(range)));
    format!("puzzles in {}{}", name(&columns.puzzle), solutions.unwrap_or_default())
}
