//! Walks a JSON document as a stream, and finds its records at any depth.
//!
//! A member is a record if its `shape` is one, or if its `level` has records of its type. Otherwise the
//! framer steps into it or passes over it. It looks no further ahead than the longest record.

use std::io;

use super::JsonDocument;
use super::level::{Level, Types};
use super::shape::{JsonShape, Setting, opens_collection};
use crate::find::{Content, Look, trim};
use crate::input::json::scanner::{DEEPEST, Scanner, gap, nests_too_deeply, split_member, value_end};
use crate::input::text::SIGHT;
use crate::input::text::cursor::Lines;
use crate::input::text::line_kind::is_fence;
use crate::input::text::step::{Ahead, FrameKind, Step};
use crate::support::error::bad_data;
use crate::table::json::as_string;
use crate::table::names::Role;

/// What is wrong with a document as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("the JSON is cut off, or its quotes or brackets do not match")]
    CutOff,
    #[error("the JSON is not valid: a member of an object has no key")]
    NoKey,
    #[error("the JSON is nested more than {DEEPEST} deep")]
    TooDeep,
    #[error("the puzzles are the keys of an object; make them its values")]
    PuzzlesAsKeys,
    #[error(
        "a collection has records only far behind other values of their type; save each record on a line"
    )]
    LateRecords,
    #[error("the full grids so far were taken for the puzzles, but puzzles with blanks follow")]
    LateBlanks,
    #[error("it holds full grids, and perhaps their puzzles in a form that cannot be read")]
    UnreadablePuzzles,
    #[error("no puzzle found in the JSON")]
    NoPuzzle,
}

#[derive(Clone, PartialEq, Eq)]
pub struct JsonFramer {
    document: JsonDocument,
    /// The file itself, then each collection that is open.
    levels: Vec<Level>,
    has_found: bool,
    pub failure: Option<Failure>,
}

/// A member of a collection.
struct Child {
    /// Where its value starts, after any key.
    value: usize,
    role: Role,
    /// What its key holds, such as a number.
    key: Content,
}

fn step(length: usize, kind: FrameKind) -> Option<Step> {
    Some(Step { length, kind })
}

/// Each method that returns an `Option` gives `None` if more bytes must come first.
impl JsonFramer {
    pub fn new(document: JsonDocument) -> JsonFramer {
        JsonFramer {
            document,
            levels: vec![Level::new(false, Role::Unknown)],
            has_found: false,
            failure: None,
        }
    }

    fn level(&self) -> Level {
        self.levels[self.levels.len() - 1]
    }

    fn level_mut(&mut self) -> &mut Level {
        let last = self.levels.len() - 1;
        &mut self.levels[last]
    }

    fn is_at_top(&self) -> bool {
        self.levels.len() == 1
    }

    fn fail(&mut self, failure: Failure) -> Option<Step> {
        self.failure.get_or_insert(failure);
        step(1, FrameKind::Punctuation)
    }

    pub fn scanner(&self) -> Scanner {
        Scanner::new(self.level().is_object)
    }

    pub fn next(&mut self, bytes: &[u8], ahead: Ahead) -> Option<Step> {
        match *bytes.first()? {
            _ if self.failure.is_some() => step(bytes.len(), FrameKind::Punctuation),
            _ if gap(bytes) > 0 => step(gap(bytes), FrameKind::Punctuation),
            first if self.is_at_top() && !b"[{\"".contains(&first) => {
                let mut lines = Lines::new(bytes, ahead == Ahead::Nothing);
                let line = trim(lines.next()?);
                let is_decoration = is_fence(line) || matches!(line, b"" | b";");
                step(lines.position, if is_decoration { FrameKind::PassedOver } else { FrameKind::Whole })
            }
            closer @ (b']' | b'}') if self.level().is_object == (closer == b'}') => {
                self.levels.pop();
                step(1, FrameKind::Punctuation)
            }
            b']' | b'}' => self.fail(Failure::CutOff),
            _ => match self.child(bytes) {
                Some(Some(Child { key: Content::Puzzle, .. })) => self.fail(Failure::PuzzlesAsKeys),
                Some(Some(child)) => self.next_child(bytes, &child, ahead),
                Some(None) => self.fail(Failure::NoKey),
                None if ahead == Ahead::More => None,
                None => self.fail(Failure::CutOff),
            },
        }
    }

