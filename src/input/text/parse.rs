//! Turns a chunk of text into records. Runs on the workers.

use std::io;
use std::ops::Range;

use super::borders::REACH;
use super::chunk::{Border, Cut, Guess, TextChunk};
use super::cursor::count_line_ends;
use super::frame::Framer;
use super::prefix::Detected;
use super::quick::Quick;
use super::record::{RecordText, push_damaged};
use super::step::{FrameKind, Step};
use super::table::split::Splitter;
use super::{Layout, grids, json, lines, table};
use crate::input::records::{Records, Wants};
use crate::support::cancel::Cancel;
use crate::support::error::Result;
use crate::table::columns::Columns;

const SOLUTIONS_APART: &str =
    "the solutions stand apart from their puzzles, and are not read; save each in its puzzle's record";

/// A worker's buffers for parsing.
#[derive(Default)]
pub(crate) struct Parser {
    splitter: Option<Splitter>,
    cancel: Cancel,
}

/// What is known of a whole input.
type Known<'a> = (&'a Layout, &'a Columns);

/// How a stretch of text is gone through.
#[derive(Clone, Copy, PartialEq)]
enum Walk {
    /// From a true border.
    Parse,
    /// From a guessed one. It gives up where a record reaches far, since that may be no record at all.
    Try,
    /// From a true border, only to find where the last record ends.
    Frame,
}

/// Whether a whole text has any record.
pub(super) fn has_records(bytes: &[u8], Detected { layout, columns, body, .. }: &Detected) -> bool {
    let mut records = Records::wanting(Wants::default(), columns.kind);
    let mut framer = Framer::new(layout.clone());
    Parser::default().walk(
        bytes,
        *body..bytes.len(),
        &mut framer,
        Walk::Parse,
        (layout, columns),
        &mut records,
    );
    !records.lines.is_empty() || framer.finish().is_err()
}

impl Parser {
    /// The inner error is what is wrong with the input as a whole, and comes with its last chunk.
    pub(in crate::input) fn parse(
        &mut self,
        chunk: TextChunk,
        known: Known<'_>,
        records: &mut Records,
        cancel: &Cancel,
    ) -> Result<io::Result<()>> {
        self.cancel = cancel.clone();
        let TextChunk { bytes, cut } = chunk;
        match cut {
            Cut::Whole(mut framer) => {
                self.walk(&bytes, 0..bytes.len(), &mut framer, Walk::Parse, known, records);
            }
            Cut::Framed(framing) => {
                records.line_count = framing.line_count;
                records.passed_over = framing.passed_over;
                for frame in framing.frames {
                    let text = RecordText { bytes: &bytes[frame.span], line: frame.line };
                    self.parse_frame(text, frame.kind, known, records);
                }
            }
            Cut::Guessed(guess) => return self.parse_on_guess(&bytes, guess, known, records, cancel),
        }
        cancel.check().map(Ok)
    }

    fn parse_on_guess(
        &mut self,
        bytes: &[u8],
        guess: Guess,
        known: Known<'_>,
        records: &mut Records,
        cancel: &Cancel,
    ) -> Result<io::Result<()>> {
        let Guess { range, is_likely, baton, latest } = guess;
        let mut walk_from = |start: &Border, walk: Walk| {
            records.clear();
            let mut framer = start.framer.clone();
            let position = self.walk(bytes, start.position..range.end, &mut framer, walk, known, records)?;
            Some(Border { position, framer })
        };
        let guessed = Border { position: range.start, ..latest.get() };
        let end_if_right = is_likely.then(|| walk_from(&guessed, Walk::Try)).flatten();
        let was_read = end_if_right.is_some();
        // The next worker waits for this, so the records are only framed here, and parsed after.
        let start = baton.pass(cancel, |start| {
            let end = end_if_right.filter(|_| *start == guessed).or_else(|| walk_from(start, Walk::Frame));
            let end = end.unwrap_or_else(|| start.clone());
            latest.set(end.clone());
            end
        })?;
        if !was_read || start != guessed {
            walk_from(&start, Walk::Parse);
        }
        cancel.check()?;
        Ok(if range.is_empty() { start.framer.finish() } else { Ok(()) })
    }

