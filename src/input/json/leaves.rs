//! The values at the ends of a JSON value's branches. A list of cells is one leaf.

use std::borrow::Cow;

use super::syntax::{Member, as_string, members};
use crate::input::choose::Role;
use crate::input::find::{
    CellList, Content, Look, SEVERAL, SHORTEST_REMAINS, Stored, cell_token, count_cells, read_cell,
    read_stored, single_cell,
};
use crate::puzzle::grid::{CELLS, Grid};

/// What lies deeper is searched as text.
const DEEPEST: usize = 24;
/// A row has at most so many cells, or characters if it is a string.
const WIDEST_ROW: usize = 40;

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

/// The cells of an array of cells or of rows, however many. `None` for any other value.
fn cells_of(json: &str) -> Option<CellList> {
    fn push(list: &mut CellList, json: &str) -> Option<()> {
        let cell = match json.as_bytes() {
            [b'[' | b'{', ..] => return None,
            long if long.len() > WIDEST_ROW => return None,
            [b'"', text @ .., b'"'] => single_cell(text),
            token => cell_token(token),
        };
        list.push(cell, || json.to_owned());
        Some(())
    }
    let mut list = CellList::new();
    for (_, element) in json.starts_with('[').then(|| members(json).ok())?? {
        let before = list.count;
        match element.as_bytes() {
            [b'[', ..] => {
                let row = members(element).ok().filter(|row| row.len() <= WIDEST_ROW)?;
                row.iter().try_for_each(|(_, cell)| push(&mut list, cell))?;
            }
            [b'"', row @ .., b'"'] if (4..WIDEST_ROW).contains(&row.len()) => {
                let cells = row.iter().filter(|byte| !b" ,|".contains(byte));
                cells.for_each(|&byte| list.push(cell_token(&[byte]), || element.to_owned()));
            }
            _ => {
                push(&mut list, element)?;
                continue;
            }
        }
        list.end_row(before);
    }
    (2 * list.strays <= list.count).then_some(list)
}

/// The one element of a list that has no more.
fn only_element(json: &str) -> Option<&str> {
    match json.starts_with('[').then(|| members(json).ok())??[..] {
        [(_, only)] if only.len() >= CELLS && !only.starts_with('{') => Some(only),
        _ => None,
    }
}

/// Reads a leaf as a puzzle.
pub fn read_grid(json: &str) -> Result<Grid, String> {
    match (as_string(json), json.as_bytes()) {
        (Some(text), _) => read_cell(text.as_bytes()),
        (_, b"null") => read_cell(b""),
        (_, [b'[' | b'{', ..]) => {
            let all = leaves(&[(Cow::Borrowed(""), json)]);
            let mut grids =
                all.iter().filter(|leaf| leaf.look.content.is_like_grid() && !leaf.role.is_for_solutions());
            match (cells_of(json), grids.next(), grids.next()) {
                (Some(cells), ..) => cells.finish(),
                (_, Some(only), None) => only.look.grid.map_or_else(
                    || if only.json == json { read_cell(json.as_bytes()) } else { read_grid(only.json) },
                    Ok,
                ),
                (_, Some(_), Some(_)) => Err(SEVERAL.to_owned()),
                (_, None, _) => members(json).and(Err("it holds no puzzle".to_owned())),
            }
        }
        (_, other) => read_cell(other),
    }
}

/// Reads a leaf as a stored solution. Of a list of several, the first is taken.
pub fn read_solution(json: &str) -> Stored {
    match (as_string(json), json.as_bytes()) {
        (Some(text), _) => read_stored(text.as_bytes()),
        (_, b"null" | b"[]") => Stored::Empty,
        (_, [b'[' | b'{', ..]) => {
            let all = leaves(&[(Cow::Borrowed(""), json)]);
            match all.iter().find(|leaf| leaf.look.content.is_like_grid()) {
                Some(leaf) if leaf.json.starts_with('"') => read_solution(leaf.json),
                leaf => leaf.and_then(|leaf| leaf.look.grid).map_or(Stored::Unreadable, Stored::Grid),
            }
        }
        (_, other) => read_stored(other),
    }
}

