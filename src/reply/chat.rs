//! Finds the replies in a JSON value: a string, a grid as lists, a chat, or a list of any of those.

use std::borrow::Cow;

use super::{Replies, Reply, ReplyReader};
use crate::find::{Damage, Stored, cells_of, trim};
use crate::table::json::{Member, as_string, is_valid, members, role_of, standard};
use crate::table::names::Role;

/// What lies deeper is no reply.
const DEEPEST: usize = 12;

/// The keys under which programs put what a model said, the likeliest first.
const REPLY_KEYS: [&str; 9] =
    ["choices", "candidates", "message", "messages", "conversations", "content", "parts", "value", "text"];

impl ReplyReader<'_> {
    pub fn json(self, json: &str) -> Replies {
        if let Some(text) = as_string(json) {
            return self.text(text.as_bytes()).into();
        }
        let mut all = Vec::new();
        self.gather(json, 0, &mut all);
        let first = if all.is_empty() { Stored::Empty.into() } else { all.remove(0) };
        Replies { first, further: all }
    }

    /// A cell of a table, where a chat or a list of replies can only be written as text.
    #[inline]
    pub fn table_cell(self, text: &[u8]) -> Replies {
        if let [b'[', rest @ ..] = trim(text)
            && matches!(rest.trim_ascii_start(), [b'{' | b'"', ..] | [b'[', b'{', ..])
        {
            let json = standard(trim(text));
            if is_valid(&json) {
                return self.json(&json);
            }
        }
        self.text(text).into()
    }

    fn gather(self, json: &str, depth: usize, all: &mut Vec<Reply>) {
        match json.as_bytes() {
            b"null" | b"[]" => all.push(Stored::Empty.into()),
            [b'[' | b'{', ..] if depth == DEEPEST => all.push(Stored::Unreadable(Damage::Unknown).into()),
            [b'[', ..] => self.gather_list(json, depth, all),
            [b'{', ..] => self.gather_object(&members(json).unwrap_or_default(), depth, all),
            other => all.push(self.text(as_string(json).as_deref().map_or(other, str::as_bytes))),
        }
    }

    fn gather_list(self, json: &str, depth: usize, all: &mut Vec<Reply>) {
        let cells = cells_of(json, self.size.into());
        // A few replies such as "5" or null are too few to be a damaged grid.
        if let Some(cells) = cells.filter(|cells| 2 * cells.count > self.size.cells()) {
            let has_no_reply =
                cells.count != self.size.cells() && !json.bytes().any(|byte| byte.is_ascii_digit());
            if !has_no_reply {
                return all.push(self.bare(Stored::of(cells.finish())).into());
            }
        }
        let elements = members(json).unwrap_or_default();
        // Numbers that are mostly no cells are still one grid, and not a reply each.
        if elements.iter().all(|(_, element)| is_small_number(element) || self.is_row_of_numbers(element)) {
            return all.push(Stored::Unreadable(Damage::Unknown).into());
        }
        let objects: Vec<Vec<Member<'_>>> = elements.iter().map_while(|(_, json)| object(json)).collect();
        let are_all =
            |key| objects.len() == elements.len() && objects.iter().all(|object| get(object, key).is_some());
        if objects.iter().any(|object| role_of(object).is_some()) {
            let last_reply = objects.iter().rfind(|message| is_by_model(message));
            all.push(last_reply.map_or(Stored::Empty.into(), |message| self.message(message, depth)));
        } else if are_all("type") {
            all.push(self.parts(&elements));
        } else {
            for (_, element) in elements {
                self.gather(element, depth + 1, all);
            }
        }
    }

    fn is_row_of_numbers(self, json: &str) -> bool {
        let cells = if json.starts_with('[') { members(json).unwrap_or_default() } else { Vec::new() };
        (1..=self.size.side()).contains(&cells.len()) && cells.iter().all(|(_, cell)| is_small_number(cell))
    }

    fn gather_object(self, object: &[Member<'_>], depth: usize, all: &mut Vec<Reply>) {
        if role_of(object).is_some() {
            return all.push(if is_by_model(object) {
                self.message(object, depth)
            } else {
                Stored::Empty.into()
            });
        }
        let named = |role| object.iter().find(|(key, _)| Role::of(key) == role).map(|(_, value)| *value);
        let by_name = named(Role::Prediction).or_else(|| named(Role::Solution));
        if let Some(value) = by_name.or_else(|| REPLY_KEYS.iter().find_map(|key| get(object, key))) {
            return self.gather(value, depth + 1, all);
        }
        let mut inside = Vec::new();
        for (_, value) in object.iter().filter(|(key, _)| !is_thought(key)) {
            self.gather(value, depth + 1, &mut inside);
        }
        let with_grid = inside.into_iter().find(|reply| reply.last.grid().is_some());
        all.push(with_grid.unwrap_or(Stored::Unreadable(Damage::Unknown).into()));
    }

    /// One message is one reply, whatever its content lists.
    fn message(self, message: &[Member<'_>], depth: usize) -> Reply {
        let content =
            ["content", "value", "parts", "text"].iter().find_map(|key| get(message, key)).unwrap_or("null");
        if content.starts_with('[')
            && cells_of(content, self.size.into()).is_none_or(|cells| cells.count < self.size.cells())
        {
            return self.parts(&members(content).unwrap_or_default());
        }
        let mut inside = Vec::new();
        self.gather(content, depth + 1, &mut inside);
        inside.pop().unwrap_or(Stored::Empty.into())
    }

    /// The parts of one reply, less those that are thinking.
    fn parts(self, parts: &[Member<'_>]) -> Reply {
        let texts: Vec<Cow<'_, str>> = parts.iter().filter_map(|(_, part)| text_of_part(part)).collect();
        self.text(texts.join("\n").as_bytes())
    }
}

/// A long number may be a whole grid.
fn is_small_number(json: &str) -> bool {
    json.parse::<f64>().is_ok_and(|number| number.abs() < 1000.0)
}

fn text_of_part(json: &str) -> Option<Cow<'_, str>> {
    let Some(part) = object(json) else { return as_string(json) };
    let kind = get(&part, "type").and_then(as_string);
    if kind.is_some_and(|kind| is_thought(&kind)) || get(&part, "thought") == Some("true") {
        return None;
    }
    as_string(get(&part, "text")?)
}

fn object(json: &str) -> Option<Vec<Member<'_>>> {
    json.starts_with('{').then(|| members(json).ok())?
}

/// Arrow gives every object the keys of all, with null for those that it lacks.
fn get<'a>(object: &[Member<'a>], key: &str) -> Option<&'a str> {
    object.iter().find(|(name, value)| name == key && *value != "null").map(|(_, value)| *value)
}

fn is_by_model(message: &[Member<'_>]) -> bool {
    // Some models think aloud in a channel of its own.
    let is_thinking =
        get(message, "channel").and_then(as_string).is_some_and(|channel| channel == "analysis");
    role_of(message).is_some_and(|role| role == "assistant") && !is_thinking
}

fn is_thought(name: &str) -> bool {
    ["think", "thought", "reasoning"].iter().any(|word| name.to_ascii_lowercase().contains(word))
}
