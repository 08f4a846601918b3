//! One back end for each instruction set, and the choice among them at run time.
//!
//! The hardware vector types are private to their files, which hand out only a finished
//! [`Kernel`], and only after asking the processor. That is what makes their safe methods sound.

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::kernel::{Kernel, MakeKernel};
use crate::support::simd::Simd;

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Backend {
    simd: Simd,
    make: MakeKernel,
}

impl Backend {
    const PORTABLE: Backend = Backend { simd: Simd::Portable, make: portable::kernel::<1> };

    /// Lets a processor without AVX-512 test the kernel at 512 lanes.
    #[cfg(test)]
    pub const PORTABLE_512: Backend = Backend { simd: Simd::Portable, make: portable::kernel::<4> };

    /// `None` if the processor lacks it.
    pub fn new(simd: Simd) -> Option<Backend> {
        let make = match simd {
            Simd::Auto => return Some(Backend::best()),
            Simd::Portable => return Some(Backend::PORTABLE),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => x86::avx512(),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => x86::avx2(),
            #[cfg(target_arch = "x86_64")]
            Simd::Sse2 => x86::sse2(),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Simd::Neon => neon::neon(),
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
