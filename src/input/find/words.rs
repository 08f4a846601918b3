//! Splits text into words, and knows a few kinds of word and line.

use std::ops::{Range, RangeInclusive};

use crate::puzzle::grid::{CELLS, Grid, cell_value};
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::status::Status;

/// Removes white space, no-break spaces, stray byte-order marks and DOS's end-of-file mark.
#[inline]
pub fn trim(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text.trim_ascii() {
            [0xc2, 0xa0, rest @ ..]
            | [0xef, 0xbb, 0xbf, rest @ ..]
            | [rest @ .., 0xc2, 0xa0]
            | [rest @ .., 0x1a] => rest,
            trimmed => return trimmed,
        };
    }
}

#[inline]
pub fn is_separator(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b',' | b';' | b':' | b'|' | b'/' | b'#' | b'=' | b'`')
        || matches!(byte, b'"' | b'\'' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>')
}

pub fn words(text: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    split(text, is_separator)
}

/// Also splits at the quotes, colons and box-drawing characters that are not ASCII.
pub fn ascii_words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    split(text, |byte| is_separator(byte) || !byte.is_ascii())
}

#[inline]
fn split(
    text: &[u8],
    is_separator: impl Fn(u8) -> bool + Clone,
) -> impl Iterator<Item = Range<usize>> + Clone {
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

pub fn count_cells(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| cell_value(byte).is_some()).count()
}

/// How many words are so long, made of cells, and no mere rule.
pub fn count_long_words(text: &[u8], lengths: RangeInclusive<usize>) -> usize {
    let runs = text.split(|&byte| cell_value(byte).is_none()).filter(|run| lengths.contains(&run.len()));
    runs.filter(|run| run.iter().any(u8::is_ascii_digit)).count()
}

/// Whether it is an id or a time, which may be as long as a small grid, but has too many higher digits.
pub fn is_foreign_number(text: &[u8], kind: PuzzleKind) -> bool {
    let too_high = b'1' + kind.side() as u8..=b'9';
    kind.size().is_small()
        && text.len() <= 40
        && 4 * text.iter().filter(|byte| too_high.contains(byte)).count() > text.len()
}

/// Whether it is a number with a decimal point. A grid with one blank looks much the same, but has no
/// zeros, and no digit more often than it has rows.
pub fn is_decimal(word: &[u8], kind: PuzzleKind) -> bool {
    let is_number = || str::from_utf8(word).is_ok_and(|text| text.parse::<f64>().is_ok());
    let times = |digit: u8| word.iter().filter(|&&byte| byte == digit).count();
    let is_no_grid = || {
        word.len() != kind.cells() || times(b'0') > 0 || (b'1'..=b'9').any(|digit| times(digit) > kind.side())
    };
    let has_point = word.len() > 2 && word[1..word.len() - 1].contains(&b'.');
    word.len() <= 40 && has_point && is_number() && is_no_grid() && !is_scientific(word)
}

/// Whether a line starts with a word, and has no more cells than serial numbers and dates do.
pub fn is_title(line: &[u8]) -> bool {
    let text = strip_row_label(line);
    let start = text.iter().position(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()).unwrap_or(0);
    let letters = text[start..].iter().take_while(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    let starts_with_word = letters.clone().count() > 1
        && letters.clone().any(|&letter| cell_value(letter).is_none() && letter.is_ascii());
    let digits =
        |word: Range<usize>| text[word].iter().filter(|byte| matches!(byte, b'.' | b'0'..=b'9')).count();
    starts_with_word
        && count_cells(&text[..start]) == 0
        && count_cells(text) < 27
        && words(text).all(|word| digits(word) < 9)
}

pub fn is_scientific(word: &[u8]) -> bool {
    let Some(marker) = word.iter().position(|byte| b"eE".contains(byte)) else { return false };
    let mantissa = &word[..marker];
    let exponent = &word[marker + 1..];
    matches!(mantissa, [b'1'..=b'9'] | [b'1'..=b'9', b'.' | b',', ..])
        && mantissa.iter().skip(2).all(u8::is_ascii_digit)
        && matches!(exponent.strip_prefix(b"+").unwrap_or(exponent), [b'1'..=b'9', b'0'..=b'9'])
}

/// Whether a word is what we write where a grid is missing.
pub fn is_status(word: &[u8]) -> bool {
    Status::ALL.iter().any(|status| status.name().as_bytes() == word)
}

/// A line less a label such as `Row 3:`, `R3)` or `3: `.
pub fn strip_row_label(line: &[u8]) -> &[u8] {
    let text = line.trim_ascii_start();
    let name = [&b"row"[..], b"r"]
        .into_iter()
        .find(|name| text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name)));
    match (name, text[name.map_or(0, <[u8]>::len)..].trim_ascii_start()) {
        (
            Some(_),
            [b'0'..=b'9', b':' | b')' | b'=', rest @ ..] | [b'0'..=b'9', b' ', b':' | b'=', rest @ ..],
        ) => rest,
        (None, [b'0'..=b'9', b':' | b')', b' ', rest @ ..]) => rest,
        _ => line,
    }
}

/// Whether it is what other programs write where a value is missing, such as `NA` or pandas's `<NA>`.
pub fn is_missing_value(text: &[u8]) -> bool {
    let word = text.strip_prefix(b"<").and_then(|rest| rest.strip_suffix(b">")).unwrap_or(text);
    ["NA", "N/A", "NaN", "null", "None"].iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
}
