//! The values at the ends of a JSON value's branches. A list of cells is one leaf.

use std::borrow::Cow;

use crate::input::choose::Role;
use crate::input::find::{Content, Look, SEVERAL, cells_of, count_cells, read_cell, shortest_remains};
use crate::puzzle::any::Puzzle;
use crate::puzzle::kind::PuzzleKind;
use crate::table::json::{Member, as_message, as_string, is_valid, members};

/// What lies deeper is searched as text.
const DEEPEST: usize = 24;

pub struct JsonLeaf<'a> {
    /// Which of the record's own members it lies in.
    pub member: usize,
    /// The keys that lead to it, joined by dots. A message of a chat goes by its role.
    pub path: String,
    /// 0 for the member itself.
    pub depth: usize,
    pub json: &'a str,
    pub look: Look,
    pub role: Role,
    /// It lies within an array that may hold more like it.
    pub is_listed: bool,
}

/// The one element of a list that has no more.
fn only_element(json: &str, kind: PuzzleKind) -> Option<&str> {
    match json.starts_with('[').then(|| members(json).ok())??[..] {
        [(_, only)] if only.len() >= kind.cells() && !only.starts_with('{') => Some(only),
        _ => None,
    }
}

/// Reads a leaf as a puzzle.
pub fn read_grid(json: &str, kind: PuzzleKind) -> Result<Puzzle, String> {
    match (as_string(json), json.as_bytes()) {
        (Some(text), _) => read_cell(text.as_bytes(), kind),
        (_, b"null") => read_cell(b"", kind),
        (_, [b'[' | b'{', ..]) => {
            let all = leaves(&[(Cow::Borrowed(""), json)], kind);
            let mut grids =
                all.iter().filter(|leaf| leaf.look.content.is_like_grid() && !leaf.role.is_for_solutions());
            match (cells_of(json, kind), grids.next(), grids.next()) {
                (Some(cells), ..) => cells.finish(),
                (_, Some(only), None) => only.look.grid.clone().map_or_else(
                    || {
                        if only.json == json {
                            read_cell(json.as_bytes(), kind)
                        } else {
                            read_grid(only.json, kind)
                        }
                    },
                    Ok,
                ),
                (_, Some(_), Some(_)) => Err(SEVERAL.to_owned()),
                (_, None, _) => members(json).and(Err("it holds no puzzle".to_owned())),
            }
        }
        (_, other) => read_cell(other, kind),
    }
}

/// `None` for a value that has branches. `is_named` is whether its key says that it is a puzzle.
pub fn look_of(json: &str, is_named: bool, kind: PuzzleKind) -> Option<Look> {
    let look = match (as_string(json), json.as_bytes()) {
        (Some(text), _) => Look::of_text(text.as_bytes(), kind),
        (_, b"null" | b"[]") => return Some(Look::default()),
        (_, [b'{', ..]) => return None,
        (_, [b'[', ..]) => {
            let cells = cells_of(json, kind)?;
            let is_near = cells.count >= shortest_remains(kind)
                && 4 * cells.strays < cells.count
                && (cells.count.abs_diff(kind.cells()) <= kind.side()
                    || cells.count.is_multiple_of(kind.cells())
                    || cells.rows * kind.side() == cells.count);
            if is_near { Look::of_grid(cells.finish()) } else { Look::without_grid(json.as_bytes(), kind) }
        }
        // Only under a puzzle's key may such a number be one that a spreadsheet has mangled.
        (_, [b'-' | b'0'..=b'9', ..]) if !is_named && json.contains(['.', 'e', 'E']) && is_valid(json) => {
            Content::Number.into()
        }
        (_, other) => Look::of_text(other, kind),
    };
    let cells = count_cells(json.as_bytes());
    let is_remains = is_named
        && !look.content.is_like_grid()
        && cells >= shortest_remains(kind).min(16)
        && !json.contains(char::is_alphabetic);
    Some(if is_remains { Content::Damaged.into() } else { look })
}

pub fn leaves<'a>(record: &[Member<'a>], kind: PuzzleKind) -> Vec<JsonLeaf<'a>> {
    let mut found = Vec::new();
    for (member, (key, json)) in record.iter().enumerate() {
        let path = key.to_string();
        let look = Look::default();
        let role = Role::of(key);
        found.extend(in_key(member, key, kind));
        walk(
            JsonLeaf { member, path, depth: 0, json, look, role, is_listed: false },
            false,
            kind,
            &mut found,
        );
    }
    found
}

/// Puzzles that are keys cannot be read, but must not be overlooked.
fn in_key(member: usize, key: &str, kind: PuzzleKind) -> Option<JsonLeaf<'static>> {
    let look = Content::Several.into();
    (key.len() >= kind.cells() && Look::of_text(key.as_bytes(), kind).content == Content::Puzzle).then(|| {
        JsonLeaf {
            member,
            path: String::new(),
            depth: 1,
            json: "",
            look,
            role: Role::Unknown,
            is_listed: true,
        }
    })
}

/// `within_solution` is whether any key further up is named for solutions.
fn walk<'a>(at: JsonLeaf<'a>, within_solution: bool, kind: PuzzleKind, found: &mut Vec<JsonLeaf<'a>>) {
    let too_deep = || (at.depth >= DEEPEST).then(|| Look::of_text(at.json.as_bytes(), kind));
    if let Some(look) = look_of(at.json, at.role == Role::Puzzle, kind).or_else(too_deep) {
        let is_solution = within_solution && look.content == Content::Full && !at.role.is_for_solutions();
        return found.push(JsonLeaf { look, role: if is_solution { Role::Solution } else { at.role }, ..at });
    } else if let Some(only) = only_element(at.json, kind)
        .filter(|only| at.role != Role::Unknown && look_of(only, false, kind).is_some())
    {
        return walk(JsonLeaf { json: only, ..at }, within_solution, kind, found);
    }
    for (position, (key, json)) in members(at.json).unwrap_or_default().into_iter().enumerate() {
        let is_element = at.json.starts_with('[');
        let message = as_message(json);
        let is_listed = at.is_listed || is_element && message.is_none();
        let (key, json) = match message {
            Some(message) if is_element => message,
            _ if is_element => (position.to_string().into(), json),
            _ => (key, json),
        };
        found.extend(in_key(at.member, &key, kind));
        // What stands directly under a solution's key is a solution, but a record there is a record.
        let is_solution =
            at.role.is_for_solutions() && (!json.starts_with('{') || Role::of(&key).is_for_solutions());
        let role =
            Some(Role::of(&key)).filter(|&role| role != Role::Unknown || !is_solution).unwrap_or(at.role);
        let child = JsonLeaf {
            path: format!("{}.{key}", at.path),
            depth: at.depth + 1,
            json,
            role,
            is_listed,
            member: at.member,
            look: Look::default(),
        };
        walk(child, within_solution || at.role.is_for_solutions(), kind, found);
    }
}
