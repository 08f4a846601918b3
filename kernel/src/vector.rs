//! The few vector operations that the kernel needs. `backend/` implements them.

use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::Pod;

use crate::entry::Entry;

/// The lanes of the widest vector.
pub(super) const MAX_LANES: usize = 512;

/// One bit for each lane. Every method must be inlined into a method of [`Entry`]: one that is not
/// still compiles, and runs many times slower.
pub(super) trait Vector:
    Entry + Pod + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const LANES: usize = 8 * size_of::<Self>();

    fn splat(byte: u8) -> Self;

    /// `self & !other`
    fn minus(self, other: Self) -> Self;

    /// Shifts each byte up. The bits that come in are unspecified.
    fn shift_up(self, bits: i32) -> Self;

    /// Shifts each byte down. The bits that come in are unspecified.
    fn shift_down(self, bits: i32) -> Self;

    /// Interleaves the bytes of each pair of 16-byte blocks: their low halves, and their high
    /// halves. Staying within blocks is cheap on every instruction set.
    fn zip(self, other: Self) -> (Self, Self);

    #[inline(always)]
    fn none() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn all() -> Self {
        Self::splat(0xff)
    }

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::all()
    }

    #[inline(always)]
    fn count(self) -> usize {
        let mut count = 0;
        for word in bytemuck::cast_slice::<Self, u64>(std::slice::from_ref(&self)) {
            count += word.count_ones() as usize;
        }
        count
    }

    /// Takes `then` in the lanes of `self`, and `otherwise` in the rest.
    #[inline(always)]
    fn select(self, then: Self, otherwise: Self) -> Self {
        (self & then) | otherwise.minus(self)
    }

    /// `self & !(a & b)`
    #[inline(always)]
    fn minus_both(self, a: Self, b: Self) -> Self {
        self.minus(a & b)
    }

    /// The lanes where at least one of three is set, and where at least two are.
    #[inline(always)]
    fn any_and_two(a: Self, b: Self, c: Self) -> (Self, Self) {
        (a | b | c, (a & b) | ((a | b) & c))
    }

    /// A full adder: the sum and the carry.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        (a ^ b ^ c, (a & b) | ((a ^ b) & c))
    }

    /// Exchanges the bits of `b` under `mask` with those of `a` that lie `bits` higher.
    #[inline(always)]
    fn exchange(a: Self, b: Self, bits: i32, mask: Self) -> (Self, Self) {
        let differ = (a.shift_down(bits) ^ b) & mask;
        (a ^ differ.shift_up(bits), b ^ differ)
    }
}

/// Implements `&`, `|` and `^` for a one-field vector type, from expressions over its fields.
macro_rules! bit_operators {
    ([$($generics:tt)*] $vector:ty, |$a:ident, $b:ident| $and:expr, $or:expr, $xor:expr) => {
        bit_operators!(@one [$($generics)*] $vector, BitAnd, bitand, $a, $b, $and);
        bit_operators!(@one [$($generics)*] $vector, BitOr, bitor, $a, $b, $or);
        bit_operators!(@one [$($generics)*] $vector, BitXor, bitxor, $a, $b, $xor);
    };
    (@one [$($generics:tt)*] $vector:ty, $trait:ident, $method:ident, $a:ident, $b:ident, $result:expr) => {
        impl<$($generics)*> std::ops::$trait for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let $a = self.0;
                let $b = other.0;
                Self($result)
            }
        }
    };
}
pub(super) use bit_operators;
