//! NEON.
//!
//! SAFETY, for every `unsafe` block in this file: the intrinsics take no pointers, so each needs
//! only NEON. The vector type leaves this file only inside a kernel, which [`neon`] makes only if
//! the processor has it.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::{Pod, Zeroable};

use crate::entry::Entry;
use crate::steps::{self, MakeKernel};
use crate::vector::{Vector, bit_operators};

#[inline(never)]
pub fn neon() -> Option<MakeKernel> {
    std::arch::is_aarch64_feature_detected!("neon").then_some(steps::new::<Neon>)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Neon(uint8x16_t);

// SAFETY: see the top of the file.
bit_operators!([] Neon, |a, b| unsafe { vandq_u8(a, b) }, unsafe { vorrq_u8(a, b) }, unsafe { veorq_u8(a, b) });

impl Entry for Neon {
    entry_methods!(plain_entry);
}

impl Vector for Neon {
    #[inline(always)]
    fn splat(byte: u8) -> Self {
        bytemuck::cast([byte; 16])
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        // SAFETY: see the top of the file.
        Self(unsafe { vbicq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: i32) -> Self {
        // SAFETY: see the top of the file.
        Self(unsafe { vshlq_u8(self.0, vdupq_n_s8(bits as i8)) })
    }

    #[inline(always)]
    fn shift_down(self, bits: i32) -> Self {
        self.shift_up(-bits)
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        // SAFETY: see the top of the file.
        unsafe { (Self(vzip1q_u8(self.0, other.0)), Self(vzip2q_u8(self.0, other.0))) }
    }

    #[inline(always)]
    fn select(self, then: Self, otherwise: Self) -> Self {
        // SAFETY: see the top of the file.
        Self(unsafe { vbslq_u8(self.0, then.0, otherwise.0) })
    }
}
