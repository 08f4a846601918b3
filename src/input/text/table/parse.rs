//! Rows of CSV and its relatives.

use std::ops::Range;

use super::TableLayout;
use super::split::{SplitRow, Splitter};
use crate::input::choose::read_cell_columns;
use crate::input::find::{
    Content, Look, SEVERAL, Stored, find_puzzle, read_cell, restates, shortest_remains, trim,
};
use crate::input::json;
use crate::input::records::Records;
use crate::input::reply::ReplyReader;
use crate::input::text::line_kind::LineKind;
use crate::input::text::record::{RecordText, push_damaged};
use crate::puzzle::any::Puzzle;
use crate::puzzle::kind::PuzzleKind;
use crate::table::columns::{Columns, Home, Kind};
use crate::table::json::value_at;

fn read_grid(row: SplitRow<'_>, columns: &Range<usize>, kind: PuzzleKind) -> Result<Puzzle, String> {
    if columns.len() == 1 {
        return read_cell(row.cell(columns.start), kind);
    } else if row.len() < columns.end {
        return Err(format!("{} columns, expected {}", row.len(), columns.end));
    }
    read_cell_columns(columns.clone().map(|column| row.cell(column)), kind)
}

pub fn parse(
    text: RecordText<'_>,
    table: TableLayout,
    splitter: &mut Splitter,
    columns: &Columns,
    records: &mut Records,
) {
    let row = splitter.split(text.bytes);
    if table.line_kind(text.bytes, row) != LineKind::Record {
        return records.passed_over += 1;
    }
    let width = columns.names.len();
    let kind = columns.kind;
    let at_path =
        |column: &Range<usize>, path| value_at(row.cell(column.start), path).unwrap_or("null".into());
    let mut puzzle = match &columns.puzzle_holding.path_in_text {
        Some(path) => json::read_grid(&at_path(&columns.puzzle, path), kind),
        None => read_grid(row, &columns.puzzle, kind),
    };
    let is_ragged = row.len() < width || row.cells().skip(width).any(|cell| !trim(cell).is_empty());
    if row.len() != width
        && !table.has_header
        && columns.puzzle.len() == 1
        && !puzzle.as_ref().is_ok_and(|grid| !grid.is_full())
    {
        return parse_as_line(text, columns, records);
    } else if is_ragged && puzzle.as_ref().is_ok_and(|grid| grid.is_full() || columns.puzzle.len() > 1) {
        puzzle = Err(format!("{} columns, expected {width}", row.len()));
    } else if puzzle.as_ref().is_ok_and(|grid| has_more_puzzles(row, grid, table, columns)) {
        puzzle = Err(SEVERAL.to_owned());
    }
    if records.wants.kept {
        for (column, cell) in row.cells().enumerate() {
            if column < width {
                records.kept.push(Home::Column(column), Kind::Cell, cell);
            } else if is_ragged {
                records.kept.push(Home::Extra(&format!("column{}", column + 1)), Kind::Cell, cell);
            }
        }
    }
    records.push(text.line, puzzle, || {
        let Some(column) = &columns.solution else { return Stored::NoColumn.into() };
        let reader = ReplyReader::of(columns);
        let text = row.cell(column.start);
        match &columns.solution_holding.path_in_text {
            _ if columns.solution_holding.is_tentative && text.len() < shortest_remains(kind) => {
                Stored::NoColumn.into()
            }
            Some(path) => reader.json(&at_path(column, path)),
            None if column.len() == 1 => reader.table_cell(text),
            None => reader.bare(Stored::of(read_grid(row, column, kind))).into(),
        }
    });
}

/// A header accounts for its own columns, and `--column` for all. A puzzle in any other cell would go
/// unanswered, and any grid beyond the last column means that two rows have run together.
fn has_more_puzzles(row: SplitRow<'_>, puzzle: &Puzzle, table: TableLayout, columns: &Columns) -> bool {
    let is_accounted = |column: usize| {
        let is_solution = columns.solution.as_ref().is_some_and(|solution| solution.contains(&column));
        table.has_header || columns.puzzle_holding.is_asked || is_solution || columns.puzzle.contains(&column)
    };
    row.cells().enumerate().filter(|(_, cell)| cell.len() >= columns.kind.cells()).any(|(column, cell)| {
        match column < columns.names.len() {
            true if is_accounted(column) => false,
            is_named => match Look::of_text(cell, columns.kind) {
                Look { content: Content::Puzzle, grid: Some(other), .. } => !restates(puzzle, &other),
                look => {
                    look.content == Content::Several
                        || !is_named && look.content.is_like_grid() && columns.solution.is_some()
                }
            },
        }
    })
}

/// For a list whose first line happened to look like a table's row.
pub fn parse_as_line(text: RecordText<'_>, columns: &Columns, records: &mut Records) {
    let line = trim(text.bytes);
    let found = match find_puzzle(line, columns.solution.is_some(), columns.kind) {
        Ok(found) => found,
        Err(cause) => return push_damaged(text, cause, columns, records),
    };
    if records.wants.kept {
        records.kept.push(Home::Column(columns.puzzle.start), Kind::Text, &line[found.span.clone()]);
        if found.span.len() < line.len() {
            records.kept.push(Home::Extra("text"), Kind::Text, line);
        }
    }
    let absent = if columns.solution.is_some() { Stored::Empty } else { Stored::NoColumn };
    records.push(text.line, Ok(found.grid), || {
        found.solution.map_or(absent.into(), |span| ReplyReader::of(columns).text(&line[span]).into())
    });
}
