//! Finds the replies in a JSON value: a string, a grid as lists, a chat, or a list of any of those.

use std::borrow::Cow;

use super::{Replies, Reply, ReplyReader};
use crate::find::{Damage, Stored, cells_of, trim};
use crate::puzzle::answer_in::AnswerIn;
use crate::table::json::{Member, as_string, is_valid, members, role_of, standard};
use crate::table::names::{REPLY_KEYS, Role, is_named_as_thinking};
use crate::table::python_literal::python_to_json;

/// What lies deeper is no reply.
const DEEPEST: usize = 12;

impl ReplyReader<'_> {
    pub fn json(self, json: &str) -> Replies {
        match as_string(json) {
            Some(text) => self.string(text.as_bytes()),
            None => self.replies_in(json),
        }
    }

    /// One reply, unless it is a chat that was stored as a string.
    #[inline]
    pub fn string(self, text: &[u8]) -> Replies {
        match stored_json(text).filter(|json| is_chat(json, 0)) {
            Some(json) => self.replies_in(&json),
            None => self.text(text).into(),
        }
    }

    /// A cell of a table, where a list of replies too can only be written as text.
    #[inline]
    pub fn table_cell(self, text: &[u8]) -> Replies {
        match stored_json(text).filter(|json| json.starts_with('[') || is_chat(json, 0)) {
            Some(json) => self.replies_in(&json),
            None => self.text(text).into(),
        }
    }

    fn replies_in(self, json: &str) -> Replies {
        let mut all = Vec::new();
        self.gather(json, 0, &mut all);
        let first = if all.is_empty() { Stored::Empty.into() } else { all.remove(0) };
        Replies { first, further: all }
    }

    fn gather(self, json: &str, depth: usize, all: &mut Vec<Reply>) {
        match json.as_bytes() {
            b"null" | b"[]" => all.push(Stored::Empty.into()),
            [b'[' | b'{', ..] if depth >= DEEPEST => all.push(Stored::Unreadable(Damage::Unknown).into()),
            [b'[', ..] => self.gather_list(json, depth, all),
            [b'{', ..] => self.gather_object(&members(json).unwrap_or_default(), depth, all),
            other => {
                let text = as_string(json);
                let text = text.as_deref().map_or(other, str::as_bytes);
                // What lies within a list of replies, or a response, may be a stored chat too.
                match stored_json(text).filter(|json| depth < DEEPEST && is_chat(json, 0)) {
                    Some(chat) => self.gather(&chat, depth + 1, all),
                    None => all.push(self.text(text)),
                }
            }
        }
    }

    fn gather_list(self, json: &str, depth: usize, all: &mut Vec<Reply>) {
        let cells = cells_of(json, self.kind);
        // A few replies such as "5" or null are too few to be a damaged grid.
        if let Some(cells) = cells.filter(|cells| 2 * cells.count > self.kind.cells()) {
            let has_no_reply =
                cells.count != self.kind.cells() && !json.bytes().any(|byte| byte.is_ascii_digit());
            if !has_no_reply {
                return all.push(self.bare(cells.into_stored()).into());
            }
        }
        let elements = members(json).unwrap_or_default();
        // Numbers that are mostly no cells are still one grid, and not a reply each.
        if elements.iter().all(|(_, element)| is_small_number(element) || self.is_row_of_numbers(element)) {
            let numbers = self.numbers(json.as_bytes()).map(|numbers| self.bare(numbers));
            return all.push(numbers.unwrap_or(Stored::Unreadable(Damage::Unknown)).into());
        }
        let objects: Vec<Vec<Member<'_>>> = elements.iter().map_while(|(_, json)| object(json)).collect();
        let are_parts = objects.len() == elements.len()
            && (objects.iter().all(|part| get(part, "type").is_some())
                || objects.iter().any(|part| is_thinking(part)));
        if objects.iter().any(|object| role_of(object).is_some()) {
            let last_reply = objects.iter().rfind(|message| is_by_model(message));
            all.push(last_reply.map_or(Stored::Empty.into(), |message| self.message(message, depth)));
        } else if are_parts {
            all.push(self.parts(&elements));
        } else {
            for (_, element) in elements {
                self.gather(element, depth + 1, all);
            }
        }
    }

    fn is_row_of_numbers(self, json: &str) -> bool {
        let cells = if json.starts_with('[') { members(json).unwrap_or_default() } else { Vec::new() };
        (1..=self.kind.side()).contains(&cells.len()) && cells.iter().all(|(_, cell)| is_small_number(cell))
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
        let reply_key = REPLY_KEYS.into_iter().find(|key| get(object, key).is_some());
        let reader = self.beside(object);
        let first = all.len();
        match (by_name, reply_key) {
            _ if is_thinking(object) => all.push(Stored::Empty.into()),
            (None, Some("content" | "parts")) => all.push(self.message(object, depth)),
            (None, None) => all.push(reader.last_grid_within(object, depth)),
            _ => {
                let value = by_name.or_else(|| get(object, reply_key?)).unwrap_or("null");
                reader.gather(value, depth + 1, all);
            }
        }
        all[first..].iter_mut().for_each(|reply| reply.is_after_thinking |= holds_thinking(object));
    }

    fn last_grid_within(self, object: &[Member<'_>], depth: usize) -> Reply {
        let mut inside = Vec::new();
        for (_, value) in object.iter().filter(|(key, _)| !is_thought(key)) {
            self.gather(value, depth + 1, &mut inside);
        }
        let with_grids = inside.into_iter().filter(|reply| reply.last.grid().is_some());
        let last = with_grids.reduce(|earlier, reply| earlier.followed_by(reply.last));
        last.unwrap_or(Stored::Unreadable(Damage::Unknown).into())
    }

    /// One message is one reply, whatever its content lists.
    fn message(self, message: &[Member<'_>], depth: usize) -> Reply {
        let content =
            ["content", "value", "parts", "text"].iter().find_map(|key| get(message, key)).unwrap_or("null");
        let reader = self.beside(message);
        let has_parts = content.starts_with('[')
            && cells_of(content, self.kind).is_none_or(|cells| cells.count < self.kind.cells());
        let reply = if has_parts {
            reader.parts(&members(content).unwrap_or_default())
        } else {
            let mut inside = Vec::new();
            reader.gather(content, depth + 1, &mut inside);
            inside.pop().unwrap_or(Stored::Empty.into())
        };
        Reply { is_after_thinking: reply.is_after_thinking || holds_thinking(message), ..reply }
    }

    /// The parts of one reply, less those that are thinking.
    fn parts(self, parts: &[Member<'_>]) -> Reply {
        let mut texts = Vec::new();
        let mut has_thought = false;
        for (_, json) in parts {
            match object(json) {
                Some(part) if is_thinking(&part) => has_thought = true,
                Some(part) => texts.extend(get(&part, "text").and_then(as_string)),
                None => texts.extend(as_string(json)),
            }
        }
        let reader = if has_thought { self.past_thinking() } else { self };
        let reply = reader.text(texts.join("\n").as_bytes());
        Reply { is_after_thinking: reply.is_after_thinking || has_thought, ..reply }
    }

    /// For the text in an object, which may hold the thinking apart.
    fn beside(self, object: &[Member<'_>]) -> Self {
        if holds_thinking(object) { self.past_thinking() } else { self }
    }

    /// For text that an interface has already parted from the thinking, and so has no closing mark.
    fn past_thinking(self) -> Self {
        ReplyReader { answer_in: self.answer_in.filter(|place| **place != AnswerIn::AfterThinking), ..self }
    }
}

/// A list or an object within a string, as JSON or as Python prints it.
#[inline]
fn stored_json(text: &[u8]) -> Option<Cow<'_, str>> {
    let text = trim(text);
    let [b'[' | b'{', rest @ ..] = text else { return None };
    if !matches!(rest.trim_ascii_start(), [b'{' | b'"' | b'\'', ..] | [b'[', b'{' | b'"' | b'\'', ..]) {
        return None;
    }
    let json = standard(text);
    if is_valid(&json) { Some(json) } else { python_to_json(&json).map(Cow::Owned) }
}

/// Whether it has the marks of an interface: a role, or thinking that stands apart.
fn is_chat(json: &str, depth: usize) -> bool {
    let members = if depth < DEEPEST { members(json).unwrap_or_default() } else { Vec::new() };
    role_of(&members).is_some()
        || is_thinking(&members)
        || holds_thinking(&members)
        || members.iter().any(|(_, value)| value.starts_with(['[', '{']) && is_chat(value, depth + 1))
}

/// A long number may be a whole grid.
fn is_small_number(json: &str) -> bool {
    json.parse::<f64>().is_ok_and(|number| number.abs() < 1000.0)
}

/// Whether a part of a reply is thinking, and nothing else.
fn is_thinking(part: &[Member<'_>]) -> bool {
    let kind = get(part, "type").and_then(as_string);
    kind.is_some_and(|kind| is_thought(&kind))
        || get(part, "thought") == Some("true")
        || get(part, "reasoningContent").is_some_and(|json| json.starts_with('{'))
}

fn holds_thinking(object: &[Member<'_>]) -> bool {
    object.iter().any(|(key, value)| value.len() > 2 && value.starts_with('"') && is_named_as_thinking(key))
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
    let is_analysis =
        get(message, "channel").and_then(as_string).is_some_and(|channel| channel == "analysis");
    role_of(message).is_some_and(|role| role == "assistant") && !is_analysis
}

fn is_thought(name: &str) -> bool {
    ["think", "thought", "reasoning"].iter().any(|word| name.to_ascii_lowercase().contains(word))
}
