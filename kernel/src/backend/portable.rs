//! The vectors of the `wide` crate, for any processor. On x86-64 they are SSE2.

use bytemuck::{Pod, Zeroable, cast};
use wide::{u8x16, u64x2};

use crate::entry::Entry;
use crate::steps::{self, Kernel};
use crate::vector::{Vector, bit_operators};

#[inline(never)]
pub fn portable() -> Box<dyn Kernel> {
    steps::new::<Block>()
}

/// On x86-64, AVX2 has this width.
#[cfg(all(feature = "wide-portable", not(target_arch = "x86_64")))]
#[inline(never)]
pub fn portable_256() -> Box<dyn Kernel> {
    steps::new::<super::pair::Pair<Block>>()
}

#[cfg(feature = "wide-portable")]
#[inline(never)]
pub fn portable_512() -> Box<dyn Kernel> {
    steps::new::<super::pair::Pair<super::pair::Pair<Block>>>()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Block(u64x2);

bit_operators!([] Block, |a, b| a & b, a | b, a ^ b);

impl Entry for Block {
    entry_methods!(plain_entry);
}

impl Vector for Block {
    #[inline(always)]
    fn splat(byte: u8) -> Self {
        cast([byte; 16])
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    fn shift_up(self, bits: i32) -> Self {
        Self(self.0 << bits)
    }

    #[inline(always)]
    fn shift_down(self, bits: i32) -> Self {
        Self(self.0 >> bits)
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        let a: u8x16 = cast(self);
        let b: u8x16 = cast(other);
        (cast(a.interleave_low(b)), cast(a.interleave_high(b)))
    }
}
