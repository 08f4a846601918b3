//! Drops the markup of Markdown, LaTeX and HTML from a reply's tokens, and says what the rest mean.

use super::place::Tag;
use crate::find::{Token, Tokens};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign<'a> {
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

/// The commands of LaTeX whose first argument is not shown.
const WITH_SETTING: [&[u8]; 9] =
    [b"begin", b"end", b"color", b"textcolor", b"colorbox", b"cellcolor", b"cline", b"hspace", b"phantom"];
/// The most bytes of such an argument.
const LONGEST_SETTING: usize = 100;

pub(super) struct Signs<'a> {
    tokens: Tokens<'a>,
}

impl<'a> Signs<'a> {
    pub fn new(text: &'a [u8]) -> Signs<'a> {
        Signs { tokens: Tokens::of_markup(text) }
    }

    #[inline]
    fn rest(&self) -> &'a [u8] {
        self.tokens.rest()
    }

    fn eat(&mut self, bytes: &[u8]) -> bool {
        let is_there = self.rest().starts_with(bytes);
        if is_there {
            self.tokens.position += bytes.len();
        }
        is_there
    }

    /// After a word whose last character is the dash of an arrow.
    fn before_arrow(&mut self, word: &'a [u8]) -> Sign<'a> {
        if word.iter().all(|&byte| byte == b'-') {
            return Sign::Arrow;
        }
        self.tokens.position -= 1;
        Sign::Word(&word[..word.len() - 1])
    }

    /// Whether a dot ends a sentence whose last word is in markup, as in `(4).`
    fn is_full_stop(&self) -> bool {
        let dot = self.tokens.position - 1;
        let follows_markup = self.tokens.text[..dot].last().is_some_and(|byte| b")]}>`\"$".contains(byte));
        follows_markup
            && self.rest().first().is_none_or(|byte| b"\r\n<".contains(byte))
            && !self.rest().starts_with(b"</")
    }

    /// After a `|` or an `&`. Two bars that touch are a thick line.
    #[inline]
    fn empty_cell(&self, border: u8) -> Option<Sign<'a>> {
        let spaces = self.rest().iter().take_while(|&&byte| byte == b' ').count();
        let after = &self.rest()[spaces..];
        let is_empty = match border {
            b'|' => spaces > 0 && after.starts_with(b"|"),
            _ => after.starts_with(b"&") || after.starts_with(b"\\\\"),
        };
        is_empty.then_some(Sign::EmptyCell)
    }

    fn after_backslash(&mut self) -> Option<Sign<'a>> {
        if self.eat(b"\\") {
            self.skip_setting(b'[', b']');
            return Some(Sign::LineEnd);
        }
        let length = self.rest().iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let command = &self.rest()[..length];
        self.tokens.position += length;
        match command {
            // These open and close a formula.
            [] if self.eat(b"[") || self.eat(b"]") => None,
            // A line end within a string of JSON.
            b"n" | b"newline" | b"cr" => Some(Sign::LineEnd),
            b"cdot" | b"square" => Some(Sign::Word(b".")),
            b"to" | b"rightarrow" | b"Rightarrow" => Some(Sign::Arrow),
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
                self.tokens.position += at + 1;
                return;
            }
        }
    }

    fn after_angle_bracket(&mut self) -> Option<Sign<'a>> {
        if self.eat(b"--") || self.eat(b"-") {
            return Some(Sign::Comment);
        }
        let tag = Tag::at(self.tokens.text, self.tokens.position - 1)?;
        self.tokens.position = tag.span.end;
        let is = |name: &[u8]| tag.name.eq_ignore_ascii_case(name);
        if is(b"td") || is(b"th") || is(b"tr") && !tag.is_closing {
            // A table's row may take several lines.
            self.tokens.position = self.tokens.text.len() - self.rest().trim_ascii_start().len();
        }
        (is(b"br") || tag.is_closing && (is(b"tr") || is(b"li") || is(b"p"))).then_some(Sign::LineEnd)
    }

    #[inline]
    fn after_mark(&mut self, mark: char) -> Option<Sign<'a>> {
        const DIGITS: &[u8] = b"0123456789";
        match mark {
            ',' => None,
            '\r' if self.rest().starts_with(b"\n") => None,
            '\n' | '\r' => Some(Sign::LineEnd),
            '[' => Some(Sign::ListStart),
            ']' => Some(Sign::ListEnd),
            '=' if self.eat(b">") => Some(Sign::Arrow),
            '→' | '⇒' => Some(Sign::Arrow),
            ':' | '=' | '：' => Some(Sign::Colon),
            '#' | '%' | '←' => Some(Sign::Comment),
            '/' if self.eat(b"/") || self.eat(b"*") => Some(Sign::Comment),
            '&' if self.eat(b"nbsp;") => None,
            '|' | '&' => self.empty_cell(mark as u8),
            '\\' => self.after_backslash(),
            '<' => self.after_angle_bracket(),
            '·' | '□' => Some(Sign::Word(b".")),
            // The digits of Chinese and Japanese text.
            '０'..='９' => Some(Sign::Word(&DIGITS[mark as usize - '０' as usize..][..1])),
            _ => None,
        }
    }
}

impl<'a> Iterator for Signs<'a> {
    type Item = Sign<'a>;

    #[inline]
    fn next(&mut self) -> Option<Sign<'a>> {
        loop {
            let sign = match self.tokens.next()? {
                Token::Word(b".") if self.is_full_stop() => None,
                Token::Word(word @ [.., b'-']) if self.rest().starts_with(b">") => {
                    Some(self.before_arrow(word))
                }
                Token::Word(word) => Some(Sign::Word(word)),
                Token::Mark(mark) => self.after_mark(mark),
            };
            if sign.is_some() {
                return sign;
            }
        }
    }
}
