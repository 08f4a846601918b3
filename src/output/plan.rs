//! Which columns the output has, and where each takes its value from.

use super::field::{Field, ValueType};
use crate::support::error::{Error, Result};
use crate::table::columns::{Columns, NativeType};
use crate::table::format::Format;

/// What the user asked for, with the defaults filled in.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub format: Format,
    pub fields: Vec<Field>,
    pub keep: bool,
    pub header: bool,
    pub blank: u8,
    #[cfg_attr(not(feature = "parquet"), allow(dead_code))]
    pub parquet_zstd: bool,
}

/// Where a column takes its value from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Supply {
    Field(Field),
    /// One of the input's own columns.
    Kept(usize),
    /// The puzzle, or for a damaged record the input's own text in this column.
    PuzzleOrKept(usize),
    /// One cell of a grid field, in an input that has a column for each.
    Cell {
        field: Field,
        cell: usize,
    },
    Missing,
}

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub name: String,
    pub supply: Supply,
    pub value_type: ValueType,
    /// Overrides `value_type`, for a column that goes from Parquet to Parquet as it is.
    pub native: Option<NativeType>,
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub shape: Shape,
    pub(super) columns: Vec<Column>,
    /// The input that the plan was made for.
    input: Columns,
}

impl Shape {
    pub fn check(&self) -> Result<()> {
        let is_one_grid = matches!(self.fields[..], [field] if field.is_grid());
        let doubled = self.fields.iter().enumerate().find(|(at, field)| self.fields[..*at].contains(field));
        let refusal = match self.format {
            Format::Json => "json is an input format; write jsonl".to_owned(),
            #[cfg(not(feature = "parquet"))]
            Format::Parquet => crate::table::format::NO_PARQUET.to_owned(),
            format @ (Format::Grid | Format::Npy) if self.keep || !is_one_grid => {
                let other = if format == Format::Npy { "npz" } else { "line or csv" };
                format!(
                    "the {format} format holds exactly one of puzzle, solution and canonical; for more, write {other}"
                )
            }
            _ if self.fields.is_empty() && !self.keep => "there are no fields to write".to_owned(),
            _ => match doubled {
                Some((_, field)) => format!("the field {field} is listed twice"),
                None => return Ok(()),
            },
        };
        Err(Error::Options(refusal))
    }
}

impl Plan {
    pub fn new(shape: &Shape, input: &Columns) -> Plan {
        let own = input.names.iter().enumerate().filter(|_| shape.keep);
        let mut supplies: Vec<(String, Supply)> =
            own.map(|(column, name)| (name.clone(), Supply::Kept(column))).collect();
        for &field in &shape.fields {
            let is_grid_column = |column| {
                input.puzzle.contains(&column) || input.solution.as_ref().is_some_and(|s| s.contains(&column))
            };
            let namesake = |&column: &usize| {
                !is_grid_column(column) && input.names[column].trim().eq_ignore_ascii_case(field.name())
            };
            let by_name = (0..input.names.len()).find(namesake).map(|column| column..column + 1);
            let replaced = match field {
                Field::Puzzle => Some(input.puzzle.clone()),
                Field::Solution => input.solution.clone().or(by_name),
                _ => by_name,
            };
            match replaced.filter(|_| shape.keep) {
                None => supplies.push((field.name().to_owned(), Supply::Field(field))),
                Some(range) if range.len() > 1 => {
                    range
                        .enumerate()
                        .for_each(|(cell, column)| supplies[column].1 = Supply::Cell { field, cell });
                }
                Some(range) if field == Field::Puzzle && !shape.format.is_binary() => {
                    supplies[range.start].1 = Supply::PuzzleOrKept(range.start);
                }
                Some(range) => supplies[range.start].1 = Supply::Field(field),
            }
        }
        let mut columns: Vec<Column> = Vec::new();
        for (position, (mut name, mut supply)) in supplies.into_iter().enumerate() {
            if shape.format == Format::Npz
                && supply == Supply::Kept(input.puzzle.start)
                && input.puzzle.len() == 1
            {
                supply = Supply::Field(Field::Puzzle);
            }
            // A CSV may have nameless and doubled columns, but the other formats may not.
            let is_unfit = |name: &str| {
                name.is_empty() && shape.format.is_binary() || columns.iter().any(|c| c.name == name)
            };
            while shape.format != Format::Csv && is_unfit(&name) {
                name = format!("{name}_{}", position + 1);
            }
            let native = match supply {
                Supply::Kept(column) if shape.format == Format::Parquet => {
                    input.native_types.get(column).cloned()
                }
                _ => None,
            };
            columns.push(Column { name, supply, value_type: supply.value_type(), native });
        }
        Plan { shape: shape.clone(), columns, input: input.clone() }
    }

    /// Whether kept values go from Parquet to Parquet as they are.
    pub fn is_native(&self) -> bool {
        self.columns.iter().any(|column| column.native.is_some())
    }

    /// Where each column comes from in one input, or why its columns do not fit the first input's.
    pub(super) fn columns_for(&self, input: &Columns) -> Result<Vec<Column>, String> {
        let theirs = Plan::new(&self.shape, input);
        if !self.shape.keep || matches!(self.shape.format, Format::Line | Format::Jsonl) {
            return Ok(theirs.columns);
        }
        let mut unplaced: Vec<&Column> = theirs.columns.iter().collect();
        let mut columns = self.columns.clone();
        for ours in &mut columns {
            let is_match = |column: &&Column| match (self.role(ours), theirs.role(column)) {
                (None, None) => column.name.trim().eq_ignore_ascii_case(ours.name.trim()),
                (our_role, their_role) => our_role == their_role,
            };
            let found = unplaced.iter().position(is_match).map(|position| unplaced.remove(position));
            let fits = |column: &Column| {
                !self.is_native() || (column.value_type, &column.native) == (ours.value_type, &ours.native)
            };
            if !found.map_or(!self.is_native(), fits) {
                return Err(format!(
                    "its column {:?} is missing, or of another type than in the first input",
                    ours.name
                ));
            }
            ours.supply = found.map_or(Supply::Missing, |column| column.supply);
        }
        match unplaced.first() {
            None => Ok(columns),
            Some(column) => Err(format!(
                "the first input has no column {:?} to keep it in; write jsonl, or run the inputs apart",
                column.name
            )),
        }
    }

    /// The field that a column stands for, whatever its name.
    fn role(&self, column: &Column) -> Option<Field> {
        match column.supply {
            Supply::Field(field) => Some(field),
            Supply::PuzzleOrKept(_) => Some(Field::Puzzle),
            Supply::Kept(own) if self.input.puzzle == (own..own + 1) => Some(Field::Puzzle),
            Supply::Kept(own) if self.input.solution == Some(own..own + 1) => Some(Field::Solution),
            _ => None,
        }
    }
}

impl Supply {
    fn value_type(self) -> ValueType {
        match self {
            Supply::Field(field) => field.spec().value_type,
            Supply::Cell { .. } => ValueType::Integer,
            Supply::Kept(_) | Supply::PuzzleOrKept(_) | Supply::Missing => ValueType::Text,
        }
    }
}
