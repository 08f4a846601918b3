//! Picks the cell to guess in: one with the fewest candidates, whose peers are the most nearly solved.

use super::layout::Board;
use crate::words::Words;

/// A cell's key has its class, its peers' weight, and then the number of its vector.
const WEIGHT: u16 = 1 << 5;
const CLASS: u16 = 1 << 14;

impl<W: Words, const EDGE: usize, const GROUPS: usize> Board<W, EDGE, GROUPS> {
    /// What a cell counts for as a peer, and its own class: 3 with two candidates, 2 with three, and 1 with more.
    #[inline(always)]
    fn weight_and_class(digits: W) -> (W, W) {
        let mut rest = Self::without_lowest(digits);
        let is_solved = rest.zeros(Self::BITS);
        let mut weight = Self::splat(WEIGHT);
        let mut class = Self::splat(CLASS);
        for _ in 0..2 {
            rest = Self::without_lowest(rest);
            let has_no_more = rest.zeros(Self::BITS);
            weight = weight.plus(Self::splat(2 * WEIGHT) & has_no_more);
            class = class.plus(Self::splat(CLASS) & has_no_more);
        }
        (weight.without(is_solved), class.without(is_solved))
    }

    /// Peers that share both its box and a line count for nothing.
    #[inline(always)]
    pub fn best_word(&self) -> usize {
        let mut own_parts = [[[W::zeroed(); EDGE]; EDGE]; GROUPS];
        let mut rows = [[W::zeroed(); EDGE]; GROUPS];
        let mut columns = rows;
        let mut boxes = [W::zeroed(); GROUPS];
        for group in 0..GROUPS {
            for row in 0..EDGE {
                for column in 0..EDGE {
                    let (weight, class) = Self::weight_and_class(self.0[group][row][column]);
                    own_parts[group][row][column] = class.plus(weight);
                    rows[group][row] = rows[group][row].plus(weight);
                    columns[group][column] = columns[group][column].plus(weight);
                }
                boxes[group] = boxes[group].plus(rows[group][row]);
            }
        }
        let in_columns = Self::others_in_stacks(&columns, W::plus);
        let mut best = [W::zeroed(); GROUPS];
        for group in 0..GROUPS {
            for row in 0..EDGE {
                let stretch = rows[group][row];
                let of_row = boxes[group].less(stretch).plus(Self::others_in_band(stretch, W::plus));
                for column in 0..EDGE {
                    let of_column = in_columns[group][column].less(columns[group][column]);
                    let number = Self::splat((row * EDGE + column) as u16);
                    let key = own_parts[group][row][column].plus(of_row).plus(of_column) | number;
                    best[group] = best[group].greater(key);
                }
            }
        }
        let mut winner = 0;
        for place in 0..GROUPS * Self::WORDS_IN_VECTOR {
            winner = winner.max(Self::word_of(&best, place) << 8 | place as u32);
        }
        let place = (winner & 0xff) as usize;
        let vector =
            place / Self::WORDS_IN_VECTOR * EDGE * EDGE + (winner >> 8) as usize % usize::from(WEIGHT);
        vector * Self::WORDS_IN_VECTOR + place % Self::WORDS_IN_VECTOR
    }
}
