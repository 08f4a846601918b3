//! Reads records of the usual shapes at the kernel's speed.
//!
//! Each path takes only what it is sure of, and stops at anything else, which is left to the framer
//! and the parser. The tests hold it to them, record for record.

use super::frame::Framer;
use super::quick_tools::QuickTools;
use super::stencil::Stencils;
use super::{Layout, lines};
use crate::input::records::Records;
use crate::puzzle::shape::Shape;
use crate::table::columns::Columns;

/// After so many tries in a row that took nothing, it is tried only now and then.
const PATIENCE: usize = 16;

/// Lives for one chunk.
pub(super) struct Quick<'a> {
    layout: &'a Layout,
    tools: QuickTools<'a>,
    misses: usize,
}

impl<'a> Quick<'a> {
    pub fn new(layout: &'a Layout, columns: &'a Columns) -> Quick<'a> {
        let tools =
            QuickTools { columns, stencils: Stencils::default(), values: Vec::new(), grids: [[0; _]; 2] };
        Quick { layout, tools, misses: 0 }
    }

    /// Reads whole records from the start of `bytes`, and returns their length. It moves `framer`
    /// and `line` past them.
    pub fn read(
        &mut self,
        bytes: &[u8],
        framer: &mut Framer,
        line: &mut u32,
        records: &mut Records,
    ) -> usize {
        #[cfg(test)]
        if super::quick_tests::IS_OFF.get() {
            return 0;
        }
        self.misses += 1;
        if self.misses > PATIENCE && !self.misses.is_multiple_of(PATIENCE) {
            return 0;
        }
        let kind = self.tools.columns.kind;
        // Beside the search of pencilmarks, reading them takes no time. Other symbols need a table.
        if kind.has_candidates() || !kind.symbols().are_usual() {
            return 0;
        }
        let length = kind.shape().specialised(
            #[inline(always)]
            |shape| self.read_shaped(bytes, shape, framer, line, records),
        );
        #[cfg(test)]
        super::quick_tests::BYTES_READ.set(super::quick_tests::BYTES_READ.get() + length);
        if length > 0 {
            self.misses = 0;
        }
        length
    }

    #[inline(always)]
    fn read_shaped(
        &mut self,
        bytes: &[u8],
        shape: Shape,
        framer: &mut Framer,
        line: &mut u32,
        records: &mut Records,
    ) -> usize {
        let columns = self.tools.columns;
        let wants = records.wants;
        let solutions = &columns.solution_source;
        let needs_reply_reader = solutions.answer_in.is_some() || solutions.is_whole_list;
        if columns.puzzle_source.path.is_some() || solutions.path.is_some() || needs_reply_reader {
            return 0;
        }
        let is_bare = columns.names.len() == 1 && !wants.kept && shape == Shape::NINE;
        match (self.layout, framer) {
            (Layout::Lines(_) | Layout::Table(_), _) if is_bare && lines::quick::is_plain(bytes) => {
                lines::quick::read_plain(bytes, columns.solution.is_some(), line, records)
            }
            (Layout::Lines(layout), _) if !wants.kept => {
                lines::quick::read(bytes, *layout, shape, line, records)
            }
            (Layout::Table(table), _)
                if columns.puzzle.len() == 1
                    && columns.solution.as_ref().is_none_or(|range| range.len() == 1) =>
            {
                self.tools.read_rows(bytes, *table, shape, line, records)
            }
            (Layout::Json(_, Some(_)), Framer::Json(framer)) if !framer.is_among_records(bytes) => 0,
            (Layout::Json(index, document), _) => {
                self.tools.read_json(bytes, index, (shape, document.is_some()), line, records)
            }
            (Layout::Grids(layout), Framer::Grids(framer)) => {
                self.tools.read_grids(bytes, *layout, framer, line, records)
            }
            _ => 0,
        }
    }
}
