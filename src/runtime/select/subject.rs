//! What a name in an option stands for: a field, or a column of the input.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use super::location::Location;
use crate::input::{Profile, Records, column_named};
use crate::output::{Field, Meaning, Row, ValueType};
use crate::runtime::spec::Spec;
use crate::support::error::{Error, Result, bad_data, printable};
use crate::table::columns::Value;

pub(in crate::runtime) enum Subject {
    Field {
        field: Field,
        /// An input's column of this name could be meant as well.
        is_ambiguous: bool,
    },
    Column {
        name: String,
        /// Whether any input has been seen to have it.
        is_known: AtomicBool,
    },
}

/// In any letter case.
fn after<'a>(prefix: &str, name: &'a str) -> Option<&'a str> {
    let (start, rest) = name.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

impl Subject {
    pub fn new(name: &str, command: &Spec) -> Result<Subject> {
        let marked_field = after("field.", name).and_then(Field::named);
        let bare_field = Field::named(name).filter(|&field| command.has(field));
        let Some(field) = marked_field.or(bare_field) else {
            return Ok(Subject::column(after("input.", name).unwrap_or(name)));
        };
        if !command.has(field) {
            return Err(Error::Options(format!("{} has no field {field}", command.name)));
        } else if field.spec().value_type == ValueType::List {
            return Err(Error::Options(format!(
                "the field {field} is a list, which cannot be compared; for the input's own column, write input.{field}"
            )));
        }
        let is_ambiguous = marked_field.is_none() && field.spec().meaning != Meaning::One;
        Ok(Subject::Field { field, is_ambiguous })
    }

    pub fn column(name: &str) -> Subject {
        Subject::Column { name: name.to_owned(), is_known: AtomicBool::new(false) }
    }

    pub fn field(&self) -> Option<Field> {
        if let Subject::Field { field, .. } = self { Some(*field) } else { None }
    }

    /// `None` for a field. Refuses an input that lacks the column, or in which the name means two things.
    pub fn find_in(&self, input: &Profile) -> io::Result<Option<Location>> {
        match self {
            Subject::Field { field, is_ambiguous: true } if has_rival_column(*field, input) => {
                Err(bad_data(format!(
                    "{field} is both a field and a column of this input; write field.{field} or input.{field}"
                )))
            }
            Subject::Field { .. } => Ok(None),
            Subject::Column { name, is_known } => {
                let location = Location::of(name, input)?;
                is_known.fetch_or(location.is_whole_column(), Ordering::Relaxed);
                Ok(Some(location))
            }
        }
    }

    /// Shows `visit` its value in a record, whose row is made only if that is needed.
    #[inline(always)]
    pub fn with_value<'a, T>(
        &self,
        place: &Option<Location>,
        (records, record): (&Records, usize),
        row: impl FnOnce() -> Row<'a>,
        visit: impl FnOnce(Value<'_>) -> T,
    ) -> T {
        match (self, place) {
            (Subject::Field { field, .. }, _) => visit(row().value(*field)),
            (Subject::Column { .. }, None) => visit(Value::Missing),
            (Subject::Column { name, is_known }, Some(place)) => {
                place.with_value(name, records.texts_of(record), |value| {
                    if value != Value::Missing && !is_known.load(Ordering::Relaxed) {
                        is_known.store(true, Ordering::Relaxed);
                    }
                    visit(value)
                })
            }
        }
    }

    /// A misspelt key of JSON shows only at the end.
    pub fn complaint(&self) -> Option<String> {
        let Subject::Column { name, is_known } = self else { return None };
        (!is_known.load(Ordering::Relaxed))
            .then(|| printable(&format!("no record that was tested has a value for {name:?}")))
    }
}

/// The column of the puzzles says just what that field does.
fn has_rival_column(field: Field, input: &Profile) -> bool {
    let is_rival = |column: usize| field != Field::Puzzle || column != input.columns.puzzle.start;
    column_named(field.name(), &input.columns).is_ok_and(is_rival)
}
