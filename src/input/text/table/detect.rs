//! Finds a table's separator, header and columns.

use std::cmp::Reverse;
use std::io;
use std::ops::Range;

use super::TableLayout;
use super::frame::next_row;
use super::split::Splitter;
use crate::find::{Content, Look, cell_token, is_like_record, is_missing_value, trim};
use crate::input::choose::{self, Survey, cell_runs, read_cell_columns};
use crate::input::text::cursor::Lines;
use crate::input::text::line_kind::LineKind;
use crate::input::text::prefix::{Detected, Detection, Prefix};
use crate::input::text::{Layout, SIGHT};
use crate::input::{Hints, Mode};
use crate::puzzle::kind::PuzzleKind;
use crate::support::error::bad_data;
use crate::table::format::Format;
use crate::table::names::Role;

const SEPARATORS: &[u8] = b",\t;|";
/// These split a line into columns only when an option names one.
const SEPARATORS_ON_REQUEST: &[u8] = b",\t;| :";

struct SampleRow {
    span: Range<usize>,
    cells: Vec<Vec<u8>>,
    looks: Vec<Look>,
    is_comment: bool,
    kind: PuzzleKind,
}

impl SampleRow {
    fn contents(&self) -> impl Iterator<Item = Content> {
        self.looks.iter().map(|look| look.content)
    }

    fn names(&self) -> impl Iterator<Item = String> {
        self.cells.iter().map(|cell| String::from_utf8_lossy(cell).into_owned())
    }

    fn filled(&self) -> usize {
        self.contents().filter(|&content| content != Content::Empty).count()
    }

    /// Whether it can only be data, damaged or not. A header may number its columns, but not like this.
    fn is_data(&self) -> bool {
        let single_cells = self
            .cells
            .iter()
            .filter(|cell| cell_token(trim(cell), self.kind.shape().into()).is_some())
            .count();
        let has_grid = self.contents().any(|content| content.is_like_grid() || content == Content::Status);
        let has_cells = single_cells > (self.kind.cells() * 3 / 4).min(20);
        let mut texts =
            self.cells.iter().zip(self.contents()).filter(|(_, content)| *content != Content::Empty);
        let is_missing = texts.all(|(cell, _)| is_missing_value(trim(cell)));
        !self.is_comment && (has_grid || has_cells || is_missing && self.filled() > 0)
    }

    fn known_names(&self, hints: &Hints) -> usize {
        self.names().filter(|name| choose::is_known_name(name, hints)).count()
    }

    /// Whether each cell is one word, as a program would name a column. `Sorry` alone is a model's reply.
    fn has_only_names(&self) -> bool {
        let is_word =
            |cell: &Vec<u8>| cell.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-./".contains(byte));
        let is_name = |cell: &Vec<u8>| match &cell[..] {
            [first, rest @ ..] if self.cells.len() == 1 && first.is_ascii_uppercase() => {
                rest.iter().any(|byte| *byte == b'_' || byte.is_ascii_digit())
            }
            text => text.first().is_some_and(u8::is_ascii_alphabetic),
        };
        self.cells.iter().all(is_word) && self.cells.iter().any(is_name)
    }

    fn show(&self, survey: &mut Survey<'_>) {
        for (column, (cell, look)) in self.cells.iter().zip(&self.looks).enumerate() {
            survey.see_column(column, look.clone());
            survey.see_text(column, cell);
        }
    }

    fn has_cell_columns(&self) -> bool {
        !cell_runs(self.cells.iter().map(Vec::as_slice), self.kind).is_empty()
    }
}

/// Reads a prefix as rows.
struct SampleRows<'a> {
    splitter: Splitter,
    lines: Lines<'a>,
    /// As far as it is known.
    table: TableLayout,
}

impl<'a> SampleRows<'a> {
    fn new(prefix: Prefix<'a>, separator: u8) -> SampleRows<'a> {
        SampleRows {
            splitter: Splitter::new(separator),
            lines: Lines::new(prefix.bytes, prefix.is_final()),
            table: TableLayout { kind: prefix.kind(), separator, ..TableLayout::default() },
        }
    }

    /// The next row, or `Some(None)` for an empty one. `None` if the prefix ends too soon.
    fn next(&mut self) -> Option<Option<SampleRow>> {
        let start = self.lines.position;
        self.lines.position += next_row(self.table, &mut self.splitter, self.lines)?.length;
        let text = self.lines.since(start);
        let text = &text[..text.iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |last| last + 1)];
        let row = self.splitter.split(text);
        let line_kind = self.table.line_kind(text, row);
        Some(matches!(line_kind, LineKind::Comment | LineKind::Record).then(|| SampleRow {
            span: start..self.lines.position,
            cells: row.cells().map(<[u8]>::to_vec).collect(),
            looks: row.cells().map(|cell| Look::of_text(cell, self.table.kind)).collect(),
            is_comment: line_kind == LineKind::Comment,
            kind: self.table.kind,
        }))
    }

