//! Works out a text input's layout, once, from its first unambiguous records.
//!
//! Detection sees a prefix, and answers `None` until that is enough. A longer prefix never changes
//! the answer, so it depends on the bytes alone and not on how they arrive.

mod json;
mod predictions;
mod table;

use std::io;

use super::frame::Ahead;
use super::grid_line::{GridLine, spreadsheet_row};
use super::lines::{Lines, as_count, is_blank_or_comment, is_decoration};
use super::{GridLayout, LONGEST_RECORD, Layout, LineLayout};
use crate::input::find::{
    Content, Found, SEVERAL, count_cells, find_puzzle, has_lost_zeros, is_like_puzzle, is_like_record,
    is_separator, shortest_remains, trim,
};
use crate::input::json::{is_valid, standard};
use crate::input::{Hints, choose};
use crate::puzzle::kind::PuzzleKind;
use crate::support::error::bad_data;
use crate::table::columns::Columns;
use crate::table::format::Format;

/// Each try reads the rows above again.
const MOST_TRIES_AS_ROW: usize = 16;
/// So many good rows show that a file is in grids.
const ROWS_TO_BE_SURE: usize = 3;

pub(super) struct Detected {
    pub layout: Layout,
    pub columns: Columns,
    /// Where the records begin.
    pub body: usize,
    pub declared_count: Option<u64>,
    pub is_blank: bool,
}

impl Detected {
    fn new(layout: Layout, columns: Columns, body: usize) -> Detected {
        Detected { layout, columns, body, declared_count: None, is_blank: false }
    }

    pub fn describe(&self) -> String {
        let kind = match &self.layout {
            _ if self.is_blank => "empty",
            Layout::Lines(_) => "one puzzle a line",
            Layout::Grids(_) => {
                ["four-line grids", "six-line grids", "nine-line grids"][self.columns.kind.size() as usize]
            }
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
                if self.columns.names.len() > 1 || self.columns.puzzle_holding.path.is_some() =>
            {
                format!("{kind}, {}", choose::describe(&self.columns))
            }
            _ => kind.to_owned(),
        }
    }
}

/// The start of an input.
#[derive(Clone, Copy)]
struct Prefix<'a> {
    bytes: &'a [u8],
    /// It is the whole input.
    is_all: bool,
    /// It will not grow.
    is_final: bool,
    hints: &'a Hints,
}

/// What one line of enquiry came to.
#[expect(clippy::large_enum_variant, reason = "there is one for each input")]
enum Lead {
    Found(Detected),
    NeedsMore,
    Nothing,
}

impl Lead {
    fn or(self, next: impl FnOnce() -> io::Result<Lead>) -> io::Result<Lead> {
        if let Lead::Nothing = self { next() } else { Ok(self) }
    }
}

impl<'a> Prefix<'a> {
    fn lines(self) -> Lines<'a> {
        Lines::new(self.bytes, self.is_all)
    }

    /// Each line with its offset.
    fn placed_lines(self) -> impl Iterator<Item = (usize, &'a [u8])> {
        let mut lines = self.lines();
        std::iter::from_fn(move || Some((lines.position, lines.next()?)))
    }

    fn kind(self) -> PuzzleKind {
        self.hints.kind
    }

    /// A small grid that has lost its leading zeros is no count.
    fn count(self, line: &[u8]) -> Option<u64> {
        as_count(line).filter(|_| trim(line).len() < 7 || !has_lost_zeros(trim(line), self.kind()))
    }

    fn allows(self, format: Format) -> bool {
        self.hints.format.is_none_or(|asked| asked == format)
    }

    /// What to say when the prefix ran out first.
    fn exhausted(self) -> Lead {
        if self.is_final { Lead::Nothing } else { Lead::NeedsMore }
    }

    /// Where the first line that is like a record starts, or else `latest`. A leading count is none.
    fn first_record(self, latest: usize) -> usize {
        let mut has_count = false;
        let mut is_record = |line: &[u8]| match self.count(line) {
            Some(_) => std::mem::replace(&mut has_count, true),
            None => {
                !is_blank_or_comment(line)
                    && !is_decoration(line, self.kind())
                    && is_like_record(line, self.kind())
            }
        };
        let mut earlier = self.placed_lines().take_while(|&(start, _)| start < latest);
        earlier.find(|(_, line)| is_record(line)).map_or(latest, |(start, _)| start)
    }
}

pub(super) fn detect(bytes: &[u8], ahead: Ahead, hints: &Hints) -> io::Result<Option<Detected>> {
    let prefix = Prefix { bytes, is_all: ahead == Ahead::Nothing, is_final: ahead != Ahead::More, hints };
    let lead = if hints.has_only_predictions { predictions::detect(prefix) } else { scan(prefix) };
    let mut detected = match lead? {
        Lead::Found(detected) => detected,
        Lead::NeedsMore => return Ok(None),
        Lead::Nothing => without_good_record(prefix)?,
    };
    let count = Lines::new(&bytes[..detected.body], true).find_map(as_count);
    // Above grids, a 1 is more likely to number the first than to count them.
    detected.declared_count =
        count.filter(|&count| count != 1 || !matches!(detected.layout, Layout::Grids(_)));
    Ok(Some(detected))
}

