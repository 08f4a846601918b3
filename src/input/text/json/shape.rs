//! Whether a JSON value is one record, a collection of them, or neither.

use super::JsonDocument;
use crate::find::{Census, Content, Look, Sighting, finds, restates};
use crate::input::json::scanner::{Scanner, closed, gap, value_end};
use crate::input::json::{JsonLeaf, JsonRecord, leaves, look_of, without_examples};
use crate::input::text::SIGHT;
use crate::input::text::step::Ahead;
use crate::puzzle::cells::CellSlice;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::shape::Shape;
use crate::table::json::{is_message, is_valid, standard};
use crate::table::names::{Role, folded};

/// So much of a long value is looked at first.
const HEAD: usize = 32 << 10;
/// With more puzzles than this in its head, a long value is a collection, whatever follows.
const MOST_EXAMPLES: usize = 32;
/// Nested any deeper, a long value is judged by its head alone. Each level around it would read it all again.
const DEEPEST_READ_WHOLE: usize = 12;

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

impl JsonShape {
    pub fn is_record(self) -> bool {
        matches!(self, JsonShape::Record | JsonShape::FullRecord)
    }
}

/// Where a value stands.
#[derive(Clone, Copy)]
pub struct Setting {
    /// Among the elements of an array, or the lines of a file. Each is then more likely a record.
    pub is_listed: bool,
    /// What its key says.
    pub role: Role,
    /// How many collections are open around it.
    pub depth: usize,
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

    /// The shape of the value at the start of `bytes`. `None` if more must come first.
    pub(super) fn shape_at(&self, bytes: &[u8], setting: Setting, ahead: Ahead) -> Option<JsonShape> {
        let near = &bytes[..bytes.len().min(SIGHT)];
        if opens_collection(near, self.kind) == Some(true) {
            return Some(JsonShape::Collection);
        }
        let mut scanner = Scanner::default();
        let length = scanner.find_end(near);
        let is_deep = setting.depth + scanner.deepest > DEEPEST_READ_WHOLE;
        match length {
            Some(length) if length <= HEAD || !is_deep => {
                return Some(self.shape_of(&near[..length], setting));
            }
            None if near.len() < SIGHT && ahead == Ahead::More => return None,
            _ => {}
        }
        let head = closed(&near[..near.len().min(HEAD)]);
        let has_branches = bytes.starts_with(b"[") || bytes.starts_with(b"{");
        let opens_as_record = !has_branches || !head.is_empty() && self.shape_of(&head, setting).is_record();
        let by_head = if opens_as_record { JsonShape::Record } else { JsonShape::Collection };
        if is_deep || !opens_as_record && self.count_puzzles(&head) > MOST_EXAMPLES {
            return Some(by_head);
        }
        match value_end(bytes) {
            Some(length) => Some(self.shape_of(&bytes[..length], setting)),
            None if ahead == Ahead::More => None,
            None => Some(by_head),
        }
    }

    fn count_puzzles(&self, json: &[u8]) -> usize {
        leaves(&[("".into(), &standard(json))], self.kind)
            .iter()
            .filter(|leaf| leaf.look.content.is_like_grid() && leaf.role != Role::Prediction)
            .count()
    }

    pub fn shape_of(&self, bytes: &[u8], setting: Setting) -> JsonShape {
        let json = standard(bytes);
        let has_branches = json.starts_with(['[', '{']);
        let record =
            JsonRecord::new(None, &json, self.kind).ok().filter(|_| json.starts_with('{') || is_valid(&json));
        let Some(record) = record else {
            // A syntax error should cost one record, and must not hide any.
            return if has_branches && finds(bytes, self.kind).len() > 2 {
                JsonShape::Collection
            } else {
                JsonShape::Record
            };
        };
        let mut leaves = match look_of(&json, setting.role == Role::Puzzle, self.kind) {
            Some(look) => vec![JsonLeaf::new(0, "", &json, look)],
            None => leaves(&record.members, self.kind),
        };
        // One puzzle beside a list may as well be a collection's sample, or the only member of a group.
        let speaks_as_record = |leaf: &JsonLeaf<'_>| match leaf.depth {
            _ if !leaf.look.content.is_like_grid() || leaf.list.is_some() => false,
            0 => setting.is_listed || leaf.is_named() || leaf.role.is_for_solutions(),
            1 => setting.is_listed && leaf.is_named(),
            _ => false,
        };
        if !record.is_tuple && leaves.iter().any(speaks_as_record) {
            leaves = without_examples(leaves);
        }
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
        } else if puzzles.iter().any(|leaf| leaf.is_listed())
            || is_wrapper(&record, &puzzles, &leaves, setting)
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
    let clues = || leaf.json.bytes().filter(|byte| matches!(byte, b'1'..=b'9' | b'A'..=b'Y')).count();
    let may_be_grid = leaf.json.starts_with(['"', '[']) && clues() >= Shape::FOUR.fewest_clues();
    if !may_be_grid || leaf.look.content.is_like_grid() {
        return;
    }
    let is_other = |sighting: &&Sighting| match sighting {
        Sighting::Puzzle(_) | Sighting::Side(_) => **sighting != Sighting::of(kind),
        Sighting::Solution { .. } | Sighting::Remains | Sighting::Notated(_) => false,
    };
    let seen = Census::take(leaf.json.as_bytes(), true, |seen| seen.iter().filter(is_other).count() > 1);
    let others = seen.iter().filter(is_other).count();
    if others > 0 {
        leaf.look.content = Content::Damaged;
    }
    // A list of small puzzles is one leaf to a reader of larger ones.
    let is_of_small =
        seen.iter().any(|sighting| matches!(sighting, Sighting::Puzzle(other) if other.side() < 9));
    let is_larger = seen.iter().any(|sighting| matches!(sighting, Sighting::Side(_)));
    if is_of_small && !is_larger && leaf.json.starts_with('[') && others > 1 {
        leaf.mark_as_listed();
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
        puzzles.iter().filter_map(|leaf| leaf.look.grid.as_ref()).min_by_key(|puzzle| puzzle.givens.clues());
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
