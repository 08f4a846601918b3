//! The few vector operations that the boards of larger grids need. `backend/` implements them.

use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::Pod;

use crate::entry::Entry;

/// 256 bits, as words of 16 or of 32. Every method must be inlined into a method of [`Entry`].
pub(super) trait Words:
    Entry + Pod + Send + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// `self & !other`
    fn without(self, other: Self) -> Self;

    fn is_empty(self) -> bool;

    // These three take words of 16 bits, and so serve for small numbers in those of 32 too.
    fn plus(self, other: Self) -> Self;
    fn less(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;

    /// Takes one from each word of so many bits.
    fn less_one(self, bits: u32) -> Self;

    /// All ones in each word of so many bits that is zero.
    fn zeros(self, bits: u32) -> Self;

    /// Exchanges each two neighbouring groups of 16, 32, 64 or 128 bits.
    fn swap(self, bits: u32) -> Self;
}
