//! Grids of several lines that are all drawn alike, with or without a line between their bands.

use super::GridLayout;
use super::frame::GridFramer;
use super::line::GridLine;
use crate::find::CellList;
use crate::input::mapping::prefetch_ahead;
use crate::input::records::Records;
use crate::input::text::cursor::Lines;
use crate::input::text::quick_tools::{QuickTools, line_end};
use crate::input::text::stencil::{self, Extent, Stencil};
use crate::puzzle::cells::CellSlice;
use crate::table::columns::{KeptColumn, Kind};

/// The stencil of the grid at the start of `bytes`.
fn learn(bytes: &[u8], layout: GridLayout) -> Option<Stencil> {
    let mut lines = Lines::new(&bytes[..bytes.len().min(stencil::LONGEST)], false);
    let mut cells = CellList::new(layout.kind);
    let mut row = Vec::new();
    let mut between = Vec::new();
    let size = layout.kind.shape();
    while cells.count < size.cells() {
        match layout.read_line(lines.next()?, &mut row) {
            GridLine::Row => row.iter().for_each(|&cell| cells.push(cell)),
            line @ (GridLine::Blank | GridLine::Rule) => between.push((cells.count, line)),
            _ => return None,
        }
    }
    let after_each_band = (1..size.box_width()).map(|band| band * size.box_height() * size.side());
    let is_usual = between
        .first()
        .is_none_or(|&(_, first)| between.iter().copied().eq(after_each_band.map(|at| (at, first))));
    let text =
        Some(lines.since(0)).filter(|text| is_usual && text.ends_with(b"\n") && !text.contains(&b'#'))?;
    Stencil::new(text, &cells.finish().ok()?, false)
}

impl QuickTools<'_> {
    pub fn read_grids(
        &mut self,
        bytes: &[u8],
        layout: GridLayout,
        framer: &mut GridFramer,
        line: &mut u32,
        records: &mut Records,
    ) -> usize {
        let mut position = 0;
        // The extent of the next grid, if that has been read already.
        let mut next = None;
        let [mut grid, mut next_grid] = self.grids.each_mut().map(|grid| &mut grid[..layout.kind.cells()]);
        loop {
            let rest = &bytes[position..];
            if let Some(length) = line_end(rest) {
                framer.step_past(false);
                position += length;
                *line += 1;
                records.passed_over += 1;
                continue;
            }
            let Some(Extent { length, line_ends }) = next.take().or_else(|| self.stencils.read(rest, grid))
            else {
                let is_row = || {
                    Lines::new(rest, false).next().is_some_and(|line| layout.classify(line) == GridLine::Row)
                };
                if self.stencils.may_learn() && is_row() && self.stencils.learn(|| learn(rest, layout)) {
                    continue;
                }
                return position;
            };
            // A row that followed could be one too many, unless it starts another grid like this one.
            if line_end(&rest[length..]).is_none() {
                next =
                    self.stencils.read(&rest[length..], next_grid).filter(|next| next.line_ends == line_ends);
                if next.is_none()
                    && Lines::new(&rest[length..], false).next().is_none_or(|line| {
                        !matches!(layout.classify(line), GridLine::Blank | GridLine::Rule | GridLine::Title)
                    })
                {
                    return position;
                }
            }
            if records.wants.kept {
                records.kept.push(KeptColumn::Column(0), Kind::Text, grid.to_text(b'.').as_bytes());
            }
            records.push_grid(*line, grid, None);
            std::mem::swap(&mut grid, &mut next_grid);
            framer.step_past(true);
            position += length;
            *line += line_ends;
            prefetch_ahead(&bytes[position..]);
        }
    }
}
