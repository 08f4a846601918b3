//! A prompt that ends with an opening mark of thinking makes its reply start inside that.

use super::records::Records;
use crate::reply::{json_opens_thinking, opens_thinking};
use crate::table::columns::{Columns, Kind, Value};
use crate::table::names::{Role, is_named_as_prompt, is_named_as_thinking};

/// A chat's text lies no deeper within its column.
const DEEPEST: usize = 6;

/// Those that may hold a prompt, and with them any that holds the thinking apart.
pub(super) fn columns(columns: &Columns) -> Vec<usize> {
    let may_be_prompt = |column: usize| {
        let name = &columns.names[column];
        if columns.puzzle.contains(&column) {
            columns.puzzle_source.stays
        } else {
            is_named_as_prompt(name) || Role::of(name) == Role::Puzzle
        }
    };
    let mut found: Vec<usize> = (0..columns.names.len()).filter(|&column| may_be_prompt(column)).collect();
    if !found.is_empty() {
        found.extend((0..columns.names.len()).filter(|&column| is_named_as_thinking(&columns.names[column])));
    }
    found
}

/// Of each such record's replies, leaves only what follows the thinking.
pub(super) fn mind(records: &mut Records, own: &Columns) {
    if !records.wants.prompts {
        return;
    }
    let (thinking, prompts): (Vec<usize>, Vec<usize>) =
        columns(own).into_iter().partition(|&column| is_named_as_thinking(&own.names[column]));
    for record in (0..records.stored.len()).take_while(|_| !prompts.is_empty()) {
        let Some(texts) = records.texts_of(record) else { continue };
        let opens = |&column: &usize| match texts.get(column) {
            Value::User(Kind::Json, json) => json_opens_thinking(&String::from_utf8_lossy(json), DEEPEST),
            Value::User(_, text) => opens_thinking(text),
            _ => false,
        };
        // A few letters there are a setting, such as "true" or "high".
        let holds_thinking =
            |&column: &usize| matches!(texts.get(column), Value::User(_, text) if text.len() > 8);
        if prompts.iter().any(opens) && !thinking.iter().any(holds_thinking) {
            records.start_inside_thinking(record);
        }
    }
}
