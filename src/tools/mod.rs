//! The algorithms of the dataset tools. They know grids and solvers, and nothing of files.

pub(crate) mod audit;
pub(crate) mod dedup;
pub(crate) mod generate;
pub(crate) mod minlex;
pub(crate) mod rating;
pub(crate) mod shuffle;
#[cfg(test)]
mod tests;
