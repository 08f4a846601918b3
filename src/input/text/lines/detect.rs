//! A list of puzzles, once a line has shown that it is one.

use std::io;

use super::LineLayout;
use crate::find::{Found, is_missing_value};
use crate::input::text::Layout;
use crate::input::text::prefix::{Detected, Prefix, check_hints};
use crate::input::variants::OtherReading;

/// The sample is the first good line, which starts at `latest`.
pub fn detect(prefix: Prefix<'_>, latest: usize, sample: Option<(&[u8], &Found)>) -> io::Result<Detected> {
    if sample.is_some_and(|(_, found)| found.grid.rules.is_some()) && !prefix.kind().has_rules() {
        return Err(OtherReading::with_rules(prefix.kind()));
    }
    let mut layout = sample.map_or_else(LineLayout::default, |(line, found)| LineLayout::of(line, found));
    let has_tag = |line: &[u8]| line.contains(&b'<') && !is_missing_value(line);
    let mut so_far = prefix.placed_lines().take_while(|&(start, _)| start <= latest);
    layout.has_markup = so_far.any(|(_, line)| has_tag(line));
    let columns = layout.columns(prefix.kind());
    check_hints(prefix.hints, &columns)?;
    Ok(Detected::new(Layout::Lines(layout), columns, prefix.first_record(latest)))
}
