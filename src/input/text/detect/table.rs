//! Finds a table's separator, header and columns.

use std::io;
use std::ops::Range;

use super::{Detected, Lead, Prefix};
use crate::input::Hints;
use crate::input::choose::{self, Content};
use crate::input::text::cells::{content, is_like_record};
use crate::input::text::frame::table::next_row;
use crate::input::text::lines::{as_count, is_blank_or_comment, trim};
use crate::input::text::parse::table::single_cell;
use crate::input::text::split::Splitter;
use crate::input::text::{Layout, TableLayout};
use crate::puzzle::grid::CELLS;
use crate::support::error::bad_data;
use crate::table::columns::Columns;
use crate::table::format::Format;

const SEPARATORS: &[u8] = b",\t;|";
/// These split a line into columns only when an option names one.
const SEPARATORS_ON_REQUEST: &[u8] = b",\t;| :";
/// Before the header is known, a row that spans lines may have this many cells.
const WIDEST_ROW: usize = 256;

struct SampleRow {
    span: Range<usize>,
    cells: Vec<String>,
    contents: Vec<Content>,
    is_comment: bool,
}

impl SampleRow {
    fn filled(&self) -> usize {
        self.contents.iter().filter(|&&content| content != Content::Empty).count()
    }

    fn single_cells(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty() && single_cell(cell.as_bytes()).is_some()).count()
    }

    /// Whether it can only be data, damaged or not.
    fn is_data(&self) -> bool {
        !self.is_comment
            && (self.contents.iter().any(|content| content.is_like_grid()) || self.single_cells() > 16)
    }

    fn known_names(&self, hints: &Hints) -> usize {
        self.cells.iter().filter(|cell| choose::is_known_name(cell, hints)).count()
    }
}

/// The rows up to the one that holds the byte at `last`. `None` if the prefix ends too soon.
fn read_rows(prefix: Prefix<'_>, separator: u8, last: usize) -> Option<Vec<SampleRow>> {
    let (mut splitter, mut lines, mut rows) = (Splitter::new(separator), prefix.lines(), Vec::new());
    lines.at_end = prefix.is_final;
    while lines.position <= last && !lines.rest().is_empty() {
        let start = lines.position;
        lines.position += next_row(&mut splitter, lines, WIDEST_ROW)?.length;
        let text = lines.since(start);
        let text = &text[..text.iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |last| last + 1)];
        let row = splitter.split(text);
        if !row.is_empty() || text.starts_with(b"\"\"") && !text[2..].contains(&b'"') {
            let cells = row.cells().map(|cell| String::from_utf8_lossy(cell).into_owned()).collect();
            let contents = row.cells().map(content).collect();
            rows.push(SampleRow {
                span: start..lines.position,
                cells,
                contents,
                is_comment: is_blank_or_comment(text),
            });
        }
    }
    Some(rows)
}

pub(super) fn may_be_header(line: &[u8], hints: &Hints) -> bool {
    let is_name =
        |cell: &[u8]| cell.len() < 100 && choose::is_known_name(&String::from_utf8_lossy(cell), hints);
    line.iter().any(|byte| SEPARATORS.contains(byte))
        && line.split(|byte| SEPARATORS.contains(byte)).any(is_name)
}

/// The stretches of 81 or more columns that each hold one cell.
fn cell_runs<'a>(cells: impl Iterator<Item = &'a [u8]>) -> Vec<Range<usize>> {
    let (mut runs, mut start, mut has_digit) = (Vec::new(), 0, false);
    for (column, cell) in cells.chain([&b"end"[..]]).enumerate() {
        if single_cell(cell).is_some() {
            has_digit |= !trim(cell).is_empty();
        } else {
            runs.extend(Some(start..column).filter(|run| has_digit && run.len() >= CELLS));
            (start, has_digit) = (column + 1, false);
        }
    }
    runs
}

/// `None` unless the line has 81 columns of one cell each.
pub(super) fn cell_columns_have_blanks(line: &[u8]) -> Option<bool> {
    SEPARATORS.iter().find_map(|&separator| {
        let cells = line.split(|&byte| byte == separator).map(|cell| match cell {
            [b'"', inner @ .., b'"'] => inner,
            _ => cell,
        });
        let run = cell_runs(cells.clone()).into_iter().next()?;
        Some(cells.take(run.end).skip(run.start).any(|cell| single_cell(cell) == Some(0)))
    })
}

