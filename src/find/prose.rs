//! Tells a grid within words from a grid alone, however that is spelled or drawn.

use super::cell::is_missing_value;
use crate::puzzle::shape::Shape;

/// Whether a value is long enough to hold a grid, and has words of its own.
#[inline(always)]
pub fn is_prose(text: &[u8], shape: Shape) -> bool {
    text.len() > shape.cells() && has_words(text)
}

fn has_words(text: &[u8]) -> bool {
    let is_word = |letters: &[u8]| match letters {
        [] | [_] => false,
        // Dashes, box-drawing characters and a no-break space.
        [0xe2, ..] | [0xc2, 0xa0, ..] => false,
        _ => !letters.iter().all(|letter| b"xX".contains(letter)) && !is_missing_value(letters),
    };
    text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic()).any(is_word)
}
