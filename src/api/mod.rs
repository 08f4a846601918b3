//! The public functions: thin wrappers over the commands.

mod alike;
mod batch;
mod judging;
pub mod kinds;
mod report;
mod research;
mod run;
mod single;

pub use batch::{
    Answers, Options, canonical_all, count_all, dedup, generate, rate_all, shuffle_all, solve_all,
};
pub use judging::{check_all, predicted, score};
pub use report::Report;
pub use research::{candidates, difficulty_all, explainer_all, fill, minimize, neighbours, split, trace_all};
pub use run::{Job, RunOptions, read, run};
pub use single::{canonical, check, count, shuffle, solve};
