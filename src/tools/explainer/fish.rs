//! X-wing, swordfish and jellyfish: a digit's places in some lines lie in as many crossing lines.

use super::bits::{Nine, TightSearch, each};
use super::board::{Board, Scope};
use super::geometry::{COLUMNS, Group, ROWS};
use super::step::Pattern;

pub(super) fn fish(board: &Board, scope: Scope, size: usize) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    for (bases, covers) in [(COLUMNS.start, ROWS.start), (ROWS.start, COLUMNS.start)] {
        let mut found = Vec::new();
        // With fewer lines left, a fish is a smaller one the other way round.
        for digit in each(scope.digits).filter(|&digit| board.times_placed(digit) + 2 * size <= 9) {
            let places: [Nine; 9] = std::array::from_fn(|line| board.places(bases + line)[digit]);
            for lines in TightSearch::subset(&places, size).all() {
                let sources = each(lines.chosen).map(|line| Group::of_digit(bases + line, digit));
                let targets = each(lines.held).map(|line| Group::of_digit(covers + line, digit));
                found.extend(board.pattern(sources, targets).map(|pattern| (lines.chosen, pattern)));
            }
        }
        // The set of base lines goes before the digit.
        found.sort_by_key(|(lines, _)| *lines);
        patterns.extend(found.into_iter().map(|(_, pattern)| pattern));
    }
    patterns
}
