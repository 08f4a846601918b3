//! Turns rows into bytes. Runs on the workers.

use super::plan::{Plan, Supply};
use super::{Field, Row, columnar, escape};
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::status::Status;
use crate::table::columns::{Columns, Kind, Value};
use crate::table::format::Format;

pub(crate) struct Encoder {
    format: Format,
    blank: u8,
    /// Each with what goes before its value.
    supplies: Vec<(Vec<u8>, Supply)>,
}

pub(super) fn header(plan: &Plan) -> Vec<u8> {
    let mut out = Vec::new();
    if plan.shape.format == Format::Csv && plan.shape.header {
        for (position, column) in plan.columns.iter().enumerate() {
            out.extend(b",".iter().take(position));
            escape::csv(Kind::Text, column.name.as_bytes(), position == 0, &mut out);
        }
        out.push(b'\n');
    }
    out
}

impl Encoder {
    /// The encoder for one input's rows, or why its columns do not fit the first input's.
    pub fn new(plan: &Plan, input: &Columns) -> Result<Encoder, String> {
        let (shape, columns) = (&plan.shape, plan.columns_for(input)?);
        let supplies = columns.iter().enumerate().map(|(position, column)| {
            let mut lead = Vec::new();
            push_lead(shape.format, position == 0, column.name.as_bytes(), &mut lead);
            (lead, column.supply)
        });
        Ok(Encoder { format: shape.format, blank: shape.blank, supplies: supplies.collect() })
    }

    /// Whether a row is just its solution on a line, so that `push_solution_lines` can write it.
    pub fn is_solution_line(&self) -> bool {
        self.format == Format::Line && matches!(self.supplies[..], [(_, Supply::Field(Field::Solution))])
    }

    /// Appends a line for each of `solutions`.
    pub fn push_solution_lines(solutions: &[Grid], out: &mut Vec<u8>) {
        out.reserve(solutions.len() * (CELLS + 1));
        // A few at a time, so that the bytes are still in the first-level cache when written again.
        for solutions in solutions.chunks(64) {
            let start = out.len();
            out.resize(start + solutions.len() * (CELLS + 1), b'\n');
            let lines = out[start..].as_chunks_mut::<{ CELLS + 1 }>().0;
            for ([text @ .., _], solution) in lines.iter_mut().zip(solutions) {
                solution.write_text(b'0', text);
            }
        }
    }

    /// Appends one row. Returns the name of a kept value that the format has no place for.
    pub fn encode<'a>(&self, row: &Row<'a>, out: &mut Vec<u8>) -> Option<&'a [u8]> {
        let start = out.len();
        for (position, (lead, supply)) in self.supplies.iter().enumerate() {
            match lead[..] {
                [] => {}
                [byte] => out.push(byte),
                _ => out.extend_from_slice(lead),
            }
            match (self.format, *supply, value(row, *supply)) {
                (Format::Grid, _, Value::Grid(grid)) => push_block(grid, self.blank, out),
                (Format::Line | Format::Grid, Supply::Field(field), Value::Missing) if field.is_grid() => {
                    out.extend_from_slice(row.status.map_or("-", Status::name).as_bytes());
                }
                (Format::Line, Supply::Field(Field::Count), value)
                    if row.count.is_some_and(|(_, capped)| capped) =>
                {
                    self.push_value(value, false, out);
                    out.push(b'+');
                }
                (_, _, value) => self.push_value(value, position == 0, out),
            }
        }
        let mut homeless = None;
        for (name, value) in row.kept.into_iter().flat_map(|kept| kept.extras()) {
            if let (Format::Line | Format::Jsonl, _) | (Format::Csv, Value::User(Kind::Cell, _)) =
                (self.format, value)
            {
                push_lead(self.format, false, name, out);
                self.push_value(value, false, out);
            } else {
                homeless = Some(name);
            }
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
        homeless
    }

    #[inline]
    fn push_value(&self, value: Value<'_>, is_first: bool, out: &mut Vec<u8>) {
        if self.format.is_binary() {
            return columnar::push(value, (self.format == Format::Parquet).then_some(self.blank), out);
        }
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
            (Value::Grid(grid), _) => push_word(&grid.to_text(self.blank)),
            (Value::Word(word), _) => push_word(word.as_bytes()),
            (Value::Integer(number), _) => {
                out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
            }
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

#[inline]
fn value<'a>(row: &Row<'a>, supply: Supply) -> Value<'a> {
    let kept = |column| row.kept.map_or(Value::Missing, |kept| kept.get(column));
    match supply {
        Supply::Field(field) => row.value(field),
        Supply::Kept(column) => kept(column),
        Supply::PuzzleOrKept(column) => row.puzzle.map_or_else(|| kept(column), Value::Grid),
        Supply::Cell { field, cell } => match row.value(field) {
            Value::Grid(grid) => Value::Integer(grid.0[cell].into()),
            _ => Value::Missing,
        },
        Supply::Missing => Value::Missing,
    }
}

/// Nine lines of nine digits, less the last line end.
fn push_block(grid: &Grid, blank: u8, out: &mut Vec<u8>) {
    let mut block = [b' '; 161];
    for (cell, character) in grid.to_text(blank).into_iter().enumerate() {
        block[2 * cell] = character;
    }
    for row in 1..9 {
        block[18 * row - 1] = b'\n';
    }
    out.extend_from_slice(&block);
}
