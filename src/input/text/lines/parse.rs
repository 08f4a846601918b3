//! One puzzle a line, with anything around it.

use super::LineLayout;
use crate::find::{Flaw, Found, Stored, find_puzzle, hides_puzzle, is_prose, is_separator, trim};
use crate::input::records::Records;
use crate::input::text::line_kind::LineKind;
use crate::input::text::record::{RecordText, push_damaged};
use crate::puzzle::any::Puzzle;
use crate::puzzle::cells::Cells;
use crate::puzzle::kind::PuzzleKind;
use crate::reply::ReplyReader;
use crate::table::columns::{Columns, KeptColumn, Kind};

/// Finds a line's puzzle, unless the next line has run into it.
pub fn read_line(line: &[u8], has_solutions: bool, kind: PuzzleKind) -> Result<Found, Flaw> {
    let found = find_puzzle(line, has_solutions, kind)?;
    if hides_puzzle(&line[found.span.end..], kind) { Err(Flaw::Several) } else { Ok(found) }
}

pub fn parse(text: RecordText<'_>, layout: LineLayout, columns: &Columns, records: &mut Records) {
    let reader = ReplyReader::of(columns);
    if layout.line_kind(text.bytes, columns.kind) != LineKind::Record {
        return records.passed_over += 1;
    } else if layout.holds_predictions {
        let no_puzzle = Puzzle::new(columns.kind.shape(), Cells::blank(columns.kind.shape()));
        return records.push(text.line, Ok(no_puzzle), || reader.text(text.bytes).into());
    }
    let line = trim(text.bytes);
    let found = match read_line(line, layout.has_solution, columns.kind) {
        Ok(found) => found,
        Err(flaw) => return push_damaged(text, flaw, columns, records),
    };
    let solution = found.solution.clone().filter(|_| layout.has_solution || records.wants.stored);
    if records.wants.kept {
        let [before, between, after] = surroundings(line, &found, solution.is_some());
        let mut keep = |kept_column, value: &[u8]| {
            if !value.is_empty() {
                records.kept.push(kept_column, Kind::Text, value);
            }
        };
        keep(if layout.has_before { KeptColumn::Column(0) } else { KeptColumn::Extra("before") }, before);
        keep(KeptColumn::Column(columns.puzzle.start), &line[found.span.clone()]);
        if let Some(span) = &solution {
            let column = columns.solution.as_ref().map(|column| KeptColumn::Column(column.start));
            keep(column.unwrap_or(KeptColumn::ExtraSolution("solution")), &line[span.clone()]);
        }
        let kept_column = if layout.has_after {
            KeptColumn::Column(columns.names.len() - 1)
        } else {
            KeptColumn::Extra("after")
        };
        if between.is_empty() || after.is_empty() {
            keep(kept_column, between);
            keep(kept_column, after);
        } else {
            keep(kept_column, &[between, after].join(&b' '));
        }
    }
    let absent = if layout.has_solution { Stored::Empty } else { Stored::NoColumn };
    let after_puzzle = &line[found.span.end..];
    records.push(text.line, Ok(found.grid), || {
        let has_tags = || after_puzzle.contains(&b'<') && is_prose(after_puzzle, columns.kind);
        let reply = match solution {
            Some(span) if span.start < found.span.start || !has_tags() => &line[span],
            Some(_) => after_puzzle,
            None if memchr::memmem::find(line, b"<answer>").is_some() || reader.answer_in.is_some() => line,
            None => return absent.into(),
        };
        reader.text(reply).into()
    });
}

/// The text before the line's grids, between them, and after them.
fn surroundings<'a>(line: &'a [u8], found: &Found, has_solution: bool) -> [&'a [u8]; 3] {
    let puzzle = &found.span;
    let other = found.solution.as_ref().filter(|_| has_solution).unwrap_or(puzzle);
    let (first, last) = if other.start < puzzle.start { (other, puzzle) } else { (puzzle, other) };
    [&line[..first.start], line.get(first.end..last.start).unwrap_or(&[]), &line[last.end..]].map(
        |mut text| {
            while let [b' ' | b'\t' | b',' | b';' | b':' | b'|', rest @ ..]
            | [rest @ .., b' ' | b'\t' | b',' | b';' | b':' | b'|'] = text
            {
                text = rest;
            }
            if text.iter().all(|&byte| is_separator(byte)) { &[] } else { text }
        },
    )
}

impl LineLayout {
    pub fn of(line: &[u8], found: &Found) -> LineLayout {
        let has_solution = found.solution.is_some();
        let [before, between, after] = surroundings(line, found, has_solution).map(|text| !text.is_empty());
        let tag = line.first_chunk().copied().filter(|start| start[0] == b'<');
        LineLayout {
            has_before: before,
            has_solution,
            has_after: between || after,
            tag,
            ..LineLayout::default()
        }
    }

    pub fn columns(self, kind: PuzzleKind) -> Columns {
        let present = [self.has_before, true, self.has_solution, self.has_after];
        let names = ["before", "puzzle", "solution", "after"].into_iter().zip(present);
        let names = names.filter(|(_, is_present)| *is_present).map(|(name, _)| name.to_owned());
        let puzzle = usize::from(self.has_before);
        Columns::new(kind, names.collect(), puzzle, self.has_solution.then_some(puzzle + 1))
    }
}
