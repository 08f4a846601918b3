//! Turns rows into bytes. Runs on the workers.

use std::collections::{HashMap, HashSet};

use super::columnar::{self, Packing, push_text};
use super::plan::{Column, Plan, Supply, displaced_name};
use super::rows::{Buffers, EncodedRows};
use super::{Field, Row, escape};
use crate::find::is_prose;
use crate::puzzle::grid::{CELLS, NO_PUZZLE};
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::status::Status;
use crate::puzzle::symbols::Pen;
use crate::table::columns::{Columns, KeptColumn, Kind, Value, tenths_text};
use crate::table::format::Format;
use crate::table::json::without_infinities;

pub(crate) struct Encoder {
    kind: PuzzleKind,
    format: Format,
    pen: Pen,
    changes_grids: bool,
    columns: Vec<EncodedColumn>,
    /// The names that a row's extra values must not take. With each, any field that is written under it.
    taken: HashMap<String, Option<Field>>,
    writes_solution: bool,
    writes_notation: bool,
    pub writes_line: bool,
    /// What is wrong with the header, if anything.
    pub flaw: Option<Loss>,
}

struct EncodedColumn {
    name: String,
    /// What goes before its value.
    lead: Vec<u8>,
    supply: Supply,
    packing: Packing,
}

/// A kept value that could not be written as it is, by its column's name.
#[derive(Clone, thiserror::Error, Debug)]
pub(crate) enum Loss {
    #[error("{0:?} was not kept, as the first record has no such column; write jsonl to keep it")]
    NoColumn(String),
    #[error("{0:?} is not UTF-8, and could not be kept as it is; convert the input, or write csv")]
    NotUtf8(String),
    #[error("{0:?} holds prose here, and the field that takes its place cannot stand beside it")]
    Prose(String),
    #[error("{0:?} is not a grid here, so zeros were written for it")]
    NotGrid(String),
    #[error("{0:?} holds an infinite number, which JSON lacks, so null was written for it")]
    Infinite(String),
}

pub(super) fn header(plan: &Plan) -> Vec<u8> {
    let mut out = Vec::new();
    if plan.shape.format == Format::Csv && plan.shape.header {
        for (position, column) in plan.columns.iter().enumerate() {
            out.extend(b",".iter().take(position));
            escape::csv(
                Kind::Text,
                column.foreign_name.as_deref().unwrap_or(column.name.as_bytes()),
                position == 0,
                &mut out,
            );
        }
        out.push(b'\n');
    }
    out
}

impl Encoder {
    /// The encoder for one input's rows, or why its columns do not fit the first input's.
    pub fn new(plan: &Plan, input: &Columns) -> Result<Encoder, String> {
        let shape = &plan.shape;
        let columns = plan.columns_for(input)?;
        let needs_utf8 = shape.keep && shape.format != Format::Csv && shape.format.has_named_columns();
        let foreign = input.foreign_names.first().filter(|_| needs_utf8);
        let encoded = |(position, column): (usize, &Column)| {
            let mut lead = Vec::new();
            push_lead(shape.format, position == 0, column.name.as_bytes(), &mut lead);
            EncodedColumn {
                name: column.name.clone(),
                lead,
                supply: column.supply,
                packing: Packing::of(column, shape.format),
            }
        };
        Ok(Encoder {
            kind: shape.kind,
            format: shape.format,
            pen: Pen { symbols: shape.kind.symbols(), blank: shape.blank },
            changes_grids: shape.changes_grids,
            columns: columns.iter().enumerate().map(encoded).collect(),
            taken: columns.iter().map(|column| (column.name.clone(), column.supply.field())).collect(),
            writes_solution: shape.fields.contains(&Field::Solution.into()),
            writes_notation: shape.writes_notation() && shape.writes(Field::Puzzle),
            writes_line: shape.writes(Field::Line),
            flaw: foreign.map(|(column, _)| Loss::NotUtf8(input.names[*column].clone())),
        })
    }

