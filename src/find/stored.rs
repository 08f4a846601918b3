//! What stands in a record's solution column.

use super::flaw::Flaw;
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
            Ok(read) => Stored::Grid(read.grid),
            Err(flaw) => Stored::Unreadable(Damage::of(&flaw)),
        }
    }

    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        if let Stored::Grid(grid) = self { Some(grid) } else { None }
    }
}
