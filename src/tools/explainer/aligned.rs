//! Aligned pair and triple exclusion.
//!
//! A *witness* is a cell with few candidates that sees all of two or three *base* cells. The base
//! cannot take all of a witness's digits. A candidate of the base goes if that rules out every
//! assignment in which it appears.

use super::bits::{Cells, Nine, count, each, each_cell, has_several};
use super::board::{Board, Scope};
use super::geometry::{Candidate, cells_of, houses_of, in_peer_order, peers};
use super::step::Found;
use crate::puzzle::grid::CELLS;

pub(super) fn pair(board: &Board, scope: Scope) -> Option<Found> {
    let empty = Scope::ALL.cells & !board.cells_of_size(0);
    let two_digit_cells = board.cells_of_size(2);
    let cells_with = board.cells_by_digit();
    // Only a witness that shares a digit with each base cell rules anything out. It takes two of
    // them: what one can do is a naked pair.
    let mut witnesses_of = [0; CELLS];
    let mut earlier_cells: Cells = 0;
    for later in each_cell(empty) {
        let sharing = each(board.digits(later)).fold(0, |cells, digit| cells | cells_with[digit]);
        witnesses_of[later] = peers(later) & two_digit_cells & sharing;
        for earlier in each_cell(earlier_cells & seeing_several(witnesses_of[later])) {
            let witnesses = witnesses_of[earlier] & witnesses_of[later];
            let involved = witnesses | 1 << earlier | 1 << later;
            if has_several(witnesses) && involved & scope.cells != 0 {
                let found = exclude_from_pair(board, [earlier, later], witnesses);
                if found.is_some() {
                    return found;
                }
            }
        }
        earlier_cells |= 1 << later;
    }
    None
}

pub(super) fn triple(board: &Board, scope: Scope) -> Option<Found> {
    let empty = Scope::ALL.cells & !board.cells_of_size(0);
    let small_cells = board.cells_of_size(2) | board.cells_of_size(3);
    let within = cells_within_each_set(board, small_cells);
    let can_be_third =
        |cell: usize, pair: [usize; 2]| small_cells & (peers(pair[0]) | peers(pair[1])) & 1 << cell != 0;
    for later in each_cell(empty) {
        let earlier_cells = empty & ((1 << later) - 1);
        for earlier in each_cell(earlier_cells & seeing_several(peers(later) & small_cells)) {
            let pair = 1 << earlier | 1 << later;
            let pair_witnesses = peers(earlier) & peers(later) & small_cells;
            let pair_digits = board.digits(earlier) | board.digits(later);
            let thirds =
                small_cells & (peers(earlier) | peers(later)) & seeing_several(pair_witnesses) & !pair;
            let exclude = |third: usize| {
                let witnesses = pair_witnesses & peers(third);
                let useful = witnesses & within[usize::from(pair_digits | board.digits(third))];
                let involved = useful | pair | 1 << third;
                let could_remove = useful != 0 && (witnesses | involved) & scope.cells != 0;
                // What happens within one house is a naked or hidden subset.
                if !could_remove || houses_of(third).iter().any(|&house| involved & !cells_of(house) == 0) {
                    return None;
                }
                let was_tried = third < later && can_be_third(later, [earlier, third]);
                if was_tried { None } else { exclude_from_triple(board, [earlier, later, third], useful) }
            };
            // The order matters only once there is a step, and plain order is quicker.
            if each_cell(thirds).any(|third| exclude(third).is_some()) {
                return in_peer_order(earlier, thirds).chain(in_peer_order(later, thirds)).find_map(exclude);
            }
        }
    }
    None
}

/// The cells that see at least two of these.
fn seeing_several(cells: Cells) -> Cells {
    let mut seeing_one = 0;
    let mut seeing_two = 0;
    for cell in each_cell(cells) {
        seeing_two |= seeing_one & peers(cell);
        seeing_one |= peers(cell);
    }
    seeing_two
}

/// For each set of digits, those of `cells` that have no other candidate.
fn cells_within_each_set(board: &Board, cells: Cells) -> [Cells; 512] {
    let mut within = [0; 512];
    within[511] = cells;
    let mut done = 1;
    for digit in 0..9 {
        let lacking = !board.cells_with(digit);
        let (rest, with_digit) = within.split_at_mut(512 - done);
        for (without, with) in rest[512 - 2 * done..].iter_mut().zip(with_digit) {
            *without = *with & lacking;
        }
        done *= 2;
    }
    within
}

fn exclude_from_pair(board: &Board, base: [usize; 2], witnesses: Cells) -> Option<Found> {
    let [first, second] = base;
    let mut possible = [0; 2];
    for digit in each(board.digits(first)) {
        let taken = 1 << digit;
        let partners = board.digits(second) & !clash(first, second, taken) & spared(board, witnesses, taken);
        if partners != 0 {
            possible[0] |= taken;
            possible[1] |= partners;
        }
    }
    remove_impossible(board, &base, &possible)
}

fn exclude_from_triple(board: &Board, base: [usize; 3], witnesses: Cells) -> Option<Found> {
    let [first, second, third] = base;
    let all_digits = base.map(|cell| board.digits(cell));
    let mut possible = [0; 3];
    for one in each(all_digits[0]).map(|digit| 1 << digit) {
        for other in each(all_digits[1] & !clash(first, second, one)).map(|digit| 1 << digit) {
            let clashes = clash(first, third, one) | clash(second, third, other);
            let partners = all_digits[2] & !clashes & spared(board, witnesses, one | other);
            if partners != 0 {
                possible[0] |= one;
                possible[1] |= other;
                possible[2] |= partners;
            }
        }
    }
    if possible == all_digits { None } else { remove_impossible(board, &base, &possible) }
}

/// What `other` cannot hold once `cell` holds `digit`.
#[inline]
fn clash(cell: usize, other: usize, digit: Nine) -> Nine {
    if peers(cell) >> other & 1 != 0 { digit } else { 0 }
}

/// The digits that the last base cell may take, beside `taken`, and leave each witness one.
#[inline]
fn spared(board: &Board, witnesses: Cells, taken: Nine) -> Nine {
    let mut allowed = Nine::MAX;
    for witness in each_cell(witnesses) {
        let left = board.digits(witness) & !taken;
        allowed &= match count(left) {
            0 => 0,
            1 => !left,
            _ => Nine::MAX,
        };
    }
    allowed
}

fn remove_impossible(board: &Board, base: &[usize], possible: &[Nine]) -> Option<Found> {
    let mut removals = Vec::new();
    for (&cell, &possible) in base.iter().zip(possible) {
        removals.extend(each(board.digits(cell) & !possible).map(|digit| Candidate::new(cell, digit)));
    }
    Found::removing(0, removals)
}
