//! Narrows two cells by the relation between them.

use wide::{i16x16, u16x8, u16x16};

use super::cells::{Candidates, any_of};

/// By the first cell's digit: the digits that the second may then have.
pub(super) type Relation = [u16; 16];

const DIGITS: u16x16 = u16x16::from_array([1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0, 0]);

#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub cells: [u8; 2],
    pub relation: Relation,
}

impl Pair {
    /// `false` if no two digits fit.
    #[inline(always)]
    pub fn narrow(&self, board: &mut Candidates) -> bool {
        let [first, second] = self.cells;
        let is_gone = (u16x16::splat(board.of(first)) & DIGITS).simd_eq(u16x16::ZERO);
        let partners = u16x16::from_array(self.relation) & u16x16::splat(board.of(second)) & !is_gone;
        let firsts = bytemuck::cast::<_, i16x16>(!partners.simd_eq(u16x16::ZERO)).to_bitmask() as u16;
        board.keep(first, firsts);
        let [low, high]: [u16x8; 2] = bytemuck::cast(partners);
        board.keep(second, any_of(low | high));
        firsts != 0
    }
}
