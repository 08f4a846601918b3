//! Where in a reply the answer must stand, and what is only thinking.

use std::str::FromStr;

use crate::support::error::{Error, printable};

const LONGEST_NAME: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AnswerIn {
    Element(String),
    Fence,
    Boxed,
}

/// Whether an element of this name holds a model's thinking.
pub(crate) fn is_thought(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b"think") || name.eq_ignore_ascii_case(b"thinking")
}

impl FromStr for AnswerIn {
    type Err = Error;

    fn from_str(text: &str) -> Result<AnswerIn, Error> {
        let in_brackets = text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
        let name = in_brackets.unwrap_or(text);
        let is_name = name.len() <= LONGEST_NAME
            && name.starts_with(char::is_alphabetic)
            && name.chars().all(|character| character.is_alphanumeric() || "_-.:".contains(character));
        match text {
            "fence" => Ok(AnswerIn::Fence),
            "boxed" => Ok(AnswerIn::Boxed),
            _ if is_thought(name.as_bytes()) => {
                Err(Error::options("thinking is never an answer; name another tag"))
            }
            _ if is_name => Ok(AnswerIn::Element(name.to_owned())),
            _ => Err(Error::Options(printable(&format!(
                "{text:?} is no place for an answer; give a tag's name such as answer, or fence, or boxed"
            )))),
        }
    }
}
