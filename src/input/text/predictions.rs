//! The layout of a file of predictions. Any of them may hold no grid, the first ones too, so names
//! and syntax decide, before the usual detection has its turn.

use std::io;
use std::sync::Arc;

use super::detect::scan;
use super::grids::detect::is_grid_row;
use super::json::JsonDocument;
use super::json::parse::record;
use super::lines::LineLayout;
use super::prefix::{Detected, Detection, Prefix, binary_data};
use super::{Layout, SIGHT, json, table};
use crate::find::trim;
use crate::input::Hints;
use crate::input::choose::Survey;
use crate::input::json::KeyIndex;
use crate::input::json::scanner::{gap, value_end};
use crate::puzzle::kind::PuzzleKind;
use crate::support::error::bad_data;
use crate::table::columns::Columns;
use crate::table::json::{is_valid, standard};

/// `None` if more bytes must come first.
pub(super) fn detect(prefix: Prefix<'_>) -> io::Result<Option<Detected>> {
    if !prefix.is_final() {
        return Ok(None);
    }
    let mut detected = if is_json_lines(prefix) {
        let columns = survey(prefix.placed_lines().map(|(_, line)| line), prefix)?;
        Detected::new(Layout::Json(Arc::new(KeyIndex::new(&columns.names)), None), columns, 0)
    } else if elements(prefix).next().is_some_and(|first| may_be_prediction(first, prefix.kind())) {
        let columns = survey(elements(prefix), prefix)?;
        let list = JsonDocument { kind: prefix.kind(), is_list: true, ..JsonDocument::default() };
        Detected::new(Layout::Json(Arc::new(KeyIndex::new(&columns.names)), Some(list)), columns, 0)
    } else if let Some(detected) = table::detect::from_header_alone(prefix)? {
        detected
    } else {
        match scan(prefix) {
            Ok(Detection::Found(found)) if has_structure(&found, prefix.hints) => found,
            Err(error) if json::detect::may_start(prefix.bytes, prefix.hints) => return Err(error),
            _ => plain_lines(prefix)?,
        }
    };
    if let Layout::Table(table) = &mut detected.layout {
        table.holds_predictions_alone = table.width == Some(1);
    }
    detected.columns.solution = Some(detected.columns.puzzle.clone());
    detected.columns.solution_source.is_asked = true;
    Ok(Some(detected))
}

/// A line of prose with commas can pass for a header, so one counts only by its names.
fn has_structure(Detected { layout, columns, .. }: &Detected, hints: &Hints) -> bool {
    match layout {
        Layout::Grids(_) | Layout::Json(..) => true,
        Layout::Table(table) if table.has_header => {
            let name = columns.names[columns.puzzle.start].as_bytes();
            columns.puzzle.len() > 1
                || hints.solution_column.is_some()
                || table::detect::is_known_name(name, hints)
        }
        Layout::Table(_) | Layout::Lines(_) => false,
    }
}

/// Two lines of JSON, or an object that is all there is.
fn is_json_lines(prefix: Prefix<'_>) -> bool {
    let lines: Vec<&[u8]> = prefix.lines().map(trim).filter(|line| !line.is_empty()).take(2).collect();
    let is_value = |line: &&[u8]| !line[0].is_ascii_digit() && is_valid(&standard(line));
    let is_header = |line: &[u8]| line[0] == b'"' && table::detect::is_known_name(line, prefix.hints);
    match lines[..] {
        [only] => only[0] == b'{' && is_value(&only) && !only.contains(&b'['),
        [first, _] => lines.iter().all(is_value) && !is_header(first) && !is_grid_row(first, prefix.kind()),
        _ => false,
    }
}

/// Those of an array at the start.
fn elements(prefix: Prefix<'_>) -> impl Iterator<Item = &[u8]> {
    let mut rest = prefix.bytes.trim_ascii_start().strip_prefix(b"[").unwrap_or_default();
    std::iter::from_fn(move || {
        (prefix.bytes.len() - rest.len() < SIGHT).then_some(())?;
        rest = Some(&rest[gap(rest)..]).filter(|rest| rest.first().is_some_and(|&first| first != b']'))?;
        rest.split_off(..value_end(rest).filter(|&length| length > 0)?)
    })
}

/// As opposed to a cell, a row of a grid, or a word of prose.
fn may_be_prediction(element: &[u8], kind: PuzzleKind) -> bool {
    let json = standard(element);
    is_valid(&json)
        && (matches!(element[0], b'"' | b'{' | b'n')
            || element[0] == b'[' && element.len() > 2 * kind.cells())
}

fn survey<'a>(records: impl Iterator<Item = &'a [u8]>, prefix: Prefix<'_>) -> io::Result<Columns> {
    let mut survey = Survey::new(prefix.hints, Vec::new());
    let mut index = KeyIndex::default();
    let mut has_lists = false;
    for text in records {
        let json = standard(trim(text));
        let Ok(record) = record(&json, false, prefix.kind()) else { continue };
        has_lists |= record.is_tuple;
        if record.show(&mut survey, &mut index) && survey.is_sure() {
            break;
        }
    }
    // Where an id comes first, a list is a row of columns.
    let may_be_replies = has_lists && prefix.hints.solution_column.is_none();
    if may_be_replies && (prefix.hints.expects_lists || survey.has_grids_in_first_column()) {
        let mut columns = Columns::bare(prefix.kind());
        columns.solution_source.is_whole_list = true;
        return Ok(columns);
    }
    survey.columns()?.ok_or_else(|| bad_data("no key holds the predictions; name it with --solution-column"))
}

fn plain_lines(prefix: Prefix<'_>) -> io::Result<Detected> {
    if let Some(name) = &prefix.hints.solution_column {
        return Err(bad_data(format!("there is no column {name:?}; this input is not a table")));
    } else if prefix.near().contains(&0) {
        return Err(binary_data());
    }
    let layout = LineLayout { holds_predictions: true, ..LineLayout::default() };
    Ok(Detected::new(Layout::Lines(layout), Columns::bare(prefix.kind()), 0))
}
