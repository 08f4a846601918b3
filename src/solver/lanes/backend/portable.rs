//! Plain Rust, for any processor.

use bytemuck::{Pod, Zeroable};

use crate::solver::lanes::kernel::{self, Kernel};
use crate::solver::lanes::vector::{Vector, bit_operators};

/// 128 lanes for each of `BLOCKS`.
pub(super) fn kernel<const BLOCKS: usize>() -> Box<dyn Kernel> {
    kernel::new::<Portable<BLOCKS>>()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Portable<const BLOCKS: usize>([[u64; 2]; BLOCKS]);

#[inline(always)]
fn each_word<const BLOCKS: usize>(
    mut a: [[u64; 2]; BLOCKS],
    b: [[u64; 2]; BLOCKS],
    combine: impl Fn(u64, u64) -> u64,
) -> [[u64; 2]; BLOCKS] {
    // No iterators: in a test build they make this many times slower.
    let mut block = 0;
    while block < BLOCKS {
        a[block] = [combine(a[block][0], b[block][0]), combine(a[block][1], b[block][1])];
        block += 1;
    }
    a
}

bit_operators!(
    [const BLOCKS: usize] Portable<BLOCKS>,
    |a, b| each_word(a, b, |a, b| a & b),
    each_word(a, b, |a, b| a | b),
    each_word(a, b, |a, b| a ^ b)
);

impl<const BLOCKS: usize> Vector for Portable<BLOCKS> {
    #[inline(never)]
    fn enter<S, R>(state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
        work(state)
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self([[u64::from_ne_bytes([byte; 8]); 2]; BLOCKS])
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(each_word(self.0, other.0, |a, b| a & !b))
    }

    #[inline(always)]
    fn shift_up(self, bits: i32) -> Self {
        Self(each_word(self.0, self.0, |word, _| word << bits))
    }

    #[inline(always)]
    fn shift_down(self, bits: i32) -> Self {
        Self(each_word(self.0, self.0, |word, _| word >> bits))
    }

    #[inline]
    fn zip(mut self, mut other: Self) -> (Self, Self) {
        for (low, high) in self.0.iter_mut().zip(&mut other.0) {
            let pair: [[u8; 16]; 2] = bytemuck::cast([*low, *high]);
            let zipped: [u8; 32] = std::array::from_fn(|index| pair[index % 2][index / 2]);
            [*low, *high] = bytemuck::cast(zipped);
        }
        (self, other)
    }
}
