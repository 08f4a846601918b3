//! Grids that have a line for each row. `line` says what each line is.

pub mod detect;
pub mod frame;
mod line;
pub mod parse;
mod quick;

use crate::puzzle::kind::PuzzleKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridLayout {
    pub kind: PuzzleKind,
    /// What stands between the cells of a spreadsheet's grids, where a blank may be nothing.
    pub separator: Option<u8>,
    /// The blank in use, which tells a row of dashes from a rule.
    pub blank: u8,
}
