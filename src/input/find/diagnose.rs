//! Says exactly why some text is not a puzzle.

use super::words::{count_cells, is_decimal, is_scientific, is_status, words};
use crate::puzzle::grid::{Grid, GridError};
use crate::puzzle::kind::{PuzzleKind, unsupported_size};

/// Whether so many cells are a whole puzzle, but not of this kind.
pub fn is_another_size(cells: usize, kind: PuzzleKind) -> bool {
    cells != kind.cells()
        && cells != kind.width()
        && (PuzzleKind::of_width(cells).is_some() || unsupported_size(cells).is_some())
}

pub fn wrong_size(cells: usize, kind: PuzzleKind) -> String {
    match (PuzzleKind::of_width(cells).filter(|&other| other != kind), unsupported_size(cells)) {
        (Some(other), _) => format!("{cells} cells: {}", other.among(kind)),
        (_, Some(refusal)) => refusal,
        _ if kind.is_pencilmarks() => {
            format!("{cells} cells, expected 729 characters or 81 lists of candidates")
        }
        _ => format!("{cells} cells, expected {}", kind.cells()),
    }
}

/// Whether it is a grid whose blanks are spaces, which padding and trimming make unsafe to read.
pub fn has_spaces_for_blanks(text: &[u8], kind: PuzzleKind) -> bool {
    let spaces = text.iter().filter(|&&byte| byte == b' ').count();
    let digits = text.iter().filter(|byte| matches!(byte, b'1'..=b'9')).count();
    (kind.cells() / 2..=kind.cells()).contains(&text.len())
        && spaces + digits == text.len()
        && digits >= kind.size().fewest_clues()
        && spaces > 0
}

pub fn diagnose_line(text: &[u8], kind: PuzzleKind) -> String {
    let words = words(text).map(|span| &text[span]);
    match words.clone().max_by_key(|word| (is_status(word), count_cells(word))) {
        _ if is_decimal(text, kind) => "a number with a decimal point, not a puzzle".to_owned(),
        _ if has_spaces_for_blanks(text, kind) => {
            "spaces stand for its blanks; write . or 0 instead".to_owned()
        }
        Some(word) if is_status(word) || is_scientific(word) || word.len() > 16 => diagnose(word, kind),
        _ if count_cells(text) >= kind.side()
            && 2 * count_cells(text) > words.clone().map(<[u8]>::len).sum() =>
        {
            diagnose(&words.flatten().copied().collect::<Vec<u8>>(), kind)
        }
        Some(_) => format!("not a puzzle: {:?}", String::from_utf8_lossy(&text[..text.len().min(40)])),
        None => diagnose(b"", kind),
    }
}

/// Why a word that should be a grid is not.
pub fn diagnose(word: &[u8], kind: PuzzleKind) -> String {
    let Ok(text) = str::from_utf8(word) else { return "not valid UTF-8 text".to_owned() };
    let is_grid_like = 2 * count_cells(word) > word.len();
    match word.len() {
        0 => "the puzzle is empty".to_owned(),
        _ if is_status(word) => format!("{text:?} is a status, not a puzzle"),
        _ if is_scientific(word) => {
            format!("a spreadsheet turned this into a number ({text:.20}); save the column as text")
        }
        length if is_grid_like && is_another_size(length, kind) => wrong_size(length, kind),
        length => match text.parse::<Grid>() {
            Err(GridError::Length(cells)) if cells != kind.cells() => wrong_size(cells, kind),
            Err(GridError::Length(_)) if !word.iter().any(u8::is_ascii_digit) => {
                "a rule, not a puzzle".to_owned()
            }
            Err(GridError::Length(_)) => {
                format!("not a puzzle: the digits of {kind} go up to {}", kind.side())
            }
            Err(error) => error.to_string(),
            Ok(_) => wrong_size(length, kind),
        },
    }
}
