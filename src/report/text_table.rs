//! A table of texts, for the terminal and for the page.

use std::fmt::{self, Display, Formatter};

use crate::support::error::printable;

/// A longer text overflows its column.
const WIDEST_COLUMN: usize = 1000;

pub(super) struct TextTable {
    /// The first is the header.
    pub lines: Vec<Vec<String>>,
    /// So many columns hold names, and go to the left. Figures go to the right.
    pub name_columns: usize,
}

impl TextTable {
    #[cfg(feature = "cli")]
    pub fn new(header: &[&str], name_columns: usize, rows: impl Iterator<Item = Vec<String>>) -> TextTable {
        let header = header.iter().map(|&name| name.to_owned()).collect();
        TextTable { lines: std::iter::once(header).chain(rows).collect(), name_columns }
    }
}

impl Display for TextTable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let lines: Vec<Vec<String>> =
            self.lines.iter().map(|cells| cells.iter().map(|cell| printable(cell)).collect()).collect();
        let width_of = |column: usize| {
            let cells = lines.iter().filter_map(|cells| cells.get(column));
            cells.map(|cell| cell.chars().count().min(WIDEST_COLUMN)).max()
        };
        let widths: Vec<usize> = (0..).map_while(width_of).collect();
        for cells in &lines {
            let padded = cells.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
                if column < self.name_columns { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
            });
            writeln!(f, "{}", padded.collect::<Vec<_>>().join("  "))?;
        }
        Ok(())
    }
}
