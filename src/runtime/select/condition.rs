//! One `NAME OP VALUE` test, and how values compare.

use std::cmp::Ordering;
use std::str::FromStr;

use crate::find::is_missing_value;
use crate::output::{Field, ValueType};
use crate::puzzle::any::{Puzzle, characters};
use crate::puzzle::rating::Rating;
use crate::support::error::{Error, Result, printable};
use crate::table::columns::{Value, tenths_text};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    OneOf,
    NoneOf,
    /// The value must lie on this side, or if `true`, be equal.
    Beyond(Ordering, bool),
}

/// Longest first.
const OPERATORS: [(&str, Operator); 7] = [
    ("!=", Operator::NoneOf),
    ("==", Operator::OneOf),
    ("<=", Operator::Beyond(Ordering::Less, true)),
    (">=", Operator::Beyond(Ordering::Greater, true)),
    ("=", Operator::OneOf),
    ("<", Operator::Beyond(Ordering::Less, false)),
    (">", Operator::Beyond(Ordering::Greater, false)),
];

/// A whole number is exact, since a float would take two long ids for one.
#[derive(Clone, Copy, Debug)]
enum Number {
    Whole(i128),
    Real(f64),
}

impl Number {
    /// More digits than a whole number holds are text, such as a grid.
    fn parse(text: &str) -> Option<Number> {
        let real = || {
            text.parse().ok().filter(|_| !text.bytes().all(|byte| byte.is_ascii_digit())).map(Number::Real)
        };
        text.parse().ok().map(Number::Whole).or_else(real)
    }

    fn compare(self, other: Number) -> Option<Ordering> {
        let real = |number| match number {
            Number::Whole(whole) => whole as f64,
            Number::Real(real) => real,
        };
        match (self, other) {
            (Number::Whole(a), Number::Whole(b)) => Some(a.cmp(&b)),
            _ => real(self).partial_cmp(&real(other)),
        }
    }
}

#[derive(Clone, Debug)]
struct Literal {
    text: String,
    number: Option<Number>,
    rating: Option<Rating>,
}

impl Literal {
    fn new(text: &str) -> Literal {
        let text = unquoted(text).to_owned();
        Literal { number: Number::parse(&text), rating: text.parse().ok(), text }
    }

    /// `None` if they are of different kinds.
    fn order_of(&self, value: &str) -> Option<Ordering> {
        match (self.number, self.rating) {
            (Some(number), _) => Number::parse(value)?.compare(number),
            (_, Some(rating)) => Some(value.parse::<Rating>().ok()?.cmp(&rating)),
            // Python and R write these with capitals.
            _ if matches!(&*self.text, "true" | "false") && value.eq_ignore_ascii_case(&self.text) => {
                Some(Ordering::Equal)
            }
            _ => Some(value.cmp(&self.text)),
        }
    }
}

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub(super) name: String,
    operator: Operator,
    literals: Vec<Literal>,
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Condition> {
        let refusal = |cause: &str| Error::Options(printable(&format!("the test {text:?} {cause}")));
        let at = |(start, _)| {
            let (sign, operator) = OPERATORS.into_iter().find(|(sign, _)| text[start..].starts_with(sign))?;
            Some((unquoted(&text[..start]), operator, text[start + sign.len()..].trim()))
        };
        let Some((name, operator, value)) =
            text.char_indices().find_map(at).filter(|(name, ..)| !name.is_empty())
        else {
            return Err(refusal("is not NAME OP VALUE; in a shell, quote it, as in 'clues>=25'"));
        };
        let inner = unquoted(value);
        let is_one_text = inner.len() < value.len() && !inner.contains(['"', '\'']);
        let literals: Vec<Literal> = if is_one_text {
            vec![Literal::new(value)]
        } else {
            value.split(',').map(Literal::new).collect()
        };
        if literals.iter().any(|literal| literal.text.is_empty()) {
            Err(refusal("lacks a value"))
        } else if value.starts_with(['=', '<', '>']) {
            Err(refusal("has no such operator; use =, !=, <, <=, > or >="))
        } else if literals.len() > 1 && matches!(operator, Operator::Beyond(..)) {
            Err(refusal("has a list, which only = and != take"))
        } else {
            Ok(Condition { name: name.to_owned(), operator, literals })
        }
    }
}

