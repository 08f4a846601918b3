//! Knows puzzles of the sizes that we do not solve, in any layout, so that they are refused by name.
//!
//! Whatever the layout, a grid's cells follow one another with only punctuation between them.

use super::cell::cell_token;
use super::words::ascii_words;
use crate::puzzle::grid::{CELLS, cell_value};
use crate::puzzle::kind::{PuzzleKind, unsupported_side};

/// The usual ones first, since a sparse grid may pass for a smaller one.
const SIDES: [usize; 10] = [16, 25, 12, 36, 20, 49, 15, 14, 10, 8];
/// So many words, such as an id or a count, may run into the cells from before.
const MOST_STRAYS: usize = 2;

pub struct OtherSize {
    side: usize,
    /// Its lines keep the rules, with symbols that no small grid has.
    pub is_sure: bool,
}

impl OtherSize {
    pub fn refusal(&self) -> String {
        format!("{}; the sizes are 4x4, 6x6 and 9x9", unsupported_side(self.side))
    }
}

/// 0 for a blank, and from 10 for a letter.
fn symbol_of(character: u8) -> Option<u8> {
    cell_value(character).or_else(|| char::from(character).to_digit(36).map(|value| value as u8))
}

/// A word as one cell, or else as a cell for each character.
fn symbols_of(word: &[u8]) -> Option<Vec<u8>> {
    let is_short = word.len() == 2 || word.len() == 4 && word.ends_with(b".0") || word.ends_with(b"e+01");
    let number = str::from_utf8(word).ok().filter(|_| is_short).and_then(|number| number.parse::<f64>().ok());
    let cell = number.filter(|number| (10.0..50.0).contains(number)).map(|number| number.round() as u8);
    let cell = cell.or_else(|| cell_token(word, PuzzleKind::Standard).map(|cell| cell as u8 % 16));
    let padded = || matches!(word, [b'0' | b'.' | b'_' | b'-', _]).then(|| symbol_of(word[1]))?;
    cell.or_else(padded).map(|cell| vec![cell]).or_else(|| word.iter().copied().map(symbol_of).collect())
}

/// Words of `group` cells each, end to end.
#[derive(Default)]
struct SymbolRun {
    group: usize,
    symbols: Vec<u8>,
}

impl SymbolRun {
    fn as_side(&self, side: usize) -> Option<OtherSize> {
        let cells = side * side;
        let count = self.symbols.len();
        (count >= cells && (side.is_multiple_of(self.group) || self.group == cells)).then_some(())?;
        let mut firsts = self.symbols.windows(cells).step_by(self.group).take(1 + MOST_STRAYS);
        let is_sure = firsts.any(|grid| self.has_symbols_for(side, grid) && keeps_rules(grid, side));
        (is_sure || self.has_shape_for(side)).then_some(OtherSize { side, is_sure })
    }

    fn is_whole_grids(&self, side: usize) -> bool {
        self.symbols.len().is_multiple_of(side * side) && !self.symbols.len().is_multiple_of(CELLS)
    }

    /// Whether they are more than a grid that we read could show.
    fn has_symbols_for(&self, side: usize, grid: &[u8]) -> bool {
        match side {
            8 => distinct(grid) > 6 && !grid.contains(&9) && !self.symbols.len().is_multiple_of(CELLS),
            10 => distinct(grid) > 9 && !self.symbols.len().is_multiple_of(CELLS),
            _ => distinct(grid) > 9 || self.is_whole_grids(side) && grid.iter().any(|&symbol| symbol > 6),
        }
    }

    /// For grids that break the rules. Only the usual sizes are guessed at.
    fn has_shape_for(&self, side: usize) -> bool {
        let symbols = distinct(&self.symbols);
        let blanks = self.symbols.len() - clues(&self.symbols);
        let is_like_grids = self.group == side * side || 4 * blanks > self.symbols.len();
        SIDES[..3].contains(&side)
            && (symbols == side && blanks > 0
                || symbols <= side && self.is_whole_grids(side) && is_like_grids)
    }
}

fn keeps_rules(grid: &[u8], side: usize) -> bool {
    let has_no_repeat = |line: &[u8]| distinct(line) == clues(line);
    let column = |first: usize| grid[first..].iter().copied().step_by(side).collect::<Vec<u8>>();
    distinct(grid) <= side
        && grid.chunks(side).all(has_no_repeat)
        && (0..side).all(|first| has_no_repeat(&column(first)))
}

fn clues(symbols: &[u8]) -> usize {
    symbols.iter().filter(|&&symbol| symbol != 0).count()
}

fn distinct(symbols: &[u8]) -> usize {
    (symbols.iter().fold(0u64, |seen, symbol| seen | 1 << symbol) >> 1).count_ones() as usize
}

pub fn other_size(text: &[u8]) -> Option<OtherSize> {
    // Within JSON, a grid's line ends are escaped.
    let text = String::from_utf8_lossy(text).replace("\\n", "\n");
    let mut runs = vec![SymbolRun::default()];
    for line in text.as_bytes().split(|byte| b"\r\n".contains(byte)).filter(|line| !is_rule(line)) {
        let line = with_empty_cells_filled(line);
        for symbols in ascii_words(&line).map(|word| symbols_of(&line[word]).unwrap_or_default()) {
            match runs.last_mut() {
                Some(run) if run.group == symbols.len() => run.symbols.extend(symbols),
                _ => runs.push(SymbolRun { group: symbols.len(), symbols }),
            }
        }
    }
    let size_of = |run: &SymbolRun| {
        SIDES.into_iter().filter_map(|side| run.as_side(side)).min_by_key(|size| !size.is_sure)
    };
    // The last run may be cut short, so the first decides the side.
    let mut sizes = runs.iter().filter_map(size_of);
    let first = sizes.next()?;
    Some(sizes.find(|later| later.is_sure && later.side == first.side).unwrap_or(first))
}

fn is_rule(line: &[u8]) -> bool {
    line.iter().all(|byte| b"-+=|:*.' \t".contains(byte) || !byte.is_ascii())
        && (line.contains(&b'+') || line.windows(3).any(|three| three == b"---"))
}

/// A table may have nothing between its separators for a blank.
fn with_empty_cells_filled(line: &[u8]) -> Vec<u8> {
    let cells: Vec<&[u8]> = line.split(|byte| b",;\t".contains(byte)).collect();
    let is_table_row = cells.len() >= 8 && !line.contains(&b'[');
    cells
        .into_iter()
        .map(|cell| if cell.is_empty() && is_table_row { b"." } else { cell })
        .collect::<Vec<_>>()
        .join(&b',')
}
