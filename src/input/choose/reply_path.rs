//! Where the replies begin, on a path that leads to a grid within one of them.

use crate::table::names::Role;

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

/// From one chat of a list back to the list.
fn without_positions(mut path: &str) -> &str {
    while let Some((list, _)) = path.rsplit_once('.').filter(|(_, key)| key.parse::<usize>().is_ok()) {
        path = list;
    }
    path
}
