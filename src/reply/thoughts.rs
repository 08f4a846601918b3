//! Takes the thinking out of a reply.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr3_iter, memmem};

use super::place::Tag;
use crate::puzzle::thinking::{STRIPPED_HARMONY, THINKING_MARKS, ThinkingMarks};
use crate::table::json::{as_string, members};

/// No mark is longer, even a tag with attributes.
const LONGEST_MARK: usize = 200;

struct Mark {
    span: Range<usize>,
    /// Which pair it is one of.
    marks: ThinkingMarks,
    is_closing: bool,
}

fn mark_at(text: &[u8], start: usize) -> Option<Mark> {
    let tag = (text[start] == b'<').then(|| Tag::at(text, start)).flatten();
    let span_of = |mark: &str| {
        let span = start..start + mark.len();
        text.get(span.clone())?.eq_ignore_ascii_case(mark.as_bytes()).then_some(span)
    };
    THINKING_MARKS.into_iter().find_map(|marks| {
        let (span, is_closing) = match marks {
            ThinkingMarks::Tag(_) => {
                let tag = tag.as_ref().filter(|tag| marks.has_tag(tag.name))?;
                (tag.span.clone(), tag.is_closing)
            }
            ThinkingMarks::Pair(opening, closing) => {
                span_of(opening).map(|span| (span, false)).or_else(|| Some((span_of(closing)?, true)))?
            }
        };
        Some(Mark { span, marks, is_closing })
    })
}

fn marks(text: &[u8]) -> impl Iterator<Item = Mark> {
    // Lists of cells and drawn grids are full of these bytes, and the next one tells them from a mark.
    let may_be_mark = |&start: &usize| {
        matches!(text[start..], [b'<', ..] | [b'[', b'/' | b't' | b'T', ..] | [0xe2, 0x97, 0x81, ..])
    };
    memchr3_iter(b'<', b'[', 0xe2, text).filter(may_be_mark).filter_map(|start| mark_at(text, start))
}

/// A reply, less its thinking.
pub(super) struct Said<'a> {
    /// What stood before the last thought, in pieces.
    earlier: Vec<&'a [u8]>,
    /// What follows the last thought.
    pub last: &'a [u8],
    pub has_closing_mark: bool,
}

impl<'a> Said<'a> {
    pub fn in_reply(reply: &'a [u8]) -> Said<'a> {
        let (opening, closing) = STRIPPED_HARMONY;
        let after_closing = memmem::find_iter(reply, closing).last().map(|at| &reply[at + closing.len()..]);
        let text = match (after_closing, reply.strip_prefix(opening.as_bytes())) {
            (Some(rest), _) => rest,
            // As a word of its own, it is no mark.
            (None, Some([next, ..])) if next.is_ascii_alphanumeric() => &[],
            (None, _) => reply,
        };
        let mut said = Said { earlier: Vec::new(), last: text, has_closing_mark: after_closing.is_some() };
        let mut open = None;
        let mut speaking_since = 0;
        for mark in marks(text) {
            match (open, mark.is_closing) {
                (None, false) => {
                    said.earlier.push(&text[speaking_since..mark.span.start]);
                    open = Some(mark.marks);
                    continue;
                }
                // The prompt's template opened this thought, so all before it was thinking.
                (None, true) => said.earlier.clear(),
                (Some(marks), true) if marks == mark.marks => open = None,
                (Some(_), _) => continue,
            }
            speaking_since = mark.span.end;
            said.has_closing_mark = true;
        }
        said.last = if open.is_some() { &[] } else { &text[speaking_since..] };
        said.earlier.retain(|piece| !piece.trim_ascii().is_empty());
        said
    }

    pub fn is_all_last(&self) -> bool {
        self.earlier.is_empty()
    }

    pub fn whole(&self) -> Cow<'a, [u8]> {
        if self.is_all_last() {
            return Cow::Borrowed(self.last);
        }
        Cow::Owned([&self.earlier[..], &[self.last]].concat().join(&b"\n\n"[..]))
    }
}

/// Whether it ends with an opening mark, so that the reply starts inside thinking.
pub(crate) fn opens_thinking(prompt: &[u8]) -> bool {
    let prompt = prompt.trim_ascii_end();
    let end = &prompt[prompt.len().saturating_sub(LONGEST_MARK)..];
    marks(end).last().is_some_and(|mark| !mark.is_closing && mark.span.end == end.len())
}

/// The same, for a prompt that lies within a JSON value. Of a chat, the last message counts.
pub(crate) fn json_opens_thinking(json: &str, levels: usize) -> bool {
    if let Some(text) = as_string(json) {
        return opens_thinking(text.as_bytes());
    }
    let members = if levels > 0 { members(json).unwrap_or_default() } else { Vec::new() };
    let count = if json.starts_with('[') { 1 } else { members.len() };
    members.iter().rev().take(count).any(|(_, value)| json_opens_thinking(value, levels - 1))
}
