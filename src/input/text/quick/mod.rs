//! Reads records of the usual shapes at the kernel's speed.
//!
//! Each path takes only what it is sure of, and stops at anything else, which is left to the framer
//! and the parser. The tests hold it to them, record for record.

mod grids;
mod json;
mod lines;
mod stencil;
mod table;
#[cfg(test)]
mod tests;

use std::ops::Range;

use wide::u8x16;

use super::Layout;
use super::frame::Framer;
use crate::input::records::Records;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::size::Size;
use crate::table::columns::Columns;
use stencil::Stencils;

/// After so many tries in a row that took nothing, it is tried only now and then.
const PATIENCE: usize = 16;

/// Lives for one chunk.
pub(super) struct Quick<'a> {
    layout: &'a Layout,
    columns: &'a Columns,
    stencils: Stencils,
    /// The values of the record in hand.
    values: Vec<Range<usize>>,
    misses: usize,
}

impl<'a> Quick<'a> {
    pub fn new(layout: &'a Layout, columns: &'a Columns) -> Quick<'a> {
        Quick { layout, columns, stencils: Stencils::default(), values: Vec::new(), misses: 0 }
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
        if tests::IS_OFF.get() {
            return 0;
        }
        self.misses += 1;
        if self.misses > PATIENCE && !self.misses.is_multiple_of(PATIENCE) {
            return 0;
        }
        let length = match self.columns.kind {
            // A copy of its own, in which the size is a constant.
            PuzzleKind::Standard => self.read_sized(bytes, Size::Nine, framer, line, records),
            // Beside their search, reading these takes no time.
            PuzzleKind::Pencilmarks => 0,
            small => self.read_sized(bytes, small.size(), framer, line, records),
        };
        #[cfg(test)]
        tests::BYTES_READ.set(tests::BYTES_READ.get() + length);
        if length > 0 {
            self.misses = 0;
        }
        length
    }

    #[inline(always)]
    fn read_sized(
        &mut self,
        bytes: &[u8],
        size: Size,
        framer: &mut Framer,
        line: &mut u32,
        records: &mut Records,
    ) -> usize {
        let (columns, wants) = (self.columns, records.wants);
        let is_bare = columns.names.len() == 1 && !wants.kept && !size.is_small();
        match (self.layout, framer) {
            (Layout::Lines(_) | Layout::Table(_), _) if is_bare && lines::is_plain(bytes) => {
                lines::read_plain(bytes, line, records)
            }
            (Layout::Lines(layout), _) if !wants.kept => lines::read(bytes, *layout, size, line, records),
            (Layout::Table(table), _)
                if columns.puzzle.len() == 1
                    && columns.solution.as_ref().is_none_or(|range| range.len() == 1) =>
            {
                self.read_rows(bytes, *table, size, line, records)
            }
            (Layout::Json(_, Some(_)), Framer::Json(framer)) if !framer.is_among_records() => 0,
            (Layout::Json(index, document), _) => {
                self.read_json(bytes, index, (size, document.is_some()), line, records)
            }
            (Layout::Grids(layout), Framer::Grids(framer)) => {
                self.read_grids(bytes, *layout, framer, line, records)
            }
            _ => 0,
        }
    }
}

/// The length of the line end at the start. A lone CR may be half of one.
#[inline(always)]
fn line_end(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    }
}

/// Where the first control character, or one of two bytes, stands. For short values this is
/// quicker than a call to `memchr`.
#[inline(always)]
fn find_special(bytes: &[u8], [a, b]: [u8; 2]) -> Option<usize> {
    let (blocks, rest) = bytes.as_chunks::<16>();
    for (number, &block) in blocks.iter().enumerate() {
        let block = u8x16::from_array(block);
        let is_control = block.min(u8x16::splat(0x1f)).simd_eq(block);
        let found =
            (is_control | block.simd_eq(u8x16::splat(a)) | block.simd_eq(u8x16::splat(b))).to_bitmask();
        if found != 0 {
            return Some(16 * number + found.trailing_zeros() as usize);
        }
    }
    rest.iter()
        .position(|&byte| byte < b' ' || byte == a || byte == b)
        .map(|at| bytes.len() - rest.len() + at)
}

/// Whether a line that starts with this byte can be no comment, even after padding.
#[inline(always)]
fn starts_record(first: u8) -> bool {
    !matches!(first, 0..=b' ' | b'#' | 0xc2 | 0xef)
}
