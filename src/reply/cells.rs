//! The cells that one word of a reply stands for.

use crate::find::{BLANK, Cell, cell_token, count_cells, count_clues};
use crate::puzzle::kind::PuzzleKind;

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
pub(super) fn spelling(word: &[u8], kind: PuzzleKind, width_before: usize) -> Spelling<'static> {
    if word.iter().all(|byte| b"-*".contains(byte)) {
        return Spelling::Drawing;
    }
    // In a box of two, "4." is a digit and a blank.
    let continues_pairs = width_before == 2 && word.len() == 2;
    // Where 1 was added to every cell, that is the highest.
    let one_more = kind.highest_number() as Cell + 1;
    let is_one_more = word.len() == 2 && str::from_utf8(word).is_ok_and(|word| word.parse() == Ok(one_more));
    let token = if is_one_more { Some(one_more) } else { cell_token(word, kind) };
    if let Some(cell) = token.filter(|_| !continues_pairs) {
        return Spelling::Token(cell);
    }
    // Such as `face` has only digits for letters.
    let is_plain_word = word.iter().all(u8::is_ascii_alphabetic)
        && count_clues(word, kind) > 0
        && !is_group(word.len(), kind);
    if is_plain_word || count_cells(word, kind) < word.len() {
        return Spelling::Text;
    }
    if let [b'*', b'*', number @ .., b'*', b'*'] = word
        && let Some(cell) = cell_token(number, kind).filter(|_| kind.side() > 9)
    {
        return Spelling::Token(cell);
    }
    let emphasis = emphasis_in(word, kind);
    let mut characters = word.iter().filter(|byte| !emphasis.contains(byte));
    let width = characters.clone().count();
    let may_end_sentence = characters.next_back() == Some(&b'.') && width > 1 && word != b"...";
    let fits_without_stop =
        is_group(width - 1, kind) && (!is_group(width, kind) || width_before == width - 1);
    let has_stop = may_end_sentence
        && fits_without_stop
        && (width_before == 1 || word.contains(&b'0') || count_clues(word, kind) > 0);
    Spelling::Characters { width: width - usize::from(has_stop), emphasis }
}

fn is_row_or_grid(width: usize, kind: PuzzleKind) -> bool {
    width == kind.side() || width == kind.cells()
}

/// Whether one word may have so many cells.
pub(super) fn is_group(width: usize, kind: PuzzleKind) -> bool {
    width == 1 || width == kind.shape().box_width() || is_row_or_grid(width, kind)
}

/// A star or an underscore is emphasis, or else a blank. The word's width tells which.
fn emphasis_in(word: &[u8], kind: PuzzleKind) -> &'static [u8] {
    let fits_without =
        |marks: &[u8]| is_group(word.iter().filter(|byte| !marks.contains(byte)).count(), kind);
    if is_stressed_digit(word) {
        b"*_"
    } else if is_row_or_grid(word.len(), kind) {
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

pub(super) fn are_digits(cells: &[Cell], kind: PuzzleKind) -> bool {
    cells.iter().all(|&cell| (1..=kind.highest_number()).contains(&cell.into()))
}

/// Whether the cells are 1, 2, 3 and so on, or 0, 1, 2: a table's headings, or what a row must hold.
pub(super) fn counts_up(cells: &[Cell]) -> bool {
    cells.first().is_some_and(|&first| first <= 1) && cells.windows(2).all(|pair| pair[1] == pair[0] + 1)
}

/// As `CellList` takes it.
pub(super) fn plain(cell: Cell) -> Cell {
    cell.min(BLANK)
}
