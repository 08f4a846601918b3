//! The cells of a grid of any shape: a byte each, in row order, with 0 for a blank.
//!
//! The compiler does not reliably turn loops over such bytes into vector code, and a byte at a time
//! costs more than solving an easy puzzle. So these work in blocks of sixteen, which every grid has.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;
use wide::{i16x8, u8x16, u16x8};

use super::shape::Shape;

/// Those of a 9x9 grid.
const INLINE: usize = 81;

/// A grid's own cells. Up to 9x9 they need no allocation.
#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Cells(SmallVec<[u8; INLINE]>);

impl Cells {
    #[inline(always)]
    pub fn blank(shape: Shape) -> Cells {
        Cells::filled(shape, 0)
    }

    #[inline(always)]
    pub fn filled(shape: Shape, value: u8) -> Cells {
        match shape.cells() {
            count @ ..=INLINE => Cells(SmallVec::from_buf_and_len([value; INLINE], count)),
            count => Cells(SmallVec::from_vec(vec![value; count])),
        }
    }
}

impl From<&[u8]> for Cells {
    #[inline(always)]
    fn from(cells: &[u8]) -> Cells {
        match cells.try_into() {
            Ok(nine) => Cells(SmallVec::from_buf(nine)),
            Err(_) => Cells(SmallVec::from_slice(cells)),
        }
    }
}

impl FromIterator<u8> for Cells {
    fn from_iter<I: IntoIterator<Item = u8>>(cells: I) -> Cells {
        Cells(cells.into_iter().collect())
    }
}

/// The derived one would copy a byte at a time.
impl Clone for Cells {
    #[inline(always)]
    fn clone(&self) -> Cells {
        Cells::from(&self[..])
    }
}

impl Deref for Cells {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Cells {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

/// Calls `visit` with the start of each block that covers so many bytes. The last may overlap.
///
/// Mark `visit` to be inlined always. Left to itself, the compiler calls it for each block.
#[inline(always)]
fn for_each_block(length: usize, visit: impl FnMut(usize)) {
    #[inline(always)]
    fn cover(length: usize, mut visit: impl FnMut(usize)) {
        // The overlapping block goes first. Written last, it would stall a copy that follows.
        visit(length - 16);
        for block in 0..(length - 1) / 16 {
            visit(16 * block);
        }
    }
    // With a constant length, the loop is unrolled and has no bounds checks.
    if length == INLINE { cover(INLINE, visit) } else { cover(length, visit) }
}

#[inline(always)]
fn block(bytes: &[u8], start: usize) -> u8x16 {
    bytemuck::pod_read_unaligned(&bytes[start..start + 16])
}

/// All ones for each value up to 9.
#[inline(always)]
fn are_figures(values: u8x16) -> u8x16 {
    values.min(u8x16::splat(9)).simd_eq(values)
}

#[inline(always)]
fn count_clues(cells: &[u8]) -> usize {
    let (blocks, rest) = cells.as_chunks::<16>();
    let add = |sum: u8x16, &block: &[u8; 16]| sum + u8x16::from_array(block).min(u8x16::splat(1));
    let by_byte: u16x8 = bytemuck::cast(blocks.iter().fold(u8x16::ZERO, add));
    let by_pair: i16x8 = bytemuck::cast((by_byte & u16x8::splat(0xff)) + (by_byte >> 8));
    by_pair.reduce_add() as usize + rest.iter().filter(|&&cell| cell != 0).count()
}

/// What any grid's cells can tell.
pub(crate) trait CellSlice {
    /// How many are not blank.
    fn clues(&self) -> usize;

    fn is_full(&self) -> bool;

    fn highest(&self) -> usize;

    fn is_blank(&self) -> bool {
        self.highest() == 0
    }

    /// Whether every clue of `puzzle` stands here too.
    fn extends(&self, puzzle: &[u8]) -> bool;

    /// Fills `text`, which is as long, with the usual symbol for each.
    fn write_text(&self, blank: u8, text: &mut [u8]);

    fn to_text(&self, blank: u8) -> String;
}

impl CellSlice for [u8] {
    #[inline]
    fn clues(&self) -> usize {
        // With a constant length, the loops are unrolled.
        if self.len() == INLINE { count_clues(&self[..INLINE]) } else { count_clues(self) }
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        let mut lowest = u8x16::splat(1);
        for_each_block(
            self.len(),
            #[inline(always)]
            |start| lowest = lowest.min(block(self, start)),
        );
        lowest == u8x16::splat(1)
    }

    #[inline(always)]
    fn highest(&self) -> usize {
        let mut highest = u8x16::ZERO;
        for_each_block(
            self.len(),
            #[inline(always)]
            |start| highest = highest.max(block(self, start)),
        );
        highest.to_array().into_iter().fold(0, u8::max).into()
    }

    #[inline]
    fn extends(&self, puzzle: &[u8]) -> bool {
        let cells = self.iter().zip(puzzle);
        cells.fold(true, |same, (&ours, &given)| same & ((given == 0) | (given == ours)))
    }

    #[inline(always)]
    fn write_text(&self, blank: u8, text: &mut [u8]) {
        let text = &mut text[..self.len()];
        for_each_block(
            self.len(),
            #[inline(always)]
            |start| {
                let values = block(self, start);
                let for_blanks = values.simd_eq(u8x16::ZERO) & u8x16::splat(blank.wrapping_sub(b'0'));
                let mut characters = values + u8x16::splat(b'0') + for_blanks;
                if self.len() > INLINE {
                    characters += !are_figures(values) & u8x16::splat(b'A' - b'0' - 10);
                }
                text[start..start + 16].copy_from_slice(&characters.to_array());
            },
        );
    }

    fn to_text(&self, blank: u8) -> String {
        let mut text = vec![0; self.len()];
        self.write_text(blank, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }
}

/// Reads the usual symbols and dots at the start of `text` into the start of `cells`. On
/// `false` those hold rubbish. A grid that is moved soon after it was written stalls the processor, so
/// the quickest paths read it where it is needed.
#[inline(always)]
pub(crate) fn read_plain_into(shape: Shape, text: &[u8], cells: &mut [u8]) -> bool {
    let Some(text) = text.get(..shape.cells()) else { return false };
    let cells = &mut cells[..text.len()];
    let mut highest = u8x16::ZERO;
    for_each_block(
        text.len(),
        #[inline(always)]
        |start| {
            let characters = block(text, start);
            let mut values = (characters - u8x16::splat(b'0')) & !characters.simd_eq(u8x16::splat(b'.'));
            if shape.side() > 9 {
                let in_lower_case = characters | u8x16::splat(b'a' - b'A');
                let as_letters = (in_lower_case - u8x16::splat(b'a')).saturating_add(u8x16::splat(10));
                values = (values & are_figures(values)) | (as_letters & !are_figures(values));
            }
            highest = highest.max(values);
            cells[start..start + 16].copy_from_slice(&values.to_array());
        },
    );
    let side = u8x16::splat(shape.side() as u8);
    let has_highest_digit = highest.simd_eq(side).any();
    highest.max(side) == side
        && (has_highest_digit || !may_count_from_zero(text))
        && !may_be_decimal(shape, text)
}

/// For a grid without its highest digit: zeros beside dots may then be digits.
#[cold]
fn may_count_from_zero(text: &[u8]) -> bool {
    text.contains(&b'0') && text.contains(&b'.')
}

#[inline(always)]
fn may_be_decimal(shape: Shape, text: &[u8]) -> bool {
    shape.side() < 9 && memchr::memchr_iter(b'.', text).count() == 1
}
