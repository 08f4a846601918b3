//! Finds a grid in a piece of text, or says exactly why there is none.

use std::ops::Range;

use super::lines::trim;
use crate::input::choose::Content;
use crate::input::records::Stored;
use crate::puzzle::grid::{CELLS, Grid, GridError, cell_value};
use crate::puzzle::status::Status;

pub(super) struct Found {
    pub grid: Grid,
    pub span: Range<usize>,
    /// A full grid, or the remains of one, elsewhere in the text.
    pub solution: Option<Range<usize>>,
}

pub(super) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b',' | b';' | b':' | b'|' | b'/' | b'#' | b'=')
        || matches!(byte, b'"' | b'\'' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>')
}

fn words(text: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut position = 0;
    std::iter::from_fn(move || {
        let start = position + text[position..].iter().position(|&byte| !is_separator(byte))?;
        // A grid holds no separator, and checking for one is much quicker than looking for those.
        let is_plain = text[start..].first_chunk().is_some_and(|cells| { Grid::EMPTY }.read_plain(cells));
        position = if is_plain { start + CELLS } else { start };
        position += text[position..].iter().take_while(|&&byte| !is_separator(byte)).count();
        Some(start..position)
    })
}

fn count_cells(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| cell_value(byte).is_some()).count()
}

/// Long and nearly all cells. Even a long hexadecimal id has too many letters to pass.
fn is_near_miss(word: &[u8]) -> bool {
    word.len() >= 70 && 10 * count_cells(word) >= 9 * word.len()
}

fn is_scientific(word: &[u8]) -> bool {
    let Some(marker) = word.iter().position(|byte| b"eE".contains(byte)) else { return false };
    let (mantissa, exponent) = (&word[..marker], &word[marker + 1..]);
    matches!(mantissa, [b'1'..=b'9'] | [b'1'..=b'9', b'.' | b',', ..])
        && mantissa.iter().skip(2).all(u8::is_ascii_digit)
        && matches!(exponent.strip_prefix(b"+").unwrap_or(exponent), [b'1'..=b'9', b'0'..=b'9'])
}

/// Whether a word is what we write where a grid is missing.
pub(super) fn is_status(word: &[u8]) -> bool {
    Status::ALL.iter().any(|status| status.name().as_bytes() == word)
}

/// Finds the puzzle among ids, ratings and comments. If the input `has_solutions`, a lone full
/// grid is one of those, and never stands in for the puzzle.
pub(super) fn find_puzzle(text: &[u8], has_solutions: bool) -> Result<Found, String> {
    let (mut puzzle, mut near_miss) = (None, None);
    let mut full: [Option<(Grid, Range<usize>)>; 2] = [None, None];
    for span in words(text).filter(|span| span.len() >= 70) {
        match Grid::from_text(&text[span.clone()]) {
            Some(grid) if grid.is_full() => {
                full[usize::from(full[0].is_some())].get_or_insert((grid, span));
            }
            Some(grid) if puzzle.is_none() => puzzle = Some((grid, span)),
            _ if is_near_miss(&text[span.clone()]) => drop(near_miss.get_or_insert(span)),
            _ => {}
        }
    }
    let [first_full, second_full] = full;
    let span_of = |found: Option<(Grid, Range<usize>)>| found.map(|(_, span)| span);
    match (puzzle, near_miss, first_full) {
        (Some((grid, span)), near_miss, full)
            if near_miss.as_ref().is_none_or(|miss| miss.start > span.start) =>
        {
            Ok(Found { grid, span, solution: span_of(full).or(near_miss) })
        }
        (_, Some(near_miss), _) => Err(diagnose(&text[near_miss])),
        (_, None, Some((grid, span))) => {
            let others = words(text).filter(|other| *other != span).map(|other| &text[other]);
            let is_remains =
                |word: &&[u8]| is_scientific(word) || word.len() >= 20 && count_cells(word) == word.len();
            match (second_full, others.clone().find(is_remains)) {
                (Some((_, solution)), _) => Ok(Found { grid, span, solution: Some(solution) }),
                (None, Some(remains)) => Err(diagnose(remains)),
                (None, None) if has_solutions => {
                    Err("the puzzle is missing or damaged; only a solution is left".into())
                }
                (None, None) => Ok(Found { grid, span, solution: None }),
            }
        }
        (_, None, None) => find_spaced(text).ok_or_else(|| diagnose_line(text)),
    }
}

/// Finds 81 cells in a run of equal groups: single cells, threes or rows.
fn find_spaced(text: &[u8]) -> Option<Found> {
    let mut words = words(text).peekable();
    while let Some(first) = words.next() {
        let is_group =
            |word: &Range<usize>| word.len() == first.len() && count_cells(&text[word.clone()]) == word.len();
        if ![1, 3, 9].contains(&first.len()) || !is_group(&first) {
            continue;
        }
        let mut span = first.clone();
        while let Some(word) = words.next_if(is_group) {
            span.end = word.end;
        }
        if count_cells(&text[span.clone()]) == CELLS {
            let mut grid = Grid::EMPTY;
            let values = text[span.clone()].iter().filter_map(|&byte| cell_value(byte));
            grid.0.iter_mut().zip(values).for_each(|(cell, value)| *cell = value);
            return Some(Found { grid, span, solution: None });
        }
    }
    None
}

