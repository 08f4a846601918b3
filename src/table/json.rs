//! One level of JSON at a time, by the `serde_json` crate.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// A member of an object with its key, or an element of an array with an empty one.
pub type Member<'a> = (Cow<'a, str>, &'a str);

/// A JSON string, borrowed unless it has escapes. As bytes, it may hold half of a surrogate pair, which
/// is what a text that was cut within an emoji has.
#[derive(Deserialize)]
struct JsonString<'a>(#[serde(borrow)] Cow<'a, [u8]>);

impl<'a> JsonString<'a> {
    fn into_text(self) -> Cow<'a, str> {
        match self.0 {
            Cow::Borrowed(bytes) => as_text(bytes),
            Cow::Owned(bytes) => Cow::Owned(as_text(&bytes).into_owned()),
        }
    }
}

/// As `String::from_utf8_lossy`, and many times as fast on a long reply.
pub fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode_without_bom_handling(bytes).0
}

pub fn as_string(json: &str) -> Option<Cow<'_, str>> {
    json.starts_with('"').then(|| serde_json::from_str(json).ok().map(JsonString::into_text))?
}

/// Whether it is a string that [`as_string`] cannot give unchanged.
pub fn has_half_a_pair(json: &str) -> bool {
    json.starts_with('"') && json.contains("\\u") && serde_json::from_str::<String>(json).is_err()
}

struct MemberVisitor;

impl<'a> Visitor<'a> for MemberVisitor {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry::<JsonString<'a>, &RawValue>()? {
            members.push((key.into_text(), value.get()));
        }
        Ok(members)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut elements: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some(value) = elements.next_element::<&RawValue>()? {
            members.push((Cow::Borrowed(""), value.get()));
        }
        Ok(members)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not valid JSON: {0}")]
pub struct SyntaxError(String);

impl From<serde_json::Error> for SyntaxError {
    /// Without its line and column, which count from the start of the record.
    fn from(error: serde_json::Error) -> SyntaxError {
        let message = error.to_string();
        SyntaxError(message.split(" at line ").next().unwrap_or(&message).to_owned())
    }
}

pub fn members(json: &str) -> Result<Vec<Member<'_>>, SyntaxError> {
    let mut reader = serde_json::Deserializer::from_str(json);
    let members = reader.deserialize_any(MemberVisitor)?;
    reader.end()?;
    Ok(members)
}

pub fn is_valid(json: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(json).is_ok()
}

/// Python writes `NaN` and `Infinity`, which JSON lacks. They become `null` and `1e999`. A byte
/// that is not UTF-8 is replaced too, since one in a note should not cost the puzzle.
pub fn standard(json: &[u8]) -> Cow<'_, str> {
    let text = as_text(json);
    if !text.contains("NaN") && !text.contains("Infinity") {
        return text;
    }
    Cow::Owned(change_outside_strings(&text, |piece| {
        piece.replace("NaN", "null").replace("Infinity", "1e999")
    }))
}

/// With `null` for each number that is too large for a float. `None` if there is none.
pub fn without_infinities(json: &[u8]) -> Option<String> {
    let has_long_exponent =
        |at: usize| json[at + 1..].iter().take_while(|byte| matches!(byte, b'+' | b'0'..=b'9')).count() > 2;
    if !memchr::memchr2_iter(b'e', b'E', json).any(has_long_exponent) {
        return None;
    }
    let ends_token = |character: char| ",:[]{}".contains(character) || character.is_whitespace();
    let finite = |token: &str| {
        let number = token.trim_end_matches(ends_token);
        let is_infinite = number.parse().is_ok_and(f64::is_infinite);
        if is_infinite { token.replace(number, "null") } else { token.to_owned() }
    };
    let text = String::from_utf8_lossy(json);
    let changed =
        change_outside_strings(&text, |piece| piece.split_inclusive(ends_token).map(finite).collect());
    (changed != text).then_some(changed)
}

fn change_outside_strings(json: &str, change: impl Fn(&str) -> String) -> String {
    let mut changed = String::new();
    let mut in_string = false;
    for piece in json.split_inclusive('"') {
        let backslashes = piece.bytes().rev().skip(1).take_while(|&byte| byte == b'\\').count();
        changed += &if in_string { piece.to_owned() } else { change(piece) };
        in_string ^= backslashes % 2 == 0;
    }
    changed
}

fn value_of<'a>(members: &[Member<'a>], keys: &[&str]) -> Option<&'a str> {
    members.iter().find(|(key, _)| keys.contains(&&**key)).map(|(_, value)| *value)
}

/// Who speaks, if these are the members of one message of a chat. Every model is the `assistant`.
pub fn role_of<'a>(members: &[Member<'a>]) -> Option<Cow<'a, str>> {
    let role = as_string(value_of(members, &["role", "from"])?)?;
    let is_model =
        ["assistant", "gpt", "model", "ai", "bot"].iter().any(|name| role.eq_ignore_ascii_case(name));
    Some(if is_model { "assistant".into() } else { role })
}

/// The role and the text of one message of a chat.
pub fn as_message(json: &str) -> Option<Member<'_>> {
    let members = json.starts_with('{').then(|| members(json).ok())??;
    Some((role_of(&members)?, value_of(&members, &["content", "value", "parts"])?))
}

pub fn is_message(json: &str) -> bool {
    as_message(json).is_some()
}

/// The members of an object or the elements of an array, each with the key that a path has for it.
/// An element goes by its number from 0, and a message of a chat by its role.
fn keyed_members(json: &str) -> Option<Vec<Member<'_>>> {
    let mut members = members(json).ok()?;
    if json.starts_with('[') {
        let messages: Vec<Member<'_>> =
            members.iter().filter_map(|(_, element)| as_message(element)).collect();
        for (position, (key, _)) in members.iter_mut().enumerate() {
            *key = position.to_string().into();
        }
        members.extend(messages);
    }
    Some(members)
}

/// The JSON at a path such as `metadata.level` within a text. Keys count in any letter case, and a string
/// on the way may itself hold JSON.
pub fn value_at(text: &[u8], path: &str) -> Option<String> {
    let json = standard(text.trim_ascii());
    if let Some(inner) = as_string(&json) {
        return value_at(inner.as_bytes(), path);
    }
    let members = keyed_members(&json)?;
    let value_of = |wanted: &str| {
        let exact = members.iter().rfind(|(key, _)| key == wanted);
        let folded = || members.iter().rfind(|(key, _)| key.to_lowercase() == wanted.to_lowercase());
        exact.or_else(folded).map(|(_, value)| *value)
    };
    // A key may have dots of its own.
    let further_in = |(dot, _): (usize, &str)| value_at(value_of(&path[..dot])?.as_bytes(), &path[dot + 1..]);
    value_of(path).map(str::to_owned).or_else(|| path.match_indices('.').find_map(further_in))
}
