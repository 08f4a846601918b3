//! One JSON record. An object has its members for columns, an array its elements, and a bare
//! puzzle the one column `puzzle`.

use std::borrow::Cow;

use super::keys::KeyIndex;
use super::leaves::{JsonLeaf, leaves, look_of, without_examples};
use super::scanner::nests_too_deeply;
use crate::find::{Flaw, Look};
use crate::input::choose::{Survey, cell_runs, is_known_name, path_to_replies, path_to_unnamed_replies};
use crate::input::{Hints, Mode};
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::rules::WantedRules;
use crate::table::columns::Columns;
use crate::table::json::{Member, as_string, is_message, members};
use crate::table::names::{REPLY_KEYS, Role, last_key};

pub struct JsonRecord<'a> {
    pub members: Vec<Member<'a>>,
    /// Its columns have only their positions to go by.
    pub is_tuple: bool,
    pub kind: PuzzleKind,
}

impl<'a> JsonRecord<'a> {
    /// `key` is the JSON string under which it stands in an object, which becomes a column.
    pub fn new(key: Option<&'a str>, json: &'a str, kind: PuzzleKind) -> Result<JsonRecord<'a>, Flaw> {
        if json.starts_with('[') && nests_too_deeply(json.as_bytes()) {
            return Err(Flaw::TooDeep);
        }
        let mut members = match json.as_bytes() {
            [b'{', ..] => members(json)?,
            [b'[', ..] if look_of(json, false, kind).is_none() => members(json)?,
            // These fail, and so name the fault.
            _ if json.starts_with('#') => members(json)?,
            [b'"', ..] if as_string(json).is_none() => members(json)?,
            _ => vec![(Cow::Borrowed("puzzle"), json)],
        };
        if members
            .iter()
            .any(|(_, value)| value.starts_with(['[', '{']) && nests_too_deeply(value.as_bytes()))
        {
            return Err(Flaw::TooDeep);
        }
        let has_elements = json.starts_with('[') && members.first().is_some_and(|(key, _)| key.is_empty());
        let is_chat = has_elements && is_message(members[0].1);
        if is_chat {
            members = vec![(Cow::Borrowed("messages"), json)];
        } else if has_elements {
            for ((key, _), number) in members.iter_mut().zip(1..) {
                *key = format!("column{number}").into();
            }
        }
        members.splice(..0, key.map(|key| (Cow::Borrowed("key"), key)));
        Ok(JsonRecord { members, is_tuple: has_elements && !is_chat, kind })
    }

    /// A member's value, less any quotes.
    pub(super) fn as_cell(&self, member: usize) -> &'a [u8] {
        let json = self.members[member].1;
        json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(json).as_bytes()
    }

    fn cells(&self) -> impl Iterator<Item = &'a [u8]> {
        (0..self.members.len()).map(|member| self.as_cell(member))
    }

    /// Whether it has a column for each cell.
    pub fn has_cell_columns(&self) -> bool {
        self.members.len() >= self.kind.cells() && !cell_runs(self.cells(), self.kind).is_empty()
    }

    /// Shows the record to a survey, whose columns `index` has. `false` if it says nothing of puzzles.
    pub fn show(&self, survey: &mut Survey<'_>, index: &mut KeyIndex) -> bool {
        let hints = survey.hints;
        let leaves = without_examples(leaves(&self.members, self.kind));
        let is_telling = |leaf: &JsonLeaf<'_>| {
            let is_in_response = || {
                path_to_unnamed_replies(&leaf.path)
                    .is_some_and(|_| REPLY_KEYS.contains(&last_key(&leaf.path)))
            };
            let is_reply = hints.mode == Mode::Predictions
                && (path_to_replies(&leaf.path).is_some() || is_in_response());
            leaf.look.content.is_like_grid() || is_known_name(&leaf.path, hints) || is_reply
        };
        let is_first = survey.names.is_empty();
        if is_first && !self.has_cell_columns() && !leaves.iter().any(is_telling) {
            return false;
        }
        let mut rest = &leaves[..];
        let mut is_in_column_order = true;
        for (member, (key, json)) in self.members.iter().enumerate() {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|leaf| leaf.member == member));
            // The columns are the first record's, and any later one that may hold a grid.
            let is_wanted = is_first || own.iter().any(|leaf| is_telling(leaf) || leaf.role != Role::Unknown);
            let mut column = if is_first { index.exact_column(key) } else { index.column(key) };
            if column.is_none() && is_wanted {
                let added = survey.add_column(key.to_string());
                index.add(key, added);
                column = Some(added);
            }
            is_in_column_order &= column == Some(member);
            let Some(column) = column else { continue };
            for leaf in own {
                if leaf.depth == 0 {
                    survey.see_column(column, leaf.look.clone());
                } else if is_telling(leaf) || leaf.role != Role::Unknown && !leaf.is_listed() {
                    survey.see_nested(column, &leaf.path, leaf.role, leaf.look.clone());
                }
            }
            survey.see_text(column, json.as_bytes());
            if !own.is_empty() && !own.iter().any(|leaf| leaf.depth == 0 || leaf.look.content.is_like_grid())
            {
                survey.see_column(column, Look::without_grid(json.as_bytes(), self.kind));
            }
        }
        if is_in_column_order && self.members.len() >= self.kind.cells() {
            survey.see_cells(&self.cells().collect::<Vec<_>>());
        }
        true
    }

    /// The columns that the record would have by itself, with its members for their numbers.
    pub(super) fn own_columns(&self) -> Option<Columns> {
        // Only the columns are asked for, so the kind may as well have rules.
        let hints =
            Hints { kind: self.kind.with_rules(true), rules: WantedRules::IGNORED, ..Hints::default() };
        let mut survey = Survey::new(&hints, Vec::new());
        self.show(&mut survey, &mut KeyIndex::default());
        survey.columns().ok().flatten().filter(|own| own.names.len() == self.members.len())
    }
}
