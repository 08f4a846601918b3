//! AVX2 and AVX-512.
//!
//! SAFETY, for every `unsafe` block in this file: the intrinsics take no pointers, so each needs
//! only its instruction set. The vector types leave this file only inside a kernel or boards, which
//! the three functions below make only if the processor has that set.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable};

use crate::boards::{self, MakeBoards};
use crate::entry::Entry;
use crate::steps::{self, MakeKernel};
use crate::vector::{Vector, bit_operators};
use crate::words::Words;

#[inline(never)]
pub fn avx2() -> Option<MakeKernel> {
    let present = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
    present.then_some(steps::new::<Avx2>)
}

#[inline(never)]
pub fn avx512() -> Option<MakeKernel> {
    let present = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
    avx2().filter(|_| present).and(Some(steps::new::<Avx512>))
}

/// A board fills 256 bits, so these serve for AVX-512 too.
#[inline(never)]
pub fn avx2_boards() -> Option<MakeBoards> {
    avx2().and(Some(boards::new::<Avx2>))
}

/// A back end from the names of its intrinsics, and any methods of its own.
macro_rules! back_end {
    (
        $name:ident($register:ty), $features:literal,
        $and:ident, $or:ident, $xor:ident, $not_and:ident, $splat:ident,
        $shift_up:ident, $shift_down:ident, $zip_low:ident, $zip_high:ident,
        $($method:item)*
    ) => {
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(transparent)]
        struct $name($register);

        // SAFETY: see the top of the file.
        bit_operators!([] $name, |a, b| unsafe { $and(a, b) }, unsafe { $or(a, b) }, unsafe { $xor(a, b) });

        macro_rules! entry_with_features {
            ($step:ident) => {
                #[inline(always)]
                fn $step<S, R>(state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
                    #[target_feature(enable = $features)]
                    #[inline(never)]
                    fn run<S, R>(state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
                        work(state)
                    }
                    // SAFETY: see the top of the file.
                    unsafe { run(state, work) }
                }
            };
        }

        impl Entry for $name {
            entry_methods!(entry_with_features);
        }

        impl Vector for $name {
            #[inline(always)]
            fn splat(byte: u8) -> Self {
                // SAFETY: see the top of the file.
                Self(unsafe { $splat(byte as i8) })
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                // SAFETY: see the top of the file.
                Self(unsafe { $not_and(other.0, self.0) })
            }

            #[inline(always)]
            fn shift_up(self, bits: i32) -> Self {
                // SAFETY: see the top of the file.
                Self(unsafe { $shift_up(self.0, _mm_cvtsi32_si128(bits)) })
            }

            #[inline(always)]
            fn shift_down(self, bits: i32) -> Self {
                // SAFETY: see the top of the file.
                Self(unsafe { $shift_down(self.0, _mm_cvtsi32_si128(bits)) })
            }

            #[inline(always)]
            fn zip(self, other: Self) -> (Self, Self) {
                // SAFETY: see the top of the file.
                unsafe { (Self($zip_low(self.0, other.0)), Self($zip_high(self.0, other.0))) }
            }

            $($method)*
        }
    };
}

back_end! {
    Avx2(__m256i), "avx2,popcnt",
    _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_andnot_si256, _mm256_set1_epi8,
    _mm256_sll_epi64, _mm256_srl_epi64, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8,
}

impl Words for Avx2 {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.minus(other)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: see the top of the file.
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // SAFETY: see the top of the file.
        Self(unsafe { _mm256_add_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn less(self, other: Self) -> Self {
        // SAFETY: see the top of the file.
        Self(unsafe { _mm256_sub_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        // SAFETY: see the top of the file.
        Self(unsafe { _mm256_max_epu16(self.0, other.0) })
    }

    #[inline(always)]
    fn less_one(self, bits: u32) -> Self {
        let ones = Self::all().0;
        // SAFETY: see the top of the file.
        Self(unsafe {
            if bits == 16 { _mm256_add_epi16(self.0, ones) } else { _mm256_add_epi32(self.0, ones) }
        })
    }

    #[inline(always)]
    fn zeros(self, bits: u32) -> Self {
        let zero = Self::none().0;
        // SAFETY: see the top of the file.
        Self(unsafe {
            if bits == 16 { _mm256_cmpeq_epi16(self.0, zero) } else { _mm256_cmpeq_epi32(self.0, zero) }
        })
    }

    #[inline(always)]
    fn swap(self, bits: u32) -> Self {
        const NEIGHBOURS: i32 = 0b10_11_00_01;
        const PAIRS: i32 = 0b01_00_11_10;
        // SAFETY: see the top of the file.
        Self(unsafe {
            match bits {
                16 => _mm256_shufflehi_epi16::<NEIGHBOURS>(_mm256_shufflelo_epi16::<NEIGHBOURS>(self.0)),
                32 => _mm256_shuffle_epi32::<NEIGHBOURS>(self.0),
                64 => _mm256_shuffle_epi32::<PAIRS>(self.0),
                _ => _mm256_permute4x64_epi64::<PAIRS>(self.0),
            }
        })
    }
}

// Truth tables for three-input logic. The compiler finds the simpler ones by itself.
const MAJORITY: i32 = 0xe8;
const PARITY: i32 = 0x96;
const ANY: i32 = 0xfe;
const MINUS_BOTH: i32 = 0x70;
const SELECT: i32 = 0xca;

impl Avx512 {
    #[inline(always)]
    fn logic<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        // SAFETY: see the top of the file.
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) })
    }
}

back_end! {
    Avx512(__m512i), "avx512f,avx512bw,popcnt",
    _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_andnot_si512, _mm512_set1_epi8,
    _mm512_sll_epi64, _mm512_srl_epi64, _mm512_unpacklo_epi8, _mm512_unpackhi_epi8,

    #[inline(always)]
    fn select(self, then: Self, otherwise: Self) -> Self {
        Self::logic::<SELECT>(self, then, otherwise)
    }

    #[inline(always)]
    fn minus_both(self, a: Self, b: Self) -> Self {
        Self::logic::<MINUS_BOTH>(self, a, b)
    }

    #[inline(always)]
    fn any_and_two(a: Self, b: Self, c: Self) -> (Self, Self) {
        (Self::logic::<ANY>(a, b, c), Self::logic::<MAJORITY>(a, b, c))
    }

    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        (Self::logic::<PARITY>(a, b, c), Self::logic::<MAJORITY>(a, b, c))
    }

    #[inline(always)]
    fn exchange(a: Self, b: Self, bits: i32, mask: Self) -> (Self, Self) {
        (mask.select(a, b.shift_up(bits)), mask.select(a.shift_down(bits), b))
    }
}
