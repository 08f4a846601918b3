//! What stands in a record's solution column.

use super::flaw::Flaw;
use crate::puzzle::any::Puzzle;
use crate::puzzle::cells::Cells;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stored {
    /// The input has no such column.
    NoColumn,
    Empty,
    Unreadable(Damage),
    /// It may have blanks, or break the rules.
    Grid(Cells),
    /// A number for each cell, and not all of them digits. They may be digits with an offset.
    Numbers(Cells),
}

/// Among [`Stored::Numbers`]: a blank that was not written as 0, and a number that no byte holds.
pub(crate) const MARKED_BLANK: u8 = u8::MAX;
pub(crate) const ODD_NUMBER: u8 = u8::MAX - 1;

/// What seems to have happened to a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Damage {
    Unknown,
    /// Its digits run from 0.
    FromZero,
    /// Its digits run from 2.
    OneAdded,
    /// It was taken for a number.
    Spreadsheet,
}

impl Damage {
    pub const ALL: [Damage; 4] = [Damage::Unknown, Damage::FromZero, Damage::OneAdded, Damage::Spreadsheet];

    pub fn of(flaw: &Flaw) -> Damage {
        match flaw {
            Flaw::TooHigh { is_one_added: true, .. } => Damage::OneAdded,
            Flaw::FromZero => Damage::FromZero,
            Flaw::Scientific(_) => Damage::Spreadsheet,
            _ => Damage::Unknown,
        }
    }
}

impl Stored {
    #[inline]
    pub fn of(read: Result<Puzzle, Flaw>) -> Stored {
        match read {
            Ok(read) => Stored::Grid(read.givens),
            Err(flaw) => Stored::Unreadable(Damage::of(&flaw)),
        }
    }

    /// Of a byte for each cell.
    #[cfg(feature = "python")]
    pub fn of_numbers(numbers: &[u8]) -> Stored {
        let digits: Cells =
            numbers.iter().map(|&number| if number == MARKED_BLANK { 0 } else { number }).collect();
        let highest = usize::from(digits.iter().copied().fold(0, u8::max));
        let side = numbers.len().isqrt();
        // Beside marked blanks, a 0 may be a digit.
        let counts_from_zero = highest < side && numbers.contains(&0) && numbers.contains(&MARKED_BLANK);
        match highest {
            0 => Stored::Empty,
            _ if highest > side || counts_from_zero => Stored::Numbers(numbers.into()),
            _ => Stored::Grid(digits),
        }
    }

    #[inline]
    pub fn grid(&self) -> Option<&[u8]> {
        if let Stored::Grid(grid) = self { Some(grid) } else { None }
    }
}
