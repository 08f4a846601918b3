//! The choice among the kernel's back ends, at run time.

use std::fmt;

use kernel::{Kernel, MakeKernel, PlainBoards, backend};

use crate::puzzle::shape::Shape;
use crate::support::simd::Simd;

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy)]
pub(crate) struct Backend {
    simd: Simd,
    make: MakeKernel,
}

impl Backend {
    const PORTABLE: Backend = Backend { simd: Simd::Portable, make: backend::portable };

    /// `None` if the processor lacks it.
    pub fn new(simd: Simd) -> Option<Backend> {
        let make = match simd {
            Simd::Auto => return Some(Backend::best()),
            Simd::Portable => return Some(Backend::PORTABLE),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => backend::avx512(),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => backend::avx2(),
            #[cfg(target_arch = "x86_64")]
            // It is part of x86-64, so the portable vectors use it.
            Simd::Sse2 => Some(Backend::PORTABLE.make),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Simd::Neon => backend::neon(),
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

    pub(in crate::solver) fn boards(self, shape: Shape) -> Box<dyn PlainBoards> {
        let make = match self.simd {
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 | Simd::Avx2 => backend::avx2_boards(),
            _ => None,
        };
        make.unwrap_or(backend::portable_boards as kernel::MakeBoards)(shape.box_height(), shape.box_width())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {} lanes", self.simd, self.kernel().lanes())
    }
}

#[cfg(test)]
impl Backend {
    const PORTABLE_512: Backend = Backend { simd: Simd::Portable, make: backend::portable_512 };

    /// Each kernel that this processor can run, and a portable one for each width that those lack.
    pub fn all_for_tests() -> Vec<Backend> {
        let mut all: Vec<Backend> =
            Backend::available().filter(|backend| backend.simd != Simd::Sse2).collect();
        #[cfg(not(target_arch = "x86_64"))]
        all.push(Backend { simd: Simd::Portable, make: backend::portable_256 });
        all.extend(Backend::new(Simd::Avx512).is_none().then_some(Backend::PORTABLE_512));
        all
    }
}
