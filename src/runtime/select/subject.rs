//! What a name in an option stands for: a field, or else a column of the input.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::input::{Profile, Records, column_named};
use crate::output::{Field, Row, ValueType};
use crate::runtime::command::Spec;
use crate::support::error::{Error, Result, printable};
use crate::table::columns::{Home, KeptRow, Kind, Value};
use crate::table::json::{as_string, value_at};
use crate::table::names::{folded, rest_of_path};

pub(super) enum Subject {
    Field(Field),
    /// With whether any record has had a value there.
    Input(String, AtomicBool),
}

/// Where a subject's values lie in one input.
#[derive(Clone, Default)]
pub(in crate::runtime) struct Location {
    /// `None` for a key that the first records lack.
    pub column: Option<usize>,
    /// The way into a JSON value, if the name is a path.
    rest_of_path: Option<String>,
}

impl Location {
    /// `name` is a column's, or a path.
    pub fn of(name: &str, input: &Profile) -> std::io::Result<Location> {
        let nested = |(dot, _): (usize, &str)| {
            let column = column_named(&name[..dot], &input.columns).ok()?;
            Some(Location { column: Some(column), rest_of_path: Some(name[dot + 1..].to_owned()) })
        };
        match column_named(name, &input.columns) {
            Ok(column) => Ok(Location { column: Some(column), rest_of_path: None }),
            Err(error) => {
                let later_key = input.is_json().then(Location::default);
                name.match_indices('.').find_map(nested).or(later_key).ok_or(error)
            }
        }
    }

    /// Shows `visit` what a record has under `name`.
    #[inline]
    pub fn with_value<T>(
        &self,
        name: &str,
        texts: Option<KeptRow<'_>>,
        visit: impl FnOnce(Value<'_>) -> T,
    ) -> T {
        let (value, rest_of_path) = match (texts, self.column) {
            (Some(texts), Some(column)) => (texts.get(column), self.rest_of_path.as_deref()),
            (Some(texts), None) => among_extras(name, texts).unwrap_or((Value::Missing, None)),
            (None, _) => (Value::Missing, None),
        };
        let (Value::User(_, text), Some(path)) = (value, rest_of_path) else { return visit(value) };
        match value_at(text, path).filter(|json| json != "null") {
            Some(json) => {
                visit(Value::User(Kind::Text, as_string(&json).as_deref().unwrap_or(&json).as_bytes()))
            }
            None => visit(Value::Missing),
        }
    }
}

/// The value of a key that is no column, and the rest of the path.
fn among_extras<'a, 'name>(name: &'name str, texts: KeptRow<'a>) -> Option<(Value<'a>, Option<&'name str>)> {
    texts.extras().find_map(|(home, value)| match home {
        Home::Extra(key) if folded(key) == folded(name) => Some((value, None)),
        Home::Extra(key) => Some((value, Some(rest_of_path(name, key)?))),
        Home::Column(_) | Home::ExtraSolution(_) => None,
    })
}

impl Subject {
    pub fn new(name: &str, command: &Spec, input: Option<&Profile>) -> Result<Subject> {
        let may_be_column = input.is_none_or(|input| column_named(name, &input.columns).is_ok());
        let is_meant = |field: &Field| command.has(*field) && !(field.yields_to_column() && may_be_column);
        match name.parse::<Field>().ok().filter(is_meant) {
            Some(field) if field.spec().value_type == ValueType::List => {
                Err(Error::Options(format!("the field {field} is a list, which cannot be compared")))
            }
            Some(field) => Ok(Subject::Field(field)),
            None => Ok(Subject::Input(
                name.strip_prefix("input.").unwrap_or(name).to_owned(),
                AtomicBool::new(false),
            )),
        }
    }

    pub fn field(&self) -> Option<Field> {
        if let Subject::Field(field) = self { Some(*field) } else { None }
    }

    pub fn find_in(&self, input: &Profile) -> std::io::Result<Location> {
        match self {
            Subject::Field(_) => Ok(Location::default()),
            Subject::Input(name, _) => Location::of(name, input),
        }
    }

    /// Shows `visit` its value in a record, whose row is made only if that is needed.
    #[inline]
    pub fn with_value<'a, T>(
        &self,
        place: &Location,
        (records, record): (&Records, usize),
        row: impl FnOnce() -> Row<'a>,
        visit: impl FnOnce(Value<'_>) -> T,
    ) -> T {
        let (name, was_seen) = match self {
            Subject::Field(field) => return visit(row().value(*field)),
            Subject::Input(name, was_seen) => (name, was_seen),
        };
        place.with_value(name, records.texts_of(record), |value| {
            if value != Value::Missing && !was_seen.load(Ordering::Relaxed) {
                was_seen.store(true, Ordering::Relaxed);
            }
            visit(value)
        })
    }

    /// A misspelt key of JSON shows only at the end.
    pub fn complaint(&self) -> Option<String> {
        let Subject::Input(name, was_seen) = self else { return None };
        (!was_seen.load(Ordering::Relaxed))
            .then(|| printable(&format!("no record that was tested has a value for {name:?}")))
    }
}
