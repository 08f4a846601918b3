//! The cells that one word of a reply stands for.

use crate::find::{BLANK, Cell, cell_of_character, cell_token};
use crate::puzzle::shape::Shape;

/// Where 1 was added to every cell, the highest is this.
const TEN: Cell = 10;
/// A table's empty cell, until it is known whether that is a blank or only a space.
pub(super) const EMPTY_CELL: Cell = BLANK + 1;
/// A dash or a star by itself, which is a blank or a bullet.
pub(super) const DASH: Cell = BLANK + 2;

pub(super) enum Spelling<'a> {
    Text,
    /// A rule, or emphasis around nothing.
    Drawing,
    /// One cell, such as `5.0` or `null`.
    Token(Cell),
    /// The first so many of its characters, apart from these marks of emphasis.
    Characters {
        width: usize,
        emphasis: &'a [u8],
    },
}

/// `width_before` is how many cells the word before it has, or 0 if that is no cell.
pub(super) fn spelling(word: &[u8], shape: Shape, width_before: usize) -> Spelling<'static> {
    if word.iter().all(|byte| b"-*".contains(byte)) {
        return Spelling::Drawing;
    }
    // In a box of two, "4." is a digit and a blank.
    let continues_pairs = width_before == 2 && word.len() == 2;
    let token = if word == b"10" { Some(TEN) } else { cell_token(word, shape.into()) };
    if let Some(cell) = token.filter(|_| !continues_pairs) {
        return Spelling::Token(cell);
    }
    if !word.iter().all(|&byte| cell_of_character(byte).is_some()) {
        return Spelling::Text;
    }
    let emphasis = emphasis_in(word, shape);
    let mut characters = word.iter().filter(|byte| !emphasis.contains(byte));
    let width = characters.clone().count();
    let may_end_sentence = characters.next_back() == Some(&b'.') && width > 1 && word != b"...";
    let fits_without_stop =
        is_group(width - 1, shape) && (!is_group(width, shape) || width_before == width - 1);
    let has_stop =
        may_end_sentence && fits_without_stop && (width_before == 1 || word.iter().any(u8::is_ascii_digit));
    Spelling::Characters { width: width - usize::from(has_stop), emphasis }
}

fn is_row_or_grid(width: usize, shape: Shape) -> bool {
    width == shape.side() || width == shape.cells()
}

/// Whether one word may have so many cells.
pub(super) fn is_group(width: usize, shape: Shape) -> bool {
    width == 1 || width == shape.box_width() || is_row_or_grid(width, shape)
}

/// A star or an underscore is emphasis, or else a blank. The word's width tells which.
fn emphasis_in(word: &[u8], shape: Shape) -> &'static [u8] {
    let fits_without =
        |marks: &[u8]| is_group(word.iter().filter(|byte| !marks.contains(byte)).count(), shape);
    if is_stressed_digit(word) {
        b"*_"
    } else if is_row_or_grid(word.len(), shape) {
        b""
    } else if word.starts_with(b"__") && !fits_without(b"*") && fits_without(b"*_") {
        b"*_"
    } else {
        b"*"
    }
}

/// Such as `**5**`, perhaps at the end of a sentence. `_5_` could as well be a box's row.
fn is_stressed_digit(word: &[u8]) -> bool {
    let word = word.strip_suffix(b".").unwrap_or(word);
    matches!(
        word,
        [b'*', b'.' | b'0'..=b'9', b'*']
            | [b'*', b'*', b'.' | b'0'..=b'9', b'*', b'*']
            | [b'_', b'_', b'1'..=b'9', b'_', b'_']
    )
}

pub(super) fn is_digit(cell: &Cell) -> bool {
    (1..=9).contains(cell)
}

/// Whether the cells are 1, 2, 3 and so on, or 0, 1, 2: a table's headings, or what a row must hold.
pub(super) fn counts_up(cells: &[Cell]) -> bool {
    cells.first().is_some_and(|&first| first <= 1) && cells.windows(2).all(|pair| pair[1] == pair[0] + 1)
}

/// As `CellList` takes it.
pub(super) fn plain(cell: Cell) -> Cell {
    cell.min(BLANK)
}
