//! Nine-line grids.

use super::Text;
use crate::input::find::{CellList, Stored, read_cell, single_cell};
use crate::input::records::Records;
use crate::input::text::GridLayout;
use crate::input::text::grid_line::GridLine;
use crate::input::text::lines::Lines;
use crate::puzzle::grid::Grid;
use crate::table::columns::{Home, Kind};

pub(super) fn parse(text: Text<'_>, layout: GridLayout, records: &mut Records) {
    let puzzle = read(text.bytes, layout);
    if records.wants.kept {
        let cells = puzzle.as_ref().map(|grid| grid.to_text(b'.'));
        records.kept.push(Home::Column(0), Kind::Text, cells.as_ref().map_or(text.bytes, |cells| cells));
    }
    records.push(text.line, puzzle, || Stored::NoColumn);
}

fn read(text: &[u8], layout: GridLayout) -> Result<Grid, String> {
    let mut cells = CellList::new();
    for line in Lines::new(text, true) {
        let row = match layout.classify(line) {
            GridLine::Alone => return read_cell(line),
            GridLine::Blank | GridLine::Rule | GridLine::Title => continue,
            GridLine::Row(cells) => Ok(cells.map(Some)),
            GridLine::EmptyRow => Ok([single_cell(b""); 9]),
            GridLine::BadRow(cells) => Err(cells),
            GridLine::Number => Err(line.trim_ascii().len()),
        };
        let number = cells.count / 9 + 1;
        let row = row.map_err(|cells| match cells {
            9 => format!("row {number} has a character that is not a digit or a blank"),
            _ => format!("row {number} has {cells} cells, expected 9"),
        })?;
        row.into_iter().for_each(|cell| cells.push(cell, String::new));
    }
    cells.finish()
}
