//! Finds whether the text is JSON, whether its records are one to a line, and their columns.

use std::io;
use std::sync::Arc;

use serde::de::IgnoredAny;

use super::JsonDocument;
use super::frame::JsonFramer;
use super::parse::record;
use super::scanner::value_end;
use super::shape::{JsonShape, Setting, opens_collection};
use crate::input::Hints;
use crate::input::choose::{Role, Survey, folded};
use crate::input::find::{Content, count_cells, trim};
use crate::input::json::KeyIndex;
use crate::input::text::cursor::Lines;
use crate::input::text::prefix::{Detected, Detection, Prefix};
use crate::input::text::step::{Ahead, FrameKind};
use crate::input::text::{LONGEST_RECORD, Layout};
use crate::support::error::bad_data;
use crate::table::columns::Columns;
use crate::table::format::Format;
use crate::table::json::{as_string, is_valid, members, standard};

pub fn may_start(rest: &[u8], hints: &Hints) -> bool {
    match rest.iter().find(|byte| !b" \t".contains(byte)) {
        Some(b'{' | b'[') => true,
        // A quoted line is also a table's row, and only an escape tells the two apart.
        Some(b'"') => {
            let is_escaped =
                |line: &[u8]| line.contains(&b'\\') && as_string(&standard(trim(line))).is_some();
            matches!(hints.format, Some(Format::Json | Format::Jsonl))
                || Lines::new(rest, false).next().is_some_and(is_escaped)
        }
        _ => false,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Opening {
    /// One row of a grid, as Python prints it.
    GridRow,
    Line,
    Document,
}

/// What the first value says about the rest. `None` if that takes more bytes.
fn opening(bytes: &[u8], document: &JsonDocument, hints: &Hints) -> Option<Opening> {
    if hints.format == Some(Format::Jsonl) {
        return Some(Opening::Line);
    } else if opens_collection(bytes, hints.kind) == Some(true) {
        return Some(Opening::Document);
    }
    let mut lines = Lines::new(bytes, false);
    let line = trim(lines.next()?);
    let Some(end) = value_end(line) else {
        // A value that is spread over lines breaks after a bracket, a colon or a comma.
        let next = *bytes[line.len()..].iter().find(|byte| !b"\r\n".contains(byte))?;
        let is_spread = line.ends_with(b"[")
            || line.ends_with(b"{")
            || line.ends_with(b":")
            || next != line[0]
            || line[0] == b'[';
        return Some(if is_spread { Opening::Document } else { Opening::Line });
    };
    let value = &line[..end];
    let after = trim(&line[end..]);
    if value[0] == b'['
        && value.len() < 250
        && members(&standard(value)).is_ok_and(|cells| {
            cells.len().abs_diff(hints.kind.side()) <= 1
                && cells.iter().all(|(_, cell)| {
                    cell.len() < 9
                        && !cell.starts_with('[')
                        && count_cells(cell.as_bytes()) < hints.kind.side()
                })
        })
    {
        return Some(Opening::GridRow);
    } else if after
        .strip_prefix(b",")
        .unwrap_or(after)
        .trim_ascii_start()
        .first()
        .is_some_and(|byte| b"[{".contains(byte))
    {
        return Some(Opening::Document);
    }
    let has_only_full_grids =
        document.shape_of(value, Setting { is_listed: false, role: Role::Unknown }) == JsonShape::Solutions;
    let document = JsonDocument { has_only_full_grids, ..document.clone() };
    let is_collection = |is_listed| {
        document.shape_of(value, Setting { is_listed, role: Role::Unknown }) == JsonShape::Collection
    };
    Some(match is_collection(false) {
        true if is_collection(true) => Opening::Document,
        // It is a record only if more follow.
        true => lines.find(|line| !trim(line).is_empty()).map(|_| Opening::Line)?,
        false => Opening::Line,
    })
}

pub fn detect(prefix: Prefix<'_>, start: usize) -> io::Result<Detection> {
    let bytes = prefix.bytes[start..].trim_ascii_start();
    let hints = prefix.hints;
    let mut document = JsonDocument {
        kind: hints.kind,
        asked: hints.column.as_ref().map(|path| folded(path).into()),
        ..JsonDocument::default()
    };
    let ended = [bytes, b"\n"].concat();
    let opening = match opening(if prefix.is_all() { &ended } else { bytes }, &document, hints) {
        Some(Opening::GridRow) => return Ok(Detection::Nothing),
        None if !prefix.is_final() => return Ok(Detection::NeedsMore),
        opening => opening.unwrap_or(Opening::Document),
    };
    let found = |columns: Columns, document: Option<JsonDocument>| {
        let body = if document.is_some() { start } else { prefix.first_record(start) };
        Ok(Detection::Found(Detected::new(
            Layout::Json(Arc::new(KeyIndex::new(&columns.names)), document),
            columns,
            body,
        )))
    };
    let mut is_broken = false;
    for has_only_full_grids in [false, true] {
        document.has_only_full_grids = has_only_full_grids;
        let survey = Survey::new(hints, Vec::new());
        let mut sample = JsonSample { survey, index: KeyIndex::default(), is_broken: false };
        let is_sure = if opening == Opening::Line {
            sample.lines(bytes, prefix)
        } else {
            sample.document(bytes, &document, prefix)
        };
        if !is_sure && !prefix.is_final() {
            return Ok(Detection::NeedsMore);
        } else if sample.survey.has_seen(Content::Damaged)
            && let Some(columns) = sample.survey.columns()?
        {
            return found(columns, (opening == Opening::Document).then_some(document));
        }
        is_broken |= sample.is_broken;
    }
    document.has_only_full_grids = false;
    document.is_empty = prefix.is_all() && is_empty_list(&standard(trim(bytes)));
    if document.is_empty || !prefix.is_all() && opening == Opening::Document && !is_broken {
        // Each record will be searched by itself.
        return found(Columns::bare(hints.kind), Some(document));
    } else if prefix.is_all()
        && serde_json::Deserializer::from_str(&standard(bytes))
            .into_iter::<IgnoredAny>()
            .any(|value| value.is_err())
        || !prefix.is_all() && is_broken
    {
        return Ok(Detection::Nothing);
    }
    let begins = String::from_utf8_lossy(&bytes[..bytes.len().min(60)]);
    Err(bad_data(format!(
        "no puzzle found in the JSON; a puzzle is a string or a list of {} cells, and it begins {begins}",
        hints.kind.cells()
    )))
}

/// `[]`, perhaps under one key.
fn is_empty_list(json: &str) -> bool {
    let is_empty =
        |json: &str| json.starts_with('[') && members(json).is_ok_and(|elements| elements.is_empty());
    is_empty(json)
        || json.starts_with('{')
            && members(json).is_ok_and(|members| matches!(members[..], [(_, only)] if is_empty(only)))
}

/// The first records, on their way to a survey. Each method says whether the survey became sure.
struct JsonSample<'a> {
    survey: Survey<'a>,
    index: KeyIndex,
    is_broken: bool,
}

impl JsonSample<'_> {
    fn see(&mut self, text: &[u8], is_member: bool) -> bool {
        let json = standard(trim(text));
        let record = record(&json, is_member, self.survey.hints.kind)
            .ok()
            .filter(|record| record.members.iter().all(|(_, value)| is_valid(value)));
        self.is_broken |= record.is_none() && !json.is_empty();
        record.is_some_and(|record| record.show(&mut self.survey, &mut self.index)) && self.survey.is_sure()
    }

    fn lines(&mut self, bytes: &[u8], prefix: Prefix<'_>) -> bool {
        // A bare number of 81 digits is valid JSON, but not a sign of it.
        let mut lines = Lines::new(bytes, prefix.is_all());
        lines.any(|line| {
            if trim(line).first().is_some_and(u8::is_ascii_digit) {
                self.see(b"?", false)
            } else {
                self.see(line, false)
            }
        })
    }

    fn document(&mut self, bytes: &[u8], document: &JsonDocument, prefix: Prefix<'_>) -> bool {
        let mut framer = JsonFramer::new(document.clone());
        let mut position = 0;
        loop {
            let window = &bytes[position..bytes.len().min(position + LONGEST_RECORD)];
            let ahead = if position + window.len() < bytes.len() { Ahead::TooFar } else { prefix.ahead };
            let Some(step) = framer.next(window, ahead) else { return false };
            position += step.length;
            self.is_broken |= framer.is_broken() && prefix.is_all();
            if matches!(step.kind, FrameKind::Whole | FrameKind::Member)
                && self.see(&window[..step.length], step.kind == FrameKind::Member)
            {
                return true;
            }
        }
    }
}
