//! What a value or a line is, taken whole. Detection goes by this.

use super::cell::{cell_token, count_cells, count_clues, is_missing_value};
use super::diagnose::has_spaces_for_blanks;
use super::flaw::Flaw;
use super::line::{is_drawn, is_rule, is_status, is_title};
use super::number::{is_decimal, is_foreign_number, is_scientific};
use super::prose::is_prose;
use super::read::pick_puzzle;
use super::scan::{finds, hides_puzzle, shortest_remains};
use super::tokens::{is_separator, trim, words};
use crate::puzzle::any::Puzzle;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::rules::is_notation;
use crate::puzzle::shape::Shape;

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
    pub fn of_grid(grid: Result<Puzzle, Flaw>) -> Look {
        let Ok(grid) = grid else { return Content::Damaged.into() };
        let content = if grid.is_full() { Content::Full } else { Content::Puzzle };
        Look { content, has_full: grid.is_full(), grid: Some(grid), is_prose: false }
    }

    pub fn of_text(text: &[u8], kind: PuzzleKind) -> Look {
        let text = trim(text);
        let finds = finds(text, kind);
        let Some(first) = finds.first() else { return Look::without_grid(text, kind) };
        let look = match pick_puzzle(text, &finds, false, kind) {
            Err(Flaw::Several) => Content::Several.into(),
            found => Look::of_grid(found.map(|found| found.grid)),
        };
        let is_alone = [&text[..first.span.start], &text[first.span.end..]]
            .into_iter()
            .flat_map(words)
            .flatten()
            .all(|byte| b"+-".contains(byte));
        let has_full = finds.iter().flat_map(|find| &find.grid).any(Puzzle::is_full);
        Look { is_prose: !is_alone || is_prose(text, kind), has_full, ..look }
    }

    pub fn without_grid(text: &[u8], kind: PuzzleKind) -> Look {
        let digits = count_clues(text, kind);
        let is_id = || {
            words(text).count() == 1
                && text.iter().filter(|byte| byte.is_ascii_alphabetic()).count() > 4
                && text.len() != kind.cells()
        };
        let is_long = text.len() > (kind.cells() / 2).max(40)
            || kind.side() < 9 && text.len() >= shortest_remains(Shape::FOUR.into());
        let is_mostly_cells = is_long
            && 10 * count_cells(text, kind) >= 9 * text.len()
            && digits > 0
            && !is_foreign_number(text, kind);
        let has_many_digits = digits >= kind.shape().fewest_clues()
            && text.len() >= shortest_remains(kind)
            && !text.iter().any(|byte| (b'1' + kind.side() as u8..=b'9').contains(byte));
        Look::from(match text {
            [] => Content::Empty,
            _ if is_status(text) => Content::Status,
            _ if is_decimal(text, kind) => Content::Number,
            _ if is_scientific(text)
                || is_mostly_cells
                || has_spaces_for_blanks(text, kind)
                || hides_puzzle(text, kind) =>
            {
                Content::Damaged
            }
            _ if str::from_utf8(text).is_ok_and(|text| text.parse::<f64>().is_ok()) => Content::Number,
            _ if has_many_digits && !is_id() => Content::ManyDigits,
            _ => Content::Text,
        })
    }
}

/// Whether a line above the first good record is a damaged record, and not a title.
pub fn is_like_record(line: &[u8], kind: PuzzleKind) -> bool {
    let characters = line.iter().filter(|&&byte| !is_separator(byte)).count();
    let is_mostly_cells = 2 * count_cells(line, kind) > characters;
    // So many dashes are a row of blanks only within a grid.
    let is_underline = is_drawn(line) && characters == kind.side();
    is_mostly_cells && !is_rule(line, kind, None) && !is_underline && !is_title(line)
        || is_missing_value(trim(line))
        || is_like_puzzle(line, kind)
}

/// Whether a line shows that its file is meant to hold puzzles, though it has no good one.
pub fn is_like_puzzle(line: &[u8], kind: PuzzleKind) -> bool {
    const LONG: usize = 36;
    let words = words(line);
    let is_long_run = |word: &[u8]| {
        word.len() >= kind.cells().min(LONG)
            && 4 * count_cells(word, kind) >= 3 * word.len()
            && !is_rule(word, kind, None)
    };
    let is_filler = |word: &[u8]| is_status(word) || count_cells(word, kind) == word.len();
    let is_our_row = words.clone().last().is_some_and(is_status)
        || words.clone().all(is_filler) && words.clone().any(is_status);
    let is_cell_alone =
        |word: &[u8]| (word.len() == 1 || kind.side() > 9) && cell_token(word, kind).is_some();
    let is_spaced = words.clone().filter(|word| is_cell_alone(word)).count() > kind.cells() * 3 / 4;
    is_our_row
        || is_spaced
        || trim(line) == b"\"\""
        || words.clone().any(|word| is_long_run(word) || is_scientific(word) || is_notation(word))
        || hides_puzzle(line, kind)
}