    /// Reads the records that start within `range`, and returns where the next one starts.
    fn walk(
        &mut self,
        bytes: &[u8],
        range: Range<usize>,
        framer: &mut Framer,
        walk: Walk,
        known: Known<'_>,
        records: &mut Records,
    ) -> Option<usize> {
        let mut quick = Quick::new(known.0, known.1);
        let mut position = range.start;
        let mut line = 0;
        // Where each line is a record, a guess cannot be wrong.
        let is_wary = walk == Walk::Try && *framer != Framer::Lines;
        let reach = if is_wary { bytes.len().min(range.end + REACH) } else { bytes.len() };
        while position < range.end {
            position += quick.read(&bytes[position..range.end], framer, &mut line, records);
            if position == range.end {
                break;
            }
            self.cancel.check().ok()?;
            let rest = &bytes[position..reach];
            let (text, Step { length, kind }) = match framer.step(rest, reach == bytes.len(), false) {
                Some(step) => (&rest[..step.length], step),
                None if is_wary => return None,
                None => {
                    let length = framer.end_finder()(rest).unwrap_or(rest.len());
                    let length = length + usize::from(rest[length - 1..].starts_with(b"\r\n"));
                    (&[][..], Step { length, kind: FrameKind::too_long(rest) })
                }
            };
            if walk == Walk::Frame {
                position += length;
                continue;
            }
            let line_ends = count_line_ends(&rest[..length]);
            match kind {
                FrameKind::PassedOver => records.passed_over += line_ends.max(1),
                kind => self.parse_frame(RecordText { bytes: text, line }, kind, known, records),
            }
            position += length;
            line = line.saturating_add(line_ends as u32);
        }
        records.line_count = line.into();
        Some(position)
    }

    fn parse_frame(
        &mut self,
        text: RecordText<'_>,
        kind: FrameKind,
        (layout, columns): Known<'_>,
        records: &mut Records,
    ) {
        let bytes = text.bytes.strip_suffix(b"\n").unwrap_or(text.bytes);
        let text = RecordText { bytes: bytes.strip_suffix(b"\r").unwrap_or(bytes), ..text };
        match (kind, layout) {
            (FrameKind::Remark(remark), _) => records.remark(text.line, &remark),
            (FrameKind::Solutions, _) if records.wants.stored => {
                records.remark_once(text.line, SOLUTIONS_APART)
            }
            (FrameKind::Solutions | FrameKind::Punctuation | FrameKind::PassedOver, _) => {}
            (FrameKind::Member, Layout::Json(index, _)) => {
                json::parse::parse(text, true, index, columns, records)
            }
            // Without a header it may be a list with free text, where a quote is just a quote.
            (FrameKind::Damaged(_), Layout::Table(table)) if !table.has_header && !text.bytes.is_empty() => {
                table::parse::parse_as_line(text, columns, records);
            }
            (FrameKind::Damaged(flaw), _) => push_damaged(text, flaw, columns, records),
            (FrameKind::Whole | FrameKind::Member, _) => self.parse_record(text, layout, columns, records),
        }
    }

    fn parse_record(
        &mut self,
        text: RecordText<'_>,
        layout: &Layout,
        columns: &Columns,
        records: &mut Records,
    ) {
        match layout {
            Layout::Table(table) => {
                let splitter = self.splitter.take().filter(|splitter| splitter.separator == table.separator);
                let splitter =
                    self.splitter.insert(splitter.unwrap_or_else(|| Splitter::new(table.separator)));
                table::parse::parse(text, *table, splitter, columns, records);
            }
            Layout::Lines(layout) => lines::parse::parse(text, *layout, columns, records),
            Layout::Json(_, None) if !json::is_record(text.bytes, columns.kind) => records.passed_over += 1,
            Layout::Json(index, _) => json::parse::parse(text, false, index, columns, records),
            Layout::Grids(layout) => grids::parse::parse(text, *layout, records),
        }
    }
}
