//! Finds where one record ends and the next begins.
//!
//! A framer looks at bytes that start at a border. It answers `None` until they are enough to
//! decide, and more bytes never change an answer, so chunk borders and timing cannot either.

use std::io;

use super::cursor::{Lines, complete_length};
use super::grids::frame::GridFramer;
use super::json::frame::JsonFramer;
use super::line_kind::LineKind;
use super::step::{Ahead, FrameKind, Step};
use super::table::TableLayout;
use super::table::frame::{has_stray_quote, next_row};
use super::table::split::Splitter;
use super::{LONGEST_RECORD, Layout};
use crate::find::trim;
use crate::puzzle::kind::PuzzleKind;

/// The longest record, and its line end.
pub(super) const WINDOW: usize = LONGEST_RECORD + 2;

#[derive(Clone, PartialEq)]
pub(super) enum Framer {
    Lines,
    Table(TableLayout, Splitter),
    Json(JsonFramer),
    Grids(GridFramer),
}

impl Framer {
    pub fn new(layout: Layout) -> Framer {
        match layout {
            Layout::Table(table) => Framer::Table(table, Splitter::new(table.separator)),
            Layout::Json(_, Some(document)) => Framer::Json(JsonFramer::new(document)),
            Layout::Lines(_) | Layout::Json(_, None) => Framer::Lines,
            Layout::Grids(grids) => Framer::Grids(GridFramer::new(grids)),
        }
    }

    /// The length of a stretch of lines at the start that need no framing. May be 0.
    pub fn independent_lines(&self, bytes: &[u8]) -> usize {
        let unquoted = match self {
            Framer::Lines => bytes.len(),
            Framer::Table(..) => memchr::memchr(b'"', bytes).unwrap_or(bytes.len()),
            Framer::Json(_) | Framer::Grids(_) => 0,
        };
        if unquoted < bytes.len() / 2 {
            return 0;
        }
        // Whether an `end` is the final one depends on what follows, so stop short of it.
        let length = complete_length(&bytes[..unquoted]);
        let mut end = length;
        while end > 0 {
            let start = complete_length(&bytes[..end - 1]);
            match &bytes[start..end] {
                line if self.is_end_marker(line) => return start,
                line if !self.is_filler(line) => break,
                _ => end = start,
            }
        }
        length
    }

    fn is_padding(&self, byte: u8) -> bool {
        byte.is_ascii_whitespace() || matches!(self, Framer::Table(table, _) if table.separator == byte)
    }

    fn is_end_marker(&self, line: &[u8]) -> bool {
        let word_and_rest = trim(line).split_at_checked(3);
        word_and_rest.is_some_and(|(word, rest)| {
            word.eq_ignore_ascii_case(b"end") && rest.iter().all(|&b| self.is_padding(b))
        })
    }

    /// Whether it may follow a final `end`.
    fn is_filler(&self, line: &[u8]) -> bool {
        let line_kind = match self {
            Framer::Table(table, splitter) => table.line_kind(line, splitter.clone().split(line)),
            _ => LineKind::of(line, PuzzleKind::STANDARD),
        };
        line_kind.is_blank_or_comment()
    }

    /// The step at the start of `bytes`. `None` if more must come first, or if the record is too long.
    /// `is_paused` is whether a stream has fallen silent.
    pub fn step(&mut self, bytes: &[u8], has_ended: bool, is_paused: bool) -> Option<Step> {
        let window = &bytes[..bytes.len().min(WINDOW)];
        let overflows = bytes.len() > WINDOW;
        let ahead = match (overflows, has_ended) {
            (true, _) => Ahead::TooFar,
            (false, true) => Ahead::Nothing,
            (false, false) => Ahead::More,
        };
        let mut step = match self {
            Framer::Json(framer) => framer.next(window, ahead),
            _ => match self.next(window, ahead == Ahead::Nothing) {
                None if overflows => self.next_in_overflow(window),
                None if is_paused => self.next_in_pause(&window[..complete_length(window)]),
                step => step,
            },
        }?;
        step.length += usize::from(bytes[step.length - 1..].starts_with(b"\r\n"));
        Some(step)
    }

    /// For the layouts that go by lines.
    fn next(&mut self, bytes: &[u8], at_end: bool) -> Option<Step> {
        let mut lines = Lines::new(bytes, at_end);
        if let Framer::Grids(framer) = self {
            return framer.next(lines);
        }
        let line = lines.next()?;
        let mut step = Step { length: lines.position, kind: FrameKind::Whole };
        if self.is_end_marker(line) {
            if lines.all(|line| self.is_filler(line)) {
                step.kind = at_end.then_some(FrameKind::PassedOver)?;
            }
        } else if let Framer::Table(table, splitter) = self {
            return next_row(*table, splitter, Lines::new(bytes, at_end));
        }
        Some(step)
    }

    /// Decides from a window that is full. `None` if the record is too long.
    fn next_in_overflow(&mut self, window: &[u8]) -> Option<Step> {
        let step = self.next(&window[..complete_length(window)], true)?;
        match (&step.kind, self) {
            (FrameKind::Damaged(_), Framer::Table(table, _)) if !has_stray_quote(window, *table) => None,
            _ => Some(step),
        }
    }

    /// Decides from the complete lines of a stream that has fallen silent.
    fn next_in_pause(&mut self, lines: &[u8]) -> Option<Step> {
        if let Framer::Grids(framer) = self { framer.next_in_pause(lines) } else { None }
    }

    /// A function that is given a record piece by piece, and says where in the last it ends.
    pub fn end_finder(&self) -> impl FnMut(&[u8]) -> Option<usize> + use<> {
        let mut scanner = if let Framer::Json(framer) = self { Some(framer.scanner()) } else { None };
        let minds_quotes = matches!(self, Framer::Table(..));
        let mut is_quoted = false;
        move |piece| match &mut scanner {
            Some(scanner) => scanner.find_end(piece),
            None => {
                let ends_record = |&at: &usize| {
                    is_quoted ^= minds_quotes && piece[at] == b'"';
                    !is_quoted && piece[at] != b'"'
                };
                memchr::memchr3_iter(b'\n', b'\r', b'"', piece).find(ends_record).map(|at| at + 1)
            }
        }
    }

    /// Fails if the input as a whole cannot be trusted.
    pub fn finish(&self) -> io::Result<()> {
        match self {
            Framer::Lines | Framer::Table(..) => Ok(()),
            Framer::Json(framer) => framer.finish(),
            Framer::Grids(framer) => framer.finish(),
        }
    }
}
