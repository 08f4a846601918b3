//! The plain facts about a command.

use crate::output::{Basis, Field, Fields, Shuffled};

/// Which puzzles a command's rows hold. For any but those that were read, see [`NewPuzzles`](super::NewPuzzles).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RowPuzzles {
    Read,
    Shuffled,
    New,
}

#[derive(Clone, Copy)]
pub(crate) struct Spec {
    /// On the command line, and as a report's `kind`.
    pub name: &'static str,
    /// The flag that changes which fields it has, for messages.
    pub flag: Option<&'static str>,
    pub seed: Option<u64>,
    /// Fields that it has and most commands lack.
    pub adds: &'static [Basis],
    /// Fields that it lacks and most commands have.
    pub lacks: &'static [Basis],
    pub row_puzzles: RowPuzzles,
    /// A record may get more than one row.
    pub repeats_records: bool,
    /// Its stored solutions are a model's.
    pub takes_predictions: bool,
    /// Why it cannot be sharded, if it cannot.
    pub unshardable: Option<&'static str>,
}

impl Spec {
    pub const fn named(name: &'static str) -> Spec {
        Spec {
            name,
            flag: None,
            seed: None,
            adds: &[],
            lacks: &[],
            row_puzzles: RowPuzzles::Read,
            repeats_records: false,
            takes_predictions: false,
            unshardable: None,
        }
    }

    pub fn has(&self, field: Field) -> bool {
        let basis = field.spec().basis;
        if basis.is_from_command() { self.adds.contains(&basis) } else { !self.lacks.contains(&basis) }
    }

    /// Of the fields that are written, those that must be worked out for the puzzles that were read.
    pub(super) fn of_records(&self, written: Fields) -> Fields {
        match self.row_puzzles {
            RowPuzzles::Read => written,
            RowPuzzles::Shuffled => written.that(|field| field.shuffled == Shuffled::Stays),
            RowPuzzles::New => Fields::default(),
        }
    }
}
