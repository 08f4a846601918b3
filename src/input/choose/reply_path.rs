//! Where the replies begin, on a path that leads to a grid within one of them.

use crate::table::names::{REPLY_KEYS, Role, is_named_as_prompt, is_named_as_thinking, last_key};

/// The part of a path such as `completions.0.text` that leads to the whole list or chat, so that the
/// reader of replies sees all of it. `None` if the path leads through no such thing.
pub fn path_to_replies(path: &str) -> Option<&str> {
    let mut start = 0;
    for key in path.split('.') {
        let end = start + key.len();
        if key == "assistant" && start > 0 {
            return Some(without_positions(&path[..start - 1]));
        } else if key == "choices" || Role::of(key) == Role::Prediction {
            return Some(&path[..end]);
        }
        start = end + 1;
    }
    None
}

/// The same, for a path with no key that is named for a model's output. It may still lead through an
/// interface's response, or a list.
pub fn path_to_unnamed_replies(path: &str) -> Option<&str> {
    let mut start = 0;
    for key in path.split('.') {
        if REPLY_KEYS.contains(&key) {
            return Some(&path[..start + key.len()]);
        } else if start > 0 && key.parse::<usize>().is_ok() {
            return Some(&path[..start - 1]);
        }
        start += key.len() + 1;
    }
    None
}

/// Whether its keys say that it leads to something else than a model's answer.
pub fn is_named_otherwise(path: &str) -> bool {
    let is_other =
        |key: &str| is_named_as_prompt(key) || !matches!(Role::of(key), Role::Unknown | Role::Prediction);
    match path_to_replies(path) {
        // A record may hold its prediction within an object that is named as the puzzle.
        Some(replies) if Role::of(last_key(replies)) == Role::Prediction => {
            replies.split('.').any(|key| is_other(key) && Role::of(key) != Role::Puzzle)
        }
        Some(chat) => chat.split('.').any(is_other),
        None => {
            let replies = path_to_unnamed_replies(path).unwrap_or(path);
            path.split('.').any(is_other) || replies.split('.').any(is_named_as_thinking)
        }
    }
}

/// From one chat of a list back to the list.
fn without_positions(mut path: &str) -> &str {
    while let Some((list, _)) = path.rsplit_once('.').filter(|(_, key)| key.parse::<usize>().is_ok()) {
        path = list;
    }
    path
}
