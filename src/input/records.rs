//! The records of one chunk.

use crate::puzzle::grid::Grid;
use crate::table::columns::Kept;

/// What a job needs of each record, beyond its puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wants {
    pub stored: bool,
    pub kept: bool,
    /// Keep the values of a Parquet input as they are, for a Parquet output.
    #[cfg_attr(not(feature = "parquet"), allow(dead_code))]
    pub native: bool,
}

/// What stands in a record's solution column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stored {
    /// The input has no such column.
    NoColumn,
    Empty,
    Unreadable,
    /// It may have blanks, or break the rules.
    Grid(Grid),
}

#[derive(Default)]
pub(crate) struct Records {
    pub wants: Wants,
    /// [`Grid::FILLER`] for a damaged record.
    pub puzzles: Vec<Grid>,
    /// Each record's first line, counted from the chunk's, from 0.
    pub lines: Vec<u32>,
    /// The indices of the damaged records, ascending, each with the cause.
    pub damage: Vec<(usize, String)>,
    /// Problems that belong to no record, each with its line.
    pub remarks: Vec<(u32, String)>,
    /// By record, if wanted.
    pub stored: Vec<Stored>,
    pub kept: Kept,
    pub line_count: u64,
    pub passed_over: u64,
    /// Records that were counted and not read.
    pub skipped: u64,
}

impl Records {
    pub fn wanting(wants: Wants) -> Records {
        Records { wants, ..Records::default() }
    }

    pub fn clear(&mut self) {
        self.puzzles.clear();
        self.lines.clear();
        self.damage.clear();
        self.remarks.clear();
        self.stored.clear();
        self.kept.clear();
        (self.line_count, self.passed_over, self.skipped) = (0, 0, 0);
    }

    /// Ends a record, whose kept values have been pushed.
    #[inline]
    pub fn push(&mut self, line: u32, puzzle: Result<Grid, String>, stored: impl FnOnce() -> Stored) {
        match puzzle {
            Ok(grid) => self.puzzles.push(grid),
            Err(cause) => {
                self.damage.push((self.puzzles.len(), cause));
                self.puzzles.push(Grid::FILLER);
            }
        }
        self.lines.push(line);
        if self.wants.stored {
            self.stored.push(stored());
        }
        if self.wants.kept {
            self.kept.end_row();
        }
    }

    pub fn cause_of_damage(&self, index: usize) -> Option<&str> {
        let found = self.damage.binary_search_by_key(&index, |(index, _)| *index);
        found.ok().map(|position| self.damage[position].1.as_str())
    }
}
