//! One level of JSON at a time, by the `serde_json` crate.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// A member of an object with its key, or an element of an array with an empty one.
pub type Member<'a> = (Cow<'a, str>, &'a str);

/// A JSON string, borrowed unless it has escapes.
#[derive(Deserialize)]
struct JsonString<'a>(#[serde(borrow)] Cow<'a, str>);

pub fn as_string(json: &str) -> Option<Cow<'_, str>> {
    json.starts_with('"').then(|| serde_json::from_str(json).ok().map(|JsonString(text)| text))?
}

struct MemberVisitor;

impl<'a> Visitor<'a> for MemberVisitor {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((JsonString(key), value)) = map.next_entry::<_, &RawValue>()? {
            members.push((key, value.get()));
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

fn syntax_error(error: &serde_json::Error) -> String {
    let message = error.to_string();
    format!("not valid JSON: {}", message.split(" at line ").next().unwrap_or(&message))
}

pub fn members(json: &str) -> Result<Vec<Member<'_>>, String> {
    let mut reader = serde_json::Deserializer::from_str(json);
    let members = reader.deserialize_any(MemberVisitor).and_then(|members| reader.end().map(|()| members));
    members.map_err(|error| syntax_error(&error))
}

pub fn is_valid(json: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(json).is_ok()
}

/// Python writes `NaN` and `Infinity`, which JSON lacks. They become `null` and `1e999`. A byte
/// that is not UTF-8 is replaced too, since one in a note should not cost the puzzle.
pub fn standard(json: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(json);
    if !text.contains("NaN") && !text.contains("Infinity") {
        return text;
    }
    let (mut out, mut in_string) = (String::new(), false);
    for piece in text.split_inclusive('"') {
        let backslashes = piece.bytes().rev().skip(1).take_while(|&byte| byte == b'\\').count();
        out += &if in_string {
            piece.to_owned()
        } else {
            piece.replace("NaN", "null").replace("Infinity", "1e999")
        };
        in_string ^= backslashes % 2 == 0;
    }
    Cow::Owned(out)
}
