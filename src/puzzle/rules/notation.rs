//! Reads the notation: a subset of that of Interactive Sudoku Solver, such as `.Cage~7~R1C1~R1C2.~R1C5_2`.

use std::collections::HashSet;

use super::{Entry, Name, Rules, regions};
use crate::puzzle::shape::{Shape, lowest, only};

const MOST_RULES: usize = 10_000;
const TOO_MANY: &str = "it has more than 10,000 rules";
const MOST_CELLS_IN_RULE: usize = 81;
const HIGHEST_NUMBER: i32 = 9999;
pub(crate) const SIDES: [usize; 4] = [4, 6, 8, 9];
/// So much of a rule is shown in a message.
const SHOWN: usize = 40;

/// Whether a word is meant as the notation, though it may be malformed.
pub(crate) fn is_notation(word: &[u8]) -> bool {
    match word {
        [b'.', b'~', b'R' | b'r', ..] => true,
        [b'.', b'A'..=b'Z', ..] => {
            let first = word[1..].split(|&byte| byte == b'.').next().unwrap_or_default();
            word.contains(&b'~') || first.len() > 1 && Name::NAMES.iter().any(|name| name.as_bytes() == first)
        }
        _ => false,
    }
}

/// That of its first `Shape`, if that is a square.
pub(crate) fn stated_side(text: &str) -> Option<usize> {
    let start = memchr::memchr_iter(b'S', text.as_bytes())
        .find(|&at| text[at..].starts_with("Shape~") && text[..at].ends_with('.'))?;
    let (rows, columns) = text[start..].split('.').next()?.strip_prefix("Shape~")?.split_once('x')?;
    rows.parse().ok().filter(|_| rows == columns)
}

/// For words as short as these, a plain loop is several times as fast as the search of `str::split_once`.
#[inline(always)]
fn split_once(text: &str, mark: u8) -> (&str, Option<&str>) {
    match text.bytes().position(|byte| byte == mark) {
        Some(place) => (&text[..place], Some(&text[place + 1..])),
        None => (text, None),
    }
}

#[inline(always)]
fn split(text: &str, mark: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let word;
        (word, rest) = split_once(rest?, mark);
        Some(word)
    })
}

/// What comes after a rule's name.
#[derive(Clone, Copy, PartialEq)]
enum Arguments {
    Nothing,
    Map,
    Direction,
    Cells,
    NumberAndCells,
    NumberAndEdge,
}

impl Name {
    fn arguments(self) -> Arguments {
        use Name::*;
        match self {
            NoBoxes | Windoku | DisjointSets | AntiKnight | AntiKing | AntiConsecutive | StrictKropki
            | StrictXV => Arguments::Nothing,
            Jigsaw => Arguments::Map,
            Diagonal => Arguments::Direction,
            Cage | Sum | Whisper | Modular => Arguments::NumberAndCells,
            LittleKiller => Arguments::NumberAndEdge,
            AllDifferent | Arrow | RegionSumLine | Zipper | Thermo | Renban | Palindrome | Entropic
            | WhiteDot | BlackDot | X | V | GreaterThan | Candidates => Arguments::Cells,
        }
    }
}

impl Rules {
    /// Adds the rules of a text, and puts its givens among `givens`. A rule that it has already is not added again.
    pub fn read(&mut self, text: &str, givens: &mut [u8]) -> Result<(), String> {
        Reader { givens, rules: self }.read(text)
    }

    /// The whole puzzle.
    pub fn notation(&self, givens: &[u8]) -> String {
        let side = self.shape.side();
        let figure = |number: usize| char::from(b'0' + number as u8);
        let mut text = self.text().to_owned();
        let filled = givens.iter().enumerate().filter(|(_, digit)| **digit != 0);
        for (count, (cell, &digit)) in filled.enumerate() {
            text.extend((count == 0).then_some('.'));
            text.extend([
                '~',
                'R',
                figure(cell / side + 1),
                'C',
                figure(cell % side + 1),
                '_',
                figure(digit.into()),
            ]);
        }
        text
    }
}

