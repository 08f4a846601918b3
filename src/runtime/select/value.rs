//! A field's or a column's value, as text and as a number.

use std::cmp::Ordering;

use crate::puzzle::cells::CellSlice;
use crate::table::columns::{Kind, Value, tenths_text};

/// A whole number is exact, since a float would take two long ids for one.
#[derive(Clone, Copy, Debug)]
pub(super) enum Number {
    Whole(i128),
    Real(f64),
}

impl Number {
    /// More digits than a whole number holds are text, such as a grid.
    pub fn parse(text: &str) -> Option<Number> {
        let real = || {
            text.parse().ok().filter(|_| !text.bytes().all(|byte| byte.is_ascii_digit())).map(Number::Real)
        };
        text.parse().ok().map(Number::Whole).or_else(real)
    }

    #[inline]
    pub fn of(value: Value<'_>) -> Option<Number> {
        match value {
            Value::Integer(whole) => Some(Number::Whole(whole.into())),
            Value::User(Kind::OtherCell, text) if text.contains(&b',') => {
                with_text(value, |text| Number::parse(&text?.replacen(',', ".", 1)))
            }
            _ => with_text(value, |text| Number::parse(text?)),
        }
    }

    fn real(self) -> f64 {
        match self {
            Number::Whole(whole) => whole as f64,
            Number::Real(real) => real,
        }
    }

    pub fn compare(self, other: Number) -> Option<Ordering> {
        match (self, other) {
            (Number::Whole(a), Number::Whole(b)) => Some(a.cmp(&b)),
            _ => self.real().partial_cmp(&other.real()),
        }
    }
}

/// Shows `visit` a value as text, or `None` if it is missing: that includes an empty cell, and NaN.
#[inline]
pub(crate) fn with_text<T>(value: Value<'_>, visit: impl FnOnce(Option<&str>) -> T) -> T {
    match value {
        Value::Missing | Value::List(_) => visit(None),
        Value::Word(word) => visit(Some(word)),
        Value::Flag(flag) => visit(Some(if flag { "true" } else { "false" })),
        Value::Integer(whole) => visit(Some(itoa::Buffer::new().format(whole))),
        Value::Tenths(tenths) => visit(Some(&tenths_text(tenths))),
        Value::Grid(cells) => visit(Some(&cells.to_text(b'.'))),
        Value::User(_, bytes) => {
            let text = String::from_utf8_lossy(bytes);
            visit(Some(text.trim()).filter(|text| !text.is_empty() && !text.eq_ignore_ascii_case("nan")))
        }
    }
}

pub(crate) fn number_in(value: Value<'_>) -> Option<f64> {
    Number::of(value).map(Number::real)
}
