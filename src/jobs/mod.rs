//! The jobs: what ties inputs, solvers, tools, outputs and reports together on the pipeline.

mod answer;
#[cfg(feature = "cli")]
pub(crate) mod bench;
pub(crate) mod bulk;
mod check;
mod emitter;
pub(crate) mod engine;
pub(crate) mod files;
pub(crate) mod generate;
mod in_flight;
pub(crate) mod memory;
mod reader;
mod task;
#[cfg(test)]
mod tests;
mod worker;
mod writer;

pub(crate) use engine::{Engine, Outcome};
pub(crate) use reader::InputSpec;
pub(crate) use task::{Request, Task};
pub(crate) use writer::{Observer, Progress};
