//! Cuts a text input into chunks at record borders, without copying.
//!
//! Where every line is a record, any line end is a border, and the reader need not look at the
//! rest. Elsewhere it finds each record's borders, and sends them along.

use std::io;
use std::time::Duration;

use bytes::Bytes;

use super::frame::{Frame, FrameKind, Framer, Step};
use super::lines::{complete_length, count_line_ends};
use super::{LONGEST_RECORD, Layout};
use crate::input::source::Source;
use crate::table::columns::Columns;

/// How long a stream must be silent after a grid's ninth row for the grid to be taken as whole.
const PAUSE: Duration = Duration::from_millis(50);
/// The longest record, and its line end.
const WINDOW: usize = LONGEST_RECORD + 2;

pub(crate) struct TextChunk {
    pub(super) bytes: Bytes,
    /// `None` if every line stands by itself.
    pub(super) framing: Option<Framing>,
}

#[derive(Default)]
pub(super) struct Framing {
    pub frames: Vec<Frame>,
    pub line_count: u64,
    pub passed_over: u64,
}

pub(in crate::input) struct Cutter {
    source: Source,
    framer: Framer,
    /// The titles and header that have yet to be passed over, in bytes.
    preamble: usize,
    /// The last chunk ended in a CR, whose LF may not have arrived yet.
    after_return: bool,
}

impl Cutter {
    pub(super) fn new(source: Source, layout: Layout, columns: &Columns, preamble: usize) -> Cutter {
        Cutter { source, framer: Framer::new(layout, columns), preamble, after_return: false }
    }

    pub fn position(&self) -> u64 {
        self.source.position()
    }

    /// The next chunk. Each of its records starts within its first `size` bytes.
    pub fn next_chunk(&mut self, size: usize) -> io::Result<Option<TextChunk>> {
        if self.preamble > 0 {
            let preamble = std::mem::take(&mut self.preamble);
            let bytes = self.take(preamble);
            let line_count = count_line_ends(&bytes);
            let framing = Some(Framing { frames: Vec::new(), line_count, passed_over: line_count });
            return Ok(Some(TextChunk { bytes, framing }));
        }
        loop {
            self.source.fill_to(1)?;
            if std::mem::take(&mut self.after_return) && self.source.available().starts_with(b"\n") {
                self.source.advance(1);
                return Ok(Some(TextChunk { bytes: Bytes::new(), framing: None }));
            }
            let bytes = self.source.available();
            if bytes.is_empty() {
                return self.source.check_whole().and_then(|()| self.framer.finish()).map(|()| None);
            }
            let length = self.framer.independent_lines(&bytes[..bytes.len().min(size).min(LONGEST_RECORD)]);
            if length > 0 {
                return Ok(Some(TextChunk { bytes: self.take(length), framing: None }));
            }
            if let Some(chunk) = self.frame(size, false) {
                return Ok(Some(chunk));
            } else if self.source.available().len() > WINDOW {
                return self.discard_record().map(Some);
            } else if !self.source.fill_within(PAUSE)? {
                if let Some(chunk) = self.frame(size, true) {
                    return Ok(Some(chunk));
                }
                self.source.fill()?;
            }
        }
    }

    fn take(&mut self, length: usize) -> Bytes {
        let bytes = self.source.advance(length);
        self.after_return = bytes.ends_with(b"\r");
        bytes
    }

    fn frame(&mut self, size: usize, is_paused: bool) -> Option<TextChunk> {
        let (mut framing, mut start) = (Framing::default(), 0);
        let bytes = self.source.available();
        while start < size.min(bytes.len()) {
            let window = &bytes[start..bytes.len().min(start + WINDOW)];
            let overflows = start + WINDOW < bytes.len();
            let step = match self.framer.next(window, self.source.has_ended() && !overflows) {
                None if overflows => self.framer.next_in_overflow(window),
                None if is_paused => self.framer.next_in_pause(&window[..complete_length(window)]),
                step => step,
            };
            let Some(Step { mut length, kind }) = step else { break };
            length += usize::from(bytes[start + length - 1..].starts_with(b"\r\n"));
            let line_ends = count_line_ends(&bytes[start..start + length]);
            match kind {
                FrameKind::PassedOver => framing.passed_over += line_ends.max(1),
                FrameKind::Punctuation => {}
                _ => framing.frames.push(Frame {
                    span: start..start + length,
                    line: framing.line_count as u32,
                    kind,
                }),
            }
            framing.line_count += line_ends;
            start += length;
        }
        (start > 0).then(|| TextChunk { bytes: self.take(start), framing: Some(framing) })
    }

    /// Reads past a record that is too long, a piece at a time.
    fn discard_record(&mut self) -> io::Result<TextChunk> {
        let mut framing = Framing::default();
        if self.source.available().starts_with(b"#") {
            framing.passed_over = 1;
        } else {
            let kind = FrameKind::Damaged("the record is over 1 MiB long".to_owned());
            framing.frames.push(Frame { span: 0..0, line: 0, kind });
        }
        let mut find_end = self.framer.end_finder();
        loop {
            self.source.fill_to(1)?;
            let bytes = self.source.available();
            let piece = &bytes[..bytes.len().min(WINDOW)];
            let end = if piece.is_empty() { Some(0) } else { find_end(piece) };
            let length = end.unwrap_or(piece.len());
            let continues_line_end = self.after_return && piece.starts_with(b"\n");
            framing.line_count += count_line_ends(&piece[..length]).saturating_sub(continues_line_end.into());
            self.take(length);
            if end.is_some() {
                return Ok(TextChunk { bytes: Bytes::new(), framing: Some(framing) });
            }
        }
    }
}
