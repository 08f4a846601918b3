//! Reads a JSON record's puzzle and stored solution, by the columns of its input.

use std::borrow::Cow;
use std::ops::Range;

use super::keys::KeyIndex;
use super::leaves::{JsonLeaf, leaves, read_grid, without_examples};
use super::record::JsonRecord;
use crate::find::{Content, Flaw, Look, Stored, restates, shortest_remains};
use crate::input::choose::{path_to_replies, read_cell_columns};
use crate::input::records::Records;
use crate::input::variants;
use crate::puzzle::any::Puzzle;
use crate::reply::{Replies, ReplyReader};
use crate::table::columns::{Columns, GridSource, Kept, KeptColumn, Kind};
use crate::table::json::{as_string, value_at};
use crate::table::names::{Role, folded, last_key};

pub fn keep(kept: &mut Kept, kept_column: KeptColumn<'_>, json: &str) {
    match as_string(json) {
        Some(text) => kept.push(kept_column, Kind::Text, text.as_bytes()),
        None if json == "null" => {}
        None => kept.push(kept_column, Kind::Json, json.as_bytes()),
    }
}

/// A record whose members are matched with the columns. A key that comes twice counts the first time.
pub struct MatchedRecord<'a> {
    record: &'a JsonRecord<'a>,
    columns: &'a Columns,
    member_of_column: Vec<Option<usize>>,
    column_of_member: Vec<Option<usize>>,
    has_puzzle_twice: bool,
}

impl<'a> MatchedRecord<'a> {
    pub fn new(record: &'a JsonRecord<'a>, columns: &'a Columns, index: &KeyIndex) -> MatchedRecord<'a> {
        let mut member_of_column = vec![None; columns.names.len()];
        let mut column_of_member = vec![None; record.members.len()];
        let mut has_puzzle_twice = false;
        for (member, (key, _)) in record.members.iter().enumerate() {
            let is_in_place = columns.names.get(member).is_some_and(|name| name == key);
            let Some(column) = is_in_place.then_some(member).or_else(|| index.column(key)) else { continue };
            if member_of_column[column].is_none() {
                member_of_column[column] = Some(member);
                column_of_member[member] = Some(column);
            } else {
                has_puzzle_twice |= columns.puzzle.contains(&column);
            }
        }
        MatchedRecord { record, columns, member_of_column, column_of_member, has_puzzle_twice }
    }

    /// The value of a member, or at a path within it. Several may have one path.
    fn values(&self, member: Option<usize>, grid_source: &GridSource) -> Vec<Cow<'a, str>> {
        let Some(member) = member else { return Vec::new() };
        let json = self.record.members[member].1;
        let Some(path) = &grid_source.path else { return vec![json.into()] };
        if let Some(rest) = &grid_source.path_in_text {
            return value_at(json.as_bytes(), rest).into_iter().map(Cow::Owned).collect();
        }
        let leaves = leaves(&self.record.members[member..=member], self.record.kind);
        let is_there = |leaf: &&JsonLeaf<'_>| leaf.path == *path || folded(&leaf.path) == folded(path);
        leaves.iter().filter(is_there).map(|leaf| leaf.json.into()).collect()
    }

    fn cell_columns(&self, columns: &Range<usize>) -> Result<Puzzle, Flaw> {
        let members = self.member_of_column[columns.clone()].iter().flatten();
        read_cell_columns(members.map(|&member| self.record.as_cell(member)), self.record.kind)
    }

    pub fn puzzle(&self) -> Result<Puzzle, Flaw> {
        let columns = self.columns;
        if self.has_puzzle_twice {
            return Err(Flaw::KeyTwice(columns.names[columns.puzzle.start].clone()));
        }
        let is_in_cells = columns.puzzle.len() > 1;
        let puzzle = if is_in_cells { self.cell_columns(&columns.puzzle)? } else { self.puzzle_in_member()? };
        if self.has_more_puzzles(&puzzle) { Err(Flaw::Several) } else { Ok(puzzle) }
    }

