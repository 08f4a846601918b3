//! XY-wing and XYZ-wing: a pivot sees two pincers, and one of the three must hold the digit z.

use super::bits::{count, each, each_cell, has_several, lowest};
use super::board::Board;
use super::geometry::{in_peer_order, peers};
use super::step::Found;

/// The pivot of an XY-wing has two candidates, and that of an XYZ-wing three.
pub(super) fn wing(board: &Board, pivot_size: usize) -> Option<Found> {
    let two_digit_cells = board.cells_of_size(2);
    let cells_with = board.cells_by_digit();
    for pivot in each_cell(board.cells_of_size(pivot_size)) {
        let pivot_digits = board.digits(pivot);
        let mut share_one = 0;
        let mut share_two = 0;
        for digit in each(pivot_digits) {
            share_two |= share_one & cells_with[digit];
            share_one |= cells_with[digit];
        }
        let fitting = if pivot_size == 2 { share_one & !share_two } else { share_two };
        let pincers = fitting & two_digit_cells & peers(pivot);
        if !has_several(pincers) {
            continue;
        }
        let mut later = pincers;
        for first in in_peer_order(pivot, pincers) {
            later &= !(1 << first);
            for second in in_peer_order(pivot, later) {
                let z = board.digits(first) & board.digits(second);
                let all_digits = pivot_digits | board.digits(first) | board.digits(second);
                if count(z) != 1 || count(all_digits) != 3 {
                    continue;
                }
                let mut victims = cells_with[lowest(z)] & peers(first) & peers(second);
                if pivot_size == 3 {
                    victims &= peers(pivot);
                }
                if victims != 0 {
                    return Found::removing(0, board.candidates(victims, z));
                }
            }
        }
    }
    None
}
