//! The values at the ends of a JSON value's branches. A list of cells is one leaf.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::find::{Content, Flaw, Look, cells_of, count_cells, read_cell, restates, shortest_remains};
use crate::puzzle::any::Puzzle;
use crate::puzzle::kind::PuzzleKind;
use crate::table::json::{Member, as_message, as_string, is_valid, members};
use crate::table::names::{Role, is_named_as_prompt, last_key};

/// What lies deeper is searched as text.
const DEEPEST: usize = 16;
/// In characters, even if it is damaged.
const SHORTEST_GRID: usize = 10;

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
    /// The outermost array that it lies within, if any.
    pub list: Option<List>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct List {
    /// The length of the path to it.
    path_length: usize,
    is_chat: bool,
}

impl<'a> JsonLeaf<'a> {
    pub fn new(member: usize, key: &str, json: &'a str, look: Look) -> JsonLeaf<'a> {
        JsonLeaf { member, path: key.to_owned(), depth: 0, json, look, role: Role::of(key), list: None }
    }

    /// Whether it lies within an array that may hold more like it.
    pub fn is_listed(&self) -> bool {
        self.list.is_some_and(|list| !list.is_chat)
    }

    pub fn mark_as_listed(&mut self) {
        self.list = Some(List { path_length: self.path.len(), is_chat: false });
    }

    fn list_path(&self) -> Option<&str> {
        self.list.map(|list| &self.path[..list.path_length])
    }

    fn is_puzzle(&self) -> bool {
        self.look.content.is_like_grid()
            && self.look.content != Content::Full
            && !self.role.is_for_solutions()
    }

    pub fn is_named(&self) -> bool {
        self.role == Role::Puzzle || is_named_as_prompt(last_key(&self.path))
    }
}

/// A grid inside a list never competes with a puzzle outside one. Such a list has worked examples, so its
/// solutions go too. A chat keeps its replies.
pub fn without_examples(mut leaves: Vec<JsonLeaf<'_>>) -> Vec<JsonLeaf<'_>> {
    let is_own = |leaf: &&JsonLeaf<'_>| match leaf.look.content {
        _ if leaf.list.is_some() || leaf.role.is_for_solutions() => false,
        Content::Puzzle => true,
        Content::Damaged => leaf.is_named(),
        _ => leaf.role == Role::Puzzle && leaf.json == "null",
    };
    let own_leaves = leaves.iter().filter(is_own);
    let Some(own) = own_leaves.min_by_key(|leaf| (leaf.look.content != Content::Puzzle, !leaf.is_named()))
    else {
        return leaves;
    };
    let is_example = |leaf: &&JsonLeaf<'_>| {
        // What stands outside may be a model's attempt at the listed puzzle.
        let is_attempted =
            leaf.look.grid.iter().zip(&own.look.grid).any(|(listed, own)| restates(listed, own));
        let yields = leaf.is_listed() || own.is_named() && own.json != "null";
        leaf.is_puzzle() && yields && (own.is_named() || !is_attempted)
    };
    let lists: HashSet<String> =
        leaves.iter().filter(is_example).filter_map(JsonLeaf::list_path).map(str::to_owned).collect();
    leaves.retain(|leaf| {
        let is_among_examples = leaf.list_path().is_some_and(|list| lists.contains(list));
        !is_among_examples || !leaf.is_listed() && !leaf.is_puzzle()
    });
    leaves
}

/// The one element of a list that has no more.
fn only_element(json: &str, kind: PuzzleKind) -> Option<&str> {
    match json.starts_with('[').then(|| members(json).ok())??[..] {
        [(_, only)] if only.len() >= kind.cells() && !only.starts_with('{') => Some(only),
        _ => None,
    }
}

/// Reads a value as a puzzle. One that has branches must hold exactly one.
pub fn read_grid(json: &str, kind: PuzzleKind) -> Result<Puzzle, Flaw> {
    match (as_string(json), json.as_bytes()) {
        (Some(text), _) => read_cell(text.as_bytes(), kind),
        (_, b"null") => Err(Flaw::Empty),
        (_, [b'[' | b'{', ..]) => {
            cells_of(json, kind).map_or_else(|| read_within(json, kind), |cells| cells.finish())
        }
        (_, other) => read_cell(other, kind),
    }
}

