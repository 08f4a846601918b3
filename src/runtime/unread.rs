//! The text before a shard's part of an input. Lines then count from the start of that part.

use std::sync::OnceLock;

use bytes::Bytes;

use crate::input;

pub(super) struct Unread {
    text: Bytes,
    lines: OnceLock<u64>,
}

impl Unread {
    pub fn new(text: Bytes) -> Unread {
        Unread { text, lines: OnceLock::new() }
    }

    /// What to add to a line's number. The text is read only when that is first asked.
    pub fn lines(&self) -> u64 {
        *self.lines.get_or_init(|| input::count_line_ends(&self.text))
    }
}
