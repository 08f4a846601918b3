//! A grid that is written as a JSON list of cells, or of rows.

use super::cell::{Cell, candidate_list, cell_of_character, cell_token, count_cells, single_cell};
use super::cell_list::CellList;
use super::scan::shortest_remains;
use super::tokens::words;
use crate::puzzle::kind::PuzzleKind;
use crate::table::json::members;

/// A row has at most so many cells, or characters if it is a string.
const WIDEST_ROW: usize = 40;

/// One cell. Among pencilmarks, it may be a list of digits.
fn cell_of(json: &str, kind: PuzzleKind) -> Option<Cell> {
    match json.as_bytes() {
        [b'"', text @ .., b'"'] => single_cell(text, kind),
        [b'[', ..] => {
            candidate_list(members(json).ok()?.iter().map(|(_, digit)| cell_token(digit.as_bytes(), kind)))
        }
        token => cell_token(token, kind),
    }
}

/// The cells of an array of cells or of rows, however many. `None` for any other value.
pub fn cells_of(json: &str, kind: PuzzleKind) -> Option<CellList> {
    // A row must be too short to be a small grid itself.
    let widest_row = WIDEST_ROW.max(4 * kind.side());
    let is_short = |cells: usize| cells <= widest_row && cells < shortest_remains(kind);
    let push = |list: &mut CellList, json: &str| {
        let is_list = json.starts_with('[') && kind.has_candidates();
        let cell = (is_list || !json.starts_with(['[', '{']) && json.len() <= WIDEST_ROW)
            .then(|| cell_of(json, kind))?;
        (cell.is_some() || !is_list && is_short(count_cells(json.as_bytes(), kind)))
            .then(|| list.push_or_stray(cell, || json.to_owned()))
    };
    let mut list = CellList::new(kind);
    let elements = json.starts_with('[').then(|| members(json).ok())??;
    let has_rows = !kind.has_candidates() || elements.len() <= WIDEST_ROW;
    for (_, element) in elements {
        let before = list.count;
        match element.as_bytes() {
            [b'[', ..] if has_rows => {
                let row = members(element).ok().filter(|row| is_short(row.len()))?;
                row.iter().try_for_each(|(_, cell)| push(&mut list, cell))?;
            }
            [b'"', row @ .., b'"']
                if has_rows && (4..widest_row).contains(&row.len()) && is_short(count_cells(row, kind)) =>
            {
                let mut push = |cell: Option<Cell>| list.push_or_stray(cell, || element.to_owned());
                // Only in a larger grid can a cell have two characters.
                if kind.side() > 9 && words(row).count() == kind.side() {
                    words(row).for_each(|word| push(cell_token(word, kind)));
                } else {
                    words(row).flatten().for_each(|&byte| push(cell_of_character(byte, kind)));
                }
            }
            _ => {
                push(&mut list, element)?;
                continue;
            }
        }
        list.end_row(before);
    }
    (2 * list.strays <= list.count).then_some(list)
}
