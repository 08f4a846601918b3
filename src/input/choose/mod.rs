//! Picks the puzzle and solution columns, for every format that has any.
//!
//! A reader shows a [`Survey`] one record after another, until that is sure. `rules` has the rules,
//! and `names` what a name says.

mod cell_columns;
mod names;
mod reply_path;
mod rules;

use std::io;
use std::ops::Range;

use super::find::{Content, Look, restates};
use super::{Hints, Mode};
use crate::puzzle::any::Puzzle;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::variants::names_other_rules;
use crate::support::error::bad_data;
use crate::table::columns::{Columns, Holding};
use crate::table::json::value_at;
pub(super) use cell_columns::{cell_runs, read_cell_columns};
pub(super) use names::{Role, find, is_known_name, list};
pub(crate) use names::{folded, is_named_as_prediction, rest_of_path};
pub(super) use reply_path::path_to_replies;
use rules::{Candidate, PuzzleRule, SolutionRule};

/// Doubt that so many records leave is settled on what they show.
const MOST_RECORDS: usize = 4096;
const MOST_RULE_PATHS: usize = 16;

pub(super) struct Survey<'a> {
    pub hints: &'a Hints,
    pub names: Vec<String>,
    candidates: Vec<Candidate>,
    /// By column: its candidate.
    of_column: Vec<usize>,
    records: usize,
    /// Once it is sure, later records cannot change it.
    puzzle: Option<usize>,
    /// A record had cells enough for a grid, in columns that their names do not divide.
    has_loose_cells: bool,
    rule_paths: Vec<String>,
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
            rule_paths: Vec::new(),
        };
        for name in names {
            survey.add_column(name);
        }
        survey
    }

    fn add(&mut self, name: String, role: Role, columns: Range<usize>, is_nested: bool) -> usize {
        self.candidates.push(Candidate {
            name,
            columns,
            is_nested,
            path_in_text: None,
            role,
            look: Look::default(),
        });
        self.candidates.len() - 1
    }

    pub fn add_column(&mut self, name: String) -> usize {
        let column = self.names.len();
        let candidate = self.add(name.clone(), Role::of(&name), column..column + 1, false);
        self.of_column.push(candidate);
        self.see_path(&name);
        self.names.push(name);
        column
    }

    fn see(&mut self, candidate: usize, look: Look) {
        let is_no_grid = self.candidates[candidate].role == Role::NoGrid;
        let look = if is_no_grid { Content::Number.into() } else { look };
        let seen = &mut self.candidates[candidate].look;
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

    /// Notes a path as far as its first key that names other rules, if it has one.
    pub fn see_path(&mut self, path: &str) {
        let keys: Vec<&str> = path.split('.').collect();
        let Some(last) = keys.iter().position(|key| names_other_rules(key)) else { return };
        let path = keys[..=last].join(".");
        if !self.rule_paths.contains(&path) && self.rule_paths.len() < MOST_RULE_PATHS {
            self.rule_paths.push(path);
        }
    }

    /// Follows an option's path into a column's text, which may hold JSON.
    pub fn see_text(&mut self, column: usize, text: &[u8]) {
        let hints = self.hints;
        for hint in [&hints.column, &hints.solution_column].into_iter().flatten() {
            let Some(rest) = self.names.get(column).and_then(|name| rest_of_path(hint, name)) else {
                continue;
            };
            let Some(json) = value_at(text, rest) else { continue };
            let known = self.candidates.iter().position(|candidate| folded(&candidate.name) == folded(hint));
            let candidate = known.unwrap_or_else(|| {
                let added = self.add(hint.clone(), Role::Unknown, column..column + 1, true);
                self.candidates[added].path_in_text = Some(rest.to_owned());
                added
            });
            self.see(candidate, Look::of_text(json.replace("\\n", "\n").as_bytes(), hints.kind));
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

    /// Call after each record. `true` once no further one need be seen.
    pub fn is_sure(&mut self) -> bool {
        self.records += 1;
        if matches!(self.hints.mode, Mode::Predictions | Mode::PuzzlesAndPredictions) {
            // The first records may lack the key.
            let shows_grid = |column: usize| self.candidates[column].look.content.is_like_grid();
            if !self.pick_prediction().is_ok_and(|column| column.is_some_and(shows_grid)) {
                return self.records >= MOST_RECORDS;
            }
        }
        if self.puzzle.is_none() {
            self.puzzle = self.pick_puzzle().ok().flatten().filter(|&puzzle| self.is_sure_of_puzzle(puzzle));
        }
        self.records >= MOST_RECORDS || self.puzzle.is_some_and(|puzzle| self.is_sure_of_solution(puzzle))
    }

    pub fn has_seen(&self, least: Content) -> bool {
        self.has_loose_cells || self.candidates.iter().any(|candidate| candidate.look.content >= least)
    }

    fn is_sure_of_puzzle(&self, puzzle: usize) -> bool {
        let content = self.candidates[puzzle].look.content;
        let is_named = self.candidates[puzzle].role == Role::Puzzle;
        let may_be_it = |other: &Candidate| {
            other.role == Role::Puzzle && other.look.content == Content::Empty && !other.is_nested
        };
        content == Content::Puzzle && (is_named || !self.candidates.iter().any(may_be_it))
            || content.is_grid() && (self.hints.column.is_some() || self.candidates.len() == 1)
    }

    fn is_sure_of_solution(&self, puzzle: usize) -> bool {
        let Ok(picked) = self.pick_solution(puzzle) else { return false };
        let named = picked
            .map(|(solution, _)| &self.candidates[solution])
            .filter(|solution| solution.role == Role::Solution);
        let may_be_it = |other: &Candidate| match other.look.content {
            Content::Number | Content::Status => false,
            content if content.is_grid() => false,
            _ => other.role.is_for_solutions() || picked.is_none() && other.columns.len() == 1,
        };
        matches!(self.hints.mode, Mode::Puzzles | Mode::Predictions)
            || self.hints.solution_column.is_some()
            || named.is_some_and(|solution| solution.look.content.is_like_grid())
            || !self.others(puzzle).any(|(_, other)| may_be_it(other))
    }

    /// The candidates that have no part in the puzzle.
    fn others(&self, puzzle: usize) -> impl Iterator<Item = (usize, &Candidate)> {
        let cells =
            Some(self.candidates[puzzle].columns.clone()).filter(|columns| columns.len() > 1).unwrap_or(0..0);
        self.candidates
            .iter()
            .enumerate()
            .filter(move |(at, other)| *at != puzzle && !cells.contains(&other.columns.start))
    }

    fn asked(&self, hint: &Option<String>) -> io::Result<Option<usize>> {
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

    /// The column that an option or its own name marks as a model's.
    fn pick_prediction(&self) -> io::Result<Option<usize>> {
        let is_named = |(_, each): &(usize, &Candidate)| SolutionRule::Prediction.passes(each);
        let named = self
            .candidates
            .iter()
            .enumerate()
            .filter(is_named)
            .min_by_key(|(_, each)| !each.look.content.is_like_grid());
        Ok(self.asked(&self.hints.solution_column)?.or(named.map(|(at, _)| at)))
    }

    fn pick_puzzle(&self) -> io::Result<Option<usize>> {
        if self.hints.mode == Mode::Predictions {
            let passes = |rule: SolutionRule| self.candidates.iter().position(|each| rule.passes(each));
            let has_grids = || self.candidates.iter().position(|each| each.look.content.is_like_grid());
            let only = (self.candidates.len() == 1).then_some(0);
            return Ok(self
                .pick_prediction()?
                .or(only)
                .or_else(|| SolutionRule::ALL.into_iter().find_map(passes))
                .or_else(has_grids));
        }
        if let Some(puzzle) = self.puzzle.or(self.asked(&self.hints.column)?) {
            return Ok(Some(puzzle));
        }
        let solution = self.asked(&self.hints.solution_column).ok().flatten();
        for rule in PuzzleRule::ALL {
            let passes = |&at: &usize| {
                rule.passes(&self.candidates[at])
                    && Some(at) != solution
                    && !self.is_mere_id(at)
                    && !self.is_in_reply(at)
            };
            let passed: Vec<usize> = (0..self.candidates.len()).filter(passes).collect();
            if !passed.is_empty() {
                let puzzle = self.settle(&passed, rule)?;
                return self.check_nothing_is_overlooked(puzzle).map(|()| Some(puzzle));
            }
        }
        Ok(None)
    }

    /// What a model wrote may have blanks, and is still not the puzzle.
    fn is_in_reply(&self, candidate: usize) -> bool {
        let Candidate { name, role, is_nested, columns, .. } = &self.candidates[candidate];
        let has_other_column = || {
            self.candidates
                .iter()
                .any(|other| other.columns != *columns && other.look.content == Content::Puzzle)
        };
        let is_in_asked_column = self.asked_solution_column() == Some(columns.start) && has_other_column();
        *is_nested && *role != Role::Puzzle && (path_to_replies(name).is_some() || is_in_asked_column)
    }

    /// The column that an option names as a whole, and not by a path into it.
    fn asked_solution_column(&self) -> Option<usize> {
        find(self.hints.solution_column.as_ref()?, self.names.iter()).ok()
    }

    /// The rest of the path to the chat or the list in which a column's grid lies.
    fn replies_at(&self, column: usize, holding: &Holding) -> Option<String> {
        let name = &self.names[column];
        let path = holding.path.as_ref().unwrap_or(name);
        let replies = match &self.hints.solution_column {
            Some(_) if self.asked_solution_column().is_none() => return None,
            Some(_) => {
                let is_list = rest_of_path(path, name)
                    .is_none_or(|rest| rest.starts_with(|first: char| first.is_ascii_digit()));
                path_to_replies(path).or(is_list.then_some(name))?
            }
            None => path_to_replies(path)?,
        };
        Some(rest_of_path(replies, name).unwrap_or_default().to_owned())
    }

    /// An id of 16 digits may read as a 4x4 grid. It must not take the place of puzzles that are damaged.
    fn is_mere_id(&self, candidate: usize) -> bool {
        let Candidate { name, role, look, .. } = &self.candidates[candidate];
        let size = self.hints.kind.size();
        let is_sound = |puzzle: &Puzzle| {
            puzzle.grid.clues() >= size.fewest_clues() && size.clash(&puzzle.grid).is_none()
        };
        let gives_way_to = |other: &Candidate| {
            other.role == Role::Puzzle
                && (other.look.content == Content::Empty || !look.grid.as_ref().is_some_and(is_sound))
        };
        let may_be_id = size.is_small() && *role != Role::Puzzle && !look.is_prose;
        may_be_id && (names::is_named_as_id(name) || self.candidates.iter().any(gives_way_to))
    }

    /// Columns that pass one rule must show the same puzzle, unless only one is named for it.
    fn settle(&self, passed: &[usize], rule: PuzzleRule) -> io::Result<usize> {
        let strongest = passed.iter().map(|&at| self.candidates[at].look.content).max();
        let mut rivals: Vec<(usize, &Candidate)> =
            passed.iter().map(|&at| (at, &self.candidates[at])).collect();
        rivals.retain(|(_, rival)| Some(rival.look.content) == strongest);
        rivals.sort_by_key(|(_, rival)| {
            (rival.look.grid.as_ref().map(|puzzle| puzzle.grid.clues()), rival.look.is_prose, rival.is_nested)
        });
        let agrees = |(_, rival): &(usize, &Candidate)| match (&rivals[0].1.look.grid, &rival.look.grid) {
            (Some(first), Some(other)) => restates(first, other),
            _ => rule == PuzzleRule::Remains,
        };
        if rivals[1..].iter().all(agrees) {
            return Ok(rivals[0].0);
        }
        match rivals
            .iter()
            .filter(|(_, rival)| rival.role == Role::Puzzle && !rival.is_nested)
            .collect::<Vec<_>>()[..]
        {
            [(only, _)] => Ok(*only),
            _ => {
                rivals.sort_by_key(|(at, _)| *at);
                let names = list(rivals.iter().map(|(_, rival)| &rival.name));
                Err(bad_data(format!(
                    "several columns could hold the puzzles ({names}); pick one with --column"
                )))
            }
        }
    }

    /// Answering the solutions of puzzles that we cannot read would look like success.
    fn check_nothing_is_overlooked(&self, puzzle: usize) -> io::Result<()> {
        let Candidate { name, look, .. } = &self.candidates[puzzle];
        let is_suspect = |(_, other): &(usize, &Candidate)| {
            let is_puzzles_own = other.columns == self.candidates[puzzle].columns;
            other.look.content == Content::ManyDigits && !other.role.is_for_solutions() && !is_puzzles_own
        };
        match self.others(puzzle).find(is_suspect) {
            _ if look.content != Content::Full => Ok(()),
            _ if self.has_loose_cells => Err(loose_cells(self.hints.kind)),
            Some((_, other)) => Err(bad_data(format!(
                "{name:?} holds full grids, and {:?} may hold their puzzles in a form that cannot be read; \
                 pick one with --column",
                other.name
            ))),
            None => Ok(()),
        }
    }

    fn pick_solution(&self, puzzle: usize) -> io::Result<Option<(usize, SolutionRule)>> {
        let by_rule = |rule: SolutionRule| {
            let passed = self.others(puzzle).filter(|(_, other)| rule.passes(other));
            let best = passed.min_by_key(|(_, other)| {
                (rule == SolutionRule::FullGrid && other.look.is_prose, other.is_nested)
            });
            best.map(|(at, _)| (at, rule))
        };
        let asked = match self.hints.mode {
            Mode::Predictions => Some(puzzle),
            Mode::PuzzlesAndPredictions => {
                let is_asked = self.hints.solution_column.is_some();
                self.pick_prediction()?.filter(|&column| is_asked || column != puzzle)
            }
            _ => self.asked(&self.hints.solution_column)?,
        };
        let asked = asked.map(|asked| (asked, SolutionRule::Named));
        Ok(asked.or_else(|| SolutionRule::ALL.into_iter().find_map(by_rule)))
    }

    /// `None` if no column can be the puzzle.
    pub fn columns(&self) -> io::Result<Option<Columns>> {
        let Some(puzzle) = self.pick_puzzle()? else {
            return if self.has_loose_cells { Err(loose_cells(self.hints.kind)) } else { Ok(None) };
        };
        let solution = self.pick_solution(puzzle)?;
        let mut columns = Columns::new(self.hints.kind, self.names.clone(), 0, None);
        (columns.puzzle, columns.puzzle_holding) = self.place(puzzle)?;
        columns.rule_paths.clone_from(&self.rule_paths);
        columns.puzzle_holding.is_asked = self.hints.column.is_some();
        if let Some((solution, rule)) = solution {
            let (range, mut holding) = self.place(solution)?;
            // A record that lacks its prediction must not be given its label instead.
            holding.is_asked =
                self.hints.solution_column.is_some() || self.hints.mode == Mode::PuzzlesAndPredictions;
            holding.is_tentative = rule == SolutionRule::Label;
            holding.stays |= matches!(rule, SolutionRule::Prediction | SolutionRule::Label);
            holding.answer_in.clone_from(&self.hints.answer_in);
            holding.replies_at = self.replies_at(range.start, &holding).filter(|_| range.len() == 1);
            columns.solution = Some(range);
            columns.solution_holding = holding;
        }
        Ok(Some(columns))
    }

    fn place(&self, candidate: usize) -> io::Result<(Range<usize>, Holding)> {
        let Candidate { name, columns, is_nested, path_in_text, look, .. } = &self.candidates[candidate];
        cell_columns::check_order(&self.names[columns.clone()])?;
        let holding = Holding {
            path: is_nested.then(|| name.clone()),
            path_in_text: path_in_text.clone(),
            stays: *is_nested || look.is_prose,
            ..Holding::default()
        };
        Ok((columns.clone(), holding))
    }
}

fn loose_cells(kind: PuzzleKind) -> io::Error {
    bad_data(format!(
        "cannot tell which {} columns hold the cells; give the first with --column",
        kind.cells()
    ))
}

/// Such as `puzzles in "quizzes", solutions in "solutions"`.
pub(super) fn describe(columns: &Columns) -> String {
    let name = |range: &Range<usize>, holding: &Holding| match (&holding.path, &columns.names[range.clone()])
    {
        (Some(path), _) => format!("{path:?}"),
        (None, [first, .., last]) => format!("{first:?} to {last:?}"),
        (None, one) => list(one.iter()),
    };
    let solutions = columns.solution.as_ref().filter(|_| !columns.solution_holding.is_tentative);
    let solutions =
        solutions.map(|range| format!(", solutions in {}", name(range, &columns.solution_holding)));
    format!("puzzles in {}{}", name(&columns.puzzle, &columns.puzzle_holding), solutions.unwrap_or_default())
}
