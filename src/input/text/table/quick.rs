//! Rows of one line and the right width, whose quoted cells hold no quotes, and whose grids are
//! digits and dots.

use super::TableLayout;
use crate::input::mapping::prefetch_ahead;
use crate::input::records::Records;
use crate::input::text::LONGEST_RECORD;
use crate::input::text::line_kind::starts_record;
use crate::input::text::quick_tools::{QuickTools, find_special, line_end};
use crate::puzzle::cells::read_plain_into;
use crate::puzzle::shape::Shape;
use crate::table::columns::{KeptColumn, Kind};

impl QuickTools<'_> {
    #[inline(always)]
    pub fn read_rows(
        &mut self,
        bytes: &[u8],
        table: TableLayout,
        shape: Shape,
        line: &mut u32,
        records: &mut Records,
    ) -> usize {
        let mut position = 0;
        while let Some(length) = self.read_row(
            &bytes[position..bytes.len().min(position + LONGEST_RECORD)],
            table,
            shape,
            *line,
            records,
        ) {
            position += length;
            *line += 1;
            prefetch_ahead(&bytes[position..]);
        }
        position
    }

    #[inline(always)]
    fn read_row(
        &mut self,
        row: &[u8],
        table: TableLayout,
        shape: Shape,
        line: u32,
        records: &mut Records,
    ) -> Option<usize> {
        let columns = self.columns;
        let wants = records.wants;
        let solution = columns.solution.as_ref().map(|range| range.start);
        let mut position = 0;
        let [puzzle, stored] = self.grids.each_mut().map(|grid| &mut grid[..shape.cells()]);
        starts_record(*row.first()?).then(|| self.values.clear())?;
        for column in 0..columns.names.len() {
            if column > 0 {
                position += (*row.get(position)? == table.separator).then_some(1)?;
            }
            let is_quoted = *row.get(position)? == b'"';
            let start = position + usize::from(is_quoted);
            let length = if column == columns.puzzle.start {
                read_plain_into(shape, &row[start..], puzzle).then_some(shape.cells())?
            } else if Some(column) == solution && wants.stored {
                read_plain_into(shape, &row[start..], stored).then_some(shape.cells())?
            } else {
                let length =
                    find_special(&row[start..], [b'"', if is_quoted { b'"' } else { table.separator }])?;
                // Without a header, a long cell may hold a further puzzle.
                (table.has_header || length < shape.cells() + usize::from(Some(column) == solution))
                    .then_some(length)?
            };
            position = start + length;
            if is_quoted {
                position += (*row.get(position)? == b'"').then_some(1)?;
            }
            if wants.kept {
                self.values.push(start..start + length);
            }
        }
        position += line_end(&row[position..])?;
        for (column, value) in self.values.iter().enumerate() {
            records.kept.push(
                KeptColumn::Column(column),
                Kind::of_cell(table.separator),
                &row[value.clone()],
            );
        }
        let stored = if solution == Some(columns.puzzle.start) { &*puzzle } else { stored };
        records.push_grid(line, puzzle, solution.is_some().then_some(stored));
        Some(position)
    }
}
