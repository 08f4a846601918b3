//! The names of instruction sets.

use super::named_enum::named_enum;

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
