//! Knows the columns in which datasets state rules that we do not apply. Both the name and the value
//! must say so: `region=Europe` and `cages=[]` state none.

use crate::find::{is_missing_value, words};
use crate::puzzle::shape::Shape;
use crate::table::json::{as_string, members, standard};
use crate::table::names::{Role, letters_of};

/// Nothing but a variant is called so. They count anywhere in a name or a text.
const VARIANTS: [&str; 32] = [
    "antiking",
    "antiknight",
    "anticonsecutive",
    "argyle",
    "betweenline",
    "cage",
    "disjoint",
    "entropic",
    "evenodd",
    "fortress",
    "futoshiki",
    "greaterthan",
    "hypersudoku",
    "inequalit",
    "irregular",
    "jigsaw",
    "killer",
    "kropki",
    "lockout",
    "nonconsecutive",
    "oddeven",
    "palindrom",
    "quadruple",
    "regionsum",
    "renban",
    "sandwich",
    "skyscraper",
    "thermo",
    "visualelement",
    "whisper",
    "windoku",
    "zipper",
];
/// These have other meanings, and so count only as a whole name or word.
const PLAIN_VARIANTS: [&str; 9] =
    ["arrow", "consecutive", "diagonal", "hyper", "king", "knight", "modular", "samurai", "xv"];
/// The standard rules can be told without these words.
const OF_OTHER_RULES: [&str; 7] =
    ["adjacent", "circle", "increase", "orthogonally", "shaded", "sum", "along"];
/// What may stand before or after the part of a name that counts, as in `extra_regions`.
const FILLERS: [&str; 21] = [
    "additional",
    "description",
    "dot",
    "encoded",
    "extra",
    "game",
    "has",
    "id",
    "is",
    "json",
    "layout",
    "line",
    "list",
    "map",
    "name",
    "puzzle",
    "special",
    "sudoku",
    "sum",
    "text",
    "type",
];
/// Rules that lie deeper within a value are not looked for.
const DEEPEST: usize = 4;