fn diagnose_line(text: &[u8]) -> String {
    let words = words(text).map(|span| &text[span]);
    match words.clone().max_by_key(|word| (is_status(word), count_cells(word))) {
        Some(word) if is_status(word) || is_scientific(word) || word.len() > 16 => diagnose(word),
        _ if count_cells(text) >= 9 => diagnose(&words.flatten().copied().collect::<Vec<u8>>()),
        Some(_) => format!("not a puzzle: {:?}", String::from_utf8_lossy(&text[..text.len().min(40)])),
        None => diagnose(b""),
    }
}

/// Why a word that should be a grid is not.
fn diagnose(word: &[u8]) -> String {
    let Ok(text) = str::from_utf8(word) else { return "not valid UTF-8 text".to_owned() };
    let is_grid_like = 2 * count_cells(word) > word.len();
    match word.len() {
        0 => "the puzzle is empty".to_owned(),
        _ if is_status(word) => format!("{text:?} is a status, not a puzzle"),
        _ if is_scientific(word) => {
            format!("a spreadsheet turned this into a number ({text:.20}); save the column as text")
        }
        729 if is_grid_like => "729 cells: pencil-mark grids are not supported".to_owned(),
        length @ (16 | 36 | 144 | 256 | 625) if is_grid_like => {
            format!("{length} cells: {0}x{0} puzzles are not supported", length.isqrt())
        }
        _ => text.parse::<Grid>().err().unwrap_or(GridError::Length(word.len())).to_string(),
    }
}

/// Reads a value that should be a puzzle: a table's cell, or a string.
#[inline]
pub(in crate::input) fn read_cell(text: &[u8]) -> Result<Grid, String> {
    Grid::from_text(text).map_or_else(|| read_untidy_cell(trim(text)), Ok)
}

fn read_untidy_cell(text: &[u8]) -> Result<Grid, String> {
    let is_number =
        text.first() != Some(&b'0') && text.iter().all(u8::is_ascii_digit) && text.contains(&b'0');
    if is_number && (54..CELLS).contains(&text.len()) {
        return Err(format!(
            "{}: leading zeros seem lost; save the column as text",
            GridError::Length(text.len())
        ));
    } else if is_scientific(text) {
        return Err(diagnose(text));
    }
    find_puzzle(text, false).map(|found| found.grid)
}

pub(in crate::input) fn read_stored(text: &[u8]) -> Stored {
    if trim(text).is_empty() {
        Stored::Empty
    } else {
        read_cell(text).map_or(Stored::Unreadable, Stored::Grid)
    }
}

/// What a value is, taken whole.
pub(in crate::input) fn content(text: &[u8]) -> Content {
    let text = trim(text);
    let only_grid = |found: &Found| words(text).all(|word| found.span.contains(&word.start));
    match find_puzzle(text, false) {
        Ok(found) if only_grid(&found) => Content::of_grid(&found.grid),
        _ if text.is_empty() => Content::Empty,
        _ if is_scientific(text) || is_status(text) => Content::Damaged,
        Err(_) if text.len() > 40 && 4 * count_cells(text) >= 3 * text.len() => Content::Damaged,
        _ if str::from_utf8(text).is_ok_and(|text| text.parse::<f64>().is_ok()) => Content::Number,
        _ => Content::Other,
    }
}

/// Whether a line above the first good record is a damaged record, and not a title.
pub(super) fn is_like_record(line: &[u8]) -> bool {
    let words = words(line).map(|span| &line[span]);
    let is_mostly_cells = 2 * count_cells(line) > words.clone().map(<[u8]>::len).sum();
    let is_rule = line.len() != CELLS && !line.iter().any(|byte| byte.is_ascii_digit() || *byte == b'.');
    is_mostly_cells && !is_rule || is_like_puzzle(line)
}

/// Whether a line shows that its file is meant to hold puzzles, though it has no good one.
pub(super) fn is_like_puzzle(line: &[u8]) -> bool {
    let words = words(line).map(|span| &line[span]);
    let is_long_run = |word: &[u8]| word.len() >= 36 && 4 * count_cells(word) >= 3 * word.len();
    let is_filler = |word: &[u8]| is_status(word) || count_cells(word) == word.len();
    let is_our_row = words.clone().last().is_some_and(is_status)
        || words.clone().all(is_filler) && words.clone().any(is_status);
    let is_spaced = words.clone().filter(|word| word.len() == 1 && count_cells(word) == 1).count() > 60;
    is_our_row
        || is_spaced
        || trim(line) == b"\"\""
        || words.clone().any(|word| is_long_run(word) || is_scientific(word))
}
