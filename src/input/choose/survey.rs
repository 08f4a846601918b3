//! Gathers what the first records show in each column.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::ops::Range;

use super::cell_columns::{self, cell_runs, read_cell_columns};
use super::names::find;
use super::precedence::Candidate;
use crate::find::{Content, Look};
use crate::input::variants::SeenRules;
use crate::input::{Hints, variants};
use crate::table::json::value_at;
use crate::table::names::{Role, folded, last_key, rest_of_path};

/// Doubt that so many records leave is settled on what they show.
pub(super) const MOST_RECORDS: usize = 4096;
/// What any record may show is watched for in so many. Other rules among them stop the run, for instance,
/// and later ones make only their own record invalid.
pub(super) const RECORDS_TO_WATCH: usize = 100;
/// So much of a watched value tells what it is.
const LONGEST_WATCHED: usize = 64;

pub struct Survey<'a> {
    pub hints: &'a Hints,
    pub names: Vec<String>,
    pub(super) candidates: Vec<Candidate>,
    /// By column: its candidate.
    of_column: Vec<usize>,
    pub(super) records: usize,
    /// Once it is sure, later records cannot change it.
    pub(super) puzzle: Option<usize>,
    /// A record had cells enough for a grid, in columns that their names do not divide.
    pub(super) has_loose_cells: bool,
    /// Those that may state other rules.
    pub(super) rule_columns: Vec<usize>,
    /// What they did state.
    pub(super) rules: SeenRules,
    /// See [`Columns::first_values`](crate::table::columns::Columns).
    pub(super) first_values: Vec<(usize, Vec<u8>)>,
}

