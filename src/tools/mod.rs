//! The algorithms of the dataset tools. They know grids and solvers, and nothing of files.

pub(crate) mod audit;
pub(crate) mod candidates;
pub(crate) mod clues;
pub(crate) mod difficulty;
pub(crate) mod explainer;
pub(crate) mod explainer_ratings;
pub(crate) mod generator;
#[cfg(test)]
mod grading_tests;
mod helpers;
pub(crate) mod neighbours;
pub(crate) mod rater;
pub(crate) mod sameness;
#[cfg(test)]
mod small_tests;
pub(crate) mod symmetry;
#[cfg(test)]
mod tests;
mod time_limit;
mod toolbox;
pub(crate) mod transform;

pub(crate) use toolbox::Toolbox;
