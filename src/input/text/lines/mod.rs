//! One puzzle a line, with anything around it.

pub mod detect;
pub mod parse;
pub mod quick;

use super::line_kind::LineKind;
use crate::find::trim;
use crate::puzzle::kind::PuzzleKind;

/// What the first good line had besides its puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub struct LineLayout {
    pub has_before: bool,
    pub has_solution: bool,
    pub has_after: bool,
    /// How it began, if with a tag. Another such tag is a record, though it hold nothing.
    pub tag: Option<[u8; 5]>,
    /// Whether any tag stood on it or above it. If not, one further down stands in for a puzzle.
    pub has_markup: bool,
    /// Each line is a prediction, and may be any text or none.
    pub holds_predictions: bool,
}

impl LineLayout {
    pub(super) fn line_kind(self, line: &[u8], kind: PuzzleKind) -> LineKind {
        let text = trim(line);
        let is_tag_of_record = self.tag.is_some_and(|tag| text.starts_with(&tag));
        let is_stray_tag = text.starts_with(b"<") && !self.has_markup;
        if self.holds_predictions || is_tag_of_record || is_stray_tag {
            LineKind::Record
        } else {
            LineKind::of(text, kind)
        }
    }
}
