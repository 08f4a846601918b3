//! Picks the column of a model's predictions from a survey. The right answers would score 100%, so
//! nothing is picked while another column could be meant.

use std::io;

use super::names::list;
use super::precedence::Candidate;
use super::reply_path::{is_named_otherwise, path_to_replies, path_to_unnamed_replies};
use super::survey::Survey;
use crate::find::Content;
use crate::input::Mode;
use crate::support::error::bad_data;
use crate::table::names::{Role, is_named_as_id, is_named_as_prompt, last_key};

/// A column, or a place within one, that may hold the predictions. All the grids of one chat or list lie in one.
pub(super) struct Source<'a> {
    pub path: &'a str,
    /// The one that shows a grid best.
    pub candidate: usize,
    pub is_named: bool,
}

impl Candidate {
    fn is_named_as_prediction(&self) -> bool {
        let is_named = path_to_replies(&self.name).is_some() || self.role == Role::Prediction;
        is_named && self.look.content != Content::Number && !is_named_otherwise(&self.name)
    }

    fn is_unnamed(&self) -> bool {
        self.role == Role::Unknown && !is_named_otherwise(&self.name)
    }

    /// The path to all the replies that it is one of.
    pub(super) fn source_path(&self) -> &str {
        let replies = path_to_replies(&self.name).or_else(|| path_to_unnamed_replies(&self.name));
        replies.filter(|_| self.is_nested).unwrap_or(&self.name)
    }
}

impl Survey<'_> {
    fn sources(&self, passes: impl Fn(usize, &Candidate) -> bool) -> Vec<Source<'_>> {
        let mut passing: Vec<(usize, &Candidate)> =
            self.candidates.iter().enumerate().filter(|(at, each)| passes(*at, each)).collect();
        passing.sort_by_key(|(_, each)| (!each.is_named_as_prediction(), !each.look.content.is_like_grid()));
        let mut sources: Vec<Source<'_>> = Vec::new();
        for (candidate, each) in passing {
            if sources.iter().all(|source| source.path != each.source_path()) {
                sources.push(Source {
                    path: each.source_path(),
                    candidate,
                    is_named: each.is_named_as_prediction(),
                });
            }
        }
        sources.sort_by_key(|source| source.candidate);
        sources
    }

    /// Those that are named as predictions, or hold full grids and are not named as something else.
    pub(super) fn possible_predictions(&self, puzzle: Option<usize>) -> Vec<Source<'_>> {
        self.sources(|at, each| {
            Some(at) != puzzle && (each.is_named_as_prediction() || each.is_unnamed() && each.look.has_full)
        })
    }

    /// Whether a later record may yet show grids in a column that has none so far.
    pub(super) fn may_have_rival(&self) -> bool {
        let may_be_rival = |each: &Candidate| {
            let has_no_grid = !each.look.content.is_grid() && each.look.content != Content::Number;
            has_no_grid && each.is_unnamed() && each.columns.len() == 1 && !is_named_as_id(&each.name)
        };
        matches!(self.hints.mode, Mode::Predictions | Mode::PuzzlesAndPredictions)
            && self.hints.solution_column.is_none()
            && self.candidates.iter().any(may_be_rival)
    }

    /// Whether the predictions, or whatever could be them, have shown a grid. The first records may lack them.
    pub(super) fn has_seen_predictions(&self) -> bool {
        let shows_grid = |candidate: usize| self.candidates[candidate].look.content.is_like_grid();
        match self.asked(&self.hints.solution_column) {
            Ok(Some(asked)) => shows_grid(asked),
            Ok(None) => self.possible_predictions(None).iter().any(|source| shows_grid(source.candidate)),
            Err(_) => false,
        }
    }

    pub fn has_grids_in_first_column(&self) -> bool {
        self.candidates.iter().any(|each| each.columns.start == 0 && each.look.content.is_like_grid())
    }

    /// In a file that need have no puzzles. There the column needs no name.
    pub(super) fn pick_prediction_alone(&self) -> io::Result<Option<usize>> {
        if let Some(asked) = self.asked(&self.hints.solution_column)? {
            return Ok(Some(asked));
        } else if self.candidates.len() == 1 {
            return Ok(Some(0));
        }
        let mut sources = self.possible_predictions(None);
        if sources.is_empty() {
            sources = self.sources(|_, each| {
                let may_be_reply =
                    each.look.content.is_like_grid() || path_to_unnamed_replies(&each.name).is_some();
                each.role == Role::Solution && each.look.content != Content::Number
                    || each.is_unnamed() && may_be_reply
            });
        }
        if sources.is_empty() {
            let is_prompt = |each: &Candidate| is_named_as_prompt(last_key(&each.name));
            sources =
                self.sources(|_, each| each.role == Role::Puzzle && each.look.has_full && !is_prompt(each));
        }
        match &sources[..] {
            [] => Ok(None),
            [only] => Ok(Some(only.candidate)),
            _ => Err(which_predictions(&paths(&sources))),
        }
    }
}

pub(super) fn paths(sources: &[Source<'_>]) -> Vec<String> {
    sources.iter().map(|source| source.path.to_owned()).collect()
}

/// The refusal, where these columns could hold the predictions.
pub fn which_predictions(possible: &[String]) -> io::Error {
    bad_data(match possible {
        [] => "no column is named as the predictions; give --solution-column or --predictions".to_owned(),
        [only] => {
            format!("{only:?} could hold the predictions, but is not named so; give --solution-column {only}")
        }
        _ => format!(
            "several columns could hold the predictions ({}); pick one with --solution-column",
            list(possible.iter())
        ),
    })
}
