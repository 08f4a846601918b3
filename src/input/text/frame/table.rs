//! The borders of a table's rows, whose quoted cells may hold line ends.

use super::{FrameKind, Step};
use crate::input::text::lines::{Lines, is_blank_or_comment};
use crate::input::text::split::Splitter;
use crate::puzzle::grid::{CELLS, cell_value};

/// A stray quote would swallow the rows after it. So a row may span lines only if it closes, has
/// no more than `width` cells, and has no grid inside a cell that spans lines.
pub fn next_row(splitter: &mut Splitter, mut lines: Lines<'_>, width: usize) -> Option<Step> {
    let start = lines.position;
    let first = lines.next()?;
    let length = lines.position - start;
    let whole = |length| Some(Step { length, kind: FrameKind::Whole });
    if memchr::memchr(b'"', first).is_none() || is_blank_or_comment(first) {
        return whole(length);
    }
    splitter.begin();
    if splitter.feed(first) || splitter.feed(b"\n") {
        return whole(length);
    }
    while splitter.row().len() <= width {
        let Some(line) = lines.next() else {
            lines.at_end.then_some(())?;
            break;
        };
        if !line.is_empty() && splitter.feed(line) || splitter.feed(b"\n") {
            let row = splitter.row();
            if row.len() <= width
                && !row.cells().any(|cell| cell.contains(&b'\n') && holds_grid(cell, splitter.separator))
            {
                return whole(lines.position - start);
            }
            break;
        }
    }
    Some(Step { length, kind: FrameKind::Damaged("a quote is never closed".to_owned()) })
}

/// Whether a grid stands between separators or line ends, as it does in a swallowed row.
fn holds_grid(text: &[u8], separator: u8) -> bool {
    let is_grid = |cell: &[u8]| cell.len() == CELLS && cell.iter().all(|&byte| cell_value(byte).is_some());
    text.trim_ascii_end().len() > CELLS
        && text.split(|&byte| byte == separator || byte == b'\n').any(|cell| is_grid(cell.trim_ascii()))
}
