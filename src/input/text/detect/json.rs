//! Finds how JSON records are laid out, and which of their members is the puzzle.

use std::io;

use super::{Detected, Lead, Prefix, check_hints};
use crate::input::Hints;
use crate::input::choose::{self, Content};
use crate::input::text::frame::{FrameKind, Framer};
use crate::input::text::lines::trim;
use crate::input::text::parse::json::{content_of, each_member};
use crate::input::text::{JsonFraming, JsonLayout, JsonRecords, Layout};
use crate::table::columns::Columns;
use crate::table::format::Format;

/// Keys under which a document may hold its array of records.
const WRAPPERS: &[&str] =
    &["puzzles", "quizzes", "sudokus", "boards", "grids", "data", "rows", "records", "items"];

pub(super) fn may_start(rest: &[u8], hints: &Hints) -> bool {
    match rest.iter().find(|byte| !b" \t".contains(byte)) {
        Some(b'{' | b'[') => true,
        Some(b'"') => matches!(hints.format, Some(Format::Json | Format::Jsonl)),
        _ => false,
    }
}

/// A cursor that gives `None` when the prefix runs out.
#[derive(Clone, Copy)]
struct Tokens<'a>(&'a [u8]);

impl<'a> Tokens<'a> {
    fn peek(&mut self) -> Option<u8> {
        self.0 = self.0.trim_ascii_start();
        self.0.first().copied()
    }

    fn eat(&mut self, byte: u8) -> Option<bool> {
        let is_next = self.peek()? == byte;
        self.0 = &self.0[usize::from(is_next)..];
        Some(is_next)
    }

    /// The text up to the next quote.
    fn rest_of_string(&mut self) -> Option<&'a [u8]> {
        let (text, rest) = self.0.split_at(memchr::memchr(b'"', self.0)?);
        self.0 = &rest[1..];
        Some(text)
    }

    /// After an opening bracket: whether the elements are records, and not cells or rows.
    fn at_records(mut self) -> Option<bool> {
        if self.eat(b'"')? {
            return Some(self.rest_of_string()?.len() > 40);
        } else if !self.eat(b'[')? {
            return Some(matches!(self.peek()?, b'{' | b']'));
        } else if matches!(self.peek()?, b'[' | b'{') {
            return Some(true);
        }
        let first = &self.0[..memchr::memchr(b']', self.0)?];
        Some(
            first
                .iter()
                .filter(|byte| !b" \t\r\n,\"".contains(byte))
                .filter(|byte| !byte.is_ascii_lowercase())
                .count()
                > 40
                || first.iter().filter(|&&byte| byte == b',').count() > 40,
        )
    }
}

/// The framing, and how many bytes come before the first record. `Some(None)` if it is not JSON.
fn framing(bytes: &[u8], hints: &Hints) -> Option<Option<(JsonFraming, usize)>> {
    let mut tokens = Tokens(bytes);
    let array = |wrapped, tokens: Tokens<'_>| {
        Some(Some((JsonFraming::Array { wrapped }, bytes.len() - tokens.0.len())))
    };
    if hints.format == Some(Format::Jsonl) {
        return Some(Some((JsonFraming::Lines, 0)));
    } else if tokens.eat(b'[')? {
        if !matches!(tokens.peek()?, b'[' | b']' | b'{' | b'"' | b'0'..=b'9' | b'n') {
            return Some(None);
        } else if tokens.at_records()? && !starts_with_pair(tokens)? {
            return array(false, tokens);
        }
    } else if tokens.eat(b'{')? && tokens.eat(b'"')? {
        let key = String::from_utf8_lossy(tokens.rest_of_string()?);
        let is_wrapper = WRAPPERS.iter().any(|wrapper| choose::same_name(wrapper, &key));
        if is_wrapper && tokens.eat(b':')? && tokens.eat(b'[')? && tokens.at_records()? {
            return array(true, tokens);
        }
    }
    // A value that is spread over lines breaks after a bracket or a comma, and goes on indented.
    let line = &bytes[..memchr::memchr2(b'\n', b'\r', bytes)?];
    let is_spread = match trim(line) {
        [.., b'[' | b'{'] => true,
        [.., b','] => bytes[line.len()..].iter().find(|byte| !b"\r\n".contains(byte))?.is_ascii_whitespace(),
        _ => false,
    };
    Some(Some((if is_spread { JsonFraming::Values } else { JsonFraming::Lines }, 0)))
}

