//! The characters that stand for a grid's digits in text.

use std::sync::{Mutex, PoisonError};

use super::cells::CellSlice;
use super::grid::cell_value;
use super::shape::{LONGEST_SIDE, Shape};

const USUAL: &str = "123456789ABCDEFGHIJKLMNOP";
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXY";
const FROM_ZERO: &str = "0123456789ABCDEFGHIJKLMNO";

/// By default `1` to `9`, and then letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symbols(Option<&'static Alphabet>);

#[derive(Debug, PartialEq, Eq)]
struct Alphabet {
    /// In ascending order.
    text: String,
    /// By character, in either letter case: its digit, or 0 for a blank.
    values: [Option<u8>; 256],
}

impl Symbols {
    pub const USUAL: Symbols = Symbols(None);

    /// From the digits in ascending order. Also gives the shape that so many stand for.
    pub fn parse(text: &str) -> Result<(Symbols, Shape), String> {
        let is_repeat = |(place, symbol): (usize, u8)| {
            text.as_bytes()[..place].iter().any(|earlier| earlier.eq_ignore_ascii_case(&symbol))
        };
        if !text.bytes().all(|symbol| symbol.is_ascii_alphanumeric())
            || text.bytes().take(LONGEST_SIDE).enumerate().any(is_repeat)
        {
            return Err("the symbols must be ASCII letters and digits that all differ, whatever their case"
                .to_owned());
        }
        let shape =
            Shape::of_side(text.len()).ok_or_else(|| format!("no size has {} symbols", text.len()))?;
        Ok((Symbols::of(text), shape))
    }

    /// Each alphabet is made once and kept, so that a kind of puzzle can be copied freely.
    fn of(text: &str) -> Symbols {
        static KNOWN: Mutex<Vec<&'static Alphabet>> = Mutex::new(Vec::new());
        if USUAL.starts_with(text) {
            return Symbols::USUAL;
        }
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.iter().any(|alphabet| alphabet.text == text) {
            let mut values =
                std::array::from_fn(|character| cell_value(character as u8).filter(|&value| value == 0));
            for (symbol, digit) in text.bytes().zip(1..) {
                values[usize::from(symbol.to_ascii_lowercase())] = Some(digit);
                values[usize::from(symbol.to_ascii_uppercase())] = Some(digit);
            }
            known.push(Box::leak(Box::new(Alphabet { text: text.to_owned(), values })));
        }
        Symbols(known.iter().copied().find(|alphabet| alphabet.text == text))
    }

    /// The sets that a text may use without saying so, the usual one first.
    pub fn known_for(side: usize) -> impl Iterator<Item = Symbols> {
        let sets = [USUAL, LETTERS].into_iter().chain((side > 9).then_some(FROM_ZERO));
        sets.map(move |set| Symbols::of(&set[..side]))
    }

    #[inline(always)]
    pub fn are_usual(self) -> bool {
        self.0.is_none()
    }

    pub fn text(self, side: usize) -> &'static str {
        self.0.map_or(&USUAL[..side], |alphabet| &alphabet.text)
    }

    /// Whether a number that stands by itself is that digit. It is not where a figure stands for another.
    #[inline]
    pub fn allow_numbers(self) -> bool {
        let is_itself = |(symbol, digit): (u8, u8)| !symbol.is_ascii_digit() || symbol - b'0' == digit;
        self.0.is_none_or(|alphabet| alphabet.text.bytes().zip(1..).all(is_itself))
    }

    /// A character's digit, or 0 for a blank. A usual figure has its value even if that is too high.
    #[inline(always)]
    pub fn value(self, character: u8, side: usize) -> Option<u8> {
        let letter = || {
            let digit = character.to_ascii_uppercase().checked_sub(b'A')? + 10;
            (usize::from(digit) <= side).then_some(digit)
        };
        match self.0 {
            None => cell_value(character).or_else(letter),
            Some(alphabet) => alphabet.values[usize::from(character)],
        }
    }
}

/// How grids are written.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub symbols: Symbols,
    pub blank: u8,
}

impl Pen {
    /// With a dot for a blank.
    pub fn of(symbols: Symbols) -> Pen {
        Pen { symbols, blank: b'.' }
    }

    /// Fills the start of `text` with a character for each cell.
    #[inline(always)]
    pub fn write(self, cells: &[u8], text: &mut [u8]) {
        match self.symbols.0 {
            None => cells.write_text(self.blank, text),
            Some(alphabet) => self.write_in(alphabet, cells, text),
        }
    }

    #[inline(never)]
    fn write_in(self, alphabet: &Alphabet, cells: &[u8], text: &mut [u8]) {
        for (character, &digit) in text.iter_mut().zip(cells) {
            let symbol = alphabet.text.as_bytes().get(usize::from(digit).wrapping_sub(1));
            *character = symbol.copied().unwrap_or(self.blank);
        }
    }

    pub fn to_text(self, cells: &[u8]) -> String {
        let mut text = vec![0; cells.len()];
        self.write(cells, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }
}
