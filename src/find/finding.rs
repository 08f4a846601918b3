//! One thing that a scan has found.

use std::ops::Range;

use super::flaw::Flaw;
use crate::puzzle::any::Puzzle;

/// A grid, or why what looks like one is not.
pub struct Find {
    pub span: Range<usize>,
    pub grid: Result<Puzzle, Flaw>,
}