    /// Whether an input's column, or the extra value of this name, is written as it came.
    pub fn keeps(&self, column: &Result<usize, String>) -> bool {
        match column {
            Ok(column) => self.columns.iter().any(|ours| ours.supply == Supply::Kept(*column)),
            Err(name) => {
                !self.format.is_binary()
                    && !matches!(self.taken.get(name), Some(Some(Field::Puzzle | Field::Solution)))
            }
        }
    }

    pub fn new_rows(&self, buffers: &Buffers) -> EncodedRows {
        EncodedRows::new(if self.format.is_binary() { self.columns.len() } else { 1 }, buffers)
    }

    /// Whether `push_answers` can write a solved puzzle's row.
    pub fn takes_answers(&self) -> bool {
        let is_answer = |column: &EncodedColumn| {
            matches!(column.supply, Supply::Field(Field::Puzzle | Field::Solution | Field::Status))
        };
        match self.format {
            _ if self.kind.has_candidates() || self.writes_notation => false,
            Format::Line => {
                matches!(self.columns[..], [EncodedColumn { supply: Supply::Field(Field::Solution), .. }])
            }
            format => format.is_binary() && self.columns.iter().all(is_answer),
        }
    }

    /// Appends a row for each of some solved puzzles, a column at a time. Their grids lie end to end.
    pub fn push_answers(
        &self,
        puzzles: &[u8],
        solutions: &[u8],
        statuses: impl Iterator<Item = Status> + Clone,
        rows: &mut EncodedRows,
    ) {
        let shape = self.kind.shape();
        if self.format == Format::Line {
            return columnar::push_texts(
                solutions,
                shape,
                (b"", b"\n"),
                self.pen,
                &mut rows.buffers[0].bytes,
            );
        }
        let first = rows.row_sizes.len();
        rows.row_sizes.resize(first + solutions.len() / shape.cells(), 0);
        for (column, buffer) in self.columns.iter().zip(&mut rows.buffers) {
            let sizes = rows.row_sizes[first..].iter_mut();
            if column.supply == Supply::Field(Field::Status) {
                let push = |status: Status| {
                    column.packing.push(Value::Word(status.name()), self.pen, &mut buffer.bytes)
                };
                sizes.zip(statuses.clone().map(push)).for_each(|(size, more)| *size += more as u32);
            } else {
                let grids = if column.supply == Supply::Field(Field::Puzzle) { puzzles } else { solutions };
                column.packing.push_grids(grids, shape, self.pen, &mut buffer.bytes);
                sizes.for_each(|size| *size += shape.cells() as u32);
            }
        }
    }

    /// Appends one row.
    pub fn encode(&self, row: &Row<'_>, rows: &mut EncodedRows) -> Option<Loss> {
        if let (true, Some(puzzle), None) = (self.writes_notation, row.puzzle, row.notation) {
            return self.encode(&Row { notation: Some(&puzzle.to_string()), ..*row }, rows);
        } else if self.format.is_binary() {
            return self.encode_binary(row, rows);
        }
        let loss = self.encode_text(row, &mut rows.buffers[0].bytes);
        rows.size = rows.buffers[0].bytes.len();
        loss
    }

    #[inline(never)]
    fn encode_binary(&self, row: &Row<'_>, rows: &mut EncodedRows) -> Option<Loss> {
        let mut size = 0;
        let mut loss = None;
        for (column, buffer) in self.columns.iter().zip(&mut rows.buffers) {
            let value = self.value(row, column, &mut loss);
            self.check_text(value, &column.name, &mut loss);
            size += column.packing.push(value, self.pen, &mut buffer.bytes);
        }
        if row.kept.is_some_and(|kept| kept.extras().next().is_some()) {
            self.push_extras(row, &mut loss, &mut Vec::new());
        }
        rows.row_sizes.push(size as u32);
        rows.size += size + self.columns.len();
        loss
    }