    /// Notes the rules that the next record states under keys that the first ones lacked. The columns that those showed
    /// are watched for every format alike.
    pub fn note_rules(&self, records: &mut Records) {
        let Columns { minds_rules, rule_columns, kind, .. } = self.columns;
        for ((key, json), column) in
            self.record.members.iter().zip(&self.column_of_member).filter(|_| *minds_rules)
        {
            if column.is_none_or(|column| json.starts_with('{') && !rule_columns.contains(&column)) {
                let record = records.puzzles.len();
                let stated = variants::stated_in(key, json.as_bytes(), kind.shape());
                records.stated.extend(stated.into_iter().map(|stated| (record, stated)));
            }
        }
    }

    fn puzzle_in_member(&self) -> Result<Puzzle, Flaw> {
        let MatchedRecord { record, columns, .. } = self;
        let grid_source = &columns.puzzle_source;
        let values = self.values(self.member_of_column[columns.puzzle.start], grid_source);
        let grids = values.into_iter().map(|json| read_grid(&json, record.kind));
        if let Some(grid) = grids.min_by_key(Result::is_err) {
            let has_slipped = record.is_tuple && record.members.len() != columns.names.len();
            if has_slipped && grid.as_ref().is_ok_and(Puzzle::is_full) {
                return Err(Flaw::ColumnCount { found: record.members.len(), expected: columns.names.len() });
            }
            return grid;
        }
        // A record that lacks the key is searched by itself. There a full grid is never the puzzle, nor is an example.
        let is_listed = |grid_source: &GridSource| {
            grid_source.path.iter().flat_map(|path| path.split('.')).any(|key| key.parse::<usize>().is_ok())
        };
        let own = if grid_source.is_asked { None } else { record.own_columns() };
        let own = own.filter(|own| is_listed(grid_source) || !is_listed(&own.puzzle_source));
        let json =
            own.and_then(|own| self.values(Some(own.puzzle.start), &own.puzzle_source).into_iter().next());
        let grid = json.map(|json| read_grid(&json, record.kind)).transpose()?;
        let name = grid_source.path.as_ref().unwrap_or(&columns.names[columns.puzzle.start]);
        grid.filter(|grid| !grid.is_full()).ok_or_else(|| Flaw::NoKey(name.clone()))
    }

    /// Whether a member is too short for a grid, or is a column that can hide none.
    fn is_accounted_for(&self, member: usize) -> bool {
        let columns = self.columns;
        let json = self.record.members[member].1;
        let is_plain = |column: usize| {
            let is_puzzle = column == columns.puzzle.start && columns.puzzle_source.path.is_none();
            let is_solution = columns.solution.as_ref().is_some_and(|range| range.start == column);
            is_puzzle || is_solution && columns.solution_source.path.is_none() || json.starts_with('"')
        };
        json.len() < self.record.kind.cells()
            || self.column_of_member[member].is_some_and(is_plain)
            || self.holds_only_replies(member)
    }

    /// A model may get a puzzle wrong in any way, and that makes no further puzzle.
    fn is_in_reply(&self, leaf: &JsonLeaf<'_>) -> bool {
        leaf.role != Role::Puzzle
            && (path_to_replies(&leaf.path).is_some() || self.holds_only_replies(leaf.member))
    }

    fn holds_only_replies(&self, member: usize) -> bool {
        let Columns { puzzle, solution, solution_source, .. } = self.columns;
        let column = self.column_of_member[member].filter(|&column| column != puzzle.start);
        let is_of_solutions = column.is_some() && column == solution.as_ref().map(|range| range.start);
        is_of_solutions && solution_source.is_asked && solution_source.replies_at.as_deref() == Some("")
    }

    /// A map or the notation may look like a puzzle.
    fn states_rules(&self, leaf: &JsonLeaf<'_>) -> bool {
        !leaf.is_listed() && variants::holds_maps(last_key(&leaf.path))
    }