impl Condition {
    /// Refuses values that the field can never hold, and spells a grid as the field does.
    pub(super) fn fit_to(&mut self, field: Field) -> Result<()> {
        let is_ordered = matches!(self.operator, Operator::Beyond(..));
        for Literal { text, number, .. } in &mut self.literals {
            let expected = match (field.words(), field.spec().value_type) {
                (Some(_), _) if is_ordered && field != Field::Rating => "has no order".to_owned(),
                (Some(words), _) if !words.contains(&text.as_str()) => {
                    format!("is one of {}, and never {text:?}", words.join(", "))
                }
                (_, ValueType::Integer | ValueType::Tenths) if number.is_none() => {
                    format!("is a number, and never {text:?}")
                }
                (_, ValueType::Grid) => match Puzzle::from_characters(text) {
                    Ok(grid) => {
                        *text = grid.to_string();
                        *number = None;
                        continue;
                    }
                    Err(error) => format!("is a grid, and the value is not: {error}"),
                },
                _ => continue,
            };
            return Err(Error::Options(printable(&format!(
                "the field {field} {expected}; for the input's own column, test input.{field}"
            ))));
        }
        Ok(())
    }

    /// A missing value fails every test.
    #[inline]
    pub(super) fn holds(&self, value: Value<'_>) -> bool {
        match value {
            Value::Integer(whole) => {
                self.judge(|literal| Number::Whole(whole.into()).compare(literal.number?))
            }
            value => {
                with_text(value, |text| text.is_some_and(|text| self.judge(|literal| literal.order_of(text))))
            }
        }
    }

    pub(super) fn is_negative(&self) -> bool {
        self.operator == Operator::NoneOf
    }

    /// A warning, if the test compares with numbers or by rung, and an input's value is no such thing.
    pub(super) fn misfit(&self, value: Value<'_>) -> Option<String> {
        let are_numbers = self.literals.iter().all(|literal| literal.number.is_some());
        let is_ordered = matches!(self.operator, Operator::Beyond(..));
        with_text(value, |text| {
            let text = text.filter(|_| are_numbers || is_ordered)?;
            let fits = self.literals[0].order_of(text).is_some() || is_missing_value(text.as_bytes());
            let wanted = if are_numbers { "number" } else { "rating" };
            (!fits).then(|| {
                format!(
                    "the test on {:?} compares with a {wanted}, and its value \"{text:.40}\" is none",
                    self.name
                )
            })
        })
    }

    fn judge(&self, order: impl Fn(&Literal) -> Option<Ordering>) -> bool {
        let mut orders = self.literals.iter().map(order);
        match self.operator {
            Operator::OneOf => orders.any(|order| order == Some(Ordering::Equal)),
            Operator::NoneOf => orders.all(|order| order != Some(Ordering::Equal)),
            Operator::Beyond(side, or_equal) => {
                orders.flatten().any(|order| order == side || or_equal && order.is_eq())
            }
        }
    }
}

/// Shows `visit` a value as text, or `None` if it is missing: that includes an empty cell, and NaN.
#[inline]
pub(in crate::runtime) fn with_text<T>(value: Value<'_>, visit: impl FnOnce(Option<&str>) -> T) -> T {
    match value {
        Value::Missing | Value::List(_) => visit(None),
        Value::Word(word) => visit(Some(word)),
        Value::Flag(flag) => visit(Some(if flag { "true" } else { "false" })),
        Value::Integer(whole) => visit(Some(itoa::Buffer::new().format(whole))),
        Value::Tenths(tenths) => visit(Some(&tenths_text(tenths))),
        Value::Grid(grid) => visit(str::from_utf8(&grid.to_text(b'.')).ok()),
        Value::Cells(cells) => visit(str::from_utf8(&characters(cells, b'.').collect::<Vec<u8>>()).ok()),
        Value::User(_, bytes) => {
            let text = String::from_utf8_lossy(bytes);
            visit(Some(text.trim()).filter(|text| !text.is_empty() && !text.eq_ignore_ascii_case("nan")))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::columns::Kind;

    #[test]
    fn numbers_compare_as_numbers_ratings_by_rung_and_the_rest_as_text() {
        let cases = [
            ("x >= 9", "10 9.0 1e3", "8.99 -10 ten NaN"),
            ("x=9007199254740993", "9007199254740993", "9007199254740992"),
            ("x<subsets", "naked locked", "subsets trial1 5"),
            ("x != a, 'b'", "c 1", "a b nan"),
            ("x='a,b'", "a,b", "a b"),
            ("x=true", "True true", "false"),
            ("x>2020-01-31", "2020-02-01", "2019-12-31"),
        ];
        for (test, passing, failing) in cases {
            let condition: Condition = test.parse().unwrap();
            let holds = |text: &str| condition.holds(Value::User(Kind::Text, text.as_bytes()));
            assert!(passing.split(' ').all(holds) && !failing.split(' ').any(holds), "{test}");
            assert!(!holds(" ") && !condition.holds(Value::Missing), "{test}");
        }
        for test in ["clues", "=5", "x=", "x=1,,2", "x<1,2", "x=>5", "x<>5"] {
            assert!(test.parse::<Condition>().is_err(), "{test}");
        }
    }
}
