//! A cell with one digit left, or a digit with one place left.

use std::ops::Range;

use super::bits::{Nine, lowest};
use super::board::Board;
use super::geometry::{Candidate, Group, HOUSES, cell_at};
use super::step::Found;

/// The only empty cell of a house.
pub(super) fn last_cell(board: &Board) -> Option<Found> {
    let house = (0..HOUSES).find(|&house| is_single(board.empty_places(house)))?;
    let cell = cell_at(house, lowest(board.empty_places(house)));
    only_member(board, Group::of_cell(cell))
}

pub(super) fn hidden(board: &Board, mut houses: Range<usize>) -> Option<Found> {
    // No early exit within a house, so that this compiles to vector code.
    let has_single = |places: &[Nine; 9]| places.iter().fold(false, |any, &set| any | is_single(set));
    let house = houses.find(|&house| has_single(board.places(house)))?;
    let digit = board.places(house).iter().position(|&places| is_single(places))?;
    only_member(board, Group::of_digit(house, digit))
}

pub(super) fn naked(board: &Board) -> Option<Found> {
    let cell = board.cells().iter().position(|&digits| is_single(digits))?;
    Some(Found::placing(Candidate::new(cell, lowest(board.digits(cell)))))
}

fn only_member(board: &Board, group: Group) -> Option<Found> {
    board.members(group).next().map(Found::placing)
}

#[inline]
fn is_single(set: Nine) -> bool {
    (set != 0) & (set & set.wrapping_sub(1) == 0)
}
