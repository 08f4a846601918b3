//! Which columns the output has, and where each takes its value from.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::field::{Field, Meaning, ValueType, Written};
use crate::puzzle::kind::PuzzleKind;
use crate::support::error::{Error, Result};
use crate::table::columns::{Columns, NativeType};
use crate::table::format::Format;

/// What the user asked for, with the defaults filled in.
#[derive(Clone, Debug)]
pub(crate) struct RowShape {
    pub kind: PuzzleKind,
    pub format: Format,
    pub fields: Vec<Written>,
    pub keep: bool,
    /// The rows hold other grids than the records.
    pub changes_grids: bool,
    /// If there are as many rows as the first input has records, they are just those.
    #[cfg_attr(not(feature = "parquet"), allow(dead_code))]
    pub follows_one_input: bool,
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
        column: usize,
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
    pub shape: RowShape,
    pub(super) columns: Vec<Column>,
    /// The input that the plan was made for.
    pub(super) input: Columns,
    /// Its columns that a field of one meaning replaces.
    replaced: Vec<(usize, Field)>,
    /// The fields that took the name of one of its columns, and left that beside them.
    displacing: Vec<Field>,
}

impl RowShape {
    pub fn writes(&self, field: Field) -> bool {
        self.fields.iter().any(|written| written.field == field)
    }

    /// A variant's puzzle is written whole, unless its rules have a column of their own.
    pub(super) fn writes_notation(&self) -> bool {
        self.kind.has_rules() && (self.format == Format::Line || !self.writes(Field::Rules))
    }