/// Reads line by line up to the first that decides.
fn scan(prefix: Prefix<'_>) -> io::Result<Lead> {
    let (mut lines, kind) = (prefix.lines(), prefix.kind());
    let mut may_be_json = prefix.allows(Format::Jsonl) || prefix.allows(Format::Json);
    let (mut grid_rows, mut first_full, mut has_header) = (Vec::new(), None, false);
    let (mut tries_as_row, mut quotes) = (MOST_TRIES_AS_ROW, 0);
    loop {
        let start = lines.position;
        if may_be_json && json::may_start(lines.rest(), prefix.hints) {
            match within_table(prefix, start)?.or(|| json::detect(prefix, start))? {
                Lead::Nothing => may_be_json = false,
                lead => return Ok(lead),
            }
        }
        let Some(line) = lines.next() else { break };
        if line.contains(&0) && !is_like_puzzle(line, kind) {
            return Err(binary_data());
        }
        let is_comment =
            is_blank_or_comment(line) && !has_header && quotes % 2 == 0 || is_decoration(line, kind);
        has_header = has_header || table::may_be_header(line, prefix.hints);
        if !is_comment {
            quotes += memchr::memchr_iter(b'"', line).count();
        } else {
            continue;
        }
        let found = find_puzzle(trim(line), false, kind);
        let has_several = found.as_ref().is_err_and(|cause| cause == SEVERAL).then_some(true);
        let found = found.ok().filter(|found| found.grid.kind() == kind || found.grid.is_full());
        let has_blanks = has_several
            .or(found.as_ref().map(|found| !found.grid.is_full()))
            .max(table::cell_columns_have_blanks(line, kind));
        if has_blanks == Some(true) || found.is_some_and(|found| found.span.len() == trim(line).len()) {
            match record_at(prefix, start, line)? {
                Lead::Nothing => {}
                lead => return Ok(lead),
            }
        } else if (quotes > 0 || line.iter().any(|&byte| is_separator(byte)))
            && let Some(lead) = try_as_row(prefix, start, line, &mut tries_as_row)?
        {
            return Ok(lead);
        } else if has_blanks.is_some() {
            // It may be the solution beside a damaged puzzle, so a later line is a better guide.
            first_full.get_or_insert((start, line));
        } else if prefix.allows(Format::Grid) && first_full.is_none() && is_grid_row(line, kind) {
            grid_rows.push((start, line));
            if grid_rows.len() == ROWS_TO_BE_SURE.min(kind.side() / 2) {
                return within_table(prefix, start)?.or(|| grids(prefix, &grid_rows).map(Lead::Found));
            }
        }
    }
    match first_full {
        Some((start, line)) if prefix.is_final => record_at(prefix, start, line),
        _ => Ok(prefix.exhausted()),
    }
}

/// The cells of neighbouring columns can run together, and hide a puzzle until the line is split.
fn try_as_row(prefix: Prefix<'_>, start: usize, line: &[u8], tries: &mut usize) -> io::Result<Option<Lead>> {
    if *tries == 0 || count_cells(line) < shortest_remains(prefix.kind()) || !prefix.allows(Format::Csv) {
        return Ok(None);
    }
    *tries -= 1;
    Ok(Some(table::detect(prefix, start, Content::Puzzle)?).filter(|lead| !matches!(lead, Lead::Nothing)))
}

fn record_at(prefix: Prefix<'_>, start: usize, line: &[u8]) -> io::Result<Lead> {
    if prefix.allows(Format::Csv) {
        match table::detect(prefix, start, Content::Several)? {
            Lead::Nothing => {}
            lead => return Ok(lead),
        }
    }
    match find_puzzle(trim(line), false, prefix.kind()) {
        Ok(found) if prefix.allows(Format::Line) && !is_blank_or_comment(line) => {
            lines(prefix, start, Some((trim(line), &found))).map(Lead::Found)
        }
        Err(cause) if cause == SEVERAL && prefix.allows(Format::Line) && !is_blank_or_comment(line) => {
            lines(prefix, start, None).map(Lead::Found)
        }
        _ => Ok(Lead::Nothing),
    }
}