    /// Whether it holds a further puzzle that is not just another of the input's columns.
    fn has_more_puzzles(&self, puzzle: &Puzzle) -> bool {
        let grid_source = &self.columns.puzzle_source;
        if grid_source.is_asked || (0..self.record.members.len()).all(|member| self.is_accounted_for(member))
        {
            return false;
        }
        let leaves = without_examples(leaves(&self.record.members, self.record.kind));
        let is_named =
            leaves.iter().any(|leaf| leaf.role == Role::Puzzle && leaf.look.grid.as_ref() == Some(puzzle));
        let is_further = |leaf: &&JsonLeaf<'_>| {
            let is_column = leaf.depth == 0 && (is_named || self.column_of_member[leaf.member].is_some());
            match &leaf.look {
                _ if self.states_rules(leaf) => false,
                _ if is_column || leaf.role.is_for_solutions() || self.is_in_reply(leaf) => false,
                Look { content: Content::Puzzle, grid: Some(other), .. } => !restates(puzzle, other),
                look => look.content == Content::Several && !is_named,
            }
        };
        match leaves.iter().filter(is_further).collect::<Vec<_>>()[..] {
            [] => false,
            // One more beside a named puzzle is a note about it, such as its parent.
            [one] => one.is_listed() || !is_named || one.role == Role::Puzzle && grid_source.path.is_some(),
            _ => true,
        }
    }

    fn solution_in(&self, member: Option<usize>, grid_source: &GridSource) -> Option<Replies> {
        let whole = self.record.members[member?].1;
        let json = match grid_source.replies_at.as_deref() {
            Some("") => whole.into(),
            Some(rest) => value_at(whole.as_bytes(), rest)?.into(),
            None => self.values(member, grid_source).pop()?,
        };
        let is_mere_label = grid_source.is_tentative && json.len() < shortest_remains(self.record.kind);
        (!is_mere_label).then(|| ReplyReader::of(self.columns).json(&json))
    }

    /// Also gives the member that holds it, if that is not the solution column.
    pub fn solution(&self) -> (Replies, Option<usize>) {
        let MatchedRecord { record, columns, .. } = self;
        let grid_source = &columns.solution_source;
        let reader = ReplyReader::of(columns);
        let in_its_column = match &columns.solution {
            _ if grid_source.is_whole_list && record.is_tuple => {
                let elements: Vec<&str> = record.members.iter().map(|(_, json)| *json).collect();
                Some(reader.json(&format!("[{}]", elements.join(","))))
            }
            Some(range) if range.len() > 1 => Some(reader.bare(Stored::of(self.cell_columns(range))).into()),
            Some(range) => self.solution_in(self.member_of_column[range.start], grid_source),
            None => None,
        };
        let is_expected = columns.solution.is_some() && !grid_source.is_tentative;
        let absent = Replies::from(if is_expected { Stored::Empty } else { Stored::NoColumn });
        let may_hold_it = |member: usize| {
            let (key, json) = &record.members[member];
            let is_puzzle = self.column_of_member[member] == Some(columns.puzzle.start);
            let may_be_grid = json.len() >= shortest_remains(record.kind) || Role::of(key).is_for_solutions();
            may_be_grid && (!is_puzzle || columns.puzzle_source.path.is_some())
        };
        if in_its_column.is_some() || grid_source.is_asked || !(0..record.members.len()).any(may_hold_it) {
            return (in_its_column.unwrap_or(absent), None);
        }
        let elsewhere = record.own_columns().and_then(|own| {
            let member = own.solution?.start;
            let stored = self.solution_in(Some(member), &own.solution_source)?;
            Some((stored, (!own.solution_source.stays).then_some(member)))
        });
        elsewhere.unwrap_or((absent, None))
    }

    /// `solution` is the member that [`MatchedRecord::solution`] gave.
    pub fn keep(&self, solution: Option<usize>, kept: &mut Kept) {
        for (member, (key, json)) in self.record.members.iter().enumerate() {
            let extra = if Some(member) == solution {
                KeptColumn::ExtraSolution(key)
            } else {
                KeptColumn::Extra(key)
            };
            keep(kept, self.column_of_member[member].map_or(extra, KeptColumn::Column), json);
        }
    }
}
