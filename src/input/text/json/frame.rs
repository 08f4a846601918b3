//! Walks a JSON document as a stream, and finds its records at any depth.
//!
//! At each value it asks `shape` whether that is a record or a collection, and steps into a
//! collection. It looks no further ahead than the longest record.

use std::io;

use super::JsonDocument;
use super::scanner::{Scanner, gap, split_member, value_end};
use super::shape::{JsonShape, Setting, count_grids, opens_collection};
use crate::input::choose::Role;
use crate::input::find::{Content, Look};
use crate::input::text::cursor::Lines;
use crate::input::text::step::{Ahead, FrameKind, Step};
use crate::support::error::bad_data;
use crate::table::json::as_string;

const DEEPEST: usize = 64;
/// An object that is too long to look at whole, and starts with no more grids than this, is one record.
const MOST_GRIDS_IN_RECORD: usize = 6;
const CUT_OFF: &str = "the JSON is cut off, or its quotes or brackets do not match";

/// Whether a collection's own members are records. If so, one that holds no puzzle keeps its row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Members {
    Unknown,
    Records,
    NotRecords,
    /// None within the longest record's length.
    NoneNearby,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Level {
    is_object: bool,
    members: Members,
    /// What its key says.
    role: Role,
}

#[derive(Clone, PartialEq, Eq)]
pub struct JsonFramer {
    document: JsonDocument,
    /// The file itself, then each collection that is open.
    levels: Vec<Level>,
    has_found: bool,
    failure: Option<&'static str>,
}

/// A member of a collection.
struct Child {
    /// Where its value starts, after any key.
    value: usize,
    role: Role,
    /// Its key is a number, or a puzzle.
    is_numbered: bool,
    key_is_puzzle: bool,
}

fn step(length: usize, kind: FrameKind) -> Option<Step> {
    Some(Step { length, kind })
}

impl JsonFramer {
    pub fn new(document: JsonDocument) -> JsonFramer {
        let file = Level { is_object: false, members: Members::Unknown, role: Role::Unknown };
        JsonFramer { document, levels: vec![file], has_found: false, failure: None }
    }

    fn level(&self) -> Level {
        self.levels[self.levels.len() - 1]
    }

    fn set_members(&mut self, members: Members) {
        self.levels.last_mut().into_iter().for_each(|level| level.members = members);
    }

    fn fail(&mut self, cause: &'static str, length: usize) -> Option<Step> {
        self.failure.get_or_insert(cause);
        step(length, FrameKind::Punctuation)
    }

    pub fn scanner(&self) -> Scanner {
        Scanner::new(self.level().is_object)
    }

    /// `Some(None)` for a member of an object that has no key.
    fn child(&self, bytes: &[u8]) -> Option<Option<Child>> {
        let mut child = Child { value: 0, role: Role::Unknown, is_numbered: false, key_is_puzzle: false };
        if self.level().is_object {
            let (key, value) = split_member(bytes)?;
            let text = String::from_utf8_lossy(&bytes[..key]);
            let Some(key) = as_string(&text).filter(|_| value > key) else { return Some(None) };
            let content = Look::of_text(key.as_bytes(), self.document.kind).content;
            child = Child {
                value,
                role: Role::of(&key),
                is_numbered: content == Content::Number,
                key_is_puzzle: content == Content::Puzzle,
            };
        }
        Some(Some(child))
    }

    /// The shape of a member, and its length if that is known.
    fn judge(&self, bytes: &[u8], child: &Child) -> Option<(JsonShape, Option<usize>)> {
        let value = &bytes[child.value..];
        let level = self.level();
        if opens_collection(value, self.document.kind)? {
            return Some((JsonShape::Collection, None));
        }
        let length = value_end(value)?;
        let setting = Setting {
            is_listed: !level.is_object && (self.levels.len() > 1 || self.has_found),
            role: child.role,
        };
        let is_solution =
            child.role.is_for_solutions() || level.role.is_for_solutions() && child.role != Role::Puzzle;
        let shape = match self.document.shape_of(&value[..length], setting) {
            JsonShape::Record | JsonShape::FullRecord if is_solution && value[0] != b'{' => {
                JsonShape::Solutions
            }
            shape => shape,
        };
        Some((shape, Some(child.value + length)))
    }

    /// Looks through the members to come for one that is a record.
    fn look_ahead(&self, mut bytes: &[u8], ahead: Ahead) -> Option<Members> {
        let mut look = || loop {
            bytes = &bytes[gap(bytes)..];
            let next = if b"]}".contains(bytes.first()?) { None } else { self.child(bytes)? };
            let Some(child) = next else {
                return Some(Members::NotRecords);
            };
            match self.judge(bytes, &child)? {
                (JsonShape::Record | JsonShape::FullRecord, _) => return Some(Members::Records),
                (JsonShape::Collection, _) | (_, None) => return Some(Members::NotRecords),
                (_, Some(length)) => bytes = &bytes[length..],
            }
        };
        look().or(match ahead {
            Ahead::More => None,
            Ahead::TooFar => Some(Members::NoneNearby),
            Ahead::Nothing => Some(Members::NotRecords),
        })
    }

