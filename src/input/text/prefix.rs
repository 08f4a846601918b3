//! The start of a text, and what detection makes of it.

use std::io;

use super::cursor::Lines;
use super::line_kind::{LineKind, as_count};
use super::step::Ahead;
use super::{LONGEST_RECORD, Layout, SIGHT};
use crate::find::{has_lost_zeros, is_like_record, trim};
use crate::input::source::Source;
use crate::input::{Hints, choose};
use crate::puzzle::kind::PuzzleKind;
use crate::support::cancel::Cancel;
use crate::support::error::bad_data;
use crate::table::columns::Columns;
use crate::table::format::Format;

pub(super) struct Detected {
    pub layout: Layout,
    pub columns: Columns,
    /// Where the records begin.
    pub body: usize,
    pub declared_count: Option<u64>,
    pub is_blank: bool,
}

impl Detected {
    pub fn new(layout: Layout, columns: Columns, body: usize) -> Detected {
        Detected { layout, columns, body, declared_count: None, is_blank: false }
    }

    /// Keeps the layout, for another kind of puzzle. A column for each cell fits only one.
    pub fn read_as(&mut self, kind: PuzzleKind) {
        match &mut self.layout {
            _ if self.columns.puzzle.len() > 1 => return,
            Layout::Table(table) => table.kind = kind,
            Layout::Grids(grids) => grids.kind = kind,
            Layout::Json(_, Some(document)) => document.kind = kind,
            Layout::Lines(_) | Layout::Json(_, None) => {}
        }
        self.columns.kind = kind;
    }

    pub fn describe(&self) -> String {
        let kind = match &self.layout {
            _ if self.is_blank => "empty",
            Layout::Lines(_) => "one puzzle a line",
            Layout::Grids(_) => match self.columns.kind.side() {
                4 => "four-line grids",
                6 => "six-line grids",
                9 => "nine-line grids",
                side => &format!("{side}-line grids"),
            },
            Layout::Table(table) if table.separator == b'\t' => "TSV",
            Layout::Table(_) => "CSV",
            Layout::Json(_, None) => "JSON Lines",
            Layout::Json(..) => "JSON",
        };
        match &self.layout {
            Layout::Table(table) if !table.has_header => {
                format!("{kind} with no header, puzzles in column {}", self.columns.puzzle.start + 1)
            }
            Layout::Table(_) | Layout::Json(..)
                if self.columns.names.len() > 1 || self.columns.puzzle_source.path.is_some() =>
            {
                format!("{kind}, {}", choose::describe(&self.columns))
            }
            _ => kind.to_owned(),
        }
    }
}

/// The start of an input.
#[derive(Clone, Copy)]
pub(super) struct Prefix<'a> {
    pub bytes: &'a [u8],
    pub ahead: Ahead,
    pub hints: &'a Hints,
    /// A search may stop early once this is set, whatever it has found.
    pub cancel: &'a Cancel,
}

/// What the search for one layout came to.
#[expect(clippy::large_enum_variant, reason = "there is one for each input")]
pub(super) enum Detection {
    Found(Detected),
    NeedsMore,
    Nothing,
}

impl Detection {
    pub fn or(self, next: impl FnOnce() -> io::Result<Detection>) -> io::Result<Detection> {
        if let Detection::Nothing = self { next() } else { Ok(self) }
    }
}

impl<'a> Prefix<'a> {
    /// What has arrived, up to the end of the longest record that starts in sight.
    pub fn of(source: &'a Source, hints: &'a Hints) -> Prefix<'a> {
        const LONGEST: usize = SIGHT + LONGEST_RECORD;
        let bytes = source.available();
        let ahead = match bytes.len() {
            ..=LONGEST if source.has_ended() => Ahead::Nothing,
            ..=LONGEST => Ahead::More,
            _ => Ahead::TooFar,
        };
        Prefix { bytes: &bytes[..bytes.len().min(LONGEST)], ahead, hints, cancel: &source.cancel }
    }

    /// Whether it is the whole input.
    pub fn is_all(self) -> bool {
        self.ahead == Ahead::Nothing
    }

    /// Whether it will not grow.
    pub fn is_final(self) -> bool {
        self.ahead != Ahead::More
    }

    /// Whether a search that has come so far, and can read no further, has seen all that it ever will.
    pub fn is_done_at(self, position: usize) -> bool {
        self.is_final() || position >= SIGHT
    }

    /// Its part within sight.
    pub fn near(self) -> &'a [u8] {
        &self.bytes[..self.bytes.len().min(SIGHT)]
    }

    pub fn lines(self) -> Lines<'a> {
        Lines::new(self.bytes, self.is_all())
    }

    /// Each line that starts in sight, with its offset.
    pub fn placed_lines(self) -> impl Iterator<Item = (usize, &'a [u8])> {
        let mut lines = self.lines();
        std::iter::from_fn(move || {
            Some((Some(lines.position).filter(|&start| start < SIGHT)?, lines.next()?))
        })
    }

    /// The lines in sight that are no blank lines or comments.
    pub fn filled_lines(self) -> impl Iterator<Item = &'a [u8]> {
        self.placed_lines()
            .map(|(_, line)| line)
            .filter(move |line| !self.line_kind(line).is_blank_or_comment())
    }

    pub fn kind(self) -> PuzzleKind {
        self.hints.kind
    }

    /// Until the layout is known.
    pub fn line_kind(self, line: &[u8]) -> LineKind {
        LineKind::of(line, self.kind())
    }

    /// A small grid that has lost its leading zeros is no count.
    pub fn count(self, line: &[u8]) -> Option<u64> {
        as_count(line).filter(|_| trim(line).len() < 7 || !has_lost_zeros(trim(line), self.kind()))
    }

    pub fn allows(self, format: Format) -> bool {
        self.hints.format.is_none_or(|asked| asked == format)
    }

    /// Where the first line that is like a record starts, or else `latest`. A leading count is none.
    pub fn first_record(self, latest: usize) -> usize {
        let mut has_count = false;
        let mut is_record = |line: &[u8]| match self.count(line) {
            Some(_) => std::mem::replace(&mut has_count, true),
            None => self.line_kind(line) == LineKind::Record && is_like_record(line, self.kind()),
        };
        let mut earlier = self.placed_lines().take_while(|&(start, _)| start < latest);
        earlier.find(|(_, line)| is_record(line)).map_or(latest, |(start, _)| start)
    }
}

/// In a layout whose columns are fixed, an option may only confirm them.
pub(super) fn check_hints(hints: &Hints, columns: &Columns) -> io::Result<()> {
    for (hint, range) in
        [(&hints.column, Some(&columns.puzzle)), (&hints.solution_column, columns.solution.as_ref())]
    {
        if let Some(hint) = hint
            && Some(choose::find(hint, columns.names.iter())?) != range.map(|range| range.start)
        {
            return Err(bad_data(format!("column {hint:?} does not hold that; this input is not a table")));
        }
    }
    Ok(())
}

pub(super) fn binary_data() -> io::Error {
    bad_data("this is binary data, not puzzles; if it is UTF-16 without a byte-order mark, save it as UTF-8")
}
