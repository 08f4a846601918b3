//! JSON records: strings, arrays of cells, and objects that hold either.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Text, push_damaged};
use crate::input::choose::{Content, is_puzzle_name, same_name};
use crate::input::records::{Records, Stored};
use crate::input::text::JsonRecords;
use crate::input::text::cells::{content, read_cell, read_stored};
use crate::input::text::lines::trim;
use crate::puzzle::grid::{CELLS, Grid, GridError, cell_value};
use crate::table::columns::{Columns, Home, Kept, Kind};

/// A JSON string, borrowed unless it has escapes.
#[derive(Deserialize)]
struct JsonString<'a>(#[serde(borrow)] Cow<'a, str>);

fn as_string(json: &str) -> Option<Cow<'_, str>> {
    json.starts_with('"').then(|| serde_json::from_str(json).ok().map(|JsonString(text)| text))?
}

struct Members<F>(F);

impl<'a, F: FnMut(Option<&str>, &'a str)> Visitor<'a> for Members<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some((JsonString(key), value)) = map.next_entry::<_, &RawValue>()? {
            self.0(Some(&key), value.get());
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut elements: A) -> Result<(), A::Error> {
        while let Some(value) = elements.next_element::<&RawValue>()? {
            self.0(None, value.get());
        }
        Ok(())
    }
}

fn syntax_error(error: &serde_json::Error) -> String {
    let message = error.to_string();
    format!("not valid JSON: {}", message.split(" at line ").next().unwrap_or(&message))
}

/// Gives `visit` each member of an object, with its key, or each element of an array.
pub(in crate::input::text) fn each_member<'a>(
    json: &'a str,
    visit: impl FnMut(Option<&str>, &'a str),
) -> Result<(), String> {
    let mut reader = serde_json::Deserializer::from_str(json);
    reader.deserialize_any(Members(visit)).and_then(|()| reader.end()).map_err(|error| syntax_error(&error))
}

/// Gathers cells from arrays of 81, or of nine rows.
struct Gatherer {
    grid: Grid,
    count: usize,
    flaw: Option<String>,
}

impl Gatherer {
    fn push(&mut self, value: Option<u8>, json: &str) {
        match (value, self.grid.0.get_mut(self.count)) {
            (Some(value), Some(cell)) => *cell = value,
            (None, _) if self.flaw.is_none() => {
                self.flaw = Some(format!("cell {} is {json:.20}, not a digit or a blank", self.count + 1));
            }
            _ => {}
        }
        self.count += 1;
    }

    fn element(&mut self, json: &str, may_be_row: bool) {
        let before = self.count;
        match json.as_bytes() {
            b"null" | b"\"\"" | b"\" \"" => return self.push(Some(0), json),
            [digit] | [digit, b'.', b'0'] | [b'"', digit, b'"'] => {
                return self.push(cell_value(*digit), json);
            }
            [b'"', row @ .., b'"'] if may_be_row => {
                row.iter().filter(|&&byte| byte != b' ').for_each(|&byte| self.push(cell_value(byte), json));
            }
            [b'[', ..] if may_be_row => drop(each_member(json, |_, cell| self.element(cell, false))),
            _ => return self.push(None, json),
        }
        if (self.count - before != 9 || !before.is_multiple_of(9)) && self.flaw.is_none() {
            self.flaw = Some(format!("row {} has {} cells, expected 9", before / 9 + 1, self.count - before));
        }
    }
}

/// Reads a value of any shape as a grid. `nesting` bounds how far down objects are searched.
fn read_value(json: &str, nesting: u8) -> Result<Grid, String> {
    match json.as_bytes() {
        [b'[', ..] => {
            let mut cells = Gatherer { grid: Grid::EMPTY, count: 0, flaw: None };
            each_member(json, |_, element| cells.element(element, true))?;
            match (cells.flaw, cells.count) {
                (_, 256) => Err("256 cells: 16x16 puzzles are not supported".to_owned()),
                (Some(flaw), _) => Err(flaw),
                (None, CELLS) => Ok(cells.grid),
                (None, count) => Err(GridError::Length(count).to_string()),
            }
        }
        [b'{', ..] => {
            let mut puzzle = None;
            each_member(json, |key, value| {
                puzzle = puzzle.or(key.is_some_and(is_puzzle_name).then_some(value))
            })?;
            read_value(puzzle.filter(|_| nesting > 0).ok_or("the object has no puzzle in it")?, nesting - 1)
        }
        [b'"', ..] => {
            let JsonString(text) = serde_json::from_str(json).map_err(|error| syntax_error(&error))?;
            read_cell(text.as_bytes())
        }
        b"null" => read_cell(b""),
        other => read_cell(other),
    }
}

