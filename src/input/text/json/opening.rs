//! Tells JSON Lines from a document, by the first lines.

use super::JsonDocument;
use super::shape::{JsonShape, Setting};
use crate::find::{count_cells, trim};
use crate::input::json::scanner::value_end;
use crate::input::text::SIGHT;
use crate::input::text::cursor::Lines;
use crate::input::text::step::Ahead;
use crate::puzzle::kind::PuzzleKind;
use crate::table::json::{is_valid, members, standard};
use crate::table::names::Role;

#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    /// A list that is one row of a grid, or the first cell of a table's row.
    NotJson,
    /// Each line is a record, whatever it holds.
    Lines,
    Document,
}

/// `None` if that takes more bytes.
pub fn opening(bytes: &[u8], ahead: Ahead, document: &JsonDocument) -> Option<Opening> {
    let or_at_end = |opening: Opening| (ahead != Ahead::More).then_some(opening);
    let mut lines = Lines::new(bytes, ahead == Ahead::Nothing);
    let Some(first) = lines.next().map(trim) else { return or_at_end(Opening::Document) };
    let mut later = lines.filter(|line| !trim(line).is_empty() && super::is_record(line, document.kind));
    if first.len() > SIGHT && later.clone().next().is_none() {
        return or_at_end(Opening::Document);
    }
    let Some(end) = value_end(first) else {
        return after_open_line(first, later).or(or_at_end(Opening::Document));
    };
    let (value, after) = first.split_at(end);
    let is_followed_by_value = after
        .strip_prefix(b",")
        .unwrap_or(after)
        .iter()
        .find(|&&byte| byte != b' ')
        .is_some_and(|byte| b"[{".contains(byte));
    let is_first_cell =
        value[0] == b'[' && !opens_as_objects(value) && !is_followed_by_value && after.len() > 1;
    if is_grid_row(value, document.kind) || is_first_cell {
        Some(Opening::NotJson)
    } else if is_followed_by_value {
        Some(Opening::Document)
    } else if first.len() <= SIGHT && !is_collection(value, document) {
        Some(Opening::Lines)
    } else {
        let is_value = |line: &[u8]| b"[{\"".contains(&trim(line)[0]) || is_valid(&standard(line));
        let Some(second) = later.next() else { return or_at_end(Opening::Document) };
        Some(if is_value(second) { Opening::Lines } else { Opening::Document })
    }
}

/// Text that opens as an object, or as an array of objects, is JSON to its end.
pub fn opens_as_objects(bytes: &[u8]) -> bool {
    let mut marks = bytes.iter().filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        [marks.next(), marks.next(), marks.next()],
        [Some(b'{'), Some(b'"'), _] | [Some(b'['), Some(b'{'), Some(b'"')]
    )
}

/// The first value is spread over lines, or else its line was cut.
fn after_open_line<'a>(first: &[u8], mut later: impl Iterator<Item = &'a [u8]>) -> Option<Opening> {
    let second = later.next()?;
    let is_whole = |line: &[u8]| line[0] == first[0] && is_valid(&standard(line));
    let is_cut = match first[first.len() - 1] {
        _ if second[0] != first[0] => false,
        // A value may follow here, but not two with no comma between them.
        b'[' | b'{' | b':' | b',' => is_whole(second) && is_whole(later.next()?),
        _ => first[0] != b'[' || is_whole(second),
    };
    Some(if is_cut { Opening::Lines } else { Opening::Document })
}

fn is_grid_row(value: &[u8], kind: PuzzleKind) -> bool {
    let is_cell = |cell: &str| {
        cell.len() < 9 && !cell.starts_with('[') && count_cells(cell.as_bytes(), kind) < kind.side()
    };
    value[0] == b'['
        && value.len() < 30 * kind.side()
        && members(&standard(value)).is_ok_and(|cells| {
            cells.len().abs_diff(kind.side()) <= 1 && cells.iter().all(|(_, cell)| is_cell(cell))
        })
}

/// Whether the value, if it were all there is, would be more than one record.
fn is_collection(value: &[u8], document: &JsonDocument) -> bool {
    let setting = Setting { is_listed: false, role: Role::Unknown, depth: 0 };
    match document.shape_at(value, setting, Ahead::Nothing) {
        Some(JsonShape::Solutions) => {
            let document = JsonDocument { has_only_full_grids: true, ..document.clone() };
            document.shape_of(value, setting) == JsonShape::Collection
        }
        shape => shape == Some(JsonShape::Collection),
    }
}
