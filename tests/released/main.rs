//! What each release documented still works, and what it stored still opens. A change that fails one
//! of these breaks a user's program or file.

mod library_81d4b3f;
mod library_9b06e01;
mod release;
#[cfg(all(feature = "cli", feature = "parquet"))]
mod runs;
#[cfg(all(feature = "cli", feature = "parquet"))]
mod stored;
#[cfg(all(feature = "cli", feature = "parquet"))]
#[allow(dead_code, reason = "the tests of the command line use the rest")]
#[path = "../cli/support.rs"]
mod support;
