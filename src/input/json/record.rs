//! One JSON record. An object has its members for columns, an array its elements, and a bare
//! puzzle the one column `puzzle`.

use std::borrow::Cow;
use std::collections::HashMap;

use super::leaves::{JsonLeaf, is_message, leaves, look_of, read_grid, read_solution};
use super::syntax::{Member, as_string, members};
use crate::input::Hints;
use crate::input::choose::{Role, Survey, folded, is_known_name, read_cell_columns};
use crate::input::find::{Content, Look, SEVERAL, Stored, restates, shortest_remains};
use crate::input::records::Records;
use crate::puzzle::any::Puzzle;
use crate::puzzle::kind::PuzzleKind;
use crate::table::columns::{Columns, Holding, Home, Kept, Kind};

/// Finds a key's column: by its exact name, or else in any letter case.
#[derive(Debug, Default)]
pub struct KeyIndex {
    exact: HashMap<String, usize>,
    folded: HashMap<String, usize>,
    /// By column: its key as JSON.
    pub quoted: Vec<Vec<u8>>,
}

impl KeyIndex {
    pub fn new(names: &[String]) -> KeyIndex {
        let mut index = KeyIndex::default();
        names.iter().enumerate().for_each(|(column, name)| index.add(name, column));
        index
    }

    fn add(&mut self, name: &str, column: usize) {
        self.quoted.push(serde_json::Value::from(name).to_string().into());
        self.exact.entry(name.to_owned()).or_insert(column);
        self.folded.entry(folded(name)).or_insert(column);
    }

    fn column(&self, key: &str) -> Option<usize> {
        self.exact.get(key).or_else(|| self.folded.get(&folded(key))).copied()
    }
}

pub fn keep(kept: &mut Kept, home: Home<'_>, json: &str) {
    match as_string(json) {
        Some(text) => kept.push(home, Kind::Text, text.as_bytes()),
        None if json == "null" => {}
        None => kept.push(home, Kind::Json, json.as_bytes()),
    }
}

fn unquoted(json: &str) -> &[u8] {
    json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(json).as_bytes()
}

pub struct JsonRecord<'a> {
    pub members: Vec<Member<'a>>,
    /// Its columns have only their positions to go by.
    pub is_tuple: bool,
    pub kind: PuzzleKind,
}

