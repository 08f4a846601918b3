//! Cuts a text input into chunks, without copying.
//!
//! A mapped file is cut where records are guessed to start, so the reader hardly looks at it. A
//! stream is cut at true borders: at any line end where every line is a record, and else after the
//! records that the reader has framed.

use std::io;
use std::time::Duration;

use bytes::Bytes;

use super::borders::{Guesser, certain_border};
use super::chunk::{Border, Cut, Frame, Framing, Guess, LatestBorder, TextChunk};
use super::cursor::count_line_ends;
use super::frame::{Framer, WINDOW};
use super::quick::Quick;
use super::step::{FrameKind, Step};
use super::{LONGEST_RECORD, Layout};
use crate::input::records::{Records, Wants};
use crate::input::source::Source;
use crate::pipeline::Relay;
use crate::puzzle::grid::CELLS;
use crate::table::columns::Columns;

/// How long a stream must be silent after a grid's last row for the grid to be taken as whole. The unit
/// tests must not see a pause just because their machine is busy.
const PAUSE: Duration = Duration::from_millis(if cfg!(test) { 10_000 } else { 50 });
/// A chunk of long records is larger than one of plain lines, but at most by this factor.
const MOST_GROWTH: usize = 4;

pub(in crate::input) struct Cutter {
    source: Source,
    layout: Layout,
    columns: Columns,
    framer: Framer,
    /// The titles and header that have yet to be passed over, in bytes.
    preamble: usize,
    /// The last chunk ended in a CR, whose LF may not have arrived yet.
    after_return: bool,
    /// For a mapped file, once its records have begun.
    guessing: Option<Guessing>,
}

struct Guessing {
    guesser: Guesser,
    relay: Relay<Border>,
    latest: LatestBorder,
    /// Whether a record is likely to start where the next chunk does.
    is_likely: bool,
    has_ended: bool,
}

impl Cutter {
    pub(super) fn new(source: Source, layout: Layout, columns: Columns, preamble: usize) -> Cutter {
        let framer = Framer::new(layout.clone());
        Cutter { source, layout, columns, framer, preamble, after_return: false, guessing: None }
    }

    /// Before any chunk: moves to the first record from `position` on, if that can be found without
    /// reading the text before it. Returns that text.
    pub fn jump(&mut self, position: u64) -> Option<Bytes> {
        let file = self.source.mapped_file().filter(|_| position > self.position())?;
        let here = self.position() as usize;
        let position = position.min(file.len() as u64) as usize;
        let border = certain_border(&file, position.max(here + self.preamble), &self.framer)?;
        self.preamble = 0;
        self.source.skip(border - here);
        Some(file.slice(here..border))
    }

    pub fn position(&self) -> u64 {
        self.source.position()
    }

    /// The next chunk, for about as many records as `size` bytes of plain lines are. Each starts
    /// within the next `room` bytes.
    pub fn next_chunk(&mut self, size: usize, room: usize) -> io::Result<Option<TextChunk>> {
        if self.preamble > 0 {
            let preamble = std::mem::take(&mut self.preamble);
            let bytes = self.take(preamble);
            let line_count = count_line_ends(&bytes);
            let framing = Framing { frames: Vec::new(), line_count, passed_over: line_count };
            return Ok(Some(TextChunk { bytes, cut: Cut::Framed(framing) }));
        }
        match self.source.mapped_file() {
            Some(file) => self.guess(file, size, room),
            None => self.cut_stream((size * (self.columns.kind.cells() + 1)).div_ceil(CELLS + 1).min(room)),
        }
    }

