//! What the layouts' quick paths share.

use std::ops::Range;

use wide::u8x16;

use super::stencil::Stencils;
use crate::puzzle::shape::MOST_CELLS;
use crate::table::columns::Columns;

/// Lives for one chunk.
pub(super) struct QuickTools<'a> {
    pub columns: &'a Columns,
    pub stencils: Stencils,
    /// The values of the record in hand.
    pub values: Vec<Range<usize>>,
    /// Room for its puzzle and its solution.
    pub grids: [[u8; MOST_CELLS]; 2],
}

/// The length of the line end at the start. A lone CR may be half of one.
#[inline(always)]
pub(super) fn line_end(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    }
}

/// Where the first control character, or one of two bytes, stands. For short values this is
/// quicker than a call to `memchr`.
#[inline(always)]
pub(super) fn find_special(bytes: &[u8], [a, b]: [u8; 2]) -> Option<usize> {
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
