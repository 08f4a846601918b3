//! Works out a text input's layout, once, from its first unambiguous records.
//!
//! Detection sees a prefix, and answers `None` until that is enough. A longer prefix never changes
//! the answer, so it depends on the bytes alone and not on how they arrive.

use std::io;

use super::cursor::Lines;
use super::grids::detect::is_grid_row;
use super::line_kind::{LineKind, as_count};
use super::lines::LineLayout;
use super::prefix::{Detected, Detection, Prefix, binary_data};
use super::{LONGEST_RECORD, Layout, SIGHT, grids, json, lines, table};
use crate::find::{
    Content, Flaw, count_cells, find_puzzle, is_like_puzzle, is_separator, shortest_remains, trim,
};
use crate::support::error::bad_data;
use crate::table::columns::Columns;
use crate::table::format::Format;
use crate::table::json::{is_valid, standard};

/// Each try reads the rows above again.
const MOST_TRIES_AS_ROW: usize = 16;
/// So many good rows show that a file is in grids.
const ROWS_TO_BE_SURE: usize = 3;

/// `None` if more bytes must come first.
pub(super) fn detect(prefix: Prefix<'_>) -> io::Result<Option<Detected>> {
    let mut detected = match scan(prefix)? {
        Detection::Found(detected) => detected,
        Detection::NeedsMore => return Ok(None),
        Detection::Nothing => without_good_record(prefix)?,
    };
    let count = Lines::new(&prefix.bytes[..detected.body], true).find_map(as_count);
    // Above grids, a 1 is more likely to number the first than to count them.
    detected.declared_count =
        count.filter(|&count| count != 1 || !matches!(detected.layout, Layout::Grids(_)));
    Ok(Some(detected))
}

/// Reads line by line up to the first that decides.
pub(super) fn scan(prefix: Prefix<'_>) -> io::Result<Detection> {
    let mut lines = prefix.lines();
    let kind = prefix.kind();
    let mut may_be_json = prefix.allows(Format::Jsonl) || prefix.allows(Format::Json);
    let mut grid_rows = Vec::new();
    let mut first_full = None;
    let mut has_header = false;
    let mut tries_as_row = MOST_TRIES_AS_ROW;
    let mut quotes = 0;
    while lines.position < SIGHT && prefix.cancel.check().is_ok() {
        let start = lines.position;
        if may_be_json && json::detect::may_start(lines.rest(), prefix.hints) {
            match within_table(prefix, start)?.or(|| json::detect::detect(prefix, start))? {
                Detection::Nothing => may_be_json = false,
                detection => return Ok(detection),
            }
        }
        let Some(line) = lines.next() else { break };
        if line.contains(&0) && !is_like_puzzle(line, kind) {
            return Err(binary_data());
        }
        // Under a header, within quotes or after an id, only the table can tell what a line is.
        let may_be_in_table = has_header || quotes % 2 == 1 || matches!(line, [b'#', b'0'..=b'9', ..]);
        has_header = has_header || table::detect::may_be_header(line, prefix.hints);
        match prefix.line_kind(line) {
            LineKind::Decoration => continue,
            LineKind::Blank | LineKind::Comment if !may_be_in_table => continue,
            _ => quotes += memchr::memchr_iter(b'"', line).count(),
        }
        let found = find_puzzle(trim(line), false, kind);
        let has_several = matches!(found, Err(Flaw::Several)).then_some(true);
        let found = found
            .ok()
            .filter(|found| kind.with_rules(true).admits(found.grid.kind()) || found.grid.is_full());
        let has_blanks = has_several
            .or(found.as_ref().map(|found| !found.grid.is_full()))
            .max(table::detect::cell_columns_have_blanks(line, kind));
        if has_blanks == Some(true) || found.is_some_and(|found| found.span.len() == trim(line).len()) {
            match record_at(prefix, start, line)? {
                Detection::Nothing => {}
                detection => return Ok(detection),
            }
        } else if (quotes > 0 || line.iter().any(|&byte| is_separator(byte)))
            && let Some(detection) = try_as_row(prefix, start, line, &mut tries_as_row)?
        {
            return Ok(detection);
        } else if has_blanks.is_some() {
            // It may be the solution beside a damaged puzzle, so a later line is a better guide.
            first_full.get_or_insert((start, line));
        } else if prefix.allows(Format::Grid) && first_full.is_none() && is_grid_row(line, kind) {
            grid_rows.push((start, line));
            if grid_rows.len() == ROWS_TO_BE_SURE.min(kind.side() / 2) {
                return within_table(prefix, start)?
                    .or(|| grids::detect::detect(prefix, &grid_rows).map(Detection::Found));
            }
        }
    }
    match first_full {
        _ if !prefix.is_done_at(lines.position) => Ok(Detection::NeedsMore),
        Some((start, line)) => record_at(prefix, start, line),
        None => Ok(Detection::Nothing),
    }
}