struct Reader<'a> {
    givens: &'a mut [u8],
    rules: &'a mut Rules,
}

impl Reader<'_> {
    fn read(&mut self, text: &str) -> Result<(), String> {
        let shape = self.rules.shape;
        let count = memchr::memchr_iter(b'.', text.as_bytes()).count();
        if !SIDES.contains(&shape.side()) {
            return Err(format!("rules are not supported on {shape}; their sides are 4, 6, 8 and 9"));
        } else if count > MOST_RULES {
            return Err(TOO_MANY.to_owned());
        }
        let known: HashSet<String> = self.rules.iter().map(|rule| rule.text[1..].to_owned()).collect();
        let pieces = text
            .strip_prefix('.')
            .ok_or_else(|| format!("a rule starts with a dot, unlike {text:.SHOWN$?}"))?;
        self.rules.text.reserve(text.len());
        self.rules.cells.reserve(shape.cells());
        self.rules.entries.reserve(count);
        // A sentence may end with it.
        for piece in split(pieces.strip_suffix('.').unwrap_or(pieces), b'.') {
            if known.is_empty() || !known.contains(piece) {
                self.read_piece(piece)?;
            }
        }
        if self.rules.entries.len() > MOST_RULES { Err(TOO_MANY.to_owned()) } else { Ok(()) }
    }

    fn read_piece(&mut self, piece: &str) -> Result<(), String> {
        let mut words = split(piece, b'~');
        let name = words.next().unwrap_or_default();
        let side = self.rules.shape.side();
        let outcome = match name.parse() {
            Ok(Name::Candidates) if !piece.is_empty() => words.try_for_each(|word| self.read_given(word)),
            Ok(Name::Candidates) => Err("there is nothing after its dot".to_owned()),
            Ok(name) => self.read_rule(name, piece, words),
            Err(_) if piece == format!("Shape~{side}x{side}") => Ok(()),
            Err(_) if name == "Shape" => {
                Err(format!("the grid is {side}x{side}, and a side must be 4, 6, 8 or 9"))
            }
            Err(_) => return Err(format!("{name:.SHOWN$} is not supported")),
        };
        outcome.map_err(|cause| format!("in the rule .{piece:.SHOWN$}, {cause}"))
    }

    fn cell(&self, word: &str) -> Result<u8, String> {
        let side = self.rules.shape.side() as u8;
        match *word.as_bytes() {
            [b'R' | b'r', row @ b'1'..=b'9', b'C' | b'c', column @ b'1'..=b'9']
                if row.max(column) - b'0' <= side =>
            {
                Ok((row - b'1') * side + column - b'1')
            }
            _ => Err(format!("{word:.SHOWN$?} is no cell of a {side}x{side} grid")),
        }
    }

    /// Candidates, and a given that contradicts another, stay among the rules.
    fn read_given(&mut self, word: &str) -> Result<(), String> {
        let (cell, digits) = split_once(word, b'_');
        let digits = digits.ok_or_else(|| format!("{word:.SHOWN$?} has no digit"))?;
        let cell = self.cell(cell)?;
        let side = self.rules.shape.side();
        let add = |set: u32, digit: &str| match *digit.as_bytes() {
            [figure @ b'1'..=b'9'] if usize::from(figure - b'0') <= side => Ok(set | only(figure - b'0')),
            _ => Err(format!("{digit:.SHOWN$?} is no digit from 1 to {side}")),
        };
        let digits = split(digits, b'_').try_fold(0, add)?;
        let given = &mut self.givens[usize::from(cell)];
        if digits.is_power_of_two() && [0, lowest(digits)].contains(given) {
            *given = lowest(digits);
        } else if self.rules.entries.len() >= MOST_RULES {
            return Err(TOO_MANY.to_owned());
        } else {
            self.rules.cells.push(cell);
            self.push(Name::Candidates, digits as i32, 1, &format!("~{word}"));
        }
        Ok(())
    }

    /// The rule's cells are the last so many.
    fn push(&mut self, name: Name, number: i32, cells: usize, piece: &str) {
        let rules = &mut *self.rules;
        let start = rules.text.len();
        rules.text.push('.');
        rules.text.push_str(piece);
        rules.has_boxes &= name != Name::NoBoxes;
        let cells = rules.cells.len() - cells..rules.cells.len();
        rules.entries.push(Entry { name, number, cells, text: start..rules.text.len() });
    }

    fn read_rule<'a>(
        &mut self,
        name: Name,
        piece: &str,
        words: impl Iterator<Item = &'a str>,
    ) -> Result<(), String> {
        let shape = self.rules.shape;
        let first_cell = self.rules.cells.len();
        let mut words = words.peekable();
        let arguments = name.arguments();
        let number = match arguments {
            Arguments::Direction => words
                .next()
                .and_then(|word| word.parse().ok())
                .filter(|number: &i32| number.abs_diff(0) == 1)
                .ok_or("1 or -1 must follow")?,
            _ if name == Name::Whisper && words.peek().is_some_and(|word| word.starts_with(['R', 'r'])) => 5,
            Arguments::NumberAndCells | Arguments::NumberAndEdge => {
                let least = i32::from(name == Name::Modular);
                let number = words.next().and_then(|word| word.parse().ok());
                let number = number.filter(|number| (least..=HIGHEST_NUMBER).contains(number));
                number.ok_or_else(|| format!("a number from {least} to {HIGHEST_NUMBER} must come first"))?
            }
            Arguments::Nothing | Arguments::Map | Arguments::Cells => 0,
        };
        match arguments {
            Arguments::Nothing if name == Name::Windoku && shape.side() != 9 => {
                return Err("the grid must be 9x9".to_owned());
            }
            // Each of these concerns the whole grid, so thousands of them would take long.
            Arguments::Nothing
                if words.peek().is_none() && self.rules.iter().any(|rule| rule.name == name) =>
            {
                return Ok(());
            }
            Arguments::Nothing | Arguments::Direction => {}
            Arguments::Map => {
                let map = words.next().unwrap_or_default().as_bytes();
                regions::check(map, shape)?;
                self.rules.last_map = Some(first_cell);
                self.rules.cells.extend_from_slice(map);
            }
            Arguments::NumberAndEdge => {
                let cell = self.cell(words.next().unwrap_or_default())?;
                self.rules.cells.extend(diagonal_from(cell, shape).ok_or("its cell must lie on an edge")?);
            }
            Arguments::Cells | Arguments::NumberAndCells => {
                for word in words.by_ref().take(MOST_CELLS_IN_RULE) {
                    self.rules.cells.push(self.cell(word)?);
                }
                check_cells(name, &self.rules.cells[first_cell..])?;
            }
        }
        if words.next().is_some() {
            return Err("there are too many arguments".to_owned());
        }
        self.push(name, number, self.rules.cells.len() - first_cell, piece);
        Ok(())
    }
}

