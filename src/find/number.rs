//! Numbers that look like grids, and grids that were taken for numbers.

use crate::puzzle::kind::PuzzleKind;

/// No id, time or measurement has more characters.
const LONGEST_NUMBER: usize = 40;

/// Whether it is an id or a time, which may be as long as a small grid, but has too many higher digits.
pub fn is_foreign_number(text: &[u8], kind: PuzzleKind) -> bool {
    let is_too_high = |byte: &&u8| byte.is_ascii_digit() && usize::from(**byte - b'0') > kind.side();
    text.len() <= LONGEST_NUMBER && 4 * text.iter().filter(is_too_high).count() > text.len()
}

/// Whether it is a number with a decimal point. A grid with one blank looks much the same, but has no
/// zeros, and no digit more often than it has rows.
pub fn is_decimal(word: &[u8], kind: PuzzleKind) -> bool {
    let is_number = || str::from_utf8(word).is_ok_and(|text| text.parse::<f64>().is_ok());
    let times = |digit: u8| word.iter().filter(|&&byte| byte == digit).count();
    let is_no_grid = || {
        word.len() != kind.cells() || times(b'0') > 0 || (b'1'..=b'9').any(|digit| times(digit) > kind.side())
    };
    let has_point = (3..=LONGEST_NUMBER).contains(&word.len()) && word[1..word.len() - 1].contains(&b'.');
    has_point && is_number() && is_no_grid() && !is_scientific(word)
}

/// Such as `8.6E+80`, which is what a spreadsheet makes of a grid.
pub fn is_scientific(word: &[u8]) -> bool {
    let Some(marker) = word.iter().position(|byte| b"eE".contains(byte)) else { return false };
    let mantissa = &word[..marker];
    let exponent = &word[marker + 1..];
    matches!(mantissa, [b'1'..=b'9'] | [b'1'..=b'9', b'.' | b',', ..])
        && mantissa.iter().skip(2).all(u8::is_ascii_digit)
        && matches!(exponent.strip_prefix(b"+").unwrap_or(exponent), [b'1'..=b'9', b'0'..=b'9'])
}

/// Whether it is a grid that was taken for a number, and written without its first blanks.
pub fn has_lost_zeros(text: &[u8], kind: PuzzleKind) -> bool {
    let is_number =
        text.first() != Some(&b'0') && text.iter().all(u8::is_ascii_digit) && text.contains(&b'0');
    let has_clues = || text.iter().filter(|&&digit| digit != b'0').count() >= kind.shape().fewest_clues();
    let is_long = || 3 * text.len() >= 2 * kind.cells() || kind.side() < 9 && has_clues();
    text.len() < kind.cells() && is_number && is_long() && !is_foreign_number(text, kind)
}
