//! Picks the puzzle and solution columns, for every format that has any.
//!
//! A reader shows a [`Survey`] one record after another, until that is sure. `puzzle`, `solution` and
//! `prediction` then pick from it, by the rules in `precedence`.

mod cell_columns;
mod names;
mod precedence;
mod prediction;
mod puzzle;
mod reply_path;
mod solution;
mod survey;

use std::io;
use std::ops::Range;

use super::Mode;
use crate::table::columns::{Columns, GridSource};
use crate::table::names::Role;
pub(super) use cell_columns::{cell_runs, read_cell_columns};
pub(super) use names::{find, is_known_name, list};
use precedence::{Candidate, SolutionRule};
pub(super) use prediction::which_predictions;
pub(super) use reply_path::{path_to_replies, path_to_unnamed_replies};
use solution::Picked;
pub(super) use survey::Survey;
use survey::{MOST_RECORDS, RECORDS_TO_WATCH};

impl Survey<'_> {
    /// Call after each record. `true` once no further one need be seen.
    pub fn is_sure(&mut self) -> bool {
        self.records += 1;
        if self.rules.has_refused() || self.records >= MOST_RECORDS {
            return true;
        }
        if matches!(self.hints.mode, Mode::Predictions | Mode::PuzzlesAndPredictions)
            && !self.has_seen_predictions()
        {
            return false;
        }
        if self.puzzle.is_none() {
            self.puzzle = self.pick_main().ok().flatten().filter(|&puzzle| self.is_sure_of_puzzle(puzzle));
        }
        let is_watching =
            !self.rule_columns.is_empty() || !self.first_values.is_empty() || self.may_have_rival();
        !(is_watching && self.records < RECORDS_TO_WATCH)
            && self.puzzle.is_some_and(|puzzle| self.is_sure_of_solution(puzzle))
    }

    /// The column that each record is read from.
    fn pick_main(&self) -> io::Result<Option<usize>> {
        if self.hints.mode == Mode::Predictions { self.pick_prediction_alone() } else { self.pick_puzzle() }
    }

    /// `None` if no column can be the puzzle.
    pub fn columns(&self) -> io::Result<Option<Columns>> {
        let kind = self.hints.kind;
        let is_notated = |puzzle: usize| {
            self.candidates[puzzle].look.grid.as_ref().is_some_and(|grid| grid.rules.is_some())
        };
        let may_be_notated = self.hints.mode != Mode::Predictions;
        self.rules
            .check(self.hints, may_be_notated && self.pick_main().ok().flatten().is_some_and(is_notated))?;
        let Some(puzzle) = self.pick_main()? else {
            return if self.has_loose_cells { Err(cell_columns::loose_cells(kind)) } else { Ok(None) };
        };
        let mut columns = Columns::new(kind, self.names.clone(), 0, None);
        (columns.puzzle, columns.puzzle_source) = self.place(puzzle)?;
        columns.puzzle_source.is_asked = self.hints.column.is_some();
        columns.rule_columns.clone_from(&self.rule_columns);
        columns.first_values.clone_from(&self.first_values);
        columns.minds_rules = !self.hints.rules.ignores_columns;
        if let Some(picked) = self.pick_solution(puzzle)? {
            self.place_solution(&picked, &mut columns)?;
        } else if self.hints.mode == Mode::PuzzlesAndPredictions {
            columns.rival_solutions = prediction::paths(&self.possible_predictions(Some(puzzle)));
        }
        Ok(Some(columns))
    }

    fn place_solution(&self, Picked { candidates, rule }: &Picked, columns: &mut Columns) -> io::Result<()> {
        let rivals = || candidates.iter().map(|&candidate| &self.candidates[candidate]);
        if rivals().any(|rival| rival.digest != self.candidates[candidates[0]].digest) {
            columns.rival_solutions = rivals().map(|rival| rival.name.clone()).collect();
            return Ok(());
        }
        let (range, mut grid_source) = self.place(candidates[0])?;
        // A record that lacks its prediction must not be given its label instead.
        grid_source.is_asked =
            self.hints.solution_column.is_some() || self.hints.mode == Mode::PuzzlesAndPredictions;
        grid_source.is_tentative = *rule == SolutionRule::Label;
        grid_source.stays |= matches!(rule, SolutionRule::Prediction | SolutionRule::Label);
        grid_source.answer_in.clone_from(&self.hints.answer_in);
        grid_source.replies_at = self.replies_at(range.start, &grid_source).filter(|_| range.len() == 1);
        columns.solution = Some(range);
        columns.solution_source = grid_source;
        Ok(())
    }

    fn place(&self, candidate: usize) -> io::Result<(Range<usize>, GridSource)> {
        let Candidate { name, columns, is_nested, path_in_text, look, role, .. } =
            &self.candidates[candidate];
        cell_columns::check_order(&self.names[columns.clone()])?;
        let grid_source = GridSource {
            path: is_nested.then(|| name.clone()),
            path_in_text: path_in_text.clone(),
            // The field `rules` may take the place of such a column.
            stays: *is_nested || look.is_prose || *role == Role::NoGrid,
            ..GridSource::default()
        };
        Ok((columns.clone(), grid_source))
    }
}

/// Such as `puzzles in "quizzes", solutions in "solutions"`.
pub(super) fn describe(columns: &Columns) -> String {
    let name = |range: &Range<usize>, grid_source: &GridSource| match (
        &grid_source.path,
        &columns.names[range.clone()],
    ) {
        (Some(path), _) => format!("{path:?}"),
        (None, [first, .., last]) => format!("{first:?} to {last:?}"),
        (None, one) => list(one.iter()),
    };
    let solutions = columns.solution.as_ref().filter(|_| !columns.solution_source.is_tentative);
    let solutions =
        solutions.map(|range| format!(", solutions in {}", name(range, &columns.solution_source)));
    format!("puzzles in {}{}", name(&columns.puzzle, &columns.puzzle_source), solutions.unwrap_or_default())
}
