//! The words that everything else uses: a grid, and what can be said about one.

pub(crate) mod answer_in;
pub(crate) mod any;
pub(crate) mod asked;
pub(crate) mod cells;
pub(crate) mod column;
pub(crate) mod finding;
pub(crate) mod grid;
pub(crate) mod kind;
mod line_orders;
pub(crate) mod minlex;
pub(crate) mod pencilmarks;
pub(crate) mod rating;
mod row_pairs;
pub(crate) mod rules;
pub(crate) mod score;
pub(crate) mod shape;
pub(crate) mod size;
mod small_minlex;
pub(crate) mod status;
pub(crate) mod step_name;
pub(crate) mod symbols;
pub(crate) mod thinking;
pub(crate) mod trace;
