//! One `NAME OP VALUE` test, and how values compare.

use std::cmp::Ordering;
use std::str::FromStr;

use super::value::{Number, with_text};
use crate::find::is_missing_value;
use crate::output::{Field, ValueType};
use crate::puzzle::any::Puzzle;
use crate::puzzle::rating::Rating;
use crate::support::error::{Error, Result, printable};
use crate::table::columns::Value;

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

    /// `None` if they are of different kinds, or the value is missing.
    #[inline]
    fn order_of(&self, value: Value<'_>) -> Option<Ordering> {
        if let Some(number) = self.number {
            return Number::of(value)?.compare(number);
        }
        with_text(value, |text| {
            let text = text?;
            match self.rating {
                Some(rating) => Some(text.parse::<Rating>().ok()?.cmp(&rating)),
                // Python and R write these with capitals.
                None if matches!(&*self.text, "true" | "false") && text.eq_ignore_ascii_case(&self.text) => {
                    Some(Ordering::Equal)
                }
                None => Some(text.cmp(&self.text)),
            }
        })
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
        for literal in &mut self.literals {
            let value_type = field.spec().value_type;
            let words = match value_type {
                ValueType::Word(words) => Some(words),
                ValueType::Flag => Some(&["false", "true"][..]),
                _ => None,
            };
            if words.is_some() {
                *literal = Literal::new(&literal.text.to_lowercase());
            }
            let Literal { text, number, .. } = literal;
            let expected = match (words, value_type) {
                (Some(_), _) if is_ordered && field != Field::Rating => "has no order".to_owned(),
                (Some(words), _) if !words.contains(&text.as_str()) => {
                    format!("is one of {}, and never {text:?}", words.join(", "))
                }
                (_, ValueType::Integer | ValueType::Tenths) if number.is_none() => {
                    format!("is a number, and never {text:?}")
                }
                (_, ValueType::Puzzle | ValueType::Answer) => match Puzzle::from_characters(text) {
                    Ok(grid) if grid.rules.is_some() => {
                        "is a grid here, and its rules are the field rules".to_owned()
                    }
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
        let mut orders = self.literals.iter().map(|literal| literal.order_of(value));
        match self.operator {
            Operator::OneOf => orders.any(|order| order == Some(Ordering::Equal)),
            Operator::NoneOf => {
                orders.all(|order| order != Some(Ordering::Equal)) && with_text(value, |text| text.is_some())
            }
            Operator::Beyond(side, or_equal) => {
                orders.flatten().any(|order| order == side || or_equal && order.is_eq())
            }
        }
    }

    /// Why an input's value cannot be put in order with a number or a rating, if it cannot.
    pub(super) fn misfit(&self, value: Value<'_>) -> Option<String> {
        let literal = &self.literals[0];
        if !matches!(self.operator, Operator::Beyond(..)) || literal.order_of(value).is_some() {
            return None;
        }
        let wanted = if literal.number.is_some() { "number" } else { "rating" };
        with_text(value, |text| {
            let text = text.filter(|text| !is_missing_value(text.as_bytes()))?;
            Some(format!("the test on {:?} needs a {wanted}, and \"{text:.40}\" is none", self.name))
        })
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