impl<'a> JsonRecord<'a> {
    /// `key` is the JSON string under which it stands in an object, which becomes a column.
    pub fn new(key: Option<&'a str>, json: &'a str, kind: PuzzleKind) -> Result<JsonRecord<'a>, String> {
        let is_array = json.starts_with('[');
        let mut members = match json.as_bytes() {
            [b'{', ..] => members(json)?,
            [b'[', ..] if look_of(json, false, kind).is_none() => members(json)?,
            [b'"', ..] if as_string(json).is_none() => members(json)?,
            _ => vec![(Cow::Borrowed("puzzle"), json)],
        };
        let mut is_tuple = is_array && members.first().is_some_and(|(key, _)| key.is_empty());
        if is_tuple && is_message(members[0].1) {
            (members, is_tuple) = (vec![(Cow::Borrowed("messages"), json)], false);
        } else if is_tuple {
            members
                .iter_mut()
                .zip(1..)
                .for_each(|((key, _), number)| *key = format!("column{number}").into());
        }
        members.splice(..0, key.map(|key| (Cow::Borrowed("key"), key)));
        Ok(JsonRecord { members, is_tuple, kind })
    }

    /// Whether it has a column for each cell.
    pub fn has_cell_columns(&self) -> bool {
        self.members.len() >= self.kind.cells()
            && !crate::input::choose::cell_runs(
                self.members.iter().map(|(_, json)| unquoted(json)),
                self.kind,
            )
            .is_empty()
    }

    /// Shows the record to a survey, whose columns `index` has. `false` if it says nothing of puzzles.
    pub fn show(&self, survey: &mut Survey<'_>, index: &mut KeyIndex, hints: &Hints) -> bool {
        let leaves = leaves(&self.members, self.kind);
        let is_telling =
            |leaf: &JsonLeaf<'_>| leaf.look.content.is_like_grid() || is_known_name(&leaf.path, hints);
        if survey.names.is_empty() && !self.has_cell_columns() && !leaves.iter().any(is_telling) {
            return false;
        }
        // The columns are the first record's, and any later one that may hold a grid.
        let is_first = survey.names.is_empty();
        let mut is_wanted = vec![is_first; self.members.len()];
        leaves
            .iter()
            .for_each(|leaf| is_wanted[leaf.member] |= is_telling(leaf) || leaf.role != Role::Unknown);
        let mut column_of = |((key, _), is_wanted): (&Member<'_>, bool)| {
            let known = if is_first { index.exact.get(&**key).copied() } else { index.column(key) };
            known.or_else(|| {
                is_wanted
                    .then(|| survey.add_column(key.to_string()))
                    .inspect(|&column| index.add(key, column))
            })
        };
        let columns: Vec<Option<usize>> = self.members.iter().zip(is_wanted).map(&mut column_of).collect();
        let mut has_grid = vec![false; self.members.len()];
        for leaf in &leaves {
            has_grid[leaf.member] |= leaf.depth == 0 || leaf.look.content.is_like_grid();
            match columns[leaf.member] {
                Some(column) if leaf.depth == 0 => survey.see_column(column, leaf.look.clone()),
                Some(column) if is_telling(leaf) || leaf.role != Role::Unknown && !leaf.is_listed => {
                    survey.see_nested(column, &leaf.path, leaf.role, leaf.look.clone());
                }
                _ => {}
            }
        }
        for (((_, json), column), has_grid) in self.members.iter().zip(&columns).zip(has_grid) {
            if let (Some(column), false) = (column, has_grid) {
                survey.see_column(*column, Look::without_grid(json.as_bytes(), self.kind));
            }
        }
        if self.members.len() >= self.kind.cells() && columns.iter().copied().eq((0..columns.len()).map(Some))
        {
            survey.see_cells(&self.members.iter().map(|(_, json)| unquoted(json)).collect::<Vec<_>>());
        }
        true
    }

    /// The value at a column, or at a path within it. Several may have one path.
    fn values(&self, member: Option<usize>, holding: &Holding) -> Vec<&'a str> {
        let Some(member) = member else { return Vec::new() };
        let Some(path) = &holding.path else { return vec![self.members[member].1] };
        let leaves = leaves(&self.members[member..=member], self.kind);
        leaves
            .iter()
            .filter(|leaf| leaf.path == *path || folded(&leaf.path) == folded(path))
            .map(|leaf| leaf.json)
            .collect()
    }

    /// By column: the member that holds it. A key that comes twice holds it only the first time.
    fn place(&self, columns: &Columns, index: &KeyIndex) -> (Vec<Option<usize>>, bool) {
        let (mut by_column, mut has_puzzle_twice) = (vec![None; columns.names.len()], false);
        for (member, (key, _)) in self.members.iter().enumerate() {
            let column = if columns.names.get(member).is_some_and(|name| name == key) {
                Some(member)
            } else {
                index.column(key)
            };
            if let Some(column) = column {
                has_puzzle_twice |=
                    *by_column[column].get_or_insert(member) != member && columns.puzzle.contains(&column);
            }
        }
        (by_column, has_puzzle_twice)
    }

    /// The columns that the record would have by itself, with its members for their numbers.
    fn own_columns(&self) -> Option<Columns> {
        let (hints, mut index) = (Hints { kind: self.kind, ..Hints::default() }, KeyIndex::default());
        let mut survey = Survey::new(&hints, Vec::new());
        self.show(&mut survey, &mut index, &hints);
        survey.columns().ok().flatten().filter(|own| own.names.len() == self.members.len())
    }

    fn cell_columns(&self, members: &[Option<usize>]) -> Result<Puzzle, String> {
        read_cell_columns(members.iter().flatten().map(|&member| unquoted(self.members[member].1)), self.kind)
    }

    fn puzzle(&self, by_column: &[Option<usize>], columns: &Columns) -> Result<Puzzle, String> {
        let (holding, member) = (&columns.puzzle_holding, by_column[columns.puzzle.start]);
        if columns.puzzle.len() > 1 {
            return self.cell_columns(&by_column[columns.puzzle.clone()]);
        }
        let missing = || {
            format!(
                "the record has no {:?}",
                holding.path.as_ref().unwrap_or(&columns.names[columns.puzzle.start])
            )
        };
        let grids: Vec<_> =
            self.values(member, holding).into_iter().map(|json| read_grid(json, self.kind)).collect();
        match grids.iter().find(|grid| grid.is_ok()).or(grids.first()) {
            Some(Ok(grid))
                if grid.is_full() && self.is_tuple && self.members.len() != columns.names.len() =>
            {
                Err(format!("{} elements, expected {}", self.members.len(), columns.names.len()))
            }
            Some(grid) => grid.clone(),
            None if holding.is_asked => Err(missing()),
            // Elsewhere, a full grid is never the puzzle.
            None => {
                let own = self.own_columns().ok_or_else(missing)?;
                let json = self
                    .values(Some(own.puzzle.start), &own.puzzle_holding)
                    .first()
                    .copied()
                    .ok_or_else(missing)?;
                read_grid(json, self.kind)
                    .and_then(|grid| if grid.is_full() { Err(missing()) } else { Ok(grid) })
            }
        }
    }

    /// Whether it holds a further puzzle that is not just another of the input's columns.
    fn has_more_puzzles(&self, puzzle: &Puzzle, by_member: &[Option<usize>], columns: &Columns) -> bool {
        let is_plain = |((_, json), column): (&Member<'_>, &Option<usize>)| {
            let is_grid = *column == Some(columns.puzzle.start) && columns.puzzle_holding.path.is_none()
                || column.is_some()
                    && *column == columns.solution.as_ref().map(|range| range.start)
                    && columns.solution_holding.path.is_none();
            json.len() < self.kind.cells() || is_grid || column.is_some() && json.starts_with('"')
        };
        if columns.puzzle_holding.is_asked || self.members.iter().zip(by_member).all(is_plain) {
            return false;
        }
        let leaves = leaves(&self.members, self.kind);
        let is_named =
            leaves.iter().any(|leaf| leaf.role == Role::Puzzle && leaf.look.grid.as_ref() == Some(puzzle));
        let is_further = |leaf: &&JsonLeaf<'_>| match &leaf.look {
            _ if leaf.role.is_for_solutions()
                || leaf.depth == 0 && (is_named || by_member[leaf.member].is_some()) =>
            {
                false
            }
            Look { content: Content::Puzzle, grid: Some(other), .. } => !restates(puzzle, other),
            look => look.content == Content::Several && !is_named,
        };
        match leaves.iter().filter(is_further).collect::<Vec<_>>()[..] {
            [] => false,
            [one] => {
                one.is_listed
                    || !is_named
                    || one.role == Role::Puzzle && columns.puzzle_holding.path.is_some()
            }
            _ => true,
        }
    }

    /// Also gives the member that holds it, if that is not the solution column.
    fn solution(&self, by_column: &[Option<usize>], columns: &Columns) -> (Stored, Option<usize>) {
        let read = |member: Option<usize>, holding: &Holding| {
            let json = self
                .values(member, holding)
                .pop()
                .filter(|json| !holding.is_tentative || json.len() >= shortest_remains(self.kind));
            json.map(|json| read_solution(json, self.kind.size()))
        };
        let holding = &columns.solution_holding;
        let stored = columns.solution.as_ref().and_then(|range| match range.len() {
            1 => read(by_column[range.start], holding),
            _ => Some(Stored::of(self.cell_columns(&by_column[range.clone()]).ok())),
        });
        let absent = if columns.solution.is_some() && !holding.is_tentative {
            Stored::Empty
        } else {
            Stored::NoColumn
        };
        let may_be_it = |(member, (key, json)): (usize, &Member<'_>)| {
            (by_column[columns.puzzle.start] != Some(member) || columns.puzzle_holding.path.is_some())
                && (json.len() >= shortest_remains(self.kind) || Role::of(key).is_for_solutions())
        };
        if stored.is_some() || holding.is_asked || !self.members.iter().enumerate().any(may_be_it) {
            return (stored.unwrap_or(absent), None);
        }
        let own = self.own_columns().and_then(|own| {
            let member = own.solution?.start;
            Some((
                read(Some(member), &own.solution_holding)?,
                Some(member).filter(|_| !own.solution_holding.stays),
            ))
        });
        own.unwrap_or((absent, None))
    }

    /// The puzzle, and the stored solution if it is wanted.
    pub fn read(
        &self,
        columns: &Columns,
        index: &KeyIndex,
        mut kept: Option<&mut Kept>,
        wants_stored: bool,
    ) -> (Result<Puzzle, String>, Stored) {
        let (by_column, has_puzzle_twice) = self.place(columns, index);
        let mut by_member = vec![None; self.members.len()];
        by_column
            .iter()
            .enumerate()
            .for_each(|(column, member)| member.iter().for_each(|&member| by_member[member] = Some(column)));
        let puzzle = match self.puzzle(&by_column, columns) {
            _ if has_puzzle_twice => {
                Err(format!("the record has {:?} twice", columns.names[columns.puzzle.start]))
            }
            Ok(grid) if self.has_more_puzzles(&grid, &by_member, columns) => Err(SEVERAL.to_owned()),
            puzzle => puzzle,
        };
        let (stored, elsewhere) =
            if wants_stored { self.solution(&by_column, columns) } else { (Stored::NoColumn, None) };
        for (member, (key, json)) in self.members.iter().enumerate() {
            let extra = if Some(member) == elsewhere { Home::ExtraSolution(key) } else { Home::Extra(key) };
            kept.iter_mut().for_each(|kept| keep(kept, by_member[member].map_or(extra, Home::Column), json));
        }
        (puzzle, stored)
    }

    pub fn push(&self, line: u32, columns: &Columns, index: &KeyIndex, records: &mut Records) {
        let (puzzle, stored) =
            self.read(columns, index, records.wants.kept.then_some(&mut records.kept), records.wants.stored);
        records.push(line, puzzle, || stored);
    }
}
