//! Which columns the output has, and where each takes its value from.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::field::{Field, ValueType, Written};
use crate::puzzle::kind::PuzzleKind;
use crate::support::error::{Error, Result};
use crate::table::columns::{Columns, NativeType};
use crate::table::format::Format;

/// What the user asked for, with the defaults filled in.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub kind: PuzzleKind,
    pub format: Format,
    pub fields: Vec<Written>,
    pub keep: bool,
    /// The rows hold other grids than the records.
    pub changes_grids: bool,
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
    /// A grid field, in the place of the input's own column.
    InPlace {
        field: Field,
        column: usize,
    },
    /// The input's own solution in this column, as a grid.
    StoredSolution(usize),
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
    /// The input's bytes for the name, if they are not UTF-8.
    pub foreign_name: Option<Vec<u8>>,
    pub supply: Supply,
    pub value_type: ValueType,
    /// How many numbers a grid or a list has here.
    pub width: usize,
    /// Overrides `value_type`, for a column that goes as it is from a binary format to the same.
    pub native: Option<NativeType>,
}

#[cfg(feature = "parquet")]
impl Column {
    pub fn is_solution(&self) -> bool {
        matches!(self.supply, Supply::Field(Field::Solution) | Supply::InPlace { field: Field::Solution, .. })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub shape: Shape,
    pub(super) columns: Vec<Column>,
    /// The input that the plan was made for.
    pub(super) input: Columns,
}

impl Shape {
    pub fn writes(&self, field: Field) -> bool {
        self.fields.iter().any(|written| written.field == field)
    }

    pub fn check(&self) -> Result<()> {
        let is_one =
            |wanted| !self.keep && matches!(&self.fields[..], [one] if one.field.spec().value_type == wanted);
        let is_taken =
            |at: usize| self.fields[..at].iter().any(|other| other.name() == self.fields[at].name());
        let doubled = (0..self.fields.len()).find(|&at| is_taken(at));
        let refusal = match self.format {
            Format::Json => "json is an input format; write jsonl".to_owned(),
            #[cfg(not(feature = "parquet"))]
            Format::Parquet => crate::table::format::NO_PARQUET.to_owned(),
            Format::Grid if !is_one(ValueType::Grid) => {
                "the grid format holds exactly one of puzzle, solution, canonical and predicted; for more, write line or csv".to_owned()
            }
            Format::Grid if self.fields[0].field.width(self.kind) > self.kind.cells() => {
                "pencilmarks are written as 729 characters, and not as a grid; write line or csv".to_owned()
            }
            Format::Npy if !is_one(ValueType::Grid) && !is_one(ValueType::List) => {
                "the npy format holds exactly one of puzzle, solution, canonical, predicted, candidates, steps and techniques; for more, write npz".to_owned()
            }
            _ if self.fields.is_empty() && !self.keep => "there are no fields to write".to_owned(),
            _ => match doubled {
                Some(at) => format!("the field {} is listed twice", self.fields[at].name()),
                None => return Ok(()),
            },
        };
        Err(Error::Options(refusal))
    }
}

/// The input's columns that a field takes the place of, if any.
fn replaced(written: &Written, input: &Columns) -> Option<Range<usize>> {
    let field = written.field;
    let name = written.name();
    let holds_grids = |column| {
        input.puzzle.contains(&column) || input.solution.as_ref().is_some_and(|range| range.contains(&column))
    };
    let is_namesake =
        |&column: &usize| input.names[column].trim().eq_ignore_ascii_case(name) && !holds_grids(column);
    let namesake = || (0..input.names.len()).find(is_namesake).map(|column| column..column + 1);
    // Under another name, a grid leaves the input's own where it is.
    let takes_place = |range: &Range<usize>| {
        written.alias.is_none() || input.names[range.start].trim().eq_ignore_ascii_case(name)
    };
    if field == Field::Puzzle {
        let own = Some(input.puzzle.clone()).filter(|_| !input.puzzle_holding.stays).filter(takes_place);
        own.or_else(|| written.alias.as_ref().and_then(|_| namesake()))
    } else if field == Field::Solution {
        let is_replaced = |range: &Range<usize>| {
            !input.solution_holding.stays
                || input.solution_holding.is_tentative
                    && input.names[range.start].trim().eq_ignore_ascii_case(name)
        };
        input.solution.clone().filter(is_replaced).filter(takes_place).or_else(namesake)
    } else {
        namesake()
    }
}

fn supplies(shape: &Shape, input: &Columns) -> Vec<(String, Supply)> {
    let own = input.names.iter().enumerate().filter(|_| shape.keep);
    let mut supplies: Vec<(String, Supply)> =
        own.map(|(column, name)| (name.clone(), Supply::Kept(column))).collect();
    // In an archive, grids are arrays.
    if shape.keep && shape.format == Format::Npz {
        if let (1, false) = (input.puzzle.len(), input.puzzle_holding.stays) {
            supplies[input.puzzle.start].1 =
                Supply::InPlace { field: Field::Puzzle, column: input.puzzle.start };
        }
        if let Some(range) = input
            .solution
            .as_ref()
            .filter(|_| input.solution_holding.is_array && !input.solution_holding.stays)
        {
            supplies[range.start].1 = Supply::StoredSolution(range.start);
        }
    }
    for written in &shape.fields {
        let field = written.field;
        match replaced(written, input).filter(|_| shape.keep) {
            None => supplies.push((written.name().to_owned(), Supply::Field(field))),
            Some(range) if range.len() > 1 => {
                range.enumerate().for_each(|(cell, column)| supplies[column].1 = Supply::Cell { field, cell })
            }
            Some(range) if field.is_grid() => {
                supplies[range.start].1 = Supply::InPlace { field, column: range.start }
            }
            Some(range) => supplies[range.start].1 = Supply::Field(field),
        }
    }
    supplies
}

impl Plan {
    pub fn new(shape: &Shape, input: &Columns) -> Plan {
        let foreign_names: HashMap<usize, &Vec<u8>> =
            input.foreign_names.iter().map(|(column, name)| (*column, name)).collect();
        let mut taken = HashSet::new();
        let own = if shape.keep { input.names.len() } else { 0 };
        let column = |(position, (mut name, supply)): (usize, (String, Supply))| {
            let native = match supply {
                Supply::Kept(column) => input.native_types.get(column).cloned().flatten(),
                _ => None,
            };
            let native = native.filter(|native| native.format() == shape.format);
            // A CSV may keep nameless and doubled columns, and Parquet its own nameless ones.
            let may_be_doubled = shape.format == Format::Csv && position < own;
            let may_be_nameless =
                !shape.format.is_binary() || shape.format == Format::Parquet && native.is_some();
            while !may_be_doubled && taken.contains(&name) || !may_be_nameless && name.is_empty() {
                name = format!("{name}_{}", position + 1);
            }
            taken.insert(name.clone());
            let foreign_name =
                foreign_names.get(&position).filter(|_| position < own).map(|&name| name.clone());
            let width = match supply {
                Supply::Field(field) | Supply::InPlace { field, .. } => field.width(shape.kind),
                _ => shape.kind.cells(),
            };
            Column { name, width, foreign_name, supply, value_type: supply.value_type(), native }
        };
        Plan {
            shape: shape.clone(),
            columns: supplies(shape, input).into_iter().enumerate().map(column).collect(),
            input: input.clone(),
        }
    }

