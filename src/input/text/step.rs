//! What a framer finds: one stretch of a text, and what that is.

use crate::find::Flaw;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum FrameKind {
    /// A record, or a line that the parser may pass over.
    Whole,
    /// A JSON record, with the key that it stands under.
    Member,
    /// Solutions that stand apart from their puzzles.
    Solutions,
    Damaged(Flaw),
    /// A problem, but no record.
    Remark(String),
    PassedOver,
    /// What stands between the records of a JSON document.
    Punctuation,
}

/// What follows the bytes that a framer is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ahead {
    More,
    /// More, but it lies further off than the longest record.
    TooFar,
    Nothing,
}

pub(super) struct Step {
    /// Never 0.
    pub length: usize,
    pub kind: FrameKind,
}

impl FrameKind {
    pub fn too_long(start: &[u8]) -> FrameKind {
        if start.starts_with(b"# ") { FrameKind::PassedOver } else { FrameKind::Damaged(Flaw::TooLong) }
    }

    pub fn is_record(&self) -> bool {
        matches!(self, FrameKind::Whole | FrameKind::Member)
    }
}
