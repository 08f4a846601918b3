//! Boards on the vectors of the `wide` crate, for any processor. They are SSE2 on x86-64, and NEON on Arm.

use bytemuck::{Pod, Zeroable, cast};
use wide::{u16x16, u32x8, u64x4};

use crate::boards::{self, PlainBoards};
use crate::entry::Entry;
use crate::vector::bit_operators;
use crate::words::Words;

#[inline(never)]
pub fn portable_boards(height: usize, width: usize) -> Box<dyn PlainBoards> {
    boards::new::<Halves>(height, width)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Halves(u16x16);

bit_operators!([] Halves, |a, b| a & b, a | b, a ^ b);

impl Entry for Halves {
    entry_methods!(plain_entry);
}

impl Words for Halves {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let [a, b, c, d]: [u64; 4] = cast(self);
        a | b | c | d == 0
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    fn less(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    fn less_one(self, bits: u32) -> Self {
        if bits == 16 {
            Self(self.0 - u16x16::splat(1))
        } else {
            cast(cast::<_, u32x8>(self) - u32x8::splat(1))
        }
    }

    #[inline(always)]
    fn zeros(self, bits: u32) -> Self {
        if bits == 16 {
            Self(self.0.simd_eq(u16x16::ZERO))
        } else {
            cast(cast::<_, u32x8>(self).simd_eq(u32x8::ZERO))
        }
    }

    #[inline(always)]
    fn swap(self, bits: u32) -> Self {
        let [a, b, c, d]: [u64; 4] = cast(self);
        match bits {
            16 => cast(cast::<_, u32x8>(self) << 16_u32 | cast::<_, u32x8>(self) >> 16_u32),
            32 => cast(cast::<_, u64x4>(self) << 32_u32 | cast::<_, u64x4>(self) >> 32_u32),
            64 => cast([b, a, d, c]),
            _ => cast([c, d, a, b]),
        }
    }
}
