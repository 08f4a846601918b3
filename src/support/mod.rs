//! Small things that know nothing of Sudoku.

pub(crate) mod cancel;
pub(crate) mod error;
pub(crate) mod marks;
pub(crate) mod named_enum;
pub(crate) mod random;
pub(crate) mod shard;
pub(crate) mod shared_file;
pub(crate) mod simd;
pub(crate) mod spool;
pub(crate) mod workload;
