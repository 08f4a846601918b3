//! Where in a reply the answer must stand.

use std::str::FromStr;

use super::thinking::is_thought_tag;
use crate::support::error::{Error, printable};

const LONGEST_NAME: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AnswerIn {
    Element(String),
    Fence,
    Boxed,
    AfterThinking,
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
            "after-thinking" => Ok(AnswerIn::AfterThinking),
            _ if is_thought_tag(name.as_bytes()) => {
                Err(Error::options("thinking is never an answer; name another tag"))
            }
            _ if is_name => Ok(AnswerIn::Element(name.to_owned())),
            _ => Err(Error::Options(printable(&format!(
                "{text:?} is no place for an answer; give a tag's name such as answer, or fence, boxed or after-thinking"
            )))),
        }
    }
}