    /// `Some(None)` for a member of an object that has no key.
    fn child(&self, bytes: &[u8]) -> Option<Option<Child>> {
        if !self.level().is_object {
            return Some(Some(Child { value: 0, role: Role::Unknown, key: Content::Empty }));
        }
        let (key_end, value) = split_member(bytes)?;
        let text = String::from_utf8_lossy(&bytes[..key_end]);
        let Some(key) = as_string(&text).filter(|_| value > key_end) else { return Some(None) };
        let content = Look::of_text(key.as_bytes(), self.document.kind).content;
        Some(Some(Child { value, role: Role::of(&key), key: content }))
    }

    /// Whether a key says that a member is solutions. But a record under such a key is a record.
    fn is_named_apart(&self, child: &Child, value: &[u8]) -> bool {
        let is_among_solutions = self.level().role.is_for_solutions() && child.role != Role::Puzzle;
        child.role.is_for_solutions() || is_among_solutions && !value.starts_with(b"{")
    }

    /// What a member is by itself.
    fn shape(&self, bytes: &[u8], child: &Child, ahead: Ahead) -> Option<JsonShape> {
        let value = &bytes[child.value..];
        if self.document.is_list {
            return Some(if self.is_at_top() { JsonShape::Collection } else { JsonShape::Record });
        }
        let is_listed = !self.level().is_object && (!self.is_at_top() || self.has_found);
        let setting = Setting { is_listed, role: child.role, depth: self.levels.len() - 1 };
        let mut shape = self.document.shape_at(value, setting, ahead)?;
        // The first of several values that follow one another is as much listed as the rest.
        if self.is_at_top() && shape == JsonShape::Collection && value.starts_with(b"{") && !is_listed {
            let rest = value_end(&value[..value.len().min(SIGHT)]).map(|end| value[end..].trim_ascii_start());
            match rest {
                Some([]) if ahead == Ahead::More => return None,
                Some([b'{', ..]) => {
                    shape = self.document.shape_at(value, Setting { is_listed: true, ..setting }, ahead)?
                }
                _ => {}
            }
        }
        let is_solution = shape.is_record() && self.is_named_apart(child, value) && !value.starts_with(b"{");
        Some(if is_solution { JsonShape::Solutions } else { shape })
    }

    fn next_child(&mut self, bytes: &[u8], child: &Child, ahead: Ahead) -> Option<Step> {
        let value = &bytes[child.value..];
        let own_type = Types::of(value);
        let is_named_apart = self.is_named_apart(child, value);
        if self.level().records.meets(own_type) && !is_named_apart {
            return self.record(bytes, child, ahead);
        }
        let shape = self.shape(bytes, child, ahead)?;
        if shape.is_record() {
            if self.level().others.meets(own_type) {
                return self.fail(Failure::LateRecords);
            } else if self.document.has_only_full_grids
                && shape == JsonShape::Record
                && self.has_found
                && self.level().records == Types::default()
            {
                return self.fail(Failure::LateBlanks);
            }
            self.level_mut().records.add(own_type);
            return self.record(bytes, child, ahead);
        }
        // In a list, under a number, or where it is empty, a lost puzzle may have any type.
        let is_in_place_of_one =
            !self.level().is_object || child.key == Content::Number || shape == JsonShape::Hollow;
        let is_collection = shape == JsonShape::Collection;
        let company = if is_in_place_of_one && !is_collection { Types::ALL } else { own_type };
        let is_whole_document = is_collection && self.is_at_top();
        if !is_named_apart && !is_whole_document && self.has_records(company, bytes, is_collection, ahead)? {
            return self.record(bytes, child, ahead);
        } else if is_collection {
            return self.enter(child, value);
        }
        let Some(length) = value_end(value).map(|length| child.value + length) else {
            return self.record(bytes, child, ahead);
        };
        match shape {
            JsonShape::Solutions => step(length, FrameKind::Solutions),
            JsonShape::Unreadable if self.document.has_only_full_grids => {
                self.fail(Failure::UnreadablePuzzles)
            }
            _ => step(length, FrameKind::Punctuation),
        }
    }

