//! What stands in a record's solution column.

use super::cell::{FROM_ZERO, ONE_ADDED};
use crate::puzzle::any::Puzzle;
use crate::puzzle::grid::Grid;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stored {
    /// The input has no such column.
    NoColumn,
    Empty,
    Unreadable(Damage),
    /// It may have blanks, or break the rules.
    Grid(Grid),
}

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

    /// From the message that says why some cells are no grid.
    pub(in crate::input) fn of(cause: &str) -> Damage {
        if cause.ends_with(ONE_ADDED) {
            Damage::OneAdded
        } else if cause.ends_with(FROM_ZERO) {
            Damage::FromZero
        } else {
            Damage::Unknown
        }
    }
}

impl Stored {
    #[inline]
    pub(in crate::input) fn of(read: Result<Puzzle, String>) -> Stored {
        match read {
            Ok(read) => Stored::Grid(read.grid),
            Err(cause) => Stored::Unreadable(Damage::of(&cause)),
        }
    }

    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        if let Stored::Grid(grid) = self { Some(grid) } else { None }
    }
}
