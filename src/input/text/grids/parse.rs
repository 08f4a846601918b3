//! Grids that have a line for each row.

use super::GridLayout;
use super::line::GridLine;
use crate::find::{CellList, Flaw, Stored, read_cell};
use crate::input::records::Records;
use crate::input::text::cursor::Lines;
use crate::input::text::record::RecordText;
use crate::puzzle::any::Puzzle;
use crate::puzzle::symbols::Pen;
use crate::table::columns::{KeptColumn, Kind};

pub fn parse(text: RecordText<'_>, layout: GridLayout, records: &mut Records) {
    let puzzle = read(text.bytes, layout);
    if records.wants.kept {
        let cells = puzzle.as_ref().map(|puzzle| Pen::of(layout.kind.symbols()).to_text(puzzle.cells()));
        records.kept.push(
            KeptColumn::Column(0),
            Kind::Text,
            cells.as_ref().map_or(text.bytes, |cells| cells.as_bytes()),
        );
    }
    records.push(text.line, puzzle, || Stored::NoColumn.into());
}

fn read(text: &[u8], layout: GridLayout) -> Result<Puzzle, Flaw> {
    let side = layout.kind.side();
    let mut cells = CellList::new(layout.kind);
    let mut row_cells = Vec::with_capacity(side);
    for line in Lines::new(text, true) {
        let row = cells.count / side;
        match layout.read_line(line, &mut row_cells) {
            GridLine::Alone => return read_cell(line, layout.kind),
            GridLine::Blank | GridLine::Rule | GridLine::Title => {}
            GridLine::Row | GridLine::EmptyRow => row_cells.iter().for_each(|&cell| cells.push(cell)),
            GridLine::BadRow(cells) if cells == side => return Err(Flaw::StrayInRow(row)),
            GridLine::BadRow(cells) => return Err(Flaw::RowLength { row, cells }),
            GridLine::Number => return Err(Flaw::RowLength { row, cells: line.trim_ascii().len() }),
        }
    }
    cells.finish()
}
