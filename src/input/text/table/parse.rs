//! Rows of CSV and its relatives.

use std::ops::Range;

use super::TableLayout;
use super::frame::has_valid_quotes;
use super::split::{SplitRow, Splitter};
use crate::find::count_clues;
use crate::find::{
    Content, Flaw, Look, Stored, count_cells, hides_puzzle, read_cell, restates, shortest_remains, trim,
};
use crate::input::choose::read_cell_columns;
use crate::input::json;
use crate::input::records::Records;
use crate::input::text::line_kind::LineKind;
use crate::input::text::lines::parse::read_line;
use crate::input::text::record::{RecordText, push_damaged};
use crate::puzzle::any::Puzzle;
use crate::puzzle::kind::PuzzleKind;
use crate::reply::ReplyReader;
use crate::table::columns::{Columns, KeptColumn, Kind};
use crate::table::json::value_at;

fn read_grid(row: SplitRow<'_>, columns: &Range<usize>, kind: PuzzleKind) -> Result<Puzzle, Flaw> {
    if columns.len() == 1 {
        return read_cell(row.cell(columns.start), kind);
    } else if row.len() < columns.end {
        return Err(Flaw::ColumnCount { found: row.len(), expected: columns.end });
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
    let mut puzzle = match &columns.puzzle_source.path_in_text {
        Some(path) => json::read_grid(&at_path(&columns.puzzle, path), kind),
        None => read_grid(row, &columns.puzzle, kind),
    };
    let is_ragged = row.len() < width || row.cells().skip(width).any(|cell| !trim(cell).is_empty());
    let is_unsplit = || row.len() != width || !has_valid_quotes(text.bytes, table.separator);
    let has_puzzle = puzzle.as_ref().is_ok_and(|grid| !grid.is_full());
    if !table.has_header && columns.puzzle.len() == 1 && !has_puzzle && is_unsplit() {
        return parse_as_line(text, columns, records);
    } else if is_ragged && puzzle.as_ref().is_ok_and(|grid| grid.is_full() || columns.puzzle.len() > 1) {
        puzzle = Err(Flaw::ColumnCount { found: row.len(), expected: width });
    } else if puzzle.as_ref().is_ok_and(|grid| has_more_puzzles(row, grid, table, columns))
        || has_quotes_run_together(text.bytes, row, table)
    {
        puzzle = Err(Flaw::Several);
    }
    if records.wants.kept {
        for (column, cell) in row.cells().enumerate() {
            if column < width {
                records.kept.push(KeptColumn::Column(column), Kind::of_cell(table.separator), cell);
            } else if is_ragged {
                records.kept.push(
                    KeptColumn::Extra(&format!("column{}", column + 1)),
                    Kind::of_cell(table.separator),
                    cell,
                );
            }
        }
    }
    records.push(text.line, puzzle, || {
        let Some(column) = &columns.solution else { return Stored::NoColumn.into() };
        let reader = ReplyReader::of(columns);
        let text = row.cell(column.start);
        match &columns.solution_source.path_in_text {
            _ if columns.solution_source.is_tentative && text.len() < shortest_remains(kind) => {
                Stored::NoColumn.into()
            }
            Some(path) => reader.json(&at_path(column, path)),
            None if column.len() == 1 => reader.table_cell(text),
            None => reader.bare(Stored::of(read_grid(row, column, kind))).into(),
        }
    });
}

/// Whether it holds a puzzle that would go unanswered. A header accounts for its own columns, and `--column`
/// for all, unless the row has too many cells: then two rows may have run together.
fn has_more_puzzles(row: SplitRow<'_>, puzzle: &Puzzle, table: TableLayout, columns: &Columns) -> bool {
    let kind = columns.kind;
    let width = columns.names.len();
    let has_too_many = row.len() > width;
    let is_further = |column: usize, cell: &[u8]| {
        let is_solution = columns.solution.as_ref().is_some_and(|solution| solution.contains(&column));
        if !has_too_many && (table.has_header || columns.puzzle_source.is_asked) {
            return false;
        } else if !has_too_many && is_solution {
            return hides_puzzle(cell, kind);
        }
        let look = Look::of_text(cell, kind);
        match (look.content, &look.grid) {
            (Content::Puzzle, Some(other)) => has_too_many && other == puzzle || !restates(puzzle, other),
            (Content::Several, _) => true,
            (Content::Damaged, _) if has_blanks(cell, kind) => true,
            (content, _) => column >= width && content.is_like_grid() && columns.solution.is_some(),
        }
    };
    let mut long_cells = row.cells().enumerate().filter(|(_, cell)| cell.len() >= kind.cells());
    let is_other = |column: &usize| {
        !columns.puzzle.contains(column) && (has_too_many || !columns.rule_columns.contains(column))
    };
    long_cells.any(|(column, cell)| is_other(&column) && is_further(column, cell))
}

/// The opening quote of a row that has run into another quotes nothing, so its cell falls to pieces.
fn has_quotes_run_together(text: &[u8], row: SplitRow<'_>, table: TableLayout) -> bool {
    let may_be_two_rows = !table.has_header || Some(row.len()) > table.width;
    may_be_two_rows
        && !has_valid_quotes(text, table.separator)
        && matches!(read_line(text, false, table.kind), Err(Flaw::Several))
}

/// Whether the remains of a grid are those of a puzzle, and not of a solution.
fn has_blanks(remains: &[u8], kind: PuzzleKind) -> bool {
    let digits = count_clues(remains, kind);
    count_cells(remains, kind) >= kind.cells() && count_cells(remains, kind) - digits >= kind.side()
}

/// For a list whose first line happened to look like a table's row.
pub fn parse_as_line(text: RecordText<'_>, columns: &Columns, records: &mut Records) {
    let line = trim(text.bytes);
    let found = match read_line(line, columns.solution.is_some(), columns.kind) {
        Ok(found) => found,
        Err(flaw) => return push_damaged(text, flaw, columns, records),
    };
    if records.wants.kept {
        records.kept.push(KeptColumn::Column(columns.puzzle.start), Kind::Text, &line[found.span.clone()]);
        if found.span.len() < line.len() {
            records.kept.push(KeptColumn::Extra("text"), Kind::Text, line);
        }
    }
    let absent = if columns.solution.is_some() { Stored::Empty } else { Stored::NoColumn };
    records.push(text.line, Ok(found.grid), || {
        found.solution.map_or(absent.into(), |span| ReplyReader::of(columns).text(&line[span]).into())
    });
}