impl<'a> Survey<'a> {
    pub fn new(hints: &'a Hints, names: Vec<String>) -> Survey<'a> {
        let mut survey = Survey {
            hints,
            names: Vec::new(),
            candidates: Vec::new(),
            of_column: Vec::new(),
            records: 0,
            puzzle: None,
            has_loose_cells: false,
            rule_columns: Vec::new(),
            rules: SeenRules::default(),
            first_values: Vec::new(),
        };
        for name in names {
            survey.add_column(name);
        }
        survey
    }

    fn add(&mut self, name: String, role: Role, columns: Range<usize>, is_nested: bool) -> usize {
        let role = if variants::holds_maps(last_key(&name)) { Role::NoGrid } else { role };
        self.candidates.push(Candidate {
            name,
            columns,
            is_nested,
            path_in_text: None,
            role,
            look: Look::default(),
            digest: 0,
        });
        self.candidates.len() - 1
    }

    pub fn add_column(&mut self, name: String) -> usize {
        let column = self.names.len();
        let candidate = self.add(name.clone(), Role::of(&name), column..column + 1, false);
        self.of_column.push(candidate);
        self.see_key(column, &name, b"");
        self.names.push(name);
        column
    }

    fn see(&mut self, candidate: usize, look: Look) {
        let is_notated = look.grid.as_ref().is_some_and(|grid| grid.rules.is_some());
        let is_no_grid = self.candidates[candidate].role == Role::NoGrid && !is_notated;
        let look = if is_no_grid { Content::Number.into() } else { look };
        let Candidate { look: seen, digest, .. } = &mut self.candidates[candidate];
        if let Some(grid) = &look.grid {
            *digest = BuildHasherDefault::<DefaultHasher>::new().hash_one((*digest, grid));
        }
        seen.is_prose = seen.is_prose || look.is_prose;
        seen.has_full = seen.has_full || look.has_full;
        if look.content > seen.content {
            seen.content = look.content;
            seen.grid = look.grid;
        }
    }

    pub fn see_column(&mut self, column: usize, look: Look) {
        if let Some(&candidate) = self.of_column.get(column) {
            self.see(candidate, look);
        }
    }

    pub fn see_nested(&mut self, column: usize, path: &str, role: Role, look: Look) {
        let known =
            self.candidates.iter().rposition(|candidate| candidate.is_nested && candidate.name == path);
        if known.is_some() || self.candidates.len() < self.names.len() + MOST_RECORDS {
            let candidate =
                known.unwrap_or_else(|| self.add(path.to_owned(), role, column..column + 1, true));
            self.see(candidate, look);
        }
    }

    /// Notes a column that may state other rules, by one of its keys or by the keys within that key's value.
    pub fn see_key(&mut self, column: usize, key: &str, value: &[u8]) {
        if variants::may_state_rules(key, value) {
            self.watch_for_rules(column);
        }
    }

    fn watch_for_rules(&mut self, column: usize) {
        if !self.hints.rules.ignores_columns && !self.rule_columns.contains(&column) {
            self.rule_columns.push(column);
        }
    }

    /// Looks in a column's text or JSON for other rules, and follows an option's path into it.
    pub fn see_text(&mut self, column: usize, text: &[u8]) {
        let Some(name) = self.names.get(column).cloned() else { return };
        if self.records < RECORDS_TO_WATCH && variants::is_unnamed_map(&name, text, self.hints.kind) {
            let candidate = &mut self.candidates[self.of_column[column]];
            candidate.role = Role::NoGrid;
            candidate.look = Content::Number.into();
            self.watch_for_rules(column);
        } else if matches!(text, [b'{' | b'.', ..] | [b'"', b'{' | b'.', ..]) {
            self.see_key(column, &name, text);
        }
        if self.rule_columns.contains(&column) && self.records < RECORDS_TO_WATCH {
            self.rules.see(&name, text, self.hints.kind);
        }
        let hints = self.hints;
        if self.records < RECORDS_TO_WATCH
            && hints.watched.iter().any(|watched| folded(watched) == folded(&name))
        {
            let unquoted = text.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(text);
            self.first_values.push((column, unquoted[..unquoted.len().min(LONGEST_WATCHED)].to_vec()));
        }
        for hint in [&hints.column, &hints.solution_column].into_iter().flatten() {
            let Some(rest) = rest_of_path(hint, &name) else { continue };
            let Some(json) = value_at(text, rest) else { continue };
            let known = self.candidates.iter().position(|candidate| folded(&candidate.name) == folded(hint));
            let candidate = known.unwrap_or_else(|| {
                let added = self.add(hint.clone(), Role::Unknown, column..column + 1, true);
                self.candidates[added].path_in_text = Some(rest.to_owned());
                added
            });
            self.see(candidate, Look::of_text(json.as_bytes(), hints.kind));
        }
    }

    /// Looks for grids that have a column for each cell. `cells` has the text of every column.
    pub fn see_cells(&mut self, cells: &[&[u8]]) {
        let kind = self.hints.kind;
        let runs = cell_runs(cells.iter().copied(), kind);
        let hinted = [&self.hints.column, &self.hints.solution_column].into_iter().flatten();
        let hinted = hinted
            .filter_map(|hint| find(hint, self.names.iter()).ok())
            .map(|first| first..first + kind.cells());
        let is_in_run = |grid: &Range<usize>| {
            runs.iter().any(|run| run.start <= grid.start && grid.end <= run.end.min(self.names.len()))
        };
        let mut grids: Vec<Range<usize>> = hinted.filter(is_in_run).collect();
        let overlaps = |grid: &Range<usize>, others: &[Range<usize>]| {
            others.iter().any(|other| other.start < grid.end && grid.start < other.end)
        };
        let detected: Vec<_> = cell_columns::grids_in(&runs, &self.names, kind)
            .into_iter()
            .filter(|grid| !overlaps(grid, &grids))
            .collect();
        grids.extend(detected);
        self.has_loose_cells |= runs.iter().any(|run| !overlaps(run, &grids));
        for grid in grids {
            // The set of columns takes the place of its first.
            let first = self.of_column[grid.start];
            if self.candidates[first].columns.len() == 1 {
                let stem = self.names[grid.start].trim_end_matches(|c: char| !c.is_alphabetic());
                let candidate = &mut self.candidates[first];
                candidate.role = Role::of(stem);
                candidate.columns = grid.clone();
                candidate.look = Look::default();
            }
            self.see(first, Look::of_grid(read_cell_columns(cells[grid].iter().copied(), kind)));
        }
    }

    pub fn has_seen(&self, least: Content) -> bool {
        self.has_loose_cells || self.candidates.iter().any(|candidate| candidate.look.content >= least)
    }

    /// The candidates that have no part in the puzzle.
    pub(super) fn others(&self, puzzle: usize) -> impl Iterator<Item = (usize, &Candidate)> {
        let cells =
            Some(self.candidates[puzzle].columns.clone()).filter(|columns| columns.len() > 1).unwrap_or(0..0);
        self.candidates
            .iter()
            .enumerate()
            .filter(move |(at, other)| *at != puzzle && !cells.contains(&other.columns.start))
    }

    /// The column that an option names as a whole, and not by a path into it.
    pub(super) fn asked_solution_column(&self) -> Option<usize> {
        find(self.hints.solution_column.as_ref()?, self.names.iter()).ok()
    }

    /// The candidate that an option names.
    pub(super) fn asked(&self, hint: &Option<String>) -> io::Result<Option<usize>> {
        let Some(hint) = hint else { return Ok(None) };
        let named = match find(hint, self.names.iter()) {
            Ok(column) => self.of_column[column],
            Err(_) if hint.contains('.') => {
                find(hint, self.candidates.iter().map(|candidate| &candidate.name))?
            }
            Err(error) => return Err(error),
        };
        // An object that is named stands for the grid inside it.
        let Candidate { columns, look, is_nested, .. } = &self.candidates[named];
        let inside = self
            .candidates
            .iter()
            .enumerate()
            .filter(|(_, other)| other.is_nested && other.columns == *columns);
        let inside =
            inside.filter(|(_, other)| !is_nested && !look.content.is_grid() && other.look.content.is_grid());
        let wants_full = self.hints.solution_column.as_ref() == Some(hint);
        Ok(Some(
            inside.min_by_key(|(_, other)| other.look.has_full != wants_full).map_or(named, |(at, _)| at),
        ))
    }
}
