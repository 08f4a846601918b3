//! The layout of a file of predictions. Any of them may hold no grid, the first ones too, so names
//! and syntax decide, and no line is taken for a title.

use std::io;
use std::sync::Arc;

use super::{Detected, Lead, Prefix, json, scan, table};
use crate::input::choose::Survey;
use crate::input::find::trim;
use crate::input::json::{KeyIndex, is_valid, standard};
use crate::input::text::parse::json::record;
use crate::input::text::{Layout, LineLayout};
use crate::support::error::bad_data;
use crate::table::columns::Columns;

pub(super) fn detect(prefix: Prefix<'_>) -> io::Result<Lead> {
    if !prefix.is_final {
        return Ok(Lead::NeedsMore);
    }
    let mut detected = if is_json_lines(prefix) {
        json_lines(prefix)?
    } else if let Some(detected) = table::from_header_alone(prefix)? {
        detected
    } else {
        match scan(prefix) {
            Ok(Lead::Found(found)) if has_structure(&found, prefix.hints.solution_column.is_some()) => found,
            Err(error) if json::may_start(prefix.bytes, prefix.hints) => return Err(error),
            _ => plain_lines(prefix)?,
        }
    };
    detected.columns.solution = Some(detected.columns.puzzle.clone());
    detected.columns.solution_holding.is_asked = true;
    Ok(Lead::Found(detected))
}

/// A line of prose with commas can pass for a header, so one counts only if an option names a column.
fn has_structure(found: &Detected, is_named: bool) -> bool {
    match found.layout {
        Layout::Grids(_) | Layout::Json(_, Some(_)) => true,
        Layout::Table(table) => table.has_header && (found.columns.puzzle.len() > 1 || is_named),
        Layout::Lines(_) | Layout::Json(_, None) => false,
    }
}

/// Two lines of JSON, or an object that is all there is.
fn is_json_lines(prefix: Prefix<'_>) -> bool {
    let lines: Vec<&[u8]> = prefix.lines().map(trim).filter(|line| !line.is_empty()).take(2).collect();
    let is_value = |line: &&[u8]| !line[0].is_ascii_digit() && is_valid(&standard(line));
    let is_header = |line: &[u8]| line[0] == b'"' && table::is_known_name(line, prefix.hints);
    match lines[..] {
        [only] => only[0] == b'{' && is_value(&only) && !only.contains(&b'['),
        [first, _] => lines.iter().all(is_value) && !is_header(first) && !super::is_grid_row(first),
        _ => false,
    }
}

fn json_lines(prefix: Prefix<'_>) -> io::Result<Detected> {
    let (mut survey, mut index) = (Survey::new(prefix.hints, Vec::new()), KeyIndex::default());
    for line in prefix.lines() {
        let json = standard(trim(line));
        let is_shown =
            record(&json, false).is_ok_and(|record| record.show(&mut survey, &mut index, prefix.hints));
        if is_shown && survey.is_sure() {
            break;
        }
    }
    let columns = survey
        .columns()?
        .ok_or_else(|| bad_data("no key holds the predictions; name it with --solution-column"))?;
    Ok(Detected::new(Layout::Json(Arc::new(KeyIndex::new(&columns.names)), None), columns, 0))
}

fn plain_lines(prefix: Prefix<'_>) -> io::Result<Detected> {
    if let Some(name) = &prefix.hints.solution_column {
        return Err(bad_data(format!("there is no column {name:?}; this input is not a table")));
    } else if prefix.bytes.contains(&0) {
        return Err(super::binary_data());
    }
    Ok(Detected::new(Layout::Lines(LineLayout::default()), Columns::bare(), 0))
}
