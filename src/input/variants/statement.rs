//! What one value says of the rules.

use super::cages;
use super::names::{Naming, OF_OTHER_RULES, is_named_as_regions, naming, variants_in_name, variants_in_text};
use crate::find::{is_missing_value, words};
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::rules::{is_notation, regions};
use crate::puzzle::shape::Shape;
use crate::table::json::{as_string, members, standard};
use crate::table::names::Role;

/// Rules that lie deeper within a value are not looked for.
const DEEPEST: usize = 4;
/// A text with more words describes rules, and may say anything of them.
const MOST_WORDS_IN_LABEL: usize = 4;

#[derive(Clone)]
pub enum Statement {
    /// All of a puzzle's rules.
    Notation(String),
    /// The same, in a column that is not named for rules. Beside other notation, it is another puzzle.
    UnnamedNotation(String),
    /// Cages or regions, turned into the notation, or why they cannot be.
    Part(Result<String, String>),
    /// Only the names of variants, which hold if the rules are given elsewhere.
    Label(Vec<&'static str>),
    /// Other boxes, if a grid of this side can have them.
    Box(Option<Shape>),
    Other,
}

#[derive(Clone)]
pub struct Stated {
    pub path: String,
    pub statement: Statement,
}

fn is_unnamed_notation(key: &str, value: &str) -> bool {
    is_notation(value.as_bytes()) && !value.contains(char::is_whitespace) && Role::of(key) == Role::Unknown
}

/// Whether a column whose name says nothing holds the map of a jigsaw.
pub fn is_unnamed_map(key: &str, value: &[u8], kind: PuzzleKind) -> bool {
    let map = value.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(value);
    let is_map =
        map.len() == kind.cells() && map.iter().all(u8::is_ascii_alphanumeric) && regions::is_like_map(map);
    is_map && kind.may_have_rules() && naming(key).is_none() && Role::of(key) == Role::Unknown
}

/// It gets a value's path, key, naming and text, and says whether it is done with the value.
type Visit<'a> = dyn FnMut(&str, &str, Option<Naming>, &str) -> bool + 'a;

/// Shows `visit` a value, and unless it is then done, those within.
fn walk(path: &str, key: &str, value: &str, depth: usize, visit: &mut Visit<'_>) {
    let text = as_string(value);
    let value = text.as_deref().unwrap_or(value).trim();
    // A model may say anything about the rules.
    if !visit(path, key, naming(key), value)
        && value.starts_with('{')
        && depth < DEEPEST
        && Role::of(key) != Role::Prediction
    {
        for (inner, value) in members(value).unwrap_or_default() {
            walk(&format!("{path}.{inner}"), &inner, value, depth + 1, visit);
        }
    }
}

/// Whether a column is named for rules or holds the notation, or a key within its value does.
pub fn may_state_rules(column: &str, value: &[u8]) -> bool {
    let mut may = false;
    walk(column, column, &standard(value.trim_ascii()), 0, &mut |_, key, naming, value| {
        may |= naming.is_some() || is_unnamed_notation(key, value);
        may
    });
    may
}

/// All that a column states. `value` is its text or its JSON.
pub fn stated_in(column: &str, value: &[u8], shape: Shape) -> Vec<Stated> {
    let mut found = Vec::new();
    walk(column, column, &standard(value.trim_ascii()), 0, &mut |path, key, naming, value| {
        let statement = match naming {
            Some(naming) => read(key, naming, value, shape),
            None if is_unnamed_notation(key, value) => Some(Statement::UnnamedNotation(value.to_owned())),
            None if is_unnamed_map(key, value.as_bytes(), shape.into()) => {
                read("regions", Naming::Rules, value, shape)
            }
            None => None,
        };
        let is_done = statement.is_some();
        found.extend(statement.map(|statement| Stated { path: path.to_owned(), statement }));
        is_done
    });
    found
}

fn numbers_in(value: &str) -> Vec<f64> {
    value.split(|mark: char| !mark.is_ascii_digit() && mark != '.').flat_map(str::parse).collect()
}

/// `None` if it states nothing, or only by its members.
fn read(key: &str, naming: Naming, value: &str, shape: Shape) -> Option<Statement> {
    match naming {
        _ if is_nothing(value, 0) => None,
        Naming::BoxHeight | Naming::BoxWidth | Naming::BoxShape => read_box(naming, value, shape),
        Naming::Sort => label(value, variants_in_text(value, &[])),
        Naming::Rules | Naming::Variant => read_rules(key, naming, value, shape),
    }
}

fn label(value: &str, variants: Vec<&'static str>) -> Option<Statement> {
    match variants {
        _ if variants.is_empty() => None,
        _ if value.split_whitespace().count() > MOST_WORDS_IN_LABEL => Some(Statement::Other),
        variants => Some(Statement::Label(variants)),
    }
}

fn read_box(naming: Naming, value: &str, shape: Shape) -> Option<Statement> {
    let side = shape.side();
    let whole = |number: f64| if number.fract() == 0.0 { number as usize } else { 0 };
    let numbers: Vec<usize> = numbers_in(value).into_iter().map(whole).collect();
    let is_square = shape.box_height() == shape.box_width();
    let stated = match (naming, &numbers[..]) {
        (_, []) => Some(shape),
        (Naming::BoxHeight, &[height]) => Shape::new(height, side / height.max(1)),
        (Naming::BoxWidth, &[width]) => Shape::new(side / width.max(1), width),
        (Naming::BoxShape, &[height, width]) => Shape::new(height, width),
        (Naming::BoxShape, &[size]) => {
            Some(shape).filter(|_| is_square && [shape.box_height(), side].contains(&size))
        }
        _ => None,
    };
    (stated != Some(shape)).then(|| Statement::Box(stated.filter(|stated| stated.side() == side)))
}

fn read_rules(key: &str, naming: Naming, value: &str, shape: Shape) -> Option<Statement> {
    let is_one_of = |words: &[&str]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
    if matches!(value.as_bytes(), [b'.', b'A'..=b'Z' | b'~', ..]) || value.contains("~R") {
        // People put each rule on a line of its own.
        return Some(Statement::Notation(value.split_ascii_whitespace().collect()));
    } else if variants_in_name(key).contains(&"cage")
        && let Some(cages) = cages::notation(value, shape)
    {
        return Some(Statement::Part(cages));
    }
    match as_map(value, shape) {
        Some(map) if is_map_of_boxes(&map, shape) => None,
        Some(map) if is_named_as_regions(key) => Some(Statement::Part(Ok(regions::notation(&map)))),
        Some(_) => Some(Statement::Other),
        None if is_named_as_regions(key) && is_damaged_map(value, shape) => {
            Some(Statement::Part(Err(format!("the map in {key:?} does not have {} cells", shape.cells()))))
        }
        None if naming == Naming::Rules && states_by_members(value, shape) => None,
        None if value.starts_with(['[', '{', '(']) => Some(Statement::Other),
        None if naming == Naming::Rules && is_one_of(&["true", "yes"]) => Some(Statement::Other),
        None if naming == Naming::Rules => label(value, variants_in_text(value, &OF_OTHER_RULES)),
        None if is_one_of(&["true", "yes", "1", "1.0", "both"]) => {
            Some(Statement::Label(variants_in_name(key)))
        }
        // Such as `12:r1c1,r1c2`.
        None if numbers_in(value).len() > 1 || is_one_of(&["main"]) => Some(Statement::Other),
        None => label(value, variants_in_text(value, &[])),
    }
}

/// Whether it is an object, of which each member is nothing or is a statement of its own.
fn states_by_members(value: &str, shape: Shape) -> bool {
    let is_understood = |(key, member): &(std::borrow::Cow<'_, str>, &str)| {
        let is_read =
            |naming| !member.starts_with('{') && read(key, naming, member.trim_matches('"'), shape).is_some();
        is_nothing(member, 0) || naming(key).is_some_and(is_read)
    };
    value.starts_with('{') && members(value).is_ok_and(|members| members.iter().all(is_understood))
}

/// Whether it has the long runs of equal symbols that the rows of a map have.
fn is_damaged_map(value: &str, shape: Shape) -> bool {
    let symbols: Vec<u8> = value.bytes().filter(u8::is_ascii_alphanumeric).collect();
    let repeats = symbols.windows(2).filter(|pair| pair[0] == pair[1]).count();
    symbols.len() > shape.side() && 3 * repeats > symbols.len()
}

/// Whether it is empty, false or the usual rules, or a list or object of nothing else.
fn is_nothing(value: &str, depth: usize) -> bool {
    const WORDS: [&str; 10] =
        ["", "0", "0.0", "false", "no", "standard", "classic", "normal", "regular", "sudoku"];
    let word = value.trim_matches(|mark: char| mark.is_whitespace() || "\"'[]{}(),".contains(mark));
    let has_only_nothing = || {
        members(value).is_ok_and(|members| members.iter().all(|(_, member)| is_nothing(member, depth + 1)))
    };
    WORDS.iter().any(|nothing| word.eq_ignore_ascii_case(nothing))
        || is_missing_value(word.as_bytes())
        || value.starts_with(['[', '{']) && depth < DEEPEST && has_only_nothing()
}

/// A symbol for each cell: a character, or a number or a name that stands by itself.
fn as_map(value: &str, shape: Shape) -> Option<Vec<&[u8]>> {
    let words: Vec<&[u8]> = words(value.as_bytes()).take(shape.cells() + 1).collect();
    let is_of_rows = words.iter().all(|word| word.len().is_multiple_of(shape.side()));
    let symbols = if is_of_rows { words.iter().flat_map(|word| word.chunks(1)).collect() } else { words };
    let is_short = |symbol: &&[u8]| symbol.len() <= 4;
    (symbols.len() == shape.cells() && symbols.iter().all(is_short)).then_some(symbols)
}

fn is_map_of_boxes(map: &[&[u8]], shape: Shape) -> bool {
    let box_of = |cell: usize| shape.units_by_cell()[cell][2];
    let agrees = |cell: usize, other: usize| (map[cell] == map[other]) == (box_of(cell) == box_of(other));
    (0..map.len()).all(|cell| (0..cell).all(|other| agrees(cell, other)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_the_name_and_the_value_must_state_rules() {
        let boxes = ["111222333".repeat(3), "444555666".repeat(3), "777888999".repeat(3)].concat();
        let jigsaw = boxes.replacen("1112", "1121", 1);
        let stating = [
            ("cages", r#"[{"sum": 3, "cells": [0, 1]}]"#),
            ("killerCages", "3:r1c1,r1c2"),
            ("Zipper Lines", "[['r1c1', 'r1c2']]"),
            ("kropki", "TRUE"),
            ("is_diagonal", "1"),
            ("visual_elements", r#""[{\"type\": \"lines\"}]""#),
            ("variant", "Anti-King"),
            ("puzzle_type", "thermometers"),
            ("rules", "Normal rules apply. Digits along a grey line rise."),
            ("region_map", &jigsaw),
            ("box_rows", "2"),
            ("box_shape", "[1, 9]"),
            ("meta", r#"{"more": {"arrows": [[1, 2]]}}"#),
        ];
        let silent = [
            ("region", "Europe"),
            ("region", "1"),
            ("regions", &boxes),
            ("cages", "[]"),
            ("constraints", r#"{"cages": [], "thermos": null}"#),
            ("rules", "Normal rules apply"),
            (
                "rules",
                "Each row, column and 3x3 region must have the digits 1 to 9, without breaking a rule.",
            ),
            ("follows_rules", "true"),
            ("variant", "B"),
            ("diagonal", "no"),
            ("symmetry", "diagonal"),
            ("type", "message"),
            ("box_rows", "3.0"),
            ("box_size", "3x3"),
            ("response", r#"{"rules": ["rows"]}"#),
        ];
        for (name, value) in stating {
            assert!(stated_in(name, value.as_bytes(), Shape::NINE).len() == 1, "{name}={value}");
        }
        for (name, value) in silent {
            assert!(stated_in(name, value.as_bytes(), Shape::NINE).is_empty(), "{name}={value}");
        }
    }
}