fn check_cells(name: Name, cells: &[u8]) -> Result<(), &'static str> {
    let distinct = cells.iter().fold(0u128, |set, &cell| set | 1 << cell).count_ones() as usize;
    match name {
        _ if cells.is_empty() => Err("there is no cell"),
        Name::Arrow if cells.len() == 1 => Err("there is only one cell"),
        Name::Cage | Name::AllDifferent if distinct < cells.len() => Err("a cell is listed twice"),
        _ => Ok(()),
    }
}

/// A little killer's cells. `None` unless it starts on an edge.
fn diagonal_from(cell: u8, shape: Shape) -> Option<impl Iterator<Item = u8>> {
    let side = shape.side() as i32;
    let row = i32::from(cell) / side;
    let column = i32::from(cell) % side;
    let (down, across) = match (row, column) {
        (_, 0) if row < side - 1 => (1, 1),
        (0, _) => (1, -1),
        _ if column == side - 1 => (-1, -1),
        _ if row == side - 1 => (-1, 1),
        _ => return None,
    };
    let places = (0..side).map(move |step| (row + step * down, column + step * across));
    let is_inside = move |(row, column): &(i32, i32)| (0..side).contains(row) && (0..side).contains(column);
    Some(places.take_while(is_inside).map(move |(row, column)| (row * side + column) as u8))
}