    fn encode_text(&self, row: &Row<'_>, out: &mut Vec<u8>) -> Option<Loss> {
        let start = out.len();
        let mut loss = None;
        for (position, column) in self.columns.iter().enumerate() {
            match column.lead[..] {
                [] => {}
                [byte] => out.push(byte),
                _ => out.extend_from_slice(&column.lead),
            }
            if let Supply::Field(field) = column.supply
                && self.push_usual(row, field, out)
            {
                continue;
            }
            self.push_any(row, column, position == 0, &mut loss, out);
        }
        if row.kept.is_some_and(|kept| kept.extras().next().is_some()) {
            self.push_extras(row, &mut loss, out);
        }
        match self.format {
            // A row of empty cells would be passed over when it is read back.
            Format::Csv if out[start..].iter().all(|byte| b", ".contains(byte)) => {
                out.splice(start..start, *b"\"\"");
                out.push(b'\n');
            }
            Format::Jsonl => out.extend_from_slice(b"}\n"),
            Format::Line | Format::Grid | Format::Csv => out.push(b'\n'),
            Format::Json | Format::Npy | Format::Npz | Format::Parquet => {}
        }
        loss
    }

    /// Apart from the loop over the columns, which would else work out much of this for every row.
    #[inline(never)]
    fn push_any(
        &self,
        row: &Row<'_>,
        column: &EncodedColumn,
        is_first: bool,
        loss: &mut Option<Loss>,
        out: &mut Vec<u8>,
    ) {
        match (self.format, column.supply, self.value(row, column, loss)) {
            (Format::Grid, _, Value::Grid(cells)) => push_block(cells, self.kind.side(), self.pen, out),
            (
                Format::Line | Format::Grid,
                Supply::Field(field) | Supply::InPlace { field, .. },
                Value::Missing,
            ) if field.is_grid() && (field != Field::Predicted || self.format == Format::Grid) => {
                // Among grids, only a status word stands for a record.
                let status = if field == Field::Predicted { Some(Status::Invalid) } else { row.status };
                out.extend_from_slice(status.map_or("-", Status::name).as_bytes());
            }
            (Format::Line, Supply::Field(Field::Count), value)
                if row.count.is_some_and(|(_, capped)| capped) =>
            {
                self.push_value(value, false, out);
                out.push(b'+');
            }
            (_, _, value) => self.push_checked(value, &column.name, is_first, loss, out),
        }
    }