    pub fn next(&mut self, bytes: &[u8], ahead: Ahead) -> Option<Step> {
        let level = self.level();
        let is_top = self.levels.len() == 1;
        match *bytes.first()? {
            _ if self.failure.is_some() => step(bytes.len(), FrameKind::Punctuation),
            _ if gap(bytes) > 0 => step(gap(bytes), FrameKind::Punctuation),
            closer @ (b']' | b'}') if !is_top && level.is_object == (closer == b'}') => {
                self.levels.pop();
                step(1, FrameKind::Punctuation)
            }
            b']' | b'}' if !is_top => self.fail(CUT_OFF, 1),
            first if is_top && !b"[{\"".contains(&first) => {
                let mut lines = Lines::new(bytes, ahead == Ahead::Nothing);
                lines.next().and_then(|_| step(lines.position, FrameKind::Whole))
            }
            _ => match self.child(bytes) {
                Some(Some(child)) => self.next_child(bytes, &child, ahead),
                Some(None) => self.fail("the JSON is not valid: a member of an object has no key", 1),
                None if ahead == Ahead::More => None,
                None => self.fail(CUT_OFF, bytes.len()),
            },
        }
    }

    fn next_child(&mut self, bytes: &[u8], child: &Child, ahead: Ahead) -> Option<Step> {
        let level = self.level();
        let record = if level.is_object { FrameKind::Member } else { FrameKind::Whole };
        let judged = match self.levels.len() {
            _ if !self.document.is_list => self.judge(bytes, child),
            1 => Some((JsonShape::Collection, None)),
            _ => {
                value_end(&bytes[child.value..]).map(|length| (JsonShape::Record, Some(child.value + length)))
            }
        };
        let (shape, length) = match judged {
            _ if child.key_is_puzzle => {
                return self.fail("the puzzles are the keys of an object; make them its values", 1);
            }
            Some((shape, Some(length))) if shape != JsonShape::Collection => (shape, length),
            None if ahead == Ahead::More => return None,
            None if !self.may_be_collection(&bytes[child.value..]) => {
                return (ahead == Ahead::Nothing).then(|| {
                    self.failure = Some(CUT_OFF);
                    Step { length: bytes.len(), kind: record }
                });
            }
            _ if self.levels.len() > DEEPEST => return self.fail("the JSON is nested more than 64 deep", 1),
            _ => {
                self.levels.push(Level {
                    is_object: bytes[child.value] == b'{',
                    members: Members::Unknown,
                    role: child.role,
                });
                return step(child.value + 1, FrameKind::Punctuation);
            }
        };
        if let JsonShape::Record | JsonShape::FullRecord = shape {
            let starts_anew = self.has_found && level.members != Members::Records;
            if level.members == Members::NoneNearby {
                return self.fail(
                    "over 1 MiB of values with no puzzle stand ahead of the puzzles in one collection",
                    1,
                );
            } else if self.document.has_only_full_grids && shape == JsonShape::Record && starts_anew {
                return self.fail(
                    "the full grids so far were taken for the puzzles, but puzzles with blanks follow",
                    1,
                );
            }
            self.has_found = true;
            self.set_members(Members::Records);
            return step(length, record);
        }
        let is_named_apart =
            child.role.is_for_solutions() || level.role.is_for_solutions() && bytes[child.value] != b'{';
        let may_be_record =
            !is_named_apart && (!level.is_object || child.is_numbered || shape == JsonShape::Hollow);
        if may_be_record && level.members == Members::Unknown {
            let members = self.look_ahead(&bytes[length..], ahead)?;
            self.set_members(members);
        }
        match shape {
            _ if may_be_record && self.level().members == Members::Records => step(length, record),
            JsonShape::Solutions => step(length, FrameKind::Solutions),
            JsonShape::Unreadable if self.document.has_only_full_grids => self
                .fail("it holds full grids, and perhaps their puzzles in a form that cannot be read", length),
            _ => step(length, FrameKind::Punctuation),
        }
    }

    /// For a value whose end is out of sight.
    fn may_be_collection(&self, value: &[u8]) -> bool {
        let is_element = self.levels.len() > 1 && !self.level().is_object;
        let fewest = usize::from(self.level().members != Members::Records);
        value[0] == b'['
            || value[0] == b'{'
                && !(is_element
                    && (fewest..=MOST_GRIDS_IN_RECORD).contains(&count_grids(value, self.document.kind)))
    }

    /// Whether it stands in a list where any value is a record, unless it is a collection.
    pub fn is_among_records(&self) -> bool {
        let Level { is_object, members, role } = self.level();
        !is_object && members == Members::Records && !role.is_for_solutions() && self.failure.is_none()
    }

    pub fn is_broken(&self) -> bool {
        self.failure.is_some()
    }

    pub fn finish(&self) -> io::Result<()> {
        let is_barren = !self.has_found && !self.document.is_empty;
        let failure = self.failure.or((self.levels.len() > 1).then_some(CUT_OFF));
        failure
            .or(is_barren.then_some("no puzzle found in the JSON"))
            .map_or(Ok(()), |cause| Err(bad_data(cause)))
    }
}