    /// Also gives `None` if the record is too long.
    fn record(&mut self, bytes: &[u8], child: &Child, ahead: Ahead) -> Option<Step> {
        let kind = if self.level().is_object { FrameKind::Member } else { FrameKind::Whole };
        let value = &bytes[child.value..];
        let length = match value_end(value) {
            Some(length) => child.value + length,
            None if nests_too_deeply(value) => return self.fail(Failure::TooDeep),
            None if ahead != Ahead::Nothing => return None,
            None => {
                self.failure = Some(Failure::CutOff);
                bytes.len()
            }
        };
        self.has_found = true;
        step(length, kind)
    }

    fn enter(&mut self, child: &Child, value: &[u8]) -> Option<Step> {
        if self.levels.len() > DEEPEST {
            return self.fail(Failure::TooDeep);
        }
        self.levels.push(Level::new(value.starts_with(b"{"), child.role));
        step(child.value + 1, FrameKind::Punctuation)
    }

    /// Whether this level has records of any of these types. It looks past the member at the start for one.
    fn has_records(&mut self, types: Types, bytes: &[u8], is_collection: bool, ahead: Ahead) -> Option<bool> {
        let level = self.level();
        if !level.records.meets(types) && !level.others.covers(types) {
            // Collections may be of any length, and are rarely among records.
            let is_cut_short = is_collection && bytes.len() > SIGHT;
            let (bytes, ahead) = if is_cut_short { (&bytes[..SIGHT], Ahead::TooFar) } else { (bytes, ahead) };
            match self.first_record(types, bytes, ahead) {
                Some(Some(found)) => self.level_mut().records.add(found),
                None if ahead == Ahead::More => return None,
                Some(None) | None => self.level_mut().others.add(types),
            }
        }
        Some(self.level().records.meets(types))
    }

    /// The type of the first record of these types, after the member at the start.
    fn first_record(&self, types: Types, mut bytes: &[u8], ahead: Ahead) -> Option<Option<Types>> {
        let mut is_first = true;
        loop {
            bytes = &bytes[gap(bytes)..];
            let next = if b"]}".contains(bytes.first()?) { None } else { self.child(bytes)? };
            let Some(child) = next else { return Some(None) };
            let value = &bytes[child.value..];
            let near = &value[..value.len().min(SIGHT)];
            let is_list = opens_collection(near, self.document.kind) == Some(true);
            if !is_first
                && !is_list
                && types.meets(Types::of(value))
                && self.shape(bytes, &child, ahead)?.is_record()
            {
                return Some(Some(Types::of(value)));
            }
            bytes = match value_end(if is_list { near } else { value }) {
                Some(length) => &value[length..],
                None if is_list && near.len() == SIGHT => return Some(None),
                None => return None,
            };
            is_first = false;
        }
    }

    /// Whether it stands in a list in which the value at the start is a record, and so is any like it.
    pub fn is_among_records(&self, bytes: &[u8]) -> bool {
        let Level { is_object, records, role, .. } = self.level();
        !is_object && records.meets(Types::of(bytes)) && !role.is_for_solutions() && self.failure.is_none()
    }

    pub fn finish(&self) -> io::Result<()> {
        let is_barren = !self.has_found && !self.document.is_empty;
        let failure = self.failure.or((!self.is_at_top()).then_some(Failure::CutOff));
        failure.or(is_barren.then_some(Failure::NoPuzzle)).map_or(Ok(()), |failure| Err(bad_data(failure)))
    }
}