    /// A short cut for the values that most rows are made of. Returns whether it took the field.
    #[inline(always)]
    fn push_usual(&self, row: &Row<'_>, field: Field, out: &mut Vec<u8>) -> bool {
        match row.value(field) {
            Value::Integer(_) if field == Field::Count => return false,
            Value::Integer(number @ 10..100) => {
                out.extend_from_slice(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10])
            }
            Value::Integer(number) => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            Value::Flag(true) => out.extend_from_slice(b"true"),
            Value::Missing if self.format == Format::Csv => {}
            Value::Missing if self.format == Format::Line && field == Field::Problem => out.push(b'-'),
            Value::Grid(cells) if self.format != Format::Grid => self.push_grid(cells, out),
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn push_grid(&self, cells: &[u8], out: &mut Vec<u8>) {
        let quote = (self.format == Format::Jsonl).then_some(b'"');
        out.extend(quote);
        push_text(cells, self.pen, out);
        out.extend(quote);
    }

    #[inline(always)]
    fn value<'a>(&self, row: &Row<'a>, column: &EncodedColumn, loss: &mut Option<Loss>) -> Value<'a> {
        if let Supply::Field(field) = column.supply {
            row.value(field)
        } else {
            self.kept_value(row, column, loss)
        }
    }

    #[inline(always)]
    fn kept_value<'a>(&self, row: &Row<'a>, column: &EncodedColumn, loss: &mut Option<Loss>) -> Value<'a> {
        let kept = |column| row.kept.map_or(Value::Missing, |kept| kept.get(column));
        match column.supply {
            Supply::Field(field) => row.value(field),
            Supply::Kept(own) => kept(own),
            Supply::InPlace { field, column: own } => match (row.value(field), kept(own)) {
                (Value::Missing, text)
                    if field == Field::Puzzle
                        && row.status == Some(Status::Invalid)
                        && !self.format.is_binary() =>
                {
                    text
                }
                (value, text @ Value::User(_, bytes)) if is_prose(bytes, self.kind) => {
                    // Prose that shows the very puzzle says all that the field would.
                    let is_whole = field == Field::Puzzle && !self.changes_grids && !self.format.is_binary();
                    *loss = loss.take().or_else(|| (!is_whole).then(|| Loss::Prose(column.name.clone())));
                    if self.format.is_binary() { value } else { text }
                }
                (value, _) => value,
            },
            Supply::StoredSolution(own) => {
                let is_blank = |text: &[u8]| text.iter().all(|byte| b". ".contains(byte));
                if row.stored.is_none() && matches!(kept(own), Value::User(_, text) if !is_blank(text)) {
                    *loss = Some(Loss::NotGrid(column.name.clone()));
                }
                row.stored.map_or(Value::Missing, Value::Grid)
            }
            Supply::Cell { field, cell, column: own } => {
                match (Row { notation: None, ..*row }).value(field) {
                    Value::Grid(cells) if !self.pen.symbols.are_usual() && !self.format.is_binary() => {
                        let symbols = self.pen.symbols.text(self.kind.side());
                        Value::Word(
                            usize::from(cells[cell])
                                .checked_sub(1)
                                .map_or(".", |place| &symbols[place..=place]),
                        )
                    }
                    Value::Grid(cells) => {
                        // Of pencilmarks, the cell's candidates as one number.
                        let digits =
                            cells.chunks(cells.len() / self.kind.cells()).nth(cell).unwrap_or_default();
                        Value::Integer(
                            digits
                                .iter()
                                .filter(|&&digit| digit != 0)
                                .fold(0, |list, &digit| 10 * list + u64::from(digit)),
                        )
                    }
                    // Empty cells would read back as blanks.
                    _ if field != Field::Puzzle => Value::Missing,
                    _ if row.status == Some(Status::Invalid) && !self.format.is_binary() => kept(own),
                    _ => Value::Integer(NO_PUZZLE.into()),
                }
            }
            Supply::Missing => Value::Missing,
        }
    }

    #[inline(always)]
    fn check_text(&self, value: Value<'_>, name: &str, loss: &mut Option<Loss>) {
        if let Value::User(Kind::Text | Kind::Cell | Kind::OtherCell, text) = value
            && !matches!(self.format, Format::Line | Format::Csv)
            && str::from_utf8(text).is_err()
        {
            *loss = Some(Loss::NotUtf8(name.to_owned()));
        }
    }

    /// Appends the values that belong to none of the input's columns, where the format has room.
    fn push_extras(&self, row: &Row<'_>, loss: &mut Option<Loss>, out: &mut Vec<u8>) {
        let mut used = HashSet::new();
        for (position, (kept_column, mut value)) in
            row.kept.into_iter().flat_map(|kept| kept.extras()).enumerate()
        {
            let (KeptColumn::Extra(name) | KeptColumn::ExtraSolution(name)) = kept_column else { continue };
            let is_solution = self.writes_solution && matches!(kept_column, KeptColumn::ExtraSolution(_));
            let namesake = self.taken.get(name).copied().flatten();
            let is_replaced = match (namesake, value) {
                (Some(Field::Puzzle | Field::Solution), Value::User(_, text)) => !is_prose(text, self.kind),
                (Some(field), Value::User(_, text)) => field.may_replace(text, self.kind),
                _ => false,
            };
            if is_replaced || is_solution && self.format != Format::Jsonl {
                continue;
            } else if is_solution {
                value = row.value(Field::Solution);
            }
            if !matches!(
                (self.format, value),
                (Format::Line | Format::Jsonl, _)
                    | (Format::Csv, Value::User(Kind::Cell | Kind::OtherCell, _))
            ) {
                *loss = Some(Loss::NoColumn(name.to_owned()));
                continue;
            }
            let is_displaced = !matches!(namesake, None | Some(Field::Puzzle | Field::Solution));
            let mut name = if is_displaced { displaced_name(name) } else { name.to_owned() };
            while self.taken.contains_key(&name) || !used.insert(name.clone()) {
                name = format!("{name}_{}", self.columns.len() + position + 1);
            }
            push_lead(self.format, false, name.as_bytes(), out);
            self.push_checked(value, &name, false, loss, out);
        }
    }

    /// Appends a value as text, and notes what it loses on the way.
    #[inline(always)]
    fn push_checked(
        &self,
        value: Value<'_>,
        name: &str,
        is_first: bool,
        loss: &mut Option<Loss>,
        out: &mut Vec<u8>,
    ) {
        if let (Value::User(Kind::Json, json), Format::Jsonl) = (value, self.format)
            && let Some(finite) = without_infinities(json)
        {
            *loss = Some(Loss::Infinite(name.to_owned()));
            return escape::json(Kind::Json, finite.as_bytes(), out);
        }
        self.check_text(value, name, loss);
        self.push_value(value, is_first, out);
    }

    #[inline]
    fn push_value(&self, value: Value<'_>, is_first: bool, out: &mut Vec<u8>) {
        let mut push_word = |word: &[u8]| {
            if self.format == Format::Jsonl {
                out.push(b'"');
                out.extend_from_slice(word);
                out.push(b'"');
            } else {
                out.extend_from_slice(word);
            }
        };
        match (value, self.format) {
            (Value::Grid(cells), _) => self.push_grid(cells, out),
            (Value::List(numbers), Format::Jsonl) => {
                out.push(b'[');
                push_list(numbers, b',', out);
                out.push(b']');
            }
            (Value::List(numbers), Format::Csv) => push_list(numbers, b' ', out),
            (Value::List(numbers), _) => push_list(numbers, b',', out),
            (Value::Word(word), _) => push_word(word.as_bytes()),
            (Value::Integer(number), _) => {
                out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
            }
            (Value::Tenths(tenths), _) => out.extend_from_slice(tenths_text(tenths).as_bytes()),
            (Value::Flag(flag), _) => out.extend_from_slice(if flag { b"true" } else { b"false" }),
            (Value::Missing, Format::Csv) => {}
            (Value::Missing, Format::Jsonl) => out.extend_from_slice(b"null"),
            (Value::Missing, _) => out.push(b'-'),
            (Value::User(kind, text), Format::Csv) => escape::csv(kind, text, is_first, out),
            (Value::User(kind, text), Format::Jsonl) => escape::json(kind, text, out),
            (Value::User(_, text), _) => escape::line(text, is_first, out),
        }
    }
}

