//! A list of puzzles, once a line has shown that it is one.

use std::io;

use super::LineLayout;
use crate::find::{Found, is_missing_value, words};
use crate::input::text::Layout;
use crate::input::text::line_kind::LineKind;
use crate::input::text::prefix::{Detected, Prefix, check_hints};
use crate::input::variants::OtherReading;
use crate::puzzle::rules::is_notation;

/// The sample is the first good line, which starts at `latest`.
pub fn detect(prefix: Prefix<'_>, latest: usize, sample: Option<(&[u8], &Found)>) -> io::Result<Detected> {
    let so_far = || prefix.placed_lines().take_while(|&(start, _)| start <= latest).map(|(_, line)| line);
    let is_notated = |line: &[u8]| prefix.line_kind(line) == LineKind::Record && words(line).any(is_notation);
    let has_rules = sample.is_some_and(|(_, found)| found.grid.rules.is_some()) || so_far().any(is_notated);
    if has_rules && !prefix.kind().has_rules() && prefix.kind().may_have_rules() {
        return Err(OtherReading::with_rules(prefix.kind()));
    }
    let mut layout = sample.map_or_else(LineLayout::default, |(line, found)| LineLayout::of(line, found));
    let has_tag = |line: &[u8]| line.contains(&b'<') && !is_missing_value(line);
    layout.has_markup = so_far().any(has_tag);
    let columns = layout.columns(prefix.kind());
    check_hints(prefix.hints, &columns)?;
    Ok(Detected::new(Layout::Lines(layout), columns, prefix.first_record(latest)))
}
