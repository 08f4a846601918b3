//! What a value or a line is, taken whole. Detection goes by this.

use super::diagnose::has_spaces_for_blanks;
use super::read::{SEVERAL, pick_puzzle};
use super::scan::{finds, shortest_remains};
use super::words::{
    count_cells, is_decimal, is_foreign_number, is_missing_value, is_scientific, is_status, is_title, trim,
    words,
};
use crate::puzzle::any::Puzzle;
use crate::puzzle::grid::CELLS;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::prose::is_prose;

/// From the weakest sign of a puzzle to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    #[default]
    Empty,
    Number,
    Text,
    /// What we write where a grid is missing.
    Status,
    /// It has digits enough to be a puzzle in a form that we cannot read.
    ManyDigits,
    /// It may once have been a grid.
    Damaged,
    /// More than one puzzle.
    Several,
    /// A grid without blanks.
    Full,
    /// A grid with blanks.
    Puzzle,
}

impl Content {
    pub fn is_grid(self) -> bool {
        self >= Content::Full
    }

    pub fn is_like_grid(self) -> bool {
        self >= Content::Damaged
    }
}

#[derive(Clone, Debug, Default)]
pub struct Look {
    pub content: Content,
    pub grid: Option<Puzzle>,
    /// It holds something like a grid, and more besides.
    pub is_prose: bool,
    /// A full grid stands in it, perhaps beside a puzzle.
    pub has_full: bool,
}

impl From<Content> for Look {
    fn from(content: Content) -> Look {
        Look { content, ..Look::default() }
    }
}

impl Look {
    pub fn of_grid(grid: Result<Puzzle, String>) -> Look {
        let Ok(grid) = grid else { return Content::Damaged.into() };
        let content = if grid.is_full() { Content::Full } else { Content::Puzzle };
        Look { content, has_full: grid.is_full(), grid: Some(grid), is_prose: false }
    }

    pub fn of_text(text: &[u8], kind: PuzzleKind) -> Look {
        let text = trim(text);
        let finds = finds(text, kind);
        let Some(first) = finds.first() else { return Look::without_grid(text, kind) };
        let look = match pick_puzzle(text, &finds, false, kind) {
            Err(cause) if cause == SEVERAL => Content::Several.into(),
            found => Look::of_grid(found.map(|found| found.grid)),
        };
        let is_alone = [&text[..first.span.start], &text[first.span.end..]].into_iter().all(|beside| {
            words(beside).all(|word| beside[word].iter().all(|byte| b"+-".contains(byte) || !byte.is_ascii()))
        });
        let has_full = finds.iter().flat_map(|find| &find.grid).any(Puzzle::is_full);
        Look { is_prose: !is_alone || is_prose(text, kind.size()), has_full, ..look }
    }

    pub fn without_grid(text: &[u8], kind: PuzzleKind) -> Look {
        let digits = text.iter().filter(|byte| matches!(byte, b'1'..=b'9')).count();
        let is_id = || {
            words(text).count() == 1
                && text.iter().filter(|byte| byte.is_ascii_alphabetic()).count() > 4
                && text.len() != kind.cells()
        };
        let is_long =
            text.len() > 40 || kind.size().is_small() && text.len() >= shortest_remains(PuzzleKind::Four);
        let is_mostly_cells = is_long
            && 10 * count_cells(text) >= 9 * text.len()
            && digits > 0
            && !is_foreign_number(text, kind);
        let has_many_digits = digits >= kind.size().fewest_clues()
            && text.len() >= shortest_remains(kind)
            && !text.iter().any(|byte| (b'1' + kind.side() as u8..=b'9').contains(byte));
        Look::from(match text {
            [] => Content::Empty,
            _ if is_status(text) => Content::Status,
            _ if is_decimal(text, kind) => Content::Number,
            _ if is_scientific(text) || is_mostly_cells || has_spaces_for_blanks(text, kind) => {
                Content::Damaged
            }
            _ if str::from_utf8(text).is_ok_and(|text| text.parse::<f64>().is_ok()) => Content::Number,
            _ if has_many_digits && !is_id() => Content::ManyDigits,
            _ => Content::Text,
        })
    }
}

fn is_drawn(text: &[u8]) -> bool {
    !text.iter().any(|byte| byte.is_ascii_digit() || *byte == b'.')
}

/// Whether a line above the first good record is a damaged record, and not a title.
pub fn is_like_record(line: &[u8], kind: PuzzleKind) -> bool {
    let words = words(line).map(|span| &line[span]);
    let is_mostly_cells = 2 * count_cells(line) > words.clone().map(<[u8]>::len).sum();
    let is_rule = line.len() != CELLS && is_drawn(line);
    is_mostly_cells && !is_rule && !is_title(line)
        || is_missing_value(trim(line))
        || is_like_puzzle(line, kind)
}

/// Whether a line shows that its file is meant to hold puzzles, though it has no good one.
pub fn is_like_puzzle(line: &[u8], kind: PuzzleKind) -> bool {
    let words = words(line).map(|span| &line[span]);
    let is_long = |word: &[u8]| {
        word.len() >= if kind.size().is_small() && is_drawn(word) { CELLS } else { kind.cells().min(36) }
    };
    let is_long_run = |word: &[u8]| is_long(word) && 4 * count_cells(word) >= 3 * word.len();
    let is_filler = |word: &[u8]| is_status(word) || count_cells(word) == word.len();
    let is_our_row = words.clone().last().is_some_and(is_status)
        || words.clone().all(is_filler) && words.clone().any(is_status);
    let is_spaced =
        words.clone().filter(|word| word.len() == 1 && count_cells(word) == 1).count() > kind.cells() * 3 / 4;
    is_our_row
        || is_spaced
        || trim(line) == b"\"\""
        || words.clone().any(|word| is_long_run(word) || is_scientific(word))
}
