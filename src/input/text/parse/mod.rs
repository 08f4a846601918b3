//! Turns a chunk of text into records. Runs on the workers.

mod grids;
pub(super) mod json;
mod line;
mod table;

use super::frame::FrameKind;
use super::lines::{Lines, is_blank_or_comment, is_decoration};
use super::split::Splitter;
use super::{Layout, TextChunk};
use crate::input::find::{Stored, trim};
use crate::input::mapping::prefetch_ahead;
use crate::input::records::Records;
use crate::puzzle::grid::{CELLS, Grid};
use crate::table::columns::{Columns, Home, Kind};

const SOLUTIONS_APART: &str =
    "the solutions stand apart from their puzzles, and are not read; save each in its puzzle's record";

/// A worker's buffers for parsing.
#[derive(Default)]
pub(crate) struct Parser {
    splitter: Option<Splitter>,
}

/// One record's text, and where it starts.
#[derive(Clone, Copy)]
struct Text<'a> {
    bytes: &'a [u8],
    line: u32,
}

impl Parser {
    pub(in crate::input) fn parse(
        &mut self,
        chunk: &TextChunk,
        layout: &Layout,
        columns: &Columns,
        records: &mut Records,
    ) {
        let Some(framing) = &chunk.framing else {
            return self.parse_lines(&chunk.bytes, layout, columns, records);
        };
        (records.line_count, records.passed_over) = (framing.line_count, framing.passed_over);
        for frame in &framing.frames {
            let bytes = &chunk.bytes[frame.span.clone()];
            let bytes = bytes.strip_suffix(b"\n").unwrap_or(bytes);
            let text = Text { bytes: bytes.strip_suffix(b"\r").unwrap_or(bytes), line: frame.line };
            match (&frame.kind, layout) {
                (FrameKind::Remark(remark), _) => records.remark(frame.line, remark),
                (FrameKind::Solutions, _) if records.wants.stored => {
                    records.remark_once(frame.line, SOLUTIONS_APART)
                }
                (FrameKind::Solutions, _) => {}
                (FrameKind::Member, Layout::Json(index, _)) => {
                    json::parse(text, true, index, columns, records)
                }
                // Without a header it may be a list with free text, where a quote is just a quote.
                (FrameKind::Damaged(_), Layout::Table(table))
                    if !table.has_header && !text.bytes.is_empty() =>
                {
                    table::parse_as_line(text, columns, records);
                }
                (FrameKind::Damaged(cause), _) => push_damaged(text, cause.clone(), columns, records),
                _ => self.parse_record(text, layout, columns, records),
            }
        }
    }

    fn parse_lines(&mut self, bytes: &[u8], layout: &Layout, columns: &Columns, records: &mut Records) {
        let wants_only_puzzles = !records.wants.kept && (!records.wants.stored || columns.solution.is_none());
        let is_plain = wants_only_puzzles && columns.names.len() == 1 && !matches!(layout, Layout::Json(..));
        let (mut lines, mut line) = (Lines::new(bytes, true), 0);
        loop {
            if is_plain {
                let (count, length) = read_plain_lines(lines.rest(), records, line);
                (line, lines.position) = (line + count, lines.position + length);
            } else if let Layout::Table(table) = layout
                && !records.wants.kept
            {
                line += table::read_plain_rows(&mut lines, table.separator, columns, records, line);
            }
            let Some(bytes) = lines.next() else { break };
            self.parse_record(Text { bytes, line }, layout, columns, records);
            line += 1;
        }
        records.line_count = line.into();
    }

    fn parse_record(&mut self, text: Text<'_>, layout: &Layout, columns: &Columns, records: &mut Records) {
        match layout {
            Layout::Table(table) => {
                let splitter = self.splitter.take().filter(|splitter| splitter.separator == table.separator);
                let splitter =
                    self.splitter.insert(splitter.unwrap_or_else(|| Splitter::new(table.separator)));
                table::parse(text, *table, splitter, columns, records);
            }
            _ if is_blank_or_comment(text.bytes) => records.passed_over += 1,
            Layout::Lines(layout) if layout.tag.is_some_and(|tag| trim(text.bytes).starts_with(&tag)) => {
                line::parse(text, *layout, columns, records);
            }
            Layout::Lines(_) | Layout::Json(..) if is_decoration(text.bytes) => records.passed_over += 1,
            Layout::Lines(layout) => line::parse(text, *layout, columns, records),
            Layout::Json(index, _) => json::parse(text, false, index, columns, records),
            Layout::Grids(layout) => grids::parse(text, *layout, records),
        }
    }
}

/// Keeps the text of a record that cannot be split, so that nothing is lost.
fn push_damaged(text: Text<'_>, cause: String, columns: &Columns, records: &mut Records) {
    if records.wants.kept {
        records.kept.push(Home::Column(columns.puzzle.start), Kind::Text, text.bytes);
    }
    records.push(text.line, Err(cause), || Stored::NoColumn);
}

/// Reads a grid of digits and dots straight into its place. `false` if it is anything else.
#[inline(always)]
fn push_plain(cells: &[u8; CELLS], records: &mut Records) -> bool {
    records.puzzles.push(Grid::EMPTY);
    let is_plain = records.puzzles.last_mut().is_some_and(|grid| grid.read_plain(cells));
    if !is_plain {
        records.puzzles.pop();
    }
    is_plain
}

/// Completes the records that `push_plain` began, on consecutive lines. Returns how many.
fn finish_plain(records: &mut Records, first_line: u32) -> u32 {
    let count = (records.puzzles.len() - records.lines.len()) as u32;
    records.lines.extend(first_line..first_line + count);
    if records.wants.stored {
        records.stored.resize(records.puzzles.len(), Stored::NoColumn);
    }
    count
}

/// The fast path: lines of exactly 81 digits and dots. Returns how many, and their length.
fn read_plain_lines(bytes: &[u8], records: &mut Records, first_line: u32) -> (u32, usize) {
    let mut rest = bytes;
    while let Some((cells, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) = rest.split_first_chunk()
        && push_plain(cells, records)
    {
        rest = after;
        prefetch_ahead(rest);
    }
    (finish_plain(records, first_line), bytes.len() - rest.len())
}
