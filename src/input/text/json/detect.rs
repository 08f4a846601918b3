//! Finds whether the text is JSON, whether its records are one to a line, and their columns.

use std::io;
use std::sync::Arc;

use serde::de::IgnoredAny;

use super::JsonDocument;
use super::frame::{Failure, JsonFramer};
use super::opening::{Opening, opening, opens_as_objects};
use super::parse::record;
use crate::find::{Content, trim};
use crate::input::Hints;
use crate::input::choose::Survey;
use crate::input::json::KeyIndex;
use crate::input::json::scanner::nests_too_deeply;
use crate::input::text::cursor::Lines;
use crate::input::text::line_kind::as_count;
use crate::input::text::prefix::{Detected, Detection, Prefix};
use crate::input::text::step::{Ahead, FrameKind};
use crate::input::text::{LONGEST_RECORD, Layout, SIGHT};
use crate::support::error::bad_data;
use crate::table::columns::Columns;
use crate::table::format::Format;
use crate::table::json::{as_string, is_valid, members, standard};
use crate::table::names::folded;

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

pub fn detect(prefix: Prefix<'_>, start: usize) -> io::Result<Detection> {
    let bytes = prefix.bytes[start..].trim_ascii_start();
    let hints = prefix.hints;
    if nests_too_deeply(&bytes[..bytes.len().min(SIGHT / 64)]) {
        return Err(bad_data(Failure::TooDeep));
    }
    let mut document = JsonDocument {
        kind: hints.kind,
        asked: hints.column.as_ref().map(|path| folded(path).into()),
        ..JsonDocument::default()
    };
    let is_asked_lines = hints.format == Some(Format::Jsonl);
    let is_document =
        match is_asked_lines.then_some(Opening::Lines).or_else(|| opening(bytes, prefix.ahead, &document)) {
            None => return Ok(Detection::NeedsMore),
            Some(Opening::NotJson) => return Ok(Detection::Nothing),
            Some(opening) => opening == Opening::Document,
        };
    let found = |columns: Columns, document: Option<JsonDocument>| {
        let body = if document.is_some() { start } else { first_line(prefix, start) };
        let layout = Layout::Json(Arc::new(KeyIndex::new(&columns.names)), document);
        Ok(Detection::Found(Detected::new(layout, columns, body)))
    };
    let mut is_broken = false;
    for has_only_full_grids in [false, true] {
        document.has_only_full_grids = has_only_full_grids;
        let survey = Survey::new(hints, Vec::new());
        let mut sample = JsonSample { survey, index: KeyIndex::default(), is_broken: false };
        let is_done =
            if is_document { sample.document(bytes, &document, prefix) } else { sample.lines(bytes, prefix) };
        if !is_done {
            return Ok(Detection::NeedsMore);
        } else if sample.survey.has_seen(Content::Damaged)
            && let Some(columns) = sample.survey.columns()?
        {
            return found(columns, is_document.then_some(document));
        }
        is_broken |= sample.is_broken;
    }
    document.has_only_full_grids = false;
    let is_in_sight = prefix.bytes.len() <= SIGHT;
    document.is_empty = is_in_sight && is_empty_list(&standard(trim(bytes)));
    let is_json = opens_as_objects(bytes) || !is_broken;
    if document.is_empty || !is_in_sight && is_document && is_json {
        // Each record will be searched by itself.
        return found(Columns::bare(hints.kind), Some(document));
    }
    let near = standard(&bytes[..bytes.len().min(SIGHT)]);
    let error = serde_json::Deserializer::from_str(&near).into_iter::<IgnoredAny>().find_map(Result::err);
    match error {
        // Quotes may be a table's.
        Some(_) if bytes.starts_with(b"\"") => Ok(Detection::Nothing),
        Some(error) if error.is_eof() && is_in_sight => Err(bad_data(Failure::CutOff)),
        Some(error) if !error.is_eof() && opens_as_objects(bytes) => {
            Err(bad_data(format!("not valid JSON: {error}")))
        }
        Some(error) if !error.is_eof() => Ok(Detection::Nothing),
        _ => Err(bad_data(format!(
            "no puzzle found in the JSON; a puzzle is a string or a list of {} cells, and it begins {near:.60}",
            hints.kind.cells()
        ))),
    }
}

/// Where the records of JSON Lines begin. Values such as `null` may stand above the first bracket.
fn first_line(prefix: Prefix<'_>, latest: usize) -> usize {
    let is_value = |line: &[u8]| as_count(line).is_none() && is_valid(&standard(line));
    let mut above = prefix.placed_lines().take_while(|&(start, _)| start < latest);
    prefix.first_record(above.find(|(_, line)| is_value(line)).map_or(latest, |(start, _)| start))
}

/// `[]`, perhaps under one key.
fn is_empty_list(json: &str) -> bool {
    let is_empty =
        |json: &str| json.starts_with('[') && members(json).is_ok_and(|elements| elements.is_empty());
    is_empty(json)
        || json.starts_with('{')
            && members(json).is_ok_and(|members| matches!(members[..], [(_, only)] if is_empty(only)))
}

/// The first records, on their way to a survey. Each method says whether it has seen all that it needs to.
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
        let mut lines = Lines::new(bytes, prefix.is_all());
        while lines.position < SIGHT {
            let Some(line) = lines.next() else { return prefix.is_final() };
            // A bare number of 81 digits is valid JSON, but not a sign of it.
            let is_number = trim(line).first().is_some_and(u8::is_ascii_digit);
            if self.see(if is_number { b"?" } else { line }, false) {
                break;
            }
        }
        true
    }

    fn document(&mut self, bytes: &[u8], document: &JsonDocument, prefix: Prefix<'_>) -> bool {
        let mut framer = JsonFramer::new(document.clone());
        let mut position = 0;
        while position < SIGHT && prefix.cancel.check().is_ok() {
            let window = &bytes[position..bytes.len().min(position + LONGEST_RECORD)];
            let ahead = if position + window.len() < bytes.len() { Ahead::TooFar } else { prefix.ahead };
            let Some(step) = framer.next(window, ahead) else { return ahead != Ahead::More };
            position += step.length;
            self.is_broken |= framer.failure.is_some();
            if step.kind.is_record() && self.see(&window[..step.length], step.kind == FrameKind::Member) {
                break;
            }
        }
        true
    }
}