fn read_within(json: &str, kind: PuzzleKind) -> Result<Puzzle, Flaw> {
    let mut grids = without_examples(leaves(&[(Cow::Borrowed(""), json)], kind));
    grids.retain(|leaf| leaf.look.content.is_like_grid() && !leaf.role.is_for_solutions());
    match &grids[..] {
        [] => Err(members(json).map_or_else(Flaw::Syntax, |_| Flaw::NoPuzzle)),
        [only] if only.json == json => read_cell(json.as_bytes(), kind),
        [only] => only.look.grid.clone().map_or_else(|| read_grid(only.json, kind), Ok),
        _ => Err(Flaw::Several),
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
    let is_remains = is_named
        && !look.content.is_like_grid()
        && !json.contains(char::is_alphabetic)
        && count_cells(json.as_bytes(), kind) >= shortest_remains(kind).min(16);
    Some(if is_remains { Content::Damaged.into() } else { look })
}

pub fn leaves<'a>(record: &[Member<'a>], kind: PuzzleKind) -> Vec<JsonLeaf<'a>> {
    let mut found = Vec::new();
    for (member, (key, json)) in record.iter().enumerate() {
        found.extend(in_key(member, key, kind));
        walk(JsonLeaf::new(member, key, json, Look::default()), false, kind, &mut found);
    }
    found
}

/// Puzzles that are keys cannot be read, but must not be overlooked.
fn in_key(member: usize, key: &str, kind: PuzzleKind) -> Option<JsonLeaf<'static>> {
    let is_puzzle =
        key.len() >= kind.cells() && Look::of_text(key.as_bytes(), kind).content == Content::Puzzle;
    is_puzzle.then(|| {
        let mut leaf = JsonLeaf { depth: 1, ..JsonLeaf::new(member, "", "", Content::Several.into()) };
        leaf.mark_as_listed();
        leaf
    })
}

/// `within_solution` is whether any key further up is named for solutions.
fn walk<'a>(at: JsonLeaf<'a>, within_solution: bool, kind: PuzzleKind, found: &mut Vec<JsonLeaf<'a>>) {
    // They hold no grid, and have a leaf for every number.
    if at.json.starts_with('[') && last_key(&at.path) == "cages" {
        return found.push(JsonLeaf { look: Content::Text.into(), ..at });
    }
    let too_deep = || (at.depth >= DEEPEST).then(|| Look::of_text(at.json.as_bytes(), kind));
    if let Some(look) = look_of(at.json, at.role == Role::Puzzle, kind).or_else(too_deep) {
        let is_solution = within_solution && look.content == Content::Full && !at.role.is_for_solutions();
        return found.push(JsonLeaf { look, role: if is_solution { Role::Solution } else { at.role }, ..at });
    } else if at.role != Role::Unknown
        && let Some(only) = only_element(at.json, kind).filter(|only| look_of(only, false, kind).is_some())
    {
        return walk(JsonLeaf { json: only, ..at }, within_solution, kind, found);
    }
    for (position, (key, json)) in members(at.json).unwrap_or_default().into_iter().enumerate() {
        let is_element = at.json.starts_with('[');
        // A list may have millions of numbers or tokens. One stands for them all.
        if is_element && position > 0 && json.len() < SHORTEST_GRID && at.role == Role::Unknown {
            continue;
        }
        let message = is_element.then(|| as_message(json)).flatten();
        let own_list = is_element.then_some(List { path_length: at.path.len(), is_chat: message.is_some() });
        // A list within a chat is a list all the same.
        let list = at.list.filter(|outer| !outer.is_chat).or(own_list).or(at.list);
        let (key, json) = match message {
            Some(message) => message,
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
            list,
            member: at.member,
            look: Look::default(),
        };
        walk(child, within_solution || at.role.is_for_solutions(), kind, found);
    }
}
