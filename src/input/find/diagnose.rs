//! Says exactly why some text is not a puzzle.

use super::words::{count_cells, is_scientific, is_status, words};
use crate::puzzle::grid::{CELLS, Grid, GridError};

pub fn wrong_size(cells: usize) -> String {
    match cells {
        729 => "729 cells: pencil-mark grids are not supported".to_owned(),
        16 | 36 | 144 | 256 | 625 => {
            format!("{cells} cells: {0}x{0} puzzles are not supported", cells.isqrt())
        }
        _ => GridError::Length(cells).to_string(),
    }
}

/// Whether it is a grid whose blanks are spaces, which padding and trimming make unsafe to read.
pub fn has_spaces_for_blanks(text: &[u8]) -> bool {
    let spaces = text.iter().filter(|&&byte| byte == b' ').count();
    let digits = text.iter().filter(|byte| matches!(byte, b'1'..=b'9')).count();
    (40..=CELLS).contains(&text.len()) && spaces + digits == text.len() && digits >= 17 && spaces > 0
}

pub fn diagnose_line(text: &[u8]) -> String {
    let words = words(text).map(|span| &text[span]);
    match words.clone().max_by_key(|word| (is_status(word), count_cells(word))) {
        _ if has_spaces_for_blanks(text) => "spaces stand for its blanks; write . or 0 instead".to_owned(),
        Some(word) if is_status(word) || is_scientific(word) || word.len() > 16 => diagnose(word),
        _ if count_cells(text) >= 9 && 2 * count_cells(text) > words.clone().map(<[u8]>::len).sum() => {
            diagnose(&words.flatten().copied().collect::<Vec<u8>>())
        }
        Some(_) => format!("not a puzzle: {:?}", String::from_utf8_lossy(&text[..text.len().min(40)])),
        None => diagnose(b""),
    }
}

/// Why a word that should be a grid is not.
pub fn diagnose(word: &[u8]) -> String {
    let Ok(text) = str::from_utf8(word) else { return "not valid UTF-8 text".to_owned() };
    let is_grid_like = 2 * count_cells(word) > word.len();
    match word.len() {
        0 => "the puzzle is empty".to_owned(),
        _ if is_status(word) => format!("{text:?} is a status, not a puzzle"),
        _ if is_scientific(word) => {
            format!("a spreadsheet turned this into a number ({text:.20}); save the column as text")
        }
        length @ (16 | 36 | 144 | 256 | 625 | 729) if is_grid_like => wrong_size(length),
        _ => text.parse::<Grid>().err().unwrap_or(GridError::Length(word.len())).to_string(),
    }
}