fn push_lead(format: Format, is_first: bool, name: &[u8], out: &mut Vec<u8>) {
    match format {
        Format::Jsonl => {
            out.push(if is_first { b'{' } else { b',' });
            escape::json(Kind::Text, name, out);
            out.push(b':');
        }
        Format::Grid => out.push(b'\n'),
        Format::Line if !is_first => out.push(b' '),
        Format::Csv if !is_first => out.push(b','),
        Format::Line | Format::Csv | Format::Json | Format::Npy | Format::Npz | Format::Parquet => {}
    }
}

fn push_list(numbers: &[u8; CELLS], separator: u8, out: &mut Vec<u8>) {
    for &number in numbers {
        out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        out.push(separator);
    }
    out.pop();
}

/// A line for each row, less the last line end.
fn push_block(cells: &[u8], side: usize, pen: Pen, out: &mut Vec<u8>) {
    if cells.len() > CELLS {
        return push_block_of_numbers(cells, side, pen.blank, out);
    }
    let mut text = [0; CELLS];
    pen.write(cells, &mut text);
    let start = out.len();
    out.resize(start + 2 * cells.len(), b' ');
    let block = out[start..].as_chunks_mut::<2>().0;
    for (pair, character) in block.iter_mut().zip(text) {
        pair[0] = character;
    }
    for row in 1..side {
        block[side * row - 1][1] = b'\n';
    }
    out.pop();
}

fn push_block_of_numbers(cells: &[u8], side: usize, blank: u8, out: &mut Vec<u8>) {
    for (place, &digit) in (1..).zip(cells) {
        match digit {
            0 => out.push(blank),
            _ => out.extend_from_slice(itoa::Buffer::new().format(digit).as_bytes()),
        }
        out.push(if place % side == 0 { b'\n' } else { b' ' });
    }
    out.pop();
}
