//! Picks the puzzle's column from a survey.

use std::io;

use super::cell_columns::loose_cells;
use super::names::list;
use super::precedence::{Candidate, PuzzleRule};
use super::reply_path::path_to_replies;
use super::survey::Survey;
use crate::find::{Content, restates};
use crate::puzzle::any::Puzzle;
use crate::puzzle::cells::CellSlice;
use crate::support::error::bad_data;
use crate::table::names::{Role, is_named_as_id};

impl Survey<'_> {
    pub(super) fn is_sure_of_puzzle(&self, puzzle: usize) -> bool {
        let content = self.candidates[puzzle].look.content;
        let is_named = self.candidates[puzzle].role == Role::Puzzle;
        let may_be_it = |other: &Candidate| {
            other.role == Role::Puzzle && other.look.content == Content::Empty && !other.is_nested
        };
        content == Content::Puzzle && (is_named || !self.candidates.iter().any(may_be_it))
            || content.is_grid() && (self.hints.column.is_some() || self.candidates.len() == 1)
    }

    pub(super) fn pick_puzzle(&self) -> io::Result<Option<usize>> {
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
                    && !self.is_only_rules(at)
            };
            let passed: Vec<usize> = (0..self.candidates.len()).filter(passes).collect();
            if !passed.is_empty() {
                let puzzle = self.settle(&passed, rule)?;
                return self.check_nothing_is_overlooked(puzzle).map(|()| Some(puzzle));
            }
        }
        Ok(None)
    }

    /// Beside a column of grids, the notation holds their rules.
    fn is_only_rules(&self, candidate: usize) -> bool {
        let has_rules =
            |candidate: &Candidate| candidate.look.grid.as_ref().is_some_and(|grid| grid.rules.is_some());
        let holds_grids = |(_, other): (usize, &Candidate)| match other.look.content {
            content if other.role == Role::Puzzle => content.is_like_grid(),
            content => content == Content::Puzzle && !has_rules(other) && !other.role.is_for_solutions(),
        };
        let own = &self.candidates[candidate];
        has_rules(own) && own.role != Role::Puzzle && self.others(candidate).any(holds_grids)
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

    /// An id of 16 digits may read as a 4x4 grid. It must not take the place of puzzles that are damaged.
    fn is_mere_id(&self, candidate: usize) -> bool {
        let Candidate { name, role, look, .. } = &self.candidates[candidate];
        let shape = self.hints.kind.shape();
        let is_sound = |puzzle: &Puzzle| {
            puzzle.givens.clues() >= shape.fewest_clues() && shape.clash(&puzzle.givens).is_none()
        };
        let gives_way_to = |other: &Candidate| {
            other.role == Role::Puzzle
                && (other.look.content == Content::Empty || !look.grid.as_ref().is_some_and(is_sound))
        };
        let may_be_id = shape.side() < 9 && *role != Role::Puzzle && !look.is_prose;
        may_be_id && (is_named_as_id(name) || self.candidates.iter().any(gives_way_to))
    }

    /// Columns that pass one rule must show the same puzzle, unless only one is named for it.
    fn settle(&self, passed: &[usize], rule: PuzzleRule) -> io::Result<usize> {
        let strongest = passed.iter().map(|&at| self.candidates[at].look.content).max();
        let mut rivals: Vec<(usize, &Candidate)> =
            passed.iter().map(|&at| (at, &self.candidates[at])).collect();
        rivals.retain(|(_, rival)| Some(rival.look.content) == strongest);
        // The names settle a tie, since the order of the columns says nothing.
        rivals.sort_by_key(|&(_, rival)| {
            (
                rival.look.grid.as_ref().map(|puzzle| puzzle.givens.clues()),
                rival.look.is_prose,
                rival.is_nested,
                rival.role != Role::Puzzle,
                &rival.name,
            )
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
}