    pub fn check(&self) -> Result<()> {
        let only = self.fields.first().filter(|_| !self.keep && self.fields.len() == 1);
        let only_type = only.map(|written| written.field.spec().value_type);
        let is_one_grid = only_type.is_some_and(ValueType::is_grid);
        let is_taken =
            |at: usize| self.fields[..at].iter().any(|other| other.name() == self.fields[at].name());
        let doubled = (0..self.fields.len()).find(|&at| is_taken(at));
        let refusal = match self.format {
            Format::Json => "json is an input format; write jsonl".to_owned(),
            #[cfg(not(feature = "parquet"))]
            Format::Parquet => crate::table::format::NO_PARQUET.to_owned(),
            format @ (Format::Grid | Format::Npy) if self.kind.has_rules() && self.writes(Field::Puzzle) => {
                format!("the {format} format cannot hold a puzzle's rules; write line, csv or npz")
            }
            Format::Grid if !is_one_grid => {
                "the grid format holds exactly one of puzzle, solution, canonical and predicted; for more, write line or csv".to_owned()
            }
            Format::Grid if self.fields[0].field.width(self.kind) > self.kind.cells() => {
                "pencilmarks are written as 729 characters, and not as a grid; write line or csv".to_owned()
            }
            Format::Npy if !is_one_grid && only_type != Some(ValueType::List) => {
                "the npy format holds exactly one of puzzle, solution, canonical, predicted, candidates, steps and techniques; for more, write npz".to_owned()
            }
            format if self.blank == b'0' && self.kind.value_of(b'0') != Some(0) && (format != Format::Grid || self.kind.side() <= 9) => {
                "0 is one of the symbols here, so it cannot stand for a blank".to_owned()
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

/// What an input's column is called once a field has taken its name.
pub(super) fn displaced_name(name: &str) -> String {
    format!("input_{}", name.trim())
}

fn is_named(column: &str, name: &str) -> bool {
    column.trim().eq_ignore_ascii_case(name)
}

/// The input's puzzles or solutions, if the field takes their place.
fn replaced_grids(written: &Written, input: &Columns) -> Option<Range<usize>> {
    let has_name = |range: &Range<usize>| is_named(&input.names[range.start], written.name());
    let grid_source = &input.solution_source;
    let grids = match written.field {
        Field::Puzzle => Some(input.puzzle.clone()).filter(|_| !input.puzzle_source.stays),
        Field::Solution => input
            .solution
            .clone()
            .filter(|range| !grid_source.stays || grid_source.is_tentative && has_name(range)),
        _ => None,
    };
    // Under another name, a grid leaves the input's own where it is.
    grids.filter(|range| written.alias.is_none() || has_name(range))
}

/// The columns that have the field's name. Prose that holds the puzzle or the solution keeps that name.
fn namesakes(written: &Written, input: &Columns) -> Vec<usize> {
    let holds_grids = |column: &usize| {
        input.puzzle.contains(column) || input.solution.as_ref().is_some_and(|range| range.contains(column))
    };
    let may_yield =
        |column: &usize| !matches!(written.field, Field::Puzzle | Field::Solution) || !holds_grids(column);
    (0..input.names.len())
        .filter(|&column| is_named(&input.names[column], written.name()))
        .filter(may_yield)
        .collect()
}

fn kept_columns(shape: &RowShape, input: &Columns) -> Vec<(String, Supply)> {
    let own = input.names.iter().enumerate().filter(|_| shape.keep);
    let mut supplies: Vec<(String, Supply)> =
        own.map(|(column, name)| (name.clone(), Supply::Kept(column))).collect();
    // In an archive, grids are arrays.
    if shape.keep && shape.format == Format::Npz {
        if let (1, false) = (input.puzzle.len(), input.puzzle_source.stays) {
            supplies[input.puzzle.start].1 =
                Supply::InPlace { field: Field::Puzzle, column: input.puzzle.start };
        }
        if let Some(range) =
            input.solution.as_ref().filter(|_| input.solution_source.is_array && !input.solution_source.stays)
        {
            supplies[range.start].1 = Supply::StoredSolution(range.start);
        }
    }
    supplies
}

impl Plan {
    pub fn new(shape: &RowShape, input: &Columns) -> Plan {
        Plan::displacing(shape, input, Vec::new())
    }

    /// The plan for a later input, whose columns keep the names that the first one's have.
    fn for_input(&self, input: &Columns) -> Plan {
        Plan::displacing(&self.shape, input, self.displacing.clone())
    }

    fn displacing(shape: &RowShape, input: &Columns, displacing: Vec<Field>) -> Plan {
        let mut plan = Plan {
            shape: shape.clone(),
            columns: Vec::new(),
            input: input.clone(),
            replaced: Vec::new(),
            displacing,
        };
        let mut supplies = kept_columns(shape, input);
        for written in &shape.fields {
            plan.place(written, &mut supplies);
        }
        plan.columns = plan.columns_of(supplies);
        plan
    }

    /// Puts a field in the place of the input's own, or else at the end.
    fn place(&mut self, written: &Written, supplies: &mut Vec<(String, Supply)>) {
        let field = written.field;
        if !self.shape.keep {
            return supplies.push((written.name().to_owned(), Supply::Field(field)));
        } else if let Some(range) = replaced_grids(written, &self.input) {
            for (cell, column) in range.clone().enumerate() {
                let is_whole = range.len() == 1;
                supplies[column].1 = if is_whole {
                    Supply::InPlace { field, column }
                } else {
                    Supply::Cell { field, cell, column }
                };
            }
            return;
        }
        let mut namesakes = namesakes(written, &self.input);
        if namesakes.first().is_some_and(|&column| self.may_replace(column, field)) {
            let column = namesakes.remove(0);
            supplies[column].1 = Supply::Field(field);
            self.replaced.push((column, field));
        } else {
            supplies.push((written.name().to_owned(), Supply::Field(field)));
            self.displacing.extend(namesakes.first().map(|_| field));
        }
        for column in namesakes {
            let mut name = displaced_name(&supplies[column].0);
            while supplies.iter().any(|(other, _)| is_named(other, &name)) {
                name = displaced_name(&name);
            }
            supplies[column].0 = name;
        }
    }

    /// By the input's first records.
    fn may_replace(&self, column: usize, field: Field) -> bool {
        let mut values = self.input.first_values.iter().filter(|(own, _)| *own == column);
        field.spec().meaning != Meaning::Anyones
            && !self.displacing.contains(&field)
            && values.all(|(_, value)| field.may_replace(value, self.shape.kind))
    }

    fn columns_of(&self, supplies: Vec<(String, Supply)>) -> Vec<Column> {
        let Plan { shape, input, .. } = self;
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
            let is_notation = supply.field() == Some(Field::Puzzle) && shape.writes_notation();
            let value_type = if is_notation { ValueType::Text } else { supply.value_type() };
            Column { name, width, foreign_name, supply, value_type, native }
        };
        supplies.into_iter().enumerate().map(column).collect()
    }

    /// The columns of an input that a field of one meaning replaces.
    pub fn replaced_in(&self, input: &Columns) -> Vec<(usize, Field)> {
        self.for_input(input).replaced
    }

    /// The names under which it writes fields that may replace a kept column.
    pub fn replacing_names(&self) -> impl Iterator<Item = String> {
        let may_replace =
            |written: &&Written| self.shape.keep && written.field.spec().meaning != Meaning::Anyones;
        self.shape.fields.iter().filter(may_replace).map(|written| written.name().to_owned())
    }

    /// What the first input's column of this name is called in the output, unless a field replaces it.
    #[cfg(feature = "parquet")]
    pub(super) fn kept_as(&self, name: &str) -> Option<&str> {
        let column = self.columns.get(self.input.names.iter().position(|own| own == name)?)?;
        column.native.as_ref().map(|_| column.name.as_str())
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
        let theirs = self.for_input(input);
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
                    "its column {:?} is missing, or has another type, unit, class labels or order of categories than in the first input",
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
            Supply::Kept(own) if self.input.puzzle == (own..own + 1) && !self.input.puzzle_source.stays => {
                Ok(Field::Puzzle)
            }
            Supply::Kept(own)
                if self.input.solution == Some(own..own + 1) && !self.input.solution_source.stays =>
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
    pub fn field(self) -> Option<Field> {
        if let Supply::Field(field) | Supply::InPlace { field, .. } = self { Some(field) } else { None }
    }

    fn value_type(self) -> ValueType {
        match self {
            Supply::Field(field) | Supply::InPlace { field, .. } => field.spec().value_type,
            Supply::StoredSolution(_) => ValueType::Answer,
            Supply::Cell { .. } => ValueType::Integer,
            Supply::Kept(_) | Supply::Missing => ValueType::Text,
        }
    }
}
