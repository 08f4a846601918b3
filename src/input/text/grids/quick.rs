//! Grids of several lines that are all drawn alike, with or without a line between their bands.

use super::GridLayout;
use super::frame::GridFramer;
use super::line::GridLine;
use crate::find::{CellList, Stored};
use crate::input::mapping::prefetch_ahead;
use crate::input::records::Records;
use crate::input::text::cursor::Lines;
use crate::input::text::quick_tools::{QuickTools, line_end};
use crate::input::text::stencil::{self, Stencil};
use crate::table::columns::{Home, Kind};

/// The stencil of the grid at the start of `bytes`.
fn learn(bytes: &[u8], layout: GridLayout) -> Option<Stencil> {
    let mut lines = Lines::new(&bytes[..bytes.len().min(stencil::LONGEST)], false);
    let mut cells = CellList::new(layout.kind);
    let mut row = Vec::new();
    let mut between = Vec::new();
    let size = layout.kind.size();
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
        let mut next = None;
        let read = |quick: &QuickTools<'_>, position: usize| {
            quick
                .stencils
                .read(&bytes[position..])
                .map(|(grid, stencil)| (grid, stencil.len(), stencil.line_ends))
        };
        loop {
            let rest = &bytes[position..];
            if let Some(length) = line_end(rest) {
                framer.step_past(false);
                position += length;
                *line += 1;
                records.passed_over += 1;
                continue;
            }
            let Some((grid, length, line_ends)) = next.take().or_else(|| read(self, position)) else {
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
                next = read(self, position + length)
                    .filter(|&(_, _, next_line_ends)| next_line_ends == line_ends);
                if next.is_none()
                    && Lines::new(&rest[length..], false).next().is_none_or(|line| {
                        !matches!(layout.classify(line), GridLine::Blank | GridLine::Rule | GridLine::Title)
                    })
                {
                    return position;
                }
            }
            if records.wants.kept {
                records.kept.push(Home::Column(0), Kind::Text, &grid.to_text(b'.')[..layout.kind.cells()]);
            }
            records.push_grid(*line, grid, || Stored::NoColumn);
            framer.step_past(true);
            position += length;
            *line += line_ends;
            prefetch_ahead(&bytes[position..]);
        }
    }
}