/// What looks like the start of JSON or of a grid may lie in a cell of a table.
fn within_table(prefix: Prefix<'_>, start: usize) -> io::Result<Lead> {
    let is_quoted = memchr::memchr_iter(b'"', &prefix.bytes[..start]).count() % 2 == 1;
    let line = Lines::new(&prefix.bytes[start..], true).next().unwrap_or(&[]);
    if start == 0 || !prefix.allows(Format::Csv) || !is_quoted && is_valid(&standard(line)) {
        return Ok(Lead::Nothing);
    }
    Ok(match table::detect(prefix, start, Content::Several)? {
        Lead::Found(Detected { layout: Layout::Table(table), .. }) if !table.has_header && !is_quoted => {
            Lead::Nothing
        }
        lead => lead,
    })
}

fn lines(prefix: Prefix<'_>, latest: usize, sample: Option<(&[u8], &Found)>) -> io::Result<Detected> {
    let layout = sample.map_or_else(LineLayout::default, |(line, found)| LineLayout::of(line, found));
    let columns = layout.columns(prefix.kind());
    check_hints(prefix.hints, &columns)?;
    Ok(Detected::new(Layout::Lines(layout), columns, prefix.first_record(latest)))
}

/// In a layout whose columns are fixed, an option may only confirm them.
fn check_hints(hints: &Hints, columns: &Columns) -> io::Result<()> {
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

fn spreadsheet_separator(line: &[u8], kind: PuzzleKind) -> Option<u8> {
    b",;\t"
        .iter()
        .copied()
        .find(|&separator| matches!(spreadsheet_row(line, separator, kind), Some(GridLine::Row(_))))
}

fn is_grid_row(line: &[u8], kind: PuzzleKind) -> bool {
    let layout = GridLayout { kind, separator: spreadsheet_separator(line, kind), blank: b'.' };
    matches!(layout.classify(line), GridLine::Row(_))
}

fn grids(prefix: Prefix<'_>, rows: &[(usize, &[u8])]) -> io::Result<Detected> {
    // A name ahead of a list may have an underscore, and -1 is no dash.
    let cells = rows.iter().map(|(_, line)| line.rsplit(|&byte| byte == b'=').next().unwrap_or(line));
    let mut characters = cells
        .filter(|line| !line.split(|&byte| is_separator(byte)).any(|word| word == b"-1"))
        .flatten()
        .copied();
    let layout = GridLayout {
        kind: prefix.kind(),
        separator: rows.iter().find_map(|(_, line)| spreadsheet_separator(line, prefix.kind())),
        blank: characters.find(|byte| b"-_*".contains(byte)).unwrap_or(b'.'),
    };
    let is_record = |line: &[u8]| layout.classify(line).is_row() || layout.classify(line) == GridLine::Alone;
    let has_count = |line: &[u8]| {
        as_count(line).is_some_and(|count| count < 100_000_000) && !is_grid_row(line, prefix.kind())
    };
    let body = prefix
        .placed_lines()
        .find(|(_, line)| is_record(line) && !has_count(line))
        .map_or(0, |(start, _)| start);
    check_hints(prefix.hints, &Columns::bare(prefix.kind()))?;
    Ok(Detected::new(Layout::Grids(layout), Columns::bare(prefix.kind()), body))
}

fn binary_data() -> io::Error {
    bad_data("this is binary data, not puzzles")
}

/// The input is empty, or all its first records are damaged, or it is not ours.
fn without_good_record(prefix: Prefix<'_>) -> io::Result<Detected> {
    let Prefix { bytes, hints, .. } = prefix;
    if prefix.is_all && matches!(trim(bytes), b"" | b"0") {
        let layout = Layout::Lines(LineLayout::default());
        return Ok(Detected {
            is_blank: true,
            ..Detected::new(layout, Columns::bare(prefix.kind()), bytes.len())
        });
    } else if bytes.starts_with(b"version https://git-lfs") {
        return Err(bad_data("this is a Git LFS pointer, not the data; fetch it with `git lfs pull`"));
    } else if bytes.contains(&0) {
        return Err(binary_data());
    } else if prefix.allows(Format::Csv)
        && let Some(detected) = table::from_header_alone(prefix)?
    {
        return Ok(detected);
    }
    let mut lines_read = prefix.lines();
    let is_ours = lines_read
        .by_ref()
        .filter(|line| !is_blank_or_comment(line) && is_like_puzzle(line, prefix.kind()))
        .count()
        > 0;
    if prefix.allows(Format::Line) && (is_ours || lines_read.rest().len() > LONGEST_RECORD) {
        return lines(prefix, lines_read.position, None);
    }
    let layout = hints.format.map_or(String::new(), |format| format!(" in {format} format"));
    let extent = if prefix.is_all { "" } else { " in the first MiB" };
    let first = prefix.lines().find(|line| !is_blank_or_comment(line));
    let first = first.map(|line| format!("; it begins \"{:.60}\"", String::from_utf8_lossy(line)));
    Err(bad_data(format!("no puzzle found{layout}{extent}{}", first.unwrap_or_default())))
}