    fn guess(&mut self, file: Bytes, size: usize, room: usize) -> io::Result<Option<TextChunk>> {
        let start = self.position() as usize;
        let Guessing { guesser, relay, latest, is_likely, has_ended } =
            self.guessing.get_or_insert_with(|| {
                let first = Border { position: start, framer: self.framer.clone() };
                let guesser = Guesser::new(&file, &first, self.columns.kind.cells());
                let latest = LatestBorder::new(Border { position: start, framer: guesser.framer.clone() });
                Guessing { guesser, relay: Relay::new(first), latest, is_likely: true, has_ended: false }
            });
        if *has_ended {
            return self.source.check_whole().map(|()| None);
        }
        // The last chunk is empty. Its worker checks the file as a whole.
        *has_ended = start == file.len();
        let confirmed = latest.get().position;
        let plain_line = self.columns.kind.cells() + 1;
        let record_length = guesser.record_length.min(MOST_GROWTH * (CELLS + 1)).max(plain_line);
        let size = (size * record_length).div_ceil(CELLS + 1);
        let from = file.len().min(start + size.max(guesser.record_length));
        let border = guesser.border(&file, from, confirmed);
        let end = border.unwrap_or(from).min(start.saturating_add(room));
        let is_likely = std::mem::replace(is_likely, border == Some(end));
        let guess = Guess { range: start..end, is_likely, baton: relay.baton(), latest: latest.clone() };
        self.source.skip(end - start);
        self.source.release(confirmed);
        Ok(Some(TextChunk { bytes: file, cut: Cut::Guessed(guess) }))
    }

    fn cut_stream(&mut self, size: usize) -> io::Result<Option<TextChunk>> {
        loop {
            self.source.fill_to(1)?;
            if std::mem::take(&mut self.after_return) && self.source.available().starts_with(b"\n") {
                self.source.advance(1);
                return Ok(Some(TextChunk { bytes: Bytes::new(), cut: Cut::Framed(Framing::default()) }));
            }
            let bytes = self.source.available();
            if bytes.is_empty() {
                return self.source.check_whole().and_then(|()| self.framer.finish()).map(|()| None);
            }
            let bytes = &bytes[..bytes.len().min(size).min(LONGEST_RECORD)];
            let framer = self.framer.clone();
            let mut length = framer.independent_lines(bytes);
            if length == 0 {
                // Reading the usual records here and again in a worker is quicker than framing them.
                let mut unused = Records::wanting(Wants::default(), self.columns.kind);
                let mut quick = Quick::new(&self.layout, &self.columns);
                length = quick.read(bytes, &mut self.framer, &mut 0, &mut unused);
            }
            if length > 0 {
                return Ok(Some(TextChunk { bytes: self.take(length), cut: Cut::Whole(framer) }));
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
            self.source.gather()?;
        }
    }

    fn take(&mut self, length: usize) -> Bytes {
        let bytes = self.source.advance(length);
        self.after_return = bytes.ends_with(b"\r");
        bytes
    }

    /// The records that have arrived whole, if there are any.
    fn frame(&mut self, size: usize, is_paused: bool) -> Option<TextChunk> {
        let mut framing = Framing::default();
        let mut start = 0;
        let bytes = self.source.available();
        let has_ended = self.source.has_ended();
        while start < size.min(bytes.len())
            && let Some(Step { length, kind }) = self.framer.step(&bytes[start..], has_ended, is_paused)
        {
            let span = start..start + length;
            let line_ends = count_line_ends(&bytes[span.clone()]);
            match kind {
                FrameKind::PassedOver => framing.passed_over += line_ends.max(1),
                FrameKind::Punctuation => {}
                _ => framing.frames.push(Frame { span, line: framing.line_count as u32, kind }),
            }
            framing.line_count += line_ends;
            start += length;
        }
        (start > 0).then(|| TextChunk { bytes: self.take(start), cut: Cut::Framed(framing) })
    }

    /// Reads past a record that is too long, a piece at a time.
    fn discard_record(&mut self) -> io::Result<TextChunk> {
        let mut framing = Framing::default();
        match FrameKind::too_long(self.source.available()) {
            FrameKind::PassedOver => framing.passed_over = 1,
            kind => framing.frames.push(Frame { span: 0..0, line: 0, kind }),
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
                return Ok(TextChunk { bytes: Bytes::new(), cut: Cut::Framed(framing) });
            }
        }
    }
}
