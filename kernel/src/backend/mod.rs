//! One back end for each instruction set.
//!
//! The hardware vector types are private to their files, which hand out only a finished
//! [`Kernel`](crate::Kernel), and only after asking the processor. That is what makes their safe methods sound.
//!
//! These functions are never inlined, so that each kernel is compiled here, and not in the crate that calls.

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
#[cfg(feature = "wide-portable")]
mod pair;
mod portable;
mod portable_words;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub use neon::neon;
pub use portable::portable;
#[cfg(all(feature = "wide-portable", not(target_arch = "x86_64")))]
pub use portable::portable_256;
#[cfg(feature = "wide-portable")]
pub use portable::portable_512;
pub use portable_words::portable_boards;
#[cfg(target_arch = "x86_64")]
pub use x86::{avx2, avx2_boards, avx512};