/// What a name says that its column holds.
#[derive(Clone, Copy, PartialEq)]
enum Naming {
    /// One variant's constraints, such as `cages`, or a flag for it.
    Variant,
    /// Any rules, such as `rules` or `regions`.
    Rules,
    /// The sort of puzzle, or of anything else.
    Sort,
    BoxHeight,
    BoxWidth,
    /// Both, or one number for square boxes.
    BoxShape,
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

fn without_fillers(name: &str) -> &str {
    let name = singular(name);
    let shorter = FILLERS.iter().find_map(|filler| name.strip_suffix(filler).or(name.strip_prefix(filler)));
    shorter.map_or(name, without_fillers)
}

fn naming(key: &str) -> Option<Naming> {
    const LONGEST_NAME: usize = 64;
    let name = letters_of(Some(key).filter(|key| key.len() <= LONGEST_NAME)?);
    let of_box = ["box", "block", "subgrid"].iter().find_map(|word| name.strip_prefix(word));
    Some(match (of_box, without_fillers(&name)) {
        (Some("rows" | "height" | "h"), _) => Naming::BoxHeight,
        (Some("cols" | "columns" | "width" | "w"), _) => Naming::BoxWidth,
        (Some("shape" | "size"), _) => Naming::BoxShape,
        (_, "rule" | "ruleset" | "variant" | "variation" | "region" | "constraint") => Naming::Rules,
        (_, "kind" | "category") => Naming::Sort,
        (_, "") if name.ends_with("type") => Naming::Sort,
        (_, stem) if PLAIN_VARIANTS.contains(&stem) => Naming::Variant,
        _ if VARIANTS.iter().any(|variant| name.contains(variant)) => Naming::Variant,
        _ => return None,
    })
}

/// Whether a column is named for rules, or a key within its value is.
pub fn may_state_rules(column: &str, value: &[u8]) -> bool {
    find_path(column, &standard(value.trim_ascii()), 0, &|_, _| true).is_some()
}

/// Whether a column's grids are maps of regions or cages. A `killer_puzzle` is a puzzle still.
pub fn holds_maps(key: &str) -> bool {
    let name = letters_of(key);
    let is_of_grids =
        ["puzzle", "sudoku", "solution", "answer"].iter().any(|end| singular(&name).ends_with(end));
    matches!(naming(key), Some(Naming::Variant | Naming::Rules)) && !is_of_grids
}

/// The path at which a column states other rules, if it does. `value` is its text or its JSON.
pub fn stated_in(column: &str, value: &[u8], shape: Shape) -> Option<String> {
    find_path(column, &standard(value.trim_ascii()), 0, &|naming, value| states_rules(naming, value, shape))
}

/// The error for columns that state another shape of box. The input can then be opened again with that.
#[derive(Debug, thiserror::Error)]
#[error("{refusal}")]
pub struct StatedBox {
    pub shape: Shape,
    pub refusal: String,
}

/// The shape that a column gives to the boxes of a grid with this side, if it does.
pub fn stated_box(column: &str, value: &[u8], side: usize) -> Option<Shape> {
    let found = std::cell::Cell::new(None);
    let states_box = |naming: Naming, value: &str| {
        let numbers: Vec<usize> = numbers_in(value).into_iter().map(|number| number as usize).collect();
        let shape = match (naming, &numbers[..]) {
            (Naming::BoxHeight, &[height]) => Shape::new(height, side / height.max(1)),
            (Naming::BoxWidth, &[width]) => Shape::new(side / width.max(1), width),
            (Naming::BoxShape, &[height, width]) => Shape::new(height, width),
            _ => None,
        };
        found.set(shape.filter(|shape| shape.side() == side));
        found.get().is_some()
    };
    find_path(column, &standard(value.trim_ascii()), 0, &states_box).and(found.get())
}

fn numbers_in(value: &str) -> Vec<f64> {
    value.split(|mark: char| !mark.is_ascii_digit() && mark != '.').flat_map(str::parse).collect()
}

/// The path to the first value that is named for rules, and `passes`.
fn find_path(key: &str, value: &str, depth: usize, passes: &dyn Fn(Naming, &str) -> bool) -> Option<String> {
    let naming = naming(key);
    if naming.is_none() && !value.starts_with('{') && !value.starts_with("\"{") {
        return None;
    }
    let text = as_string(value);
    let value = text.as_deref().unwrap_or(value).trim();
    if naming.is_some_and(|naming| passes(naming, value)) {
        return Some(key.to_owned());
    }
    // A model may say anything about the rules.
    let may_hold_rules = value.starts_with('{') && depth < DEEPEST && Role::of(key) != Role::Prediction;
    let members = may_hold_rules.then(|| members(value).ok())??;
    let inner = members.iter().find_map(|(inner, value)| find_path(inner, value, depth + 1, passes))?;
    Some(format!("{key}.{inner}"))
}

fn states_rules(naming: Naming, value: &str, shape: Shape) -> bool {
    let numbers = || numbers_in(value);
    let height = shape.box_height() as f64;
    let width = shape.box_width() as f64;
    let is_one_of = |words: &[&str]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
    match naming {
        _ if is_nothing(value, 0) => false,
        Naming::BoxHeight => !numbers().is_empty() && numbers() != [height],
        Naming::BoxWidth => !numbers().is_empty() && numbers() != [width],
        Naming::BoxShape => {
            let is_square = height == width && (numbers() == [height] || numbers() == [height * width]);
            !numbers().is_empty() && numbers() != [height, width] && !is_square
        }
        Naming::Sort => names_variant(value, &[]),
        Naming::Rules | Naming::Variant => match as_map(value, shape) {
            Some(map) => !is_map_of_boxes(&map, shape),
            None if value.starts_with(['[', '{', '(']) || is_one_of(&["true", "yes"]) => true,
            None if naming == Naming::Rules => names_variant(value, &OF_OTHER_RULES),
            // Such as `12:r1c1,r1c2`.
            None => {
                numbers().len() > 1 || is_one_of(&["1", "1.0", "both", "main"]) || names_variant(value, &[])
            }
        },
    }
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

fn names_variant(text: &str, further_words: &[&str]) -> bool {
    let text = text.to_lowercase();
    let words: Vec<&str> =
        text.split(|mark: char| !mark.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let starts_variant = |word: &str| VARIANTS.iter().any(|variant| word.starts_with(variant));
    let is_telling = |word: &&str| {
        starts_variant(word)
            || PLAIN_VARIANTS.iter().chain(further_words).any(|plain| singular(word) == *plain)
    };
    words.iter().any(is_telling)
        || words.windows(2).any(|pair| {
            starts_variant(&pair.concat()) || pair == ["white", "dot"] || pair == ["black", "dot"]
        })
        || matches!(words.concat().as_str(), "x" | "xsudoku" | "sudokux")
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
            assert!(stated_in(name, value.as_bytes(), Shape::NINE).is_some(), "{name}={value}");
        }
        for (name, value) in silent {
            assert_eq!(stated_in(name, value.as_bytes(), Shape::NINE), None, "{name}={value}");
        }
    }
}
