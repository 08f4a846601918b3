//! Where the values of one of an input's columns lie, or those at a path within one.

use crate::input::{Profile, Wants, column_named};
use crate::table::columns::{KeptColumn, KeptRow, Kind, Value};
use crate::table::json::{as_string, value_at};
use crate::table::names::{folded, rest_of_path};

#[derive(Clone, Default)]
pub(in crate::runtime) struct Location {
    /// `None` for a key that the first records lack.
    column: Option<usize>,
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

    pub fn is_whole_column(&self) -> bool {
        self.column.is_some() && self.rest_of_path.is_none()
    }

    /// Adds its text to what the parser is asked for. A key that is no column comes with any other.
    pub fn add_to(&self, wants: Wants) -> Wants {
        wants.with_text_of(self.column.unwrap_or(0))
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
    texts.extras().find_map(|(kept_column, value)| match kept_column {
        KeptColumn::Extra(key) if folded(key) == folded(name) => Some((value, None)),
        KeptColumn::Extra(key) => Some((value, Some(rest_of_path(name, key)?))),
        KeptColumn::Column(_) | KeptColumn::ExtraSolution(_) => None,
    })
}