/// Tries each separator on the row that holds the line at `start`, which has a good puzzle.
pub(super) fn detect(prefix: Prefix<'_>, start: usize) -> io::Result<Lead> {
    let hints = prefix.hints;
    let is_hinted = hints.column.is_some() || hints.solution_column.is_some();
    let mut one_column = None;
    for &separator in if is_hinted { SEPARATORS_ON_REQUEST } else { SEPARATORS } {
        let Some(mut rows) = read_rows(prefix, separator, start) else { return Ok(Lead::NeedsMore) };
        let Some(sample) = rows.pop() else { continue };
        let runs = cell_runs(sample.cells.iter().map(String::as_bytes));
        if runs.is_empty() && !sample.contents.iter().any(|content| content.is_grid()) {
            continue;
        }
        let header = find_header(&rows, &sample, hints);
        let is_table = sample.cells.len() > 1 || header.is_some_and(|header| header.cells.len() > 1);
        if is_table || header.is_some() || hints.format == Some(Format::Csv) {
            let detected = describe(prefix, separator, &rows, header, &sample, &runs);
            if is_table {
                return detected.map(Lead::Found);
            }
            one_column.get_or_insert(detected);
        }
    }
    one_column.map_or(Ok(Lead::Nothing), |detected| detected.map(Lead::Found))
}

/// The header among the rows above the sample: by its names, or else by its shape.
fn find_header<'a>(rows: &'a [SampleRow], sample: &SampleRow, hints: &Hints) -> Option<&'a SampleRow> {
    let above_data = rows.iter().take_while(|row| !row.is_data());
    let width = sample.cells.len();
    let names_a_grid = |row: &SampleRow| {
        let mut columns = row.cells.iter().zip(&sample.contents);
        columns.any(|(name, content)| content.is_grid() && choose::is_known_name(name, hints))
    };
    let named = above_data.clone().filter(|row| {
        names_a_grid(row) && (!row.is_comment || row.cells.len() == width)
            || row.cells.len() == width && row.known_names(hints) > 0
    });
    let labels_the_grids = |row: &&SampleRow| {
        let mut columns = row.contents.iter().zip(&sample.contents);
        let is_wide = row.cells.len() >= width && 2 * row.filled() > sample.filled();
        width > 1
            && is_wide
            && !row.is_comment
            && columns.all(|(&name, cell)| !cell.is_grid() || name != Content::Empty)
    };
    let named = named.max_by_key(|row| (row.known_names(hints), row.filled()));
    named.or_else(|| above_data.filter(labels_the_grids).max_by_key(|row| row.filled()))
}

fn describe(
    prefix: Prefix<'_>,
    separator: u8,
    rows: &[SampleRow],
    header: Option<&SampleRow>,
    sample: &SampleRow,
    runs: &[Range<usize>],
) -> io::Result<Detected> {
    let numbered = || (1..=sample.cells.len()).map(|number| format!("column{number}")).collect();
    let names: Vec<String> = header.map_or_else(numbered, |header| header.cells.clone());
    let mut columns = if sample.contents.iter().any(|content| content.is_grid()) {
        let choice = choose::choose(&names, &sample.contents, prefix.hints)?;
        let choice = choice.ok_or_else(|| bad_data("the header has fewer columns than the rows"))?;
        Columns::new(names, choice.puzzle, choice.solution)
    } else {
        cell_columns(names, header.is_some(), sample, runs, prefix.hints)?
    };
    if header.is_none() && columns.puzzle.len() == 1 {
        if let Some(solution) = &columns.solution {
            columns.names[solution.start] = "solution".to_owned();
        }
        columns.names[columns.puzzle.start] = "puzzle".to_owned();
    }
    let is_record = |row: &&SampleRow| {
        let text = &prefix.bytes[row.span.clone()];
        let is_full_width = row.cells.len() == sample.cells.len() && row.cells.len() > 1;
        let is_more_than_a_title = row.filled() != 1 || row.contents.contains(&Content::Number);
        row.is_data()
            || !row.is_comment
                && (is_full_width && is_more_than_a_title || is_like_record(text) && as_count(text).is_none())
    };
    let body = header
        .map_or_else(|| rows.iter().find(is_record).unwrap_or(sample).span.start, |header| header.span.end);
    Ok(Detected::new(Layout::Table(TableLayout { separator, has_header: header.is_some() }), columns, body))
}

