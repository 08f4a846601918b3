//! What a name in an option stands for: a field, or else a column of the input.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::input::{Profile, Records, column_named, folded};
use crate::output::{Field, Row, ValueType};
use crate::runtime::command::Spec;
use crate::support::error::{Error, Result, printable};
use crate::table::columns::{Home, Kind, Value};

pub(super) enum Subject {
    Field(Field),
    /// With whether any record has had a value there.
    Input(String, AtomicBool),
}

/// Where a subject's values lie in one input.
#[derive(Clone, Default)]
pub(in crate::runtime) struct Whereabouts {
    /// `None` for a key that the first records lack.
    pub column: Option<usize>,
    /// The way into a JSON value, if the name is a path.
    pointer: Option<String>,
}

impl Subject {
    pub fn new(name: &str, command: &Spec) -> Result<Subject> {
        match name.parse::<Field>().ok().filter(|&field| command.has(field)) {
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

    pub fn find_in(&self, input: &Profile) -> std::io::Result<Whereabouts> {
        let Subject::Input(name, _) = self else { return Ok(Whereabouts::default()) };
        let nested = |(dot, _): (usize, &str)| {
            let column = column_named(&name[..dot], &input.columns).ok()?;
            Some(Whereabouts { column: Some(column), pointer: Some(name[dot..].replace('.', "/")) })
        };
        match column_named(name, &input.columns) {
            Ok(column) => Ok(Whereabouts { column: Some(column), pointer: None }),
            Err(error) => name
                .match_indices('.')
                .find_map(nested)
                .or_else(|| input.is_json().then(Whereabouts::default))
                .ok_or(error),
        }
    }

    /// Shows `visit` its value in a record, whose row is made only if that is needed.
    #[inline]
    pub fn with_value<'a, T>(
        &self,
        place: &Whereabouts,
        (records, record): (&Records, usize),
        row: impl FnOnce() -> Row<'a>,
        visit: impl FnOnce(Value<'_>) -> T,
    ) -> T {
        let (name, was_seen) = match self {
            Subject::Field(field) => return visit(row().value(*field)),
            Subject::Input(name, was_seen) => (name, was_seen),
        };
        let value = records.texts_of(record).map_or(Value::Missing, |texts| match place.column {
            Some(column) => texts.get(column),
            None => {
                let is_it = |home: &Home<'_>| matches!(home, Home::Extra(key) if folded(key) == folded(name));
                texts.extras().find(|(home, _)| is_it(home)).map_or(Value::Missing, |(_, value)| value)
            }
        });
        let inner = place.pointer.as_ref().map(|pointer| member(value, pointer));
        let value = match &inner {
            Some(inner) => {
                inner.as_ref().map_or(Value::Missing, |text| Value::User(Kind::Text, text.as_bytes()))
            }
            None => value,
        };
        if value != Value::Missing && !was_seen.load(Ordering::Relaxed) {
            was_seen.store(true, Ordering::Relaxed);
        }
        visit(value)
    }

    /// A misspelt key of JSON shows only at the end.
    pub fn complaint(&self) -> Option<String> {
        let Subject::Input(name, was_seen) = self else { return None };
        (!was_seen.load(Ordering::Relaxed))
            .then(|| printable(&format!("no record that was tested has a value for {name:?}")))
    }
}

fn member(value: Value<'_>, pointer: &str) -> Option<String> {
    let Value::User(_, json) = value else { return None };
    match serde_json::from_slice::<serde_json::Value>(json).ok()?.pointer(pointer)? {
        serde_json::Value::Null => None,
        serde_json::Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    }
}