    /// The rows up to the one that holds the byte at `last`.
    fn through(&mut self, last: usize) -> Option<Vec<SampleRow>> {
        let mut rows = Vec::new();
        while self.lines.position <= last && !self.lines.rest().is_empty() {
            rows.extend(self.next()?);
        }
        Some(rows)
    }
}

pub fn is_known_name(cell: &[u8], hints: &Hints) -> bool {
    cell.len() < 100 && choose::is_known_name(&String::from_utf8_lossy(cell), hints)
}

pub fn may_be_header(line: &[u8], hints: &Hints) -> bool {
    line.iter().any(|byte| SEPARATORS.contains(byte))
        && line.split(|byte| SEPARATORS.contains(byte)).any(|cell| is_known_name(cell, hints))
}

/// `None` unless the line has a column for each cell.
pub fn cell_columns_have_blanks(line: &[u8], kind: PuzzleKind) -> Option<bool> {
    SEPARATORS.iter().find_map(|&separator| {
        let cells = line.split(|&byte| byte == separator).map(|cell| match cell {
            [b'"', inner @ .., b'"'] => inner,
            _ => cell,
        });
        let run = cell_runs(cells.clone(), kind).into_iter().next()?;
        let mut grids = run
            .step_by(kind.cells())
            .map(|first| read_cell_columns(cells.clone().skip(first).take(kind.cells()), kind));
        Some(!grids.all(|grid| grid.is_ok_and(|grid| grid.is_full())))
    })
}

/// One separator's reading of the rows up to the first that shows a grid.
struct Reading<'a> {
    rest: SampleRows<'a>,
    above: Vec<SampleRow>,
    sample: SampleRow,
    header: Option<usize>,
}

