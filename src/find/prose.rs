//! Tells a grid within words from a grid alone, however that is spelled or drawn.

use super::cell::is_missing_value;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::rules::is_notation;

/// Whether a value is long enough to hold a grid, and has words of its own.
#[inline(always)]
pub fn is_prose(text: &[u8], kind: PuzzleKind) -> bool {
    text.len() > kind.cells() && has_words(text, kind)
}

fn has_words(text: &[u8], kind: PuzzleKind) -> bool {
    if is_notation(text.trim_ascii()) && !text.trim_ascii().iter().any(u8::is_ascii_whitespace) {
        return false;
    }
    let is_word = |letters: &[u8]| match letters {
        [] | [_] => false,
        // Dashes, box-drawing characters and a no-break space.
        [0xe2, ..] | [0xc2, 0xa0, ..] => false,
        _ => !letters.iter().all(|&letter| kind.value_of(letter).is_some()) && !is_missing_value(letters),
    };
    text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic()).any(is_word)
}
