//! Turns a list of `{"sum", "cells"}` into the notation.

use std::fmt::Write;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::puzzle::shape::Shape;

/// Any other key may change what a cage means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cage {
    /// Without one, its digits only differ.
    #[serde(deserialize_with = "Option::deserialize")]
    sum: Option<f64>,
    cells: Vec<Cell>,
    #[serde(default, rename = "id")]
    _id: IgnoredAny,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a cell is r1c1, a pair, or one number")]
enum Cell {
    Number(usize),
    Pair([usize; 2]),
    Name(String),
}

/// The number that stands for the first row or cell.
fn first_number(cages: &[Cage], shape: Shape) -> Result<usize, &'static str> {
    let cells = || cages.iter().flat_map(|cage| &cage.cells);
    let has = |in_pair: usize, alone: usize| {
        cells().any(|cell| match cell {
            Cell::Number(number) => *number == alone,
            Cell::Pair(pair) => pair.contains(&in_pair),
            Cell::Name(_) => false,
        })
    };
    if has(0, 0) || cells().all(|cell| matches!(cell, Cell::Name(_))) {
        Ok(0)
    } else if has(shape.side(), shape.cells()) {
        Ok(1)
    } else {
        Err("the cells of its cages could count from 0 or from 1; write them as r1c1")
    }
}

fn write(cages: &[Cage], shape: Shape) -> Result<String, String> {
    let first = first_number(cages, shape)?;
    let side = shape.side();
    let mut text = String::new();
    for cage in cages {
        let mut add =
            |piece: std::fmt::Arguments<'_>| text.write_fmt(piece).map_err(|error| error.to_string());
        add(format_args!(".Cage~{}", cage.sum.unwrap_or(0.0)))?;
        for cell in &cage.cells {
            let [row, column] = match cell {
                Cell::Number(number) => [(number - first) / side, (number - first) % side],
                Cell::Pair(pair) => pair.map(|number| number - first),
                Cell::Name(name) => match *name.as_bytes() {
                    [b'r' | b'R', row @ b'1'..=b'9', b'c' | b'C', column @ b'1'..=b'9'] => {
                        [row, column].map(|figure| usize::from(figure - b'1'))
                    }
                    _ => return Err(format!("a cage has {name:.40?}, which is no cell")),
                },
            };
            if row.max(column) >= side {
                return Err(format!("a cage has a cell outside the grid, if they count from {first}"));
            }
            add(format_args!("~R{}C{}", row + 1, column + 1))?;
        }
    }
    Ok(text)
}

/// `None` unless the value is meant as such a list.
pub(super) fn notation(value: &str, shape: Shape) -> Option<Result<String, String>> {
    // pandas writes such a column as Python does.
    let json = value.replace('\'', "\"").replace('(', "[").replace(')', "]").replace("None", "null");
    let is_such = json.starts_with('[') && json.contains("\"sum\"") && json.contains("\"cells\"");
    let cages = is_such.then(|| serde_json::from_str::<Vec<Cage>>(&json))?;
    Some(
        cages
            .map_err(|error| format!("its cages cannot be read: {error:.200}"))
            .and_then(|cages| write(&cages, shape)),
    )
}