/// Tries each separator on the row that holds the line at `start`, which must show `least`. One that gives a header with a
/// known name is best, then one whose header is as wide as the row, then any that gives several columns.
pub fn detect(prefix: Prefix<'_>, start: usize, least: Content) -> io::Result<Detection> {
    let hints = prefix.hints;
    let is_hinted = hints.column.is_some() || hints.solution_column.is_some();
    let mut best: Option<(u8, Reading<'_>)> = None;
    for &separator in if is_hinted { SEPARATORS_ON_REQUEST } else { SEPARATORS } {
        let mut rest = SampleRows::new(prefix, separator);
        let Some(mut above) = rest.through(start) else { return Ok(Detection::NeedsMore) };
        let Some(sample) = above.pop() else { continue };
        let header = find_header(&above, &sample, hints);
        let header_row = header.map(|header| &above[header]);
        let spans_lines = memchr::memchr2(b'\n', b'\r', trim(&prefix.bytes[sample.span.clone()])).is_some();
        // Without a header, prose that holds a grid is more likely a line with a comma in it.
        let shows_grid =
            |look: &Look| look.content >= least && (!look.is_prose || header.is_some() || spans_lines);
        rest.table.has_header = header.is_some();
        rest.table.puzzle_after_text = sample.looks.iter().position(shows_grid).or(Some(0));
        let text = &prefix.bytes[sample.span.clone()];
        let width = Some(sample.cells.len());
        let line_kind = TableLayout { width, ..rest.table }.line_kind(text, rest.splitter.split(text));
        let has_grid =
            least < Content::Puzzle && sample.has_cell_columns() || sample.looks.iter().any(shows_grid);
        if line_kind != LineKind::Record || !has_grid {
            continue;
        }
        let is_wide = sample.cells.len() > 1 || header_row.is_some_and(|header| header.cells.len() > 1);
        let rank = match header_row {
            Some(header)
                if sample.cells.len() > 1 && header.cells.len() > 1 && header.known_names(hints) > 0 =>
            {
                4
            }
            Some(header) if is_wide && header.cells.len() == sample.cells.len() => 3,
            _ if is_wide => 2,
            _ if header.is_some() || spans_lines || hints.format == Some(Format::Csv) => 1,
            _ => continue,
        };
        if best.as_ref().is_none_or(|(best, _)| rank > *best) {
            best = Some((rank, Reading { rest, above, sample, header }));
        }
        if rank == 4 {
            break;
        }
    }
    best.map_or(Ok(Detection::Nothing), |(_, reading)| reading.describe(prefix))
}

/// The header among the rows above the sample: by its names, or else by its shape.
fn find_header(rows: &[SampleRow], sample: &SampleRow, hints: &Hints) -> Option<usize> {
    let above_data = rows.iter().take_while(|row| !row.is_data()).enumerate();
    let width = sample.cells.len();
    let fits = |row: &SampleRow| row.cells.len() == width || lacks_name_for_first(row, sample);
    let is_named = |(_, row): &(usize, &SampleRow)| {
        let names_a_grid = row.names().zip(&sample.looks).any(|(name, look)| {
            look.content.is_grid() && !look.is_prose && choose::is_known_name(&name, hints)
        });
        names_a_grid && !row.is_comment || fits(row) && row.known_names(hints) > 0
    };
    let labels_the_grids = |(_, row): &(usize, &SampleRow)| {
        // An index column has no name.
        let filled =
            row.filled() + usize::from(row.cells[0].is_empty() && sample.looks[0].content == Content::Number);
        let is_wide = (row.cells.len() >= width || fits(row)) && 2 * filled > sample.filled();
        let names_each = row
            .contents()
            .zip(sample.contents())
            .all(|(name, cell)| !cell.is_grid() || name != Content::Empty);
        // Numbered columns have no names beside them, so `1,lost` is a row with its id.
        let has_id = row.looks[0].content == Content::Number && sample.looks[0].content == Content::Number;
        let is_damaged_row =
            has_id && !sample.has_cell_columns() && row.contents().any(|content| content == Content::Text);
        width > 1 && is_wide && !row.is_comment && names_each && !is_damaged_row
    };
    let named =
        above_data.clone().filter(is_named).max_by_key(|(_, row)| (row.known_names(hints), row.filled()));
    // Of rows that are as likely, the later ones are damaged records.
    let likelihood = |(at, row): &(usize, &SampleRow)| {
        (row.filled(), row.contents().filter(|&content| content == Content::Text).count(), Reverse(*at))
    };
    named.or_else(|| above_data.filter(labels_the_grids).max_by_key(likelihood)).map(|(at, _)| at)
}

/// R writes a name at the start of each row, and nothing for it in the header.
fn lacks_name_for_first(header: &SampleRow, sample: &SampleRow) -> bool {
    let is_named_in_place = header
        .names()
        .zip(sample.contents())
        .any(|(name, content)| content == Content::Puzzle && Role::of(&name) == Role::Puzzle);
    header.cells.len() + 1 == sample.cells.len()
        && (header.cells.len() > 1 || header.names().all(|name| Role::of(&name) == Role::Puzzle))
        && !is_named_in_place
        // Two rows that have run together are a cell too wide as well.
        && sample.contents().all(|content| content != Content::Damaged)
        && matches!(sample.looks[0].content, Content::Number | Content::Text)
        && sample.looks[header.cells.len()].content != Content::Empty
}

impl Reading<'_> {
    fn describe(mut self, prefix: Prefix<'_>) -> io::Result<Detection> {
        let sample = &self.sample;
        let header = self.header.map(|header| &self.above[header]);
        let is_record = |row: &&SampleRow| {
            let text = &prefix.bytes[row.span.clone()];
            let is_full_width = row.cells.len() == sample.cells.len() && row.cells.len() > 1;
            let is_more_than_a_title =
                row.filled() != 1 || row.contents().any(|content| content == Content::Number);
            row.is_data()
                || !row.is_comment
                    && (is_full_width && is_more_than_a_title
                        || is_like_record(text, prefix.kind()) && prefix.count(text).is_none())
        };
        let body = header.map_or_else(
            || self.above.iter().find(is_record).unwrap_or(sample).span.start,
            |header| header.span.end,
        );
        let mut raw_names = header.map_or_else(Vec::new, |header| header.cells.clone());
        if header.is_some_and(|header| lacks_name_for_first(header, sample)) {
            raw_names.insert(0, Vec::new());
        }
        // Rows of cells may end in a separator.
        let width = sample.cells.len()
            - usize::from(
                sample.cells.len() % prefix.kind().cells() == 1
                    && sample.has_cell_columns()
                    && sample.cells[sample.cells.len() - 1].is_empty(),
            );
        let names: Vec<String> = match header {
            Some(_) => raw_names.iter().map(|name| String::from_utf8_lossy(name).into_owned()).collect(),
            None => (1..=width).map(|number| format!("column{number}")).collect(),
        };
        self.rest.table.width = Some(names.len());
        let mut survey = Survey::new(prefix.hints, names);
        let mut see = |row: &SampleRow| {
            let cells: Vec<&[u8]> = row.cells.iter().take(survey.names.len()).map(Vec::as_slice).collect();
            row.show(&mut survey);
            survey.see_cells(&cells);
            survey.is_sure()
        };
        // The rows above the sample are damaged, and a row of another width may have slipped.
        let mut is_sure = see(sample);
        while !is_sure && self.rest.lines.position < SIGHT {
            match self.rest.next() {
                Some(row) => {
                    is_sure = row.is_some_and(|row| {
                        !row.is_comment && row.cells.len() == sample.cells.len() && see(&row)
                    })
                }
                None if prefix.is_final() => break,
                None => return Ok(Detection::NeedsMore),
            }
        }
        let mut columns =
            survey.columns()?.ok_or_else(|| bad_data("the header has fewer columns than the rows"))?;
        if header.is_none() && columns.puzzle.len() == 1 {
            if let Some(solution) = columns.solution.as_ref().filter(|_| !columns.solution_source.stays) {
                columns.names[solution.start] = "solution".to_owned();
            }
            if !columns.puzzle_source.stays {
                columns.names[columns.puzzle.start] = "puzzle".to_owned();
            }
        }
        columns.foreign_names =
            raw_names.into_iter().enumerate().filter(|(_, name)| str::from_utf8(name).is_err()).collect();
        let layout = self.rest.table.with_columns(&columns);
        Ok(Detection::Found(Detected::new(Layout::Table(layout), columns, body)))
    }
}