    /// The columns of an input that a field other than a grid takes the place of.
    pub fn overwritten(&self, input: &Columns) -> impl Iterator<Item = (usize, Field)> {
        let fields = self.shape.fields.iter().filter(|written| self.shape.keep && !written.field.is_grid());
        fields.filter_map(|written| Some((replaced(written, input)?.start, written.field)))
    }

    /// Whether it writes the input's own solutions as grids.
    pub fn needs_stored(&self) -> bool {
        self.columns.iter().any(|column| matches!(column.supply, Supply::StoredSolution(_)))
    }

    /// Whether kept values go as they are from a binary format to the same.
    pub fn is_native(&self) -> bool {
        self.columns.iter().any(|column| column.native.is_some())
    }

    /// Where each column comes from in one input, or why its columns do not fit the first input's.
    pub(super) fn columns_for(&self, input: &Columns) -> Result<Vec<Column>, String> {
        let theirs = Plan::new(&self.shape, input);
        if !self.shape.keep || matches!(self.shape.format, Format::Line | Format::Jsonl) {
            return Ok(theirs.columns);
        }
        let mut unplaced: HashMap<Result<Field, String>, VecDeque<&Column>> = HashMap::new();
        theirs
            .columns
            .iter()
            .for_each(|column| unplaced.entry(theirs.identity(column)).or_default().push_back(column));
        let mut columns = self.columns.clone();
        let is_native = self.is_native();
        for ours in &mut columns {
            let found = unplaced.get_mut(&self.identity(ours)).and_then(VecDeque::pop_front);
            let fits = |column: &Column| {
                !is_native || (column.value_type, &column.native) == (ours.value_type, &ours.native)
            };
            if !found.map_or(!is_native, fits) {
                return Err(format!(
                    "its column {:?} is missing, or has another type, unit or order of categories than in the first input",
                    ours.name
                ));
            }
            ours.supply = found.map_or(Supply::Missing, |column| column.supply);
        }
        match theirs.columns.iter().find_map(|column| unplaced[&theirs.identity(column)].front()) {
            None => Ok(columns),
            Some(column) => Err(format!(
                "the first input has no column {:?} to keep it in; write jsonl, or run the inputs apart",
                column.name
            )),
        }
    }

    /// The field that a column stands for, whatever its name, or else its name.
    fn identity(&self, column: &Column) -> Result<Field, String> {
        match column.supply {
            Supply::Field(field) | Supply::InPlace { field, .. } => Ok(field),
            Supply::StoredSolution(_) => Ok(Field::Solution),
            Supply::Kept(own) if self.input.puzzle == (own..own + 1) && !self.input.puzzle_holding.stays => {
                Ok(Field::Puzzle)
            }
            Supply::Kept(own)
                if self.input.solution == Some(own..own + 1) && !self.input.solution_holding.stays =>
            {
                Ok(Field::Solution)
            }
            Supply::Kept(_) | Supply::Cell { .. } | Supply::Missing => {
                Err(column.name.trim().to_ascii_lowercase())
            }
        }
    }
}

impl Supply {
    fn value_type(self) -> ValueType {
        match self {
            Supply::Field(field) | Supply::InPlace { field, .. } => field.spec().value_type,
            Supply::StoredSolution(_) => ValueType::Grid,
            Supply::Cell { .. } => ValueType::Integer,
            Supply::Kept(_) | Supply::Missing => ValueType::Text,
        }
    }
}