/// The cells of neighbouring columns can run together, and hide a puzzle until the line is split.
fn try_as_row(
    prefix: Prefix<'_>,
    start: usize,
    line: &[u8],
    tries: &mut usize,
) -> io::Result<Option<Detection>> {
    if *tries == 0
        || count_cells(line, prefix.kind()) < shortest_remains(prefix.kind())
        || !prefix.allows(Format::Csv)
    {
        return Ok(None);
    }
    *tries -= 1;
    Ok(Some(table::detect::detect(prefix, start, Content::Puzzle)?)
        .filter(|detection| !matches!(detection, Detection::Nothing)))
}

fn record_at(prefix: Prefix<'_>, start: usize, line: &[u8]) -> io::Result<Detection> {
    if prefix.allows(Format::Csv) {
        match table::detect::detect(prefix, start, Content::Several)? {
            Detection::Nothing => {}
            detection => return Ok(detection),
        }
    }
    match find_puzzle(trim(line), false, prefix.kind()) {
        _ if !prefix.allows(Format::Line) || prefix.line_kind(line) != LineKind::Record => {
            Ok(Detection::Nothing)
        }
        Ok(found) => lines::detect::detect(prefix, start, Some((trim(line), &found))).map(Detection::Found),
        Err(Flaw::Several) => lines::detect::detect(prefix, start, None).map(Detection::Found),
        _ => Ok(Detection::Nothing),
    }
}

/// What looks like the start of JSON or of a grid may lie in a cell of a table.
fn within_table(prefix: Prefix<'_>, start: usize) -> io::Result<Detection> {
    let is_quoted = memchr::memchr_iter(b'"', &prefix.bytes[..start]).count() % 2 == 1;
    let is_json = || is_valid(&standard(Lines::new(&prefix.bytes[start..], true).next().unwrap_or(&[])));
    if start == 0 || !prefix.allows(Format::Csv) || !is_quoted && is_json() {
        return Ok(Detection::Nothing);
    }
    Ok(match table::detect::detect(prefix, start, Content::Several)? {
        Detection::Found(Detected { layout: Layout::Table(table), .. })
            if !table.has_header && !is_quoted =>
        {
            Detection::Nothing
        }
        detection => detection,
    })
}

/// The input is empty, or all its first records are damaged, or it is not ours.
fn without_good_record(prefix: Prefix<'_>) -> io::Result<Detected> {
    let Prefix { bytes, hints, .. } = prefix;
    if prefix.is_all() && matches!(trim(bytes), b"" | b"0") {
        let layout = Layout::Lines(LineLayout::default());
        return Ok(Detected {
            is_blank: true,
            ..Detected::new(layout, Columns::bare(prefix.kind()), bytes.len())
        });
    } else if bytes.starts_with(b"version https://git-lfs") {
        return Err(bad_data("this is a Git LFS pointer, not the data; fetch it with `git lfs pull`"));
    } else if prefix.near().contains(&0) {
        return Err(binary_data());
    } else if prefix.allows(Format::Csv)
        && let Some(detected) = table::detect::from_header_alone(prefix)?
    {
        return Ok(detected);
    }
    let is_ours = prefix.filled_lines().any(|line| is_like_puzzle(line, prefix.kind()));
    let mut lines_read = prefix.lines();
    while lines_read.position < SIGHT && lines_read.next().is_some() {}
    let has_endless_line = lines_read.position < SIGHT && lines_read.rest().len() > LONGEST_RECORD;
    if prefix.allows(Format::Line) && (is_ours || has_endless_line) {
        return lines::detect::detect(prefix, lines_read.position, None);
    } else if hints.is_one_part && table::detect::is_header_alone(prefix) {
        let layout = Layout::Lines(LineLayout::default());
        return Ok(Detected::new(layout, Columns::bare(prefix.kind()), bytes.len()));
    }
    let layout = hints.format.map_or(String::new(), |format| format!(" in {format} format"));
    let extent = if bytes.len() <= SIGHT { "" } else { " in the first MiB" };
    let first = prefix.filled_lines().next();
    let first = first.map(|line| format!("; it begins \"{:.60}\"", String::from_utf8_lossy(line)));
    Err(bad_data(format!("no puzzle found{layout}{extent}{}", first.unwrap_or_default())))
}
