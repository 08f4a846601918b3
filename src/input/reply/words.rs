//! Splits a reply into words, and drops the markup of Markdown, LaTeX and HTML on the way.

use super::place::Tag;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// Letters, digits, and the marks that can stand for a blank.
    Word(&'a [u8]),
    LineEnd,
    /// `[`
    ListStart,
    /// `]`
    ListEnd,
    /// A cell of a table that has nothing in it.
    EmptyCell,
    /// `:` or `=`, which ends a label.
    Colon,
    /// An arrow, between a row as it was and as it is.
    Arrow,
    /// `#`, `//` or `%`.
    Comment,
}

static IS_IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte: u8 = 0;
    while byte < 128 {
        table[byte as usize] =
            byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'-' | b'*' | b'?');
        byte += 1;
    }
    table
};

/// The commands of LaTeX whose first argument is not shown.
const WITH_SETTING: [&[u8]; 9] =
    [b"begin", b"end", b"color", b"textcolor", b"colorbox", b"cellcolor", b"cline", b"hspace", b"phantom"];
/// The most bytes of such an argument.
const LONGEST_SETTING: usize = 100;

pub(super) struct Tokens<'a> {
    text: &'a [u8],
    position: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Tokens<'a> {
        Tokens { text, position: 0 }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text[self.position..]
    }

    fn eat(&mut self, bytes: &[u8]) -> bool {
        let is_there = self.rest().starts_with(bytes);
        if is_there {
            self.position += bytes.len();
        }
        is_there
    }

    #[inline]
    fn word(&mut self, start: usize) -> Token<'a> {
        self.position += self.rest().iter().take_while(|&&byte| IS_IN_WORD[usize::from(byte)]).count();
        // The dash of an arrow.
        if self.text[self.position - 1] == b'-' && self.rest().starts_with(b">") {
            if self.text[start..self.position].iter().all(|&byte| byte == b'-') {
                return Token::Arrow;
            }
            self.position -= 1;
        }
        Token::Word(&self.text[start..self.position])
    }

    /// Whether a dot ends a sentence whose last word is in markup, as in `(4).`
    fn is_full_stop(&self, dot: usize) -> bool {
        let follows_markup = self.text[..dot].last().is_some_and(|byte| b")]}>`\"$".contains(byte));
        follows_markup
            && self.rest().first().is_none_or(|byte| b"\r\n<".contains(byte))
            && !self.rest().starts_with(b"</")
    }

    /// After a `|` or an `&`. Two bars that touch are a thick line.
    #[inline]
    fn empty_cell(&self, border: u8) -> Option<Token<'a>> {
        let spaces = self.rest().iter().take_while(|&&byte| byte == b' ').count();
        let after = &self.rest()[spaces..];
        let is_empty = match border {
            b'|' => spaces > 0 && after.starts_with(b"|"),
            _ => after.starts_with(b"&") || after.starts_with(b"\\\\"),
        };
        is_empty.then_some(Token::EmptyCell)
    }

    fn after_backslash(&mut self) -> Option<Token<'a>> {
        if self.eat(b"\\") {
            self.skip_setting(b'[', b']');
            return Some(Token::LineEnd);
        }
        let length = self.rest().iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let command = &self.rest()[..length];
        self.position += length;
        match command {
            // These open and close a formula.
            [] if self.eat(b"[") || self.eat(b"]") => None,
            // A line end within a string of JSON.
            b"n" | b"newline" | b"cr" => Some(Token::LineEnd),
            b"cdot" | b"square" => Some(Token::Word(b".")),
            b"to" | b"rightarrow" | b"Rightarrow" => Some(Token::Arrow),
            _ if WITH_SETTING.contains(&command) => {
                let has_columns =
                    self.rest().starts_with(b"{array}") || self.rest().starts_with(b"{tabular}");
                self.skip_setting(b'{', b'}');
                if has_columns && command == b"begin" {
                    self.skip_setting(b'{', b'}');
                }
                None
            }
            _ => None,
        }
    }

    /// Skips an argument in these brackets, which may have more within it.
    fn skip_setting(&mut self, open: u8, close: u8) {
        if self.rest().first() != Some(&open) {
            return;
        }
        let mut depth = 0;
        for (at, &byte) in self.rest().iter().enumerate().take(LONGEST_SETTING) {
            depth += i32::from(byte == open) - i32::from(byte == close);
            if depth == 0 {
                self.position += at + 1;
                return;
            }
        }
    }

    fn after_angle_bracket(&mut self) -> Option<Token<'a>> {
        if self.eat(b"--") || self.eat(b"-") {
            return Some(Token::Comment);
        }
        let tag = Tag::at(self.text, self.position - 1)?;
        self.position = tag.span.end;
        let is = |name: &[u8]| tag.name.eq_ignore_ascii_case(name);
        if is(b"td") || is(b"th") || is(b"tr") && !tag.is_closing {
            // A table's row may take several lines.
            self.position = self.text.len() - self.rest().trim_ascii_start().len();
        }
        (is(b"br") || tag.is_closing && (is(b"tr") || is(b"li") || is(b"p"))).then_some(Token::LineEnd)
    }

    /// After the first byte of a character that is not ASCII.
    fn other_character(&mut self, first: u8) -> Option<Token<'a>> {
        const DIGITS: &[u8] = b"0123456789";
        match (first, self.rest()) {
            (0xc2, [0xb7, ..]) | (0xe2, [0x96, 0xa1, ..]) => Some(Token::Word(b".")),
            (0xe2, [0x86, 0x92, ..] | [0x87, 0x92, ..]) => Some(Token::Arrow),
            (0xe2, [0x86, 0x90, ..]) => Some(Token::Comment),
            // The colon and the digits of Chinese and Japanese text.
            (0xef, [0xbc, 0x9a, ..]) => Some(Token::Colon),
            (0xef, &[0xbc, digit @ 0x90..=0x99, ..]) => {
                Some(Token::Word(&DIGITS[usize::from(digit - 0x90)..][..1]))
            }
            _ => None,
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let start = self.position;
            let byte = *self.text.get(start)?;
            self.position += 1;
            if byte == b'.' && self.is_full_stop(start) {
                continue;
            } else if IS_IN_WORD[usize::from(byte)] {
                return Some(self.word(start));
            }
            let token = match byte {
                b' ' | b',' => None,
                b'\r' if self.rest().starts_with(b"\n") => None,
                b'\n' | b'\r' => Some(Token::LineEnd),
                b'[' => Some(Token::ListStart),
                b']' => Some(Token::ListEnd),
                b'=' if self.eat(b">") => Some(Token::Arrow),
                b':' | b'=' => Some(Token::Colon),
                b'#' | b'%' => Some(Token::Comment),
                b'/' if self.eat(b"/") || self.eat(b"*") => Some(Token::Comment),
                b'&' if self.eat(b"nbsp;") => None,
                b'|' | b'&' => self.empty_cell(byte),
                b'\\' => self.after_backslash(),
                b'<' => self.after_angle_bracket(),
                0xc0.. => self.other_character(byte),
                _ => None,
            };
            if token.is_some() {
                return token;
            }
        }
    }
}
