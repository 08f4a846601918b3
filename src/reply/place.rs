//! The part of a reply that counts, where it marks its answer.

use std::ops::Range;

use memchr::{memchr_iter, memchr2_iter, memchr3};

use crate::puzzle::answer_in::AnswerIn;

/// The most bytes of a tag, with its attributes.
const LONGEST_TAG: usize = 200;

/// In what was said, apart from thinking.
pub(super) fn answer<'a>(said: &'a [u8], place: Option<&AnswerIn>) -> &'a [u8] {
    match place {
        None | Some(AnswerIn::AfterThinking) => last_element(said, b"answer").unwrap_or(said),
        Some(AnswerIn::Element(name)) => last_element(said, name.as_bytes()).unwrap_or_default(),
        Some(AnswerIn::Fence) => last_fence(said).unwrap_or_default(),
        Some(AnswerIn::Boxed) => last_boxed(said).unwrap_or_default(),
    }
}

pub(super) struct Tag<'a> {
    pub span: Range<usize>,
    pub name: &'a [u8],
    pub is_closing: bool,
}

impl Tag<'_> {
    /// The tag whose `<` is at `start`, if it is one.
    pub fn at(text: &[u8], start: usize) -> Option<Tag<'_>> {
        let rest = &text[start + 1..text.len().min(start + LONGEST_TAG)];
        let length = memchr3(b'>', b'<', b'\n', rest).filter(|&at| rest[at] == b'>')?;
        let is_closing = rest.starts_with(b"/");
        let name = rest[usize::from(is_closing)..length].split(|byte| b" \t/".contains(byte)).next()?;
        let is_name = name.first().is_some_and(|first| first.is_ascii_alphabetic() || !first.is_ascii());
        is_name.then_some(Tag { span: start..start + length + 2, name, is_closing })
    }
}

fn tags(text: &[u8]) -> impl Iterator<Item = Tag<'_>> {
    memchr_iter(b'<', text).filter_map(|start| Tag::at(text, start))
}

/// What the last element of this name holds.
fn last_element<'a>(text: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    let mut last = None;
    let mut open_since = None;
    for tag in tags(text).filter(|tag| tag.name.eq_ignore_ascii_case(name)) {
        if !tag.is_closing {
            open_since = Some(tag.span.end);
        } else if let Some(start) = open_since.take() {
            last = Some(&text[start..tag.span.start]);
        }
    }
    // Sampling often stops at the closing tag, and leaves it out.
    let unclosed = open_since.map(|start| &text[start..]).filter(|rest| !goes_on_in_words(rest));
    unclosed.or(last)
}

/// Whether a sentence only names the tag, as in "use <answer> tags".
fn goes_on_in_words(rest: &[u8]) -> bool {
    let telling = rest.iter().find(|&&byte| byte.is_ascii_alphanumeric() || b"\n\\{".contains(&byte));
    telling.is_some_and(u8::is_ascii_alphabetic)
}

/// As in Markdown, a fence that is never closed runs to the end.
fn last_fence(text: &[u8]) -> Option<&[u8]> {
    let mut last = None;
    let mut opening: Option<Range<usize>> = None;
    let mut run_end = 0;
    for start in memchr2_iter(b'`', b'~', text) {
        if start < run_end {
            continue;
        }
        run_end = start + text[start..].iter().take_while(|&&byte| byte == text[start]).count();
        match &opening {
            None if run_end - start >= 3 => opening = Some(start..run_end),
            Some(open) if text[start..run_end].starts_with(&text[open.clone()]) => {
                last = Some(&text[open.end..start]);
                opening = None;
            }
            _ => {}
        }
    }
    opening.map(|open| &text[open.end..]).or(last)
}

/// A box around one digit may lie within the box around the grid, so the last to close counts.
fn last_boxed(text: &[u8]) -> Option<&[u8]> {
    let mut last = None;
    let mut depth: usize = 0;
    // Each with the depth of the braces around it.
    let mut open_boxes: Vec<(usize, usize)> = Vec::new();
    for at in memchr2_iter(b'{', b'}', text) {
        let before = &text[..at];
        if before.ends_with(b"\\") && !before.ends_with(b"\\\\") {
            continue;
        }
        if text[at] == b'{' {
            if before.ends_with(b"\\boxed") || before.ends_with(b"\\boxed ") {
                open_boxes.push((at + 1, depth));
            }
            depth += 1;
        } else {
            depth = depth.saturating_sub(1);
            if let Some((start, _)) = open_boxes.pop_if(|(_, around)| *around == depth) {
                last = Some(&text[start..at]);
            }
        }
    }
    last
}