/// `None` for a value that has branches. `is_named` is whether its key says that it is a puzzle.
pub fn look_of(json: &str, is_named: bool) -> Option<Look> {
    let look = match (as_string(json), json.as_bytes()) {
        (Some(text), _) => Look::of_text(text.as_bytes()),
        (_, b"null" | b"[]") => return Some(Look::default()),
        (_, [b'{', ..]) => return None,
        (_, [b'[', ..]) => {
            let cells = cells_of(json)?;
            let is_near = cells.count >= SHORTEST_REMAINS
                && 4 * cells.strays < cells.count
                && ((72..=90).contains(&cells.count)
                    || cells.count.is_multiple_of(CELLS)
                    || cells.rows * 9 == cells.count);
            if is_near { Look::of_grid(cells.finish()) } else { Look::without_grid(json.as_bytes()) }
        }
        (_, other) => Look::of_text(other),
    };
    let cells = count_cells(json.as_bytes());
    let is_remains =
        is_named && !look.content.is_like_grid() && cells >= 16 && !json.contains(char::is_alphabetic);
    Some(if is_remains { Content::Damaged.into() } else { look })
}

/// The role and the text of one message of a chat.
fn as_message(json: &str) -> Option<Member<'_>> {
    let members = json.starts_with('{').then(|| members(json).ok())??;
    let value_of =
        |keys: [&str; 2]| members.iter().find(|(key, _)| keys.contains(&&**key)).map(|(_, value)| *value);
    let role = as_string(value_of(["role", "from"])?)?;
    Some((
        if role == "gpt" || role == "model" { "assistant".into() } else { role },
        value_of(["content", "value"])?,
    ))
}

pub fn is_message(json: &str) -> bool {
    as_message(json).is_some()
}

pub fn leaves<'a>(record: &[Member<'a>]) -> Vec<JsonLeaf<'a>> {
    let mut found = Vec::new();
    for (member, (key, json)) in record.iter().enumerate() {
        let (path, look, role) = (key.to_string(), Look::default(), Role::of(key));
        found.extend(in_key(member, key));
        walk(JsonLeaf { member, path, depth: 0, json, look, role, is_listed: false }, false, &mut found);
    }
    found
}

/// Puzzles that are keys cannot be read, but must not be overlooked.
fn in_key(member: usize, key: &str) -> Option<JsonLeaf<'static>> {
    let look = Content::Several.into();
    (key.len() >= CELLS && Look::of_text(key.as_bytes()).content == Content::Puzzle).then(|| JsonLeaf {
        member,
        path: String::new(),
        depth: 1,
        json: "",
        look,
        role: Role::Unknown,
        is_listed: true,
    })
}

/// `within_solution` is whether any key further up is named for solutions.
fn walk<'a>(at: JsonLeaf<'a>, within_solution: bool, found: &mut Vec<JsonLeaf<'a>>) {
    let too_deep = || (at.depth >= DEEPEST).then(|| Look::of_text(at.json.as_bytes()));
    if let Some(look) = look_of(at.json, at.role == Role::Puzzle).or_else(too_deep) {
        let is_solution = within_solution && look.content == Content::Full && !at.role.is_for_solutions();
        return found.push(JsonLeaf { look, role: if is_solution { Role::Solution } else { at.role }, ..at });
    } else if let Some(only) =
        only_element(at.json).filter(|only| at.role != Role::Unknown && look_of(only, false).is_some())
    {
        return walk(JsonLeaf { json: only, ..at }, within_solution, found);
    }
    for (position, (key, json)) in members(at.json).unwrap_or_default().into_iter().enumerate() {
        let (is_element, message) = (at.json.starts_with('['), as_message(json));
        let is_listed = at.is_listed || is_element && message.is_none();
        let (key, json) = match message {
            Some(message) if is_element => message,
            _ if is_element => (position.to_string().into(), json),
            _ => (key, json),
        };
        found.extend(in_key(at.member, &key));
        // What stands directly under a solution's key is a solution, but a record there is a record.
        let is_solution =
            at.role.is_for_solutions() && (!json.starts_with('{') || Role::of(&key).is_for_solutions());
        let role =
            Some(Role::of(&key)).filter(|&role| role != Role::Unknown || !is_solution).unwrap_or(at.role);
        let child =
            JsonLeaf { path: format!("{}.{key}", at.path), depth: at.depth + 1, json, role, is_listed, ..at };
        walk(child, within_solution || at.role.is_for_solutions(), found);
    }
}