fn read_grid(json: &str) -> Result<Grid, String> {
    read_value(json, 2)
}

pub(in crate::input::text) fn content_of(json: &str) -> Content {
    match (as_string(json), json.as_bytes()) {
        (Some(text), _) => content(text.as_bytes()),
        (_, b"null") => Content::Empty,
        (_, [b'[' | b'{', ..]) => read_grid(json).map_or(Content::Other, |grid| Content::of_grid(&grid)),
        (_, other) => content(other),
    }
}

fn keep(kept: &mut Kept, home: Home<'_>, json: &str) {
    match as_string(json) {
        Some(text) => kept.push(home, Kind::Text, text.as_bytes()),
        None if json == "null" => {}
        None => kept.push(home, Kind::Json, json.as_bytes()),
    }
}

pub(super) fn parse(text: Text<'_>, shape: JsonRecords, columns: &Columns, records: &mut Records) {
    // A copy only if it is not UTF-8; a stray byte in a note should not cost the puzzle.
    let json = String::from_utf8_lossy(trim(text.bytes));
    let json = json.strip_suffix(',').unwrap_or(&json);
    let has_columns = match shape {
        JsonRecords::Bare => false,
        JsonRecords::Objects => json.starts_with('{'),
        JsonRecords::Tuples => json.starts_with('['),
    };
    if !has_columns {
        return match read_grid(json) {
            Ok(grid) => {
                if records.wants.kept {
                    keep(&mut records.kept, Home::Column(columns.puzzle.start), json);
                }
                records.push(text.line, Ok(grid), || Stored::NoColumn);
            }
            Err(cause) => push_damaged(text, cause, columns, records),
        };
    }

    let (mut puzzle, mut solution, mut position, mut is_doubled) = (None, None, 0, false);
    let outcome = each_member(json, |key, value| {
        let column = match key {
            Some(key) if columns.names.get(position).is_some_and(|name| name == key) => Some(position),
            Some(key) => {
                let exact = columns.names.iter().position(|name| name == key);
                exact.or_else(|| columns.names.iter().position(|name| same_name(name, key)))
            }
            None => Some(position).filter(|&column| column < columns.names.len()),
        };
        position += 1;
        if column == Some(columns.puzzle.start) {
            is_doubled |= puzzle.replace(value).is_some();
        } else if column.is_some() && column == columns.solution.as_ref().map(|range| range.start) {
            solution = Some(value);
        }
        if records.wants.kept {
            keep(&mut records.kept, column.map_or(Home::Extra(key.unwrap_or("extra")), Home::Column), value);
        }
    });
    let name = &columns.names[columns.puzzle.start];
    let puzzle = match (outcome, puzzle) {
        (Err(cause), _) => return push_damaged(text, cause, columns, records),
        (_, None) => Err(format!("the record has no {name:?}")),
        _ if is_doubled => Err(format!("the record has {name:?} twice")),
        _ if shape == JsonRecords::Tuples && position != columns.names.len() => {
            Err(format!("{position} elements, expected {}", columns.names.len()))
        }
        (_, Some(json)) => read_grid(json),
    };
    records.push(text.line, puzzle, || match solution {
        _ if columns.solution.is_none() => Stored::NoColumn,
        None | Some("null") => Stored::Empty,
        Some(json) => match as_string(json) {
            Some(text) => read_stored(text.as_bytes()),
            None => read_grid(json).map_or(Stored::Unreadable, Stored::Grid),
        },
    });
}
