//! Run-time choice of an instruction set.

use super::kernel::{Kernel, MakeKernel};
use super::vector;
use crate::words::named_enum;

named_enum! {
    /// The instruction set that the lane kernel runs on. All give the same answers.
    #[derive(Default)]
    pub enum Simd {
        /// The widest that this processor has.
        #[default]
        Auto = "auto",
        /// 512 lanes, on x86-64.
        Avx512 = "avx512",
        /// 256 lanes, on x86-64.
        Avx2 = "avx2",
        /// 128 lanes, on x86-64.
        Sse2 = "sse2",
        /// 128 lanes, on 64-bit Arm.
        Neon = "neon",
        /// 128 lanes, on any processor.
        Portable = "portable",
    }
}

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Backend {
    simd: Simd,
    make: MakeKernel,
}

impl Backend {
    const PORTABLE: Backend = Backend { simd: Simd::Portable, make: vector::portable::kernel::<1> };

    /// Lets a processor without AVX-512 test the kernel at 512 lanes.
    #[cfg(test)]
    pub const PORTABLE_512: Backend = Backend { simd: Simd::Portable, make: vector::portable::kernel::<4> };

    /// `None` if the processor lacks it.
    pub fn new(simd: Simd) -> Option<Backend> {
        let make = match simd {
            Simd::Auto => return Some(Backend::best()),
            Simd::Portable => return Some(Backend::PORTABLE),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => vector::x86::avx512(),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => vector::x86::avx2(),
            #[cfg(target_arch = "x86_64")]
            Simd::Sse2 => vector::x86::sse2(),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Simd::Neon => vector::neon::neon(),
            _ => None,
        };
        make.map(|make| Backend { simd, make })
    }

    /// Widest first.
    pub fn available() -> impl Iterator<Item = Backend> {
        Simd::ALL.iter().filter(|&&simd| simd != Simd::Auto).filter_map(|&simd| Backend::new(simd))
    }

    pub fn best() -> Backend {
        Backend::available().next().unwrap_or(Backend::PORTABLE)
    }

    pub fn simd(self) -> Simd {
        self.simd
    }

    pub(super) fn kernel(self) -> Box<dyn Kernel> {
        (self.make)()
    }
}
