//! Naked and hidden pairs, triples and quads.
//!
//! A subset of more than half of a house's empty cells is a smaller one of the other sort, which
//! stands higher on the ladder. So such houses are passed over.

use super::bits::{TightSearch, count, each, lowest};
use super::board::{Board, Scope};
use super::geometry::{Group, cell_at};
use super::step::{Found, Pattern};

/// Some cells of a house hold only as many digits.
pub(super) fn naked(board: &Board, scope: Scope, size: usize) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    for house in scope.houses().filter(|&house| count(board.empty_places(house)) >= 2 * size) {
        for subset in TightSearch::subset(&board.digits_in(house), size).all() {
            let cells = each(subset.chosen).map(|place| Group::of_cell(cell_at(house, place)));
            let digits = each(subset.held).map(|digit| Group::of_digit(house, digit));
            patterns.extend(board.pattern(cells, digits));
        }
    }
    patterns
}

/// Some digits have only as many places in a house.
pub(super) fn hidden(board: &Board, scope: Scope, size: usize) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    for house in scope.houses().filter(|&house| count(board.empty_places(house)) > 2 * size) {
        for subset in TightSearch::subset(board.places(house), size).all() {
            let digits = each(subset.chosen).map(|digit| Group::of_digit(house, digit));
            let cells = each(subset.held).map(|place| Group::of_cell(cell_at(house, place)));
            patterns.extend(board.pattern(digits, cells));
        }
    }
    patterns
}

/// A hidden subset that leaves another digit one place in its house.
pub(super) fn direct_hidden(board: &Board, scope: Scope, size: usize) -> Option<Found> {
    for house in scope.houses().filter(|&house| count(board.empty_places(house)) > size) {
        let places = board.places(house);
        for subset in TightSearch::subset(places, size).all() {
            let outside = places.map(|places| places & !subset.held);
            if let Some(digit) = outside.iter().position(|&places| count(places) == 1) {
                return Some(Found::placing(Group::of_digit(house, digit).member(lowest(outside[digit]))));
            }
        }
    }
    None
}
