//! The public functions: thin wrappers over the commands.

mod batch;
pub mod kinds;
mod report;
mod research;
mod run;
mod single;

pub use batch::{
    Answers, Options, canonical_all, count_all, dedup, generate, rate_all, shuffle_all, solve_all,
};
pub use report::Report;
pub use research::{difficulty_all, fill, minimize, score, split, trace_all};
pub use run::{Job, RunOptions, read, run};
pub use single::{canonical, check, count, shuffle, solve};
