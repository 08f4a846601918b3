//! Turns a chunk of text into records. Runs on the workers.

use std::io;
use std::ops::Range;

use super::chunk::{Border, Cut, Guess, TextChunk};
use super::cursor::count_line_ends;
use super::frame::Framer;
use super::quick::Quick;
use super::record::{RecordText, push_damaged};
use super::step::{FrameKind, Step};
use super::table::split::Splitter;
use super::{Layout, grids, json, lines, table};
use crate::input::records::Records;
use crate::support::cancel::Cancel;
use crate::support::error::Result;
use crate::table::columns::Columns;

const SOLUTIONS_APART: &str =
    "the solutions stand apart from their puzzles, and are not read; save each in its puzzle's record";

/// A worker's buffers for parsing.
#[derive(Default)]
pub(crate) struct Parser {
    splitter: Option<Splitter>,
}

/// What is known of a whole input.
type Known<'a> = (&'a Layout, &'a Columns);

impl Parser {
    /// The inner error is what is wrong with the input as a whole, and comes with its last chunk.
    pub(in crate::input) fn parse(
        &mut self,
        chunk: TextChunk,
        known: Known<'_>,
        records: &mut Records,
        cancel: &Cancel,
    ) -> Result<io::Result<()>> {
        let TextChunk { bytes, cut } = chunk;
        match cut {
            Cut::Whole(mut framer) => {
                self.walk(&bytes, 0..bytes.len(), &mut framer, true, known, records);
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
        Ok(Ok(()))
    }

    fn parse_on_guess(
        &mut self,
        bytes: &[u8],
        guess: Guess,
        known: Known<'_>,
        records: &mut Records,
        cancel: &Cancel,
    ) -> Result<io::Result<()>> {
        let Guess { range, baton, latest } = guess;
        let mut read_from = |start: &Border, is_certain| {
            records.clear();
            let mut framer = start.framer.clone();
            let position =
                self.walk(bytes, start.position..range.end, &mut framer, is_certain, known, records)?;
            Some(Border { position, framer })
        };
        let guessed = Border { position: range.start, ..latest.get() };
        let end_if_right = read_from(&guessed, false);
        let start = baton.pass(cancel, |start| {
            let end = end_if_right
                .filter(|_| *start == guessed)
                .or_else(|| read_from(start, true))
                .unwrap_or_else(|| start.clone());
            latest.set(end.clone());
            end
        })?;
        Ok(if range.is_empty() { start.framer.finish() } else { Ok(()) })
    }

    /// Reads the records that start within `range`, and returns where the next one starts. Unless the
    /// start `is_certain`, it gives up at a record that is too long, which may be no record at all.
    fn walk(
        &mut self,
        bytes: &[u8],
        range: Range<usize>,
        framer: &mut Framer,
        is_certain: bool,
        known: Known<'_>,
        records: &mut Records,
    ) -> Option<usize> {
        let mut quick = Quick::new(known.0, known.1);
        let mut position = range.start;
        let mut line = 0;
        while position < range.end {
            position += quick.read(&bytes[position..range.end], framer, &mut line, records);
            if position == range.end {
                break;
            }
            let rest = &bytes[position..];
            let (text, Step { length, kind }) = match framer.step(rest, true, false) {
                Some(step) => (&rest[..step.length], step),
                None if !is_certain => return None,
                None => {
                    let length = framer.end_finder()(rest).unwrap_or(rest.len());
                    let length = length + usize::from(rest[length - 1..].starts_with(b"\r\n"));
                    (&[][..], Step { length, kind: FrameKind::too_long(rest) })
                }
            };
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

    pub(super) fn parse_frame(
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
            (FrameKind::Damaged(cause), _) => push_damaged(text, cause, columns, records),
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
            Layout::Json(index, _) => json::parse::parse(text, false, index, columns, records),
            Layout::Grids(layout) => grids::parse::parse(text, *layout, records),
        }
    }
}