/// After an opening bracket: whether this is one record, `["puzzle", "solution"]`.
fn starts_with_pair(mut tokens: Tokens<'_>) -> Option<bool> {
    for (expected, after) in [(Content::Puzzle, b','), (Content::Full, b']')] {
        if !tokens.eat(b'"')?
            || crate::input::text::content(tokens.rest_of_string()?) != expected
            || !tokens.eat(after)?
        {
            return Some(false);
        }
    }
    Some(true)
}

pub(super) fn detect(prefix: Prefix<'_>, start: usize) -> io::Result<Lead> {
    let (framing, opening) = match framing(&prefix.bytes[start..], prefix.hints) {
        Some(Some(found)) => found,
        Some(None) => return Ok(Lead::Nothing),
        None if prefix.is_final => (JsonFraming::Lines, 0),
        None => return Ok(Lead::NeedsMore),
    };
    let body = if framing == JsonFraming::Lines { prefix.first_record(start) } else { start + opening };
    let found = |(records, columns)| {
        Lead::Found(Detected::new(Layout::Json(JsonLayout { framing, records }), columns, body))
    };
    let mut framer =
        Framer::new(Layout::Json(JsonLayout { framing, records: JsonRecords::Bare }), &Columns::bare());
    let (mut position, mut tentative, mut is_empty) = (start + opening, None, true);
    while position < prefix.bytes.len()
        && let Some(step) = framer.next(&prefix.bytes[position..], prefix.is_all)
    {
        let record = String::from_utf8_lossy(trim(&prefix.bytes[position..position + step.length]));
        position += step.length;
        if step.kind == FrameKind::Whole {
            is_empty = false;
            match shape(record.strip_suffix(',').unwrap_or(&record), prefix.hints)? {
                Some((shape, true)) => return Ok(found(shape)),
                Some((shape, false)) => drop(tentative.get_or_insert(shape)),
                None => {}
            }
        }
    }
    Ok(match tentative {
        Some(shape) if prefix.is_final => found(shape),
        // No record at all, or only one that is too long to look at.
        None if prefix.is_final && is_empty && (opening > 0 || !prefix.is_all) => {
            found((JsonRecords::Bare, Columns::bare()))
        }
        _ => prefix.exhausted(),
    })
}

/// What a record says about the others, and whether that is certain.
fn shape(json: &str, hints: &Hints) -> io::Result<Option<((JsonRecords, Columns), bool)>> {
    let is_object = json.starts_with('{');
    if !is_object && content_of(json).is_grid() {
        check_hints(hints, &Columns::bare())?;
        return Ok(Some(((JsonRecords::Bare, Columns::bare()), true)));
    }
    let (mut names, mut contents) = (Vec::new(), Vec::new());
    let outcome = each_member(json, |key, value| {
        names.push(key.map_or_else(|| format!("column{}", names.len() + 1), str::to_owned));
        contents.push(content_of(value));
    });
    let has_grid = contents.iter().any(|content| content.is_grid());
    if outcome.is_err() || !has_grid && !names.iter().any(|name| choose::is_known_name(name, hints)) {
        let is_damaged_grid = !is_object && (names.len() >= 8 || content_of(json) == Content::Damaged);
        return Ok(is_damaged_grid.then(|| ((JsonRecords::Bare, Columns::bare()), false)));
    }
    let choice = match choose::choose(&names, &contents, hints) {
        Err(_) if !has_grid => None,
        choice => choice?,
    };
    let records = if is_object { JsonRecords::Objects } else { JsonRecords::Tuples };
    Ok(choice.map(|choice| {
        let is_certain = choice.is_certain && contents[choice.puzzle].is_grid();
        ((records, Columns::new(names, choice.puzzle, choice.solution)), is_certain)
    }))
}