/// Picks 81 columns for the puzzle, and perhaps 81 for its solution. An id or a rating of one
/// digit looks like a cell, so names decide where the first row cannot.
fn cell_columns(
    names: Vec<String>,
    has_header: bool,
    sample: &SampleRow,
    runs: &[Range<usize>],
    hints: &Hints,
) -> io::Result<Columns> {
    let stem =
        |column: usize| names.get(column).map(|name| (name.is_empty(), name.replace(char::is_numeric, "")));
    let mut grids = Vec::new();
    for run in runs {
        let columns: Vec<usize> = run.clone().collect();
        let groups: Vec<&[usize]> = match run.len() % CELLS {
            0 => vec![&columns],
            1 if !has_header && sample.cells[run.end - 1].is_empty() && run.end == names.len() => {
                vec![&columns[..run.len() - 1]]
            }
            _ => columns.chunk_by(|&a, &b| stem(a) == stem(b)).collect(),
        };
        let whole = groups.iter().filter(|group| group.len().is_multiple_of(CELLS));
        grids.extend(whole.flat_map(|group| group.chunks(CELLS)).map(|grid| grid[0]..grid[0] + CELLS));
    }
    let hinted = |hint: &Option<String>| {
        hint.as_ref().map(|hint| choose::find(hint, &names).map(|first| first..first + CELLS))
    };
    let has_blanks = |grid: &&Range<usize>| {
        sample.cells[(*grid).clone()].iter().any(|cell| single_cell(cell.as_bytes()) == Some(0))
    };
    let puzzle = hinted(&hints.column)
        .transpose()?
        .or_else(|| grids.iter().find(has_blanks).or(grids.first()).cloned());
    let Some(puzzle) = puzzle.filter(|puzzle| puzzle.end <= names.len()) else {
        return Err(bad_data("cannot tell which 81 columns hold the cells; give the first with --column"));
    };
    let other = grids.iter().find(|grid| grid.start >= puzzle.end || grid.end <= puzzle.start).cloned();
    let solution =
        hinted(&hints.solution_column).transpose()?.or(other).filter(|solution| solution.end <= names.len());
    let is_jumbled = |grid: &Range<usize>| !is_in_order(&names[grid.clone()]);
    if is_jumbled(&puzzle) || solution.as_ref().is_some_and(is_jumbled) {
        return Err(bad_data(
            "the 81 cell columns are not in the order of the numbers in their names; sort them",
        ));
    }
    Ok(Columns::spanning(names, puzzle, solution))
}

/// Whether numbered names ascend. Sorted as text, they run c0, c1, c10, and would be misread.
fn is_in_order(names: &[String]) -> bool {
    let numbers = |name: &String| -> Vec<u64> {
        name.split(|character: char| !character.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .collect()
    };
    let numbered: Vec<Vec<u64>> = names.iter().map(numbers).collect();
    // In names such as A1 to I9, the numbers alone do not tell the order.
    let repeats = numbered.iter().enumerate().any(|(at, numbers)| numbered[..at].contains(numbers));
    repeats || numbered.is_sorted()
}

/// A table with no good puzzle in the prefix, known by its header's names.
pub(super) fn from_header_alone(prefix: Prefix<'_>) -> io::Result<Option<Detected>> {
    const SAMPLE: usize = 16 << 10;
    for (&separator, least_width) in SEPARATORS.iter().zip([2; 4]).chain([(&b',', 1)]) {
        let rows = read_rows(prefix, separator, SAMPLE).unwrap_or_default();
        let is_header = |row: &SampleRow| {
            !row.is_comment && row.cells.len() >= least_width && row.known_names(prefix.hints) > 0
        };
        let Some(position) = rows.iter().take_while(|row| !row.is_data()).position(is_header) else {
            continue;
        };
        let (header, below) = (&rows[position], &rows[position + 1..]);
        let Some(choice) = choose::choose(&header.cells, &[], prefix.hints)? else { continue };
        let is_foreign = |row: &SampleRow| {
            matches!(row.contents.get(choice.puzzle), None | Some(Content::Other | Content::Number))
        };
        if below.is_empty() || !below.iter().all(is_foreign) {
            let layout = Layout::Table(TableLayout { separator, has_header: true });
            let columns = Columns::new(header.cells.clone(), choice.puzzle, choice.solution);
            return Ok(Some(Detected::new(layout, columns, header.span.end)));
        }
    }
    Ok(None)
}
