//! Grids that have a line for each row.

use super::GridLayout;
use super::line::GridLine;
use crate::input::find::{CellList, Stored, read_cell, single_cell};
use crate::input::records::Records;
use crate::input::text::cursor::Lines;
use crate::input::text::record::RecordText;
use crate::puzzle::any::Puzzle;
use crate::table::columns::{Home, Kind};

pub fn parse(text: RecordText<'_>, layout: GridLayout, records: &mut Records) {
    let puzzle = read(text.bytes, layout);
    if records.wants.kept {
        let cells = puzzle.as_ref().map(Puzzle::to_string);
        records.kept.push(
            Home::Column(0),
            Kind::Text,
            cells.as_ref().map_or(text.bytes, |cells| cells.as_bytes()),
        );
    }
    records.push(text.line, puzzle, || Stored::NoColumn.into());
}

fn read(text: &[u8], layout: GridLayout) -> Result<Puzzle, String> {
    let kind = layout.kind;
    let side = layout.kind.side();
    let mut cells = CellList::new(layout.kind);
    for line in Lines::new(text, true) {
        let row = match layout.classify(line) {
            GridLine::Alone => return read_cell(line, kind),
            GridLine::Blank | GridLine::Rule | GridLine::Title => continue,
            GridLine::Row(cells) => Ok(cells.map(Some)),
            GridLine::EmptyRow => Ok([single_cell(b"", kind); 9]),
            GridLine::BadRow(cells) => Err(cells),
            GridLine::Number => Err(line.trim_ascii().len()),
        };
        let number = cells.count / side + 1;
        let row = row.map_err(|cells| match cells {
            _ if cells == side && kind.is_pencilmarks() => {
                format!("row {number} has a cell that is not a list of different digits")
            }
            _ if cells == side => format!("row {number} has a character that is not a digit or a blank"),
            _ => format!("row {number} has {cells} cells, expected {side}"),
        })?;
        row.into_iter().take(side).for_each(|cell| cells.push(cell, String::new));
    }
    cells.finish()
}
