//! How a file draws its grids, once a few rows have shown that it holds some.

use std::io;

use super::GridLayout;
use super::line::{GridLine, spreadsheet_row};
use crate::find::{cell_token, words};
use crate::input::text::Layout;
use crate::input::text::line_kind::as_count;
use crate::input::text::prefix::{Detected, Prefix, check_hints};
use crate::puzzle::kind::PuzzleKind;
use crate::table::columns::Columns;

fn spreadsheet_separator(line: &[u8], kind: PuzzleKind) -> Option<u8> {
    b",;\t"
        .iter()
        .copied()
        .find(|&separator| spreadsheet_row(line, separator, kind, &mut Vec::new()) == Some(GridLine::Row))
}

pub fn is_grid_row(line: &[u8], kind: PuzzleKind) -> bool {
    let layout = GridLayout { kind, separator: spreadsheet_separator(line, kind), blank: b'.' };
    layout.classify(line) == GridLine::Row
}

pub fn detect(prefix: Prefix<'_>, rows: &[(usize, &[u8])]) -> io::Result<Detected> {
    // A name ahead of a list may have an underscore, and -1 and -0.0 have no dash.
    let cells = rows.iter().map(|(_, line)| line.rsplit(|&byte| byte == b'=').next().unwrap_or(line));
    let is_negative = |word: &[u8]| {
        word.len() > 1 && word[0] == b'-' && cell_token(word, prefix.kind().without_candidates()).is_some()
    };
    let mut characters = cells.filter(|line| !words(line).any(is_negative)).flatten().copied();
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
