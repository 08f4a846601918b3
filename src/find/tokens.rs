//! The one tokenizer: it splits a text into words, and the marks between them.

use std::ops::Range;

use wide::u8x16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Word(&'a [u8]),
    /// Any other character but a space. A byte that is not UTF-8 comes as U+FFFD.
    Mark(char),
}

/// Whether a byte may stand between the cells of a grid, or between a grid and what is beside it.
#[inline]
pub const fn is_separator(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b',' | b';' | b':' | b'|' | b'/' | b'#' | b'=' | b'`')
        || matches!(byte, b'"' | b'\'' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>')
}

/// By byte: whether it belongs to a word.
type WordBytes = [bool; 256];

const fn word_bytes(takes_strays: bool) -> WordBytes {
    let mut table = [false; 256];
    let mut byte: u8 = 0;
    while byte.is_ascii() {
        let is_usual = byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'-' | b'*' | b'?');
        table[byte as usize] = is_usual || takes_strays && !is_separator(byte);
        byte += 1;
    }
    table
}

static IN_DATA: WordBytes = word_bytes(true);
static IN_MARKUP: WordBytes = word_bytes(false);

#[derive(Clone)]
pub struct Tokens<'a> {
    pub text: &'a [u8],
    /// Where the last token ended. A caller that knows some markup may move it past that.
    pub position: usize,
    in_word: &'static WordBytes,
}

impl<'a> Tokens<'a> {
    /// A stray such as `$` stays within its word, so that a damaged grid is one word still.
    pub fn of_data(text: &'a [u8]) -> Tokens<'a> {
        Tokens { text, position: 0, in_word: &IN_DATA }
    }

    /// Only letters, digits and the characters for a blank make words.
    pub fn of_markup(text: &'a [u8]) -> Tokens<'a> {
        Tokens { text, position: 0, in_word: &IN_MARKUP }
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.position..]
    }

    #[inline]
    fn is_in_word(&self, byte: u8) -> bool {
        self.in_word[usize::from(byte)]
    }

    #[inline]
    fn finish_word(&mut self) {
        const SHORT: usize = 8;
        let length = self.rest().iter().take(SHORT).take_while(|&&byte| self.is_in_word(byte)).count();
        self.position += length;
        if length == SHORT {
            self.finish_long_word();
        }
    }

    /// It is most likely a grid, which can be passed sixteen cells at a time.
    fn finish_long_word(&mut self) {
        let blocks = self.rest().as_chunks::<16>().0;
        self.position += 16 * blocks.iter().take_while(|&&block| are_digits_and_dots(block)).count();
        self.position += self.rest().iter().take_while(|&&byte| self.is_in_word(byte)).count();
    }

    /// The character that is not ASCII, and starts at `start`.
    fn wide_character(&mut self, start: usize) -> char {
        let bytes = &self.text[start..self.text.len().min(start + 4)];
        let character = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        self.position = start + character.map_or(1, char::len_utf8);
        character.unwrap_or(char::REPLACEMENT_CHARACTER)
    }
}

fn are_digits_and_dots(block: [u8; 16]) -> bool {
    let characters = u8x16::from_array(block);
    let values = characters - u8x16::splat(b'0');
    let are_digits = values.min(u8x16::splat(9)).simd_eq(values);
    (are_digits | characters.simd_eq(u8x16::splat(b'.'))).all()
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let start = self.position;
            let byte = *self.text.get(start)?;
            self.position += 1;
            if self.is_in_word(byte) {
                self.finish_word();
                return Some(Token::Word(&self.text[start..self.position]));
            } else if !byte.is_ascii() {
                return Some(Token::Mark(self.wide_character(start)));
            } else if byte != b' ' {
                return Some(Token::Mark(byte.into()));
            }
        }
    }
}

/// Where each word of some data lies.
#[inline]
pub fn word_spans(text: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut tokens = Tokens::of_data(text);
    std::iter::from_fn(move || {
        loop {
            if let Token::Word(word) = tokens.next()? {
                return Some(tokens.position - word.len()..tokens.position);
            }
        }
    })
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    word_spans(text).map(|span| &text[span])
}

/// A word, with all that touches it. A character that is not ASCII may be the very damage to a grid.
pub fn whole_word(text: &[u8], word: Range<usize>) -> &[u8] {
    let before = text[..word.start].iter().rev().take_while(|&&byte| !is_separator(byte)).count();
    let after = text[word.end..].iter().take_while(|&&byte| !is_separator(byte)).count();
    &text[word.start - before..word.end + after]
}

/// Where each line lies. Within JSON, a line end is written `\n`.
pub fn line_spans(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let ends = memchr::memchr3_iter(b'\n', b'\r', b'\\', text).filter_map(|at| match text[at..] {
        [b'\\', b'n' | b'r', ..] => Some(at..at + 2),
        [b'\\', ..] => None,
        _ => Some(at..at + 1),
    });
    let mut start = 0;
    ends.chain(std::iter::once(text.len()..text.len()))
        .map(move |end| std::mem::replace(&mut start, end.end)..end.start)
}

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
