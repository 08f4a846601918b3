//! The public functions: thin wrappers over the jobs that the command line runs.

mod batch;
mod run;
mod single;

pub use batch::{Answers, Options, count_all, dedup, generate, rate_all, solve_all};
pub use run::{Job, RunOptions, run};
pub use single::{Answer, canonical, check, count, shuffle, solve};
