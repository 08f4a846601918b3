//! Whether a JSON value is one record, a collection of them, or neither.

use super::JsonDocument;
use super::scanner::{gap, value_end};
use crate::input::choose::{Role, folded};
use crate::input::find::{Content, Look, count_cells, finds, other_size, restates};
use crate::input::json::{JsonLeaf, JsonRecord, leaves, look_of};
use crate::puzzle::any::Puzzle;
use crate::puzzle::kind::PuzzleKind;
use crate::table::json::{is_message, is_valid, standard};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JsonShape {
    Record,
    /// A record of full grids, in a document that is taken to hold nothing else.
    FullRecord,
    Collection,
    /// It holds no puzzle, but among records it is one whose puzzle is missing.
    Hollow,
    Solutions,
    /// It has many digits, in no form that we can read.
    Unreadable,
    Other,
}

/// Where a value stands.
#[derive(Clone, Copy)]
pub struct Setting {
    /// Among the elements of an array, or the lines of a file. Each is then more likely a record.
    pub is_listed: bool,
    /// What its key says.
    pub role: Role,
}

/// Whether an array's first elements show it to be a collection, so that its end need not be waited for.
pub fn opens_collection(bytes: &[u8], kind: PuzzleKind) -> Option<bool> {
    let Some(mut rest) = bytes.strip_prefix(b"[") else { return Some(false) };
    let mut first_puzzle = None;
    loop {
        rest = &rest[gap(rest)..];
        if *rest.first()? == b']' {
            return Some(false);
        }
        let (element, after) = rest.split_at(value_end(rest)?);
        let element = standard(element);
        let grid = look_of(&element, false, kind).and_then(|look| look.grid).filter(|grid| !grid.is_full());
        match (first_puzzle, grid) {
            (None, _) if element.starts_with('{') => return Some(!is_message(&element)),
            (Some(first), Some(second)) => return Some(!restates(&first, &second)),
            (None, grid @ Some(_)) => (first_puzzle, rest) = (grid, after),
            (_, None) => return Some(false),
        }
    }
}

/// How many grids the text of a value has, though it be broken or cut off.
pub fn count_grids(bytes: &[u8], kind: PuzzleKind) -> usize {
    finds(bytes, kind).len() + memchr::memmem::find_iter(bytes, b"\\n").count() / kind.side()
}

impl JsonDocument {
    fn is_puzzle(&self, leaf: &JsonLeaf<'_>) -> bool {
        match leaf.look.content {
            Content::Full => {
                self.has_only_full_grids
                    && (!leaf.role.is_for_solutions() || !leaf.path.ends_with(char::is_numeric))
            }
            content => content.is_like_grid() && !leaf.role.is_for_solutions(),
        }
    }

    /// A leaf whose key says that the object around it is a record.
    fn is_anchor(&self, leaf: &JsonLeaf<'_>) -> bool {
        match &self.asked {
            Some(asked) if folded(&leaf.path) == **asked => leaf.look.content.is_like_grid(),
            _ => {
                leaf.depth == 0
                    && leaf.role == Role::Puzzle
                    && leaf.look.content.is_like_grid()
                    && leaf.look.content != Content::Several
            }
        }
    }

    pub fn shape_of(&self, bytes: &[u8], setting: Setting) -> JsonShape {
        let json = standard(bytes);
        let has_branches = json.starts_with(['[', '{']);
        let record =
            JsonRecord::new(None, &json, self.kind).ok().filter(|_| json.starts_with('{') || is_valid(&json));
        let Some(record) = record else {
            // A syntax error should cost one record, and must not hide any.
            return if has_branches && count_grids(bytes, self.kind) > 2 {
                JsonShape::Collection
            } else {
                JsonShape::Record
            };
        };
        let mut leaves = match look_of(&json, setting.role == Role::Puzzle, self.kind) {
            Some(look) => vec![JsonLeaf {
                member: 0,
                path: String::new(),
                depth: 0,
                json: &json,
                look,
                role: Role::Unknown,
                is_listed: false,
            }],
            None => leaves(&record.members, self.kind),
        };
        let is_anchored = leaves.iter().any(|leaf| self.is_anchor(leaf));
        let is_listed_record = setting.is_listed && leaves.iter().any(|leaf| self.is_puzzle(leaf));
        if !is_anchored && !is_listed_record {
            leaves.iter_mut().for_each(|leaf| mark_other_size(leaf, self.kind));
        }
        let puzzles: Vec<&JsonLeaf<'_>> = leaves.iter().filter(|leaf| self.is_puzzle(leaf)).collect();
        let is_record = if is_anchored || setting.is_listed && record.has_cell_columns() {
            true
        } else if puzzles.is_empty() {
            return without_puzzle(&json, &record, &leaves);
        } else if puzzles.iter().any(|leaf| leaf.is_listed) || is_wrapper(&record, &puzzles, &leaves, setting)
        {
            false
        } else if record.is_tuple {
            is_one_tuple(&puzzles, &leaves, setting)
        } else {
            is_one_object(&puzzles, setting)
        };
        match is_record {
            false => JsonShape::Collection,
            true if puzzles.iter().all(|leaf| leaf.look.content == Content::Full)
                && self.has_only_full_grids =>
            {
                JsonShape::FullRecord
            }
            true => JsonShape::Record,
        }
    }
}

