//! Pointing and claiming: a digit's places in one house all lie in another.

use std::iter::once;

use super::bits::{Nine, count, each, lowest};
use super::board::Board;
use super::geometry::{BOXES, COLUMNS, Group, ROWS, houses_of};
use super::step::{Found, Pattern};

/// A box's places lie in one line.
pub(super) fn pointing(board: &Board) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    for crossings in [Crossings::of_columns(board), Crossings::of_rows(board)] {
        for in_box in BOXES {
            let (band, third) = crossings.position_of(in_box);
            for line in 3 * band..3 * band + 3 {
                let digits = crossings.at(line, third) & crossings.rest_of_line(line, third);
                for digit in each(digits & !crossings.rest_of_box(line, third)) {
                    patterns.extend(locked(board, in_box, crossings.first_line + line, digit));
                }
            }
        }
    }
    patterns
}

/// A line's places lie in one box.
pub(super) fn claiming(board: &Board) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    for crossings in [Crossings::of_columns(board), Crossings::of_rows(board)] {
        for line in 0..9 {
            for third in 0..3 {
                let digits = crossings.at(line, third) & crossings.rest_of_box(line, third);
                for digit in each(digits & !crossings.rest_of_line(line, third)) {
                    patterns.extend(locked(
                        board,
                        crossings.first_line + line,
                        crossings.box_at(line, third),
                        digit,
                    ));
                }
            }
        }
    }
    patterns
}

/// Pointing that leaves the digit one place in another box.
pub(super) fn direct_pointing(board: &Board) -> Option<Found> {
    for pattern in pointing(board) {
        // Removals run along the line, and so do their boxes.
        for removal in &pattern.removals {
            let [in_box, ..] = houses_of(removal.cell());
            let group = Group::of_digit(in_box, removal.digit());
            let on_line = pattern.removals.iter().filter(|other| other.groups()[1] == group);
            let off_line = on_line.fold(board.group(group), |left, other| left & !other.bits()[1]);
            if count(off_line) == 1 {
                return Some(Found::placing(group.member(lowest(off_line))));
            }
        }
    }
    None
}

fn locked(board: &Board, source: usize, target: usize, digit: usize) -> Option<Pattern> {
    board.pattern(once(Group::of_digit(source, digit)), once(Group::of_digit(target, digit)))
}

/// The digits of each three cells that a line shares with a box, for all rows or all columns.
struct Crossings {
    first_line: usize,
    /// By line, and by which third of it.
    digits: [[Nine; 3]; 9],
}

impl Crossings {
    fn of_rows(board: &Board) -> Crossings {
        Crossings::new(ROWS.start, |row, place| board.digits(9 * row + place))
    }

    fn of_columns(board: &Board) -> Crossings {
        Crossings::new(COLUMNS.start, |column, place| board.digits(9 * place + column))
    }

    #[inline]
    fn new(first_line: usize, digits_at: impl Fn(usize, usize) -> Nine) -> Crossings {
        let mut digits = [[0; 3]; 9];
        for (line, thirds) in digits.iter_mut().enumerate() {
            for (third, digits) in thirds.iter_mut().enumerate() {
                *digits = digits_at(line, 3 * third)
                    | digits_at(line, 3 * third + 1)
                    | digits_at(line, 3 * third + 2);
            }
        }
        Crossings { first_line, digits }
    }

    fn at(&self, line: usize, third: usize) -> Nine {
        self.digits[line][third]
    }

    fn rest_of_line(&self, line: usize, third: usize) -> Nine {
        let [one, other] = OTHER_TWO[third];
        self.at(line, one) | self.at(line, other)
    }

    fn rest_of_box(&self, line: usize, third: usize) -> Nine {
        let [one, other] = OTHER_TWO[line];
        self.at(one, third) | self.at(other, third)
    }

    fn box_at(&self, line: usize, third: usize) -> usize {
        if self.first_line == ROWS.start { line / 3 * 3 + third } else { 3 * third + line / 3 }
    }

    /// Which three lines cross a box, and in which third.
    fn position_of(&self, in_box: usize) -> (usize, usize) {
        if self.first_line == ROWS.start { (in_box / 3, in_box % 3) } else { (in_box % 3, in_box / 3) }
    }
}

/// The numbers that make a set of three with each.
const OTHER_TWO: [[usize; 2]; 9] = [[1, 2], [0, 2], [0, 1], [4, 5], [3, 5], [3, 4], [7, 8], [6, 8], [6, 7]];