/// Whether it is one line of names, none of which we know.
pub fn is_header_alone(prefix: Prefix<'_>) -> bool {
    let mut lines = prefix.filled_lines();
    let is_header =
        |line: &[u8]| line.len() < SIGHT && !line.starts_with(b"{") && !is_like_record(line, prefix.kind());
    let has_columns =
        |line: &[u8]| line.iter().any(|byte| SEPARATORS.contains(byte)) || !trim(line).contains(&b' ');
    prefix.is_all()
        && lines.next().is_some_and(|line| is_header(line) && has_columns(line))
        && lines.next().is_none()
}

/// A table with no good puzzle in the prefix, known by its header's names.
pub fn from_header_alone(prefix: Prefix<'_>) -> io::Result<Option<Detected>> {
    const SAMPLE: usize = 16 << 10;
    for (&separator, least_width) in SEPARATORS.iter().zip([2; 4]).chain([(&b',', 1)]) {
        let mut sample = SampleRows::new(prefix, separator);
        let rows = sample.through(SAMPLE).unwrap_or_default();
        let is_header = |row: &SampleRow| {
            let has_names = row.known_names(prefix.hints) > 0
                || prefix.hints.mode == Mode::Predictions && row.has_only_names();
            !row.is_comment && row.cells.len() >= least_width && has_names
        };
        let Some(position) = rows.iter().take_while(|row| !row.is_data()).position(is_header) else {
            continue;
        };
        // Above predictions there is no title, so such a row is a reply that happens to hold the word.
        if prefix.hints.mode == Mode::Predictions && rows[position].span.start > 0 {
            continue;
        }
        let header = &rows[position];
        let below = &rows[position + 1..];
        let mut survey = Survey::new(prefix.hints, header.names().collect());
        below.iter().for_each(|row| row.show(&mut survey));
        let Some(columns) = survey.columns()? else { continue };
        let is_foreign = |row: &SampleRow| {
            matches!(row.contents().nth(columns.puzzle.start), None | Some(Content::Text | Content::Number))
        };
        if below.is_empty()
            || columns.puzzle_source.path.is_some()
            || prefix.hints.mode == Mode::Predictions
            || !below.iter().all(is_foreign)
        {
            let layout =
                Layout::Table(TableLayout { has_header: true, ..sample.table }.with_columns(&columns));
            return Ok(Some(Detected::new(layout, columns, header.span.end)));
        }
    }
    Ok(None)
}