/// A puzzle of another size counts as a damaged one, so that it gets a row.
fn mark_other_size(leaf: &mut JsonLeaf<'_>, kind: PuzzleKind) {
    let may_be_grid =
        leaf.json.starts_with(['"', '[']) && count_cells(leaf.json.as_bytes()) >= PuzzleKind::Four.cells();
    if !may_be_grid || leaf.look.content.is_like_grid() {
        return;
    }
    let is_puzzle = |found: &JsonLeaf<'_>| {
        let has_clues =
            |puzzle: &Puzzle| puzzle.marks.is_some() || puzzle.grid.clues() >= puzzle.size.fewest_clues();
        found.look.content == Content::Puzzle && found.look.grid.as_ref().is_some_and(has_clues)
    };
    let others = PuzzleKind::ALL.into_iter().filter(|&other| other != kind);
    let found = others.flat_map(|other| leaves(&[("".into(), leaf.json)], other)).find(is_puzzle);
    if found.is_some() || other_size(leaf.json.as_bytes()).is_some() {
        leaf.look.content = Content::Damaged;
        // A list of small puzzles is one leaf to a reader of larger ones.
        leaf.is_listed |= found.is_some_and(|found| found.is_listed);
    }
}

/// An object that has nothing of its own to say about the puzzle deep within it: that lies under
/// an id, or under its only key, unless that key is `puzzle`.
fn is_wrapper(
    record: &JsonRecord<'_>,
    puzzles: &[&JsonLeaf<'_>],
    leaves: &[JsonLeaf<'_>],
    setting: Setting,
) -> bool {
    let is_under_id = |leaf: &&JsonLeaf<'_>| leaf.depth > 0 && leaf.path.contains(char::is_numeric);
    let has_own_solution = leaves.iter().any(|leaf| leaf.depth == 0 && leaf.look.has_full);
    !record.is_tuple && !has_own_solution && puzzles.iter().any(is_under_id)
        || !setting.is_listed
            && matches!(&record.members[..], [(key, only)] if only.starts_with('{') && folded(key) != "puzzle")
}

/// An array is one record if it is a puzzle with its solution, or with other columns in a list of such.
fn is_one_tuple(puzzles: &[&JsonLeaf<'_>], leaves: &[JsonLeaf<'_>], setting: Setting) -> bool {
    let has_solution = leaves.iter().any(|leaf| leaf.look.content == Content::Full);
    matches!(puzzles, [only] if only.depth == 0 && leaves.len() > 1 && (has_solution || setting.is_listed))
}

/// An object is one record if it shows one puzzle, in however many forms. In a list, puzzles that
/// are its own members are its columns, unless their keys are numbered.
fn is_one_object(puzzles: &[&JsonLeaf<'_>], setting: Setting) -> bool {
    let fewest =
        puzzles.iter().filter_map(|leaf| leaf.look.grid.as_ref()).min_by_key(|puzzle| puzzle.grid.clues());
    let agrees =
        |look: &Look| look.grid.as_ref().zip(fewest).is_some_and(|(grid, fewest)| restates(fewest, grid));
    let is_repeated = |(at, leaf): (usize, &&JsonLeaf<'_>)| {
        puzzles[..at].iter().any(|other| other.json == leaf.json && (other.depth == 0) == (leaf.depth == 0))
    };
    let is_one_chat = puzzles.iter().all(|leaf| leaf.depth == 1 && leaf.path == puzzles[0].path);
    let stems: Vec<String> =
        puzzles.iter().take(2).map(|leaf| leaf.path.replace(char::is_numeric, "")).collect();
    let has_ids = matches!(&stems[..], [first, second] if first == second);
    puzzles.len() == 1
        || is_one_chat
        || setting.is_listed && puzzles.iter().all(|leaf| leaf.depth == 0) && !has_ids
        || puzzles.len() <= 4
            && puzzles.iter().all(|leaf| agrees(&leaf.look))
            && !puzzles.iter().enumerate().any(is_repeated)
}

fn without_puzzle(json: &str, record: &JsonRecord<'_>, leaves: &[JsonLeaf<'_>]) -> JsonShape {
    let is_object = json.starts_with('{');
    if matches!(json, "null" | "\"\"")
        || is_object && record.members.iter().any(|(key, _)| Role::of(key) == Role::Puzzle)
    {
        JsonShape::Hollow
    } else if leaves.iter().any(|leaf| leaf.look.content.is_like_grid()) {
        JsonShape::Solutions
    } else if Look::without_grid(json.as_bytes(), record.kind).content >= Content::ManyDigits {
        JsonShape::Unreadable
    } else {
        JsonShape::Other
    }
}
