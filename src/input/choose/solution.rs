//! Picks the column of the stored solutions from a survey.

use std::io;

use super::precedence::{Candidate, SolutionRule};
use super::prediction::Source;
use super::reply_path::{path_to_replies, path_to_unnamed_replies};
use super::survey::Survey;
use crate::find::Content;
use crate::input::Mode;
use crate::table::columns::GridSource;
use crate::table::names::{is_named_as_thinking, rest_of_path};

/// The candidates that stand best, by name, and the rule that they pass.
pub(super) struct Picked {
    pub candidates: Vec<usize>,
    pub rule: SolutionRule,
}

impl Survey<'_> {
    pub(super) fn is_sure_of_solution(&self, puzzle: usize) -> bool {
        if self.hints.mode != Mode::PuzzlesAndSolutions || self.hints.solution_column.is_some() {
            return self.asked(&self.hints.solution_column).is_ok();
        }
        let Ok(picked) = self.pick_solution(puzzle) else { return false };
        let may_be_it = |other: &Candidate| match other.look.content {
            Content::Number | Content::Status => false,
            content if content.is_grid() => false,
            _ => other.role.is_for_solutions() || picked.is_none() && other.columns.len() == 1,
        };
        match &picked {
            // They may yet come to differ.
            Some(picked) if picked.candidates.len() > 1 => false,
            Some(picked) if picked.rule == SolutionRule::NamedGrid => true,
            _ => !self.others(puzzle).any(|(_, other)| may_be_it(other)),
        }
    }

    pub(super) fn pick_solution(&self, puzzle: usize) -> io::Result<Option<Picked>> {
        let asked = match self.hints.mode {
            Mode::Predictions => Some(puzzle),
            _ => self.asked(&self.hints.solution_column)?,
        };
        let named = |candidate| Picked { candidates: vec![candidate], rule: SolutionRule::Named };
        Ok(match asked {
            Some(asked) => Some(named(asked)),
            None if self.hints.mode == Mode::PuzzlesAndPredictions => {
                match self.possible_predictions(Some(puzzle))[..] {
                    [Source { candidate, is_named: true, .. }] => Some(named(candidate)),
                    _ => None,
                }
            }
            None => SolutionRule::ALL.into_iter().find_map(|rule| self.pick_by(rule, puzzle)),
        })
    }

    fn pick_by(&self, rule: SolutionRule, puzzle: usize) -> Option<Picked> {
        let standing = |candidate: &Candidate| {
            let is_prose = candidate.look.is_prose;
            (rule == SolutionRule::FullGrid && is_prose, candidate.is_nested, is_prose)
        };
        let mut passed: Vec<(usize, &Candidate)> =
            self.others(puzzle).filter(|(_, other)| rule.passes(other)).collect();
        let best = passed.iter().map(|(_, candidate)| standing(candidate)).min()?;
        passed.retain(|(_, candidate)| standing(candidate) == best);
        // Of a list of solutions, the first is taken.
        let stem = |candidate: &Candidate| match candidate.is_nested {
            true => candidate.name.replace(char::is_numeric, ""),
            false => candidate.name.clone(),
        };
        passed.sort_by_key(|(_, candidate)| stem(candidate));
        passed.dedup_by_key(|(_, candidate)| stem(candidate));
        Some(Picked { candidates: passed.into_iter().map(|(at, _)| at).collect(), rule })
    }

    /// The rest of the path to the chat or the list in which a column's grid lies.
    pub(super) fn replies_at(&self, column: usize, grid_source: &GridSource) -> Option<String> {
        let name = &self.names[column];
        let path = grid_source.path.as_ref().unwrap_or(name);
        let replies = match &self.hints.solution_column {
            Some(_) if self.asked_solution_column().is_none() => return None,
            Some(_) => {
                let is_whole = rest_of_path(path, name).is_none_or(is_named_as_thinking);
                path_to_replies(path).or(path_to_unnamed_replies(path)).or(is_whole.then_some(name))?
            }
            None if self.hints.mode == Mode::Predictions => {
                path_to_replies(path).or(path_to_unnamed_replies(path))?
            }
            None => path_to_replies(path)?,
        };
        Some(rest_of_path(replies, name).unwrap_or_default().to_owned())
    }
}
