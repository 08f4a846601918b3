//! The borders of a table's rows, whose quoted cells may hold line ends.

use super::TableLayout;
use super::split::Splitter;
use crate::find::{Flaw, count_cells, trim};
use crate::input::text::cursor::Lines;
use crate::input::text::step::{FrameKind, Step};
use crate::puzzle::kind::PuzzleKind;

/// A row that is valid by RFC 4180, and has `width` cells, is read as the CSV crate reads it. Else a
/// stray quote may have swallowed the rows after it. So it may then span lines only if it closes,
/// has no more cells, and has no grid inside a cell that spans lines. `width` may be unknown.
pub fn next_row(table: TableLayout, splitter: &mut Splitter, mut lines: Lines<'_>) -> Option<Step> {
    let TableLayout { kind, width, .. } = table;
    const WIDEST_UNKNOWN: usize = 1024;
    let start = lines.position;
    let first = lines.next()?;
    let length = lines.position - start;
    let most = width.unwrap_or(WIDEST_UNKNOWN);
    let whole = |length| Some(Step { length, kind: FrameKind::Whole });
    // With valid quotes that are even in number, no cell is open at the line's end.
    if memchr::memchr_iter(b'"', first).count().is_multiple_of(2)
        && has_valid_quotes(first, splitter.separator)
    {
        return whole(length);
    }
    splitter.begin();
    if splitter.feed(first) || splitter.feed(b"\n") {
        return whole(length);
    }
    // Such a line is left to the parser, so that a quote in a comment is no fault.
    let is_comment = table.starts_like_comment(first);
    while splitter.row().len() <= most {
        let Some(line) = lines.next() else {
            lines.at_end.then_some(())?;
            break;
        };
        if !line.is_empty() && splitter.feed(line) || splitter.feed(b"\n") {
            let row = splitter.row();
            let separator = splitter.separator;
            let is_valid = width.is_none_or(|width| row.len() == width)
                && has_valid_quotes(lines.since(start), separator);
            let swallows = row.cells().any(|cell| cell.contains(&b'\n') && holds_grid(cell, separator, kind));
            // Until the width is known, only an id such as `#12` tells a row from a comment.
            let starts_with_id = !trim(first).starts_with(b"# ") && !swallows;
            let is_valid_row = is_valid && (!is_comment || width.is_some() || starts_with_id);
            let is_harmless = !is_comment && row.len() <= most && !swallows;
            if is_valid_row || is_harmless {
                return whole(lines.position - start);
            }
            break;
        }
    }
    if is_comment {
        whole(length)
    } else {
        Some(Step { length, kind: FrameKind::Damaged(Flaw::UnclosedQuote) })
    }
}

/// For a row whose quote stays open for longer than a record may be: whether that quote is a stray, and
/// what follows it are rows. If not, the row has a cell that is too long.
pub fn has_stray_quote(window: &[u8], table: TableLayout) -> bool {
    const LINES: usize = 1000;
    let following = || Lines::new(window, false).skip(1).filter(|line| !line.is_empty()).take(LINES);
    let separators = |line: &[u8]| memchr::memchr_iter(table.separator, line).count();
    let is_like_row = |line: &&[u8]| count_cells(line, table.kind) + separators(line) >= table.kind.cells();
    2 * following().filter(is_like_row).count() > following().count()
}

/// Whether each quote opens a cell, closes one, or is doubled within one.
pub fn has_valid_quotes(row: &[u8], separator: u8) -> bool {
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| byte == separator || b"\"\r\n".contains(&byte));
    memchr::memchr_iter(b'"', row)
        .enumerate()
        .all(|(count, at)| is_edge(if count % 2 == 0 { row[..at].last() } else { row.get(at + 1) }))
}

/// Whether a grid stands between separators or line ends, as it does in a swallowed row.
fn holds_grid(text: &[u8], separator: u8, kind: PuzzleKind) -> bool {
    let is_grid =
        |cell: &[u8]| cell.len() == kind.width() && cell.iter().all(|&byte| kind.value_of(byte).is_some());
    text.trim_ascii_end().len() > kind.width()
        && text.split(|&byte| byte == separator || byte == b'\n').any(|cell| is_grid(cell.trim_ascii()))
}
