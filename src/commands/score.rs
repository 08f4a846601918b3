//! `score`: how well each record's prediction solves its puzzle.

use std::io;

use super::scorecard::{self, Scorecard};
use crate::find::Stored;
use crate::input::{Hints, Profile, Wants};
use crate::output::{Basis, Field, Row};
use crate::puzzle::answer_in::AnswerIn;
use crate::puzzle::finding::Finding;
use crate::puzzle::grid::Grid;
use crate::puzzle::score::Score;
use crate::reply::Replies;
use crate::report::ReportData;
use crate::runtime::{Command, Emitter, Needs, Puzzles, SliceRun, SolvedChunk, Spec, refuse_pencilmarks};
use crate::solver::Goal;
use crate::support::error::{Error, Result, bad_data};
use crate::table::format::Format;
use crate::table::names::{Role, last_key};
use crate::tools::Toolbox;

pub(super) const NAME: &str = "score";
pub(super) const SPEC: Spec =
    Spec { adds: &[Basis::Score, Basis::Finding], takes_predictions: true, ..Spec::named(NAME) };

#[derive(Clone, Debug)]
pub(crate) struct Scoring {
    pub source: Source,
    pub answer_in: Option<AnswerIn>,
    /// Whether each reply of a list gets a row.
    pub each: bool,
}

/// Where the predictions stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    NamedColumn,
    DetectedColumn,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    OwnFile,
}

/// The replies to some puzzles in memory.
pub(crate) struct Given<'a> {
    pub count: usize,
    /// Reads those to the puzzle with this index.
    pub read: &'a (dyn Fn(usize) -> Replies + Sync),
}

impl Given<'_> {
    pub fn check(&self, job: &str, puzzles: &dyn Puzzles) -> Result<()> {
        let wanted = puzzles.indices().end;
        if wanted == self.count as u64 {
            Ok(())
        } else {
            Err(Error::Options(format!("there are {} {job}, for {wanted} puzzles", self.count)))
        }
    }
}

/// The score of each puzzle's first reply, and what the user should be told.
pub(crate) fn slice(
    run: &mut SliceRun<'_>,
    puzzles: &dyn Puzzles,
    replies: Given<'_>,
) -> Result<(Vec<Score>, Vec<String>)> {
    refuse_pencilmarks(NAME, puzzles.kind())?;
    replies.check("predictions", puzzles)?;
    let total = std::sync::Mutex::new(Scorecard::default());
    let scores = run.collect(Some(Goal::ANSWER), puzzles, |batch, first, tools, scores| {
        let mut card = Scorecard::default();
        for (at, score) in scores.iter_mut().enumerate() {
            tools.cancel.check()?;
            let Replies { first: reply, further } = (replies.read)(first as usize + at);
            let prediction = reply.answer_to(&batch.puzzles[at]);
            *score = Some(card.score(batch.puzzle(at), batch.solution(at), &prediction));
            card.note_unscored(further.len());
        }
        total.lock().map(|mut total| total.absorb(&card)).ok();
        Ok(())
    })?;
    let warnings =
        total.lock().map(|total| total.warnings("score each of them by itself")).unwrap_or_default();
    Ok((scores.into_iter().flatten().collect(), warnings))
}

/// The grid of each puzzle's first reply, as it was read.
pub(crate) fn predicted(
    run: &mut SliceRun<'_>,
    puzzles: &dyn Puzzles,
    replies: Given<'_>,
) -> Result<Vec<Option<Grid>>> {
    refuse_pencilmarks(NAME, puzzles.kind())?;
    replies.check("predictions", puzzles)?;
    run.collect(None, puzzles, |batch, first, tools, grids| {
        for (at, grid) in grids.iter_mut().enumerate() {
            tools.cancel.check()?;
            let reply = (replies.read)(first as usize + at).first;
            *grid = reply.answer_to(&batch.puzzles[at]).grid().copied();
        }
        Ok(())
    })
}

/// Writes the row of one reply. Returns whether it is right.
#[inline(always)]
fn write_attempt(
    row: Row<'_>,
    (attempt, prediction): (u64, &Stored),
    card: &mut Scorecard,
    out: &mut Emitter<'_>,
) -> Result<bool> {
    let score = row.view().map(|puzzle| card.score(puzzle, row.solution, prediction));
    let finding = score.map_or(Some(Finding::Invalid), |score| score.problem);
    out.row(&Row { score, finding, attempt, stored: prediction.grid(), ..row })?;
    Ok(finding.is_none())
}

impl Command for Scoring {
    fn spec(&self) -> Spec {
        SPEC
    }

    fn default_fields(&self, _: Format) -> &'static [Field] {
        if self.each {
            &[Field::Index, Field::Attempt, Field::Correct, Field::Blanks, Field::BlanksRight, Field::Problem]
        } else {
            &[Field::Index, Field::Correct, Field::Blanks, Field::BlanksRight, Field::Problem]
        }
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        let has_own_file = self.source == Source::OwnFile;
        let wants = Wants { stored: !has_own_file, ..for_fields.wants };
        Needs { goal: Some(Goal::ANSWER), index: for_fields.index || has_own_file, wants, ..for_fields }
    }

    fn hints(&self, hints: Hints) -> Hints {
        Hints { answer_in: self.answer_in.clone(), expects_lists: self.each, ..hints }
    }

    fn inspect(&self, input: &Profile) -> io::Result<Option<String>> {
        let columns = &input.columns;
        let holding = &columns.solution_holding;
        let name = columns
            .solution
            .as_ref()
            .map(|range| holding.path.as_ref().unwrap_or(&columns.names[range.start]));
        match (self.source, name) {
            (Source::OwnFile, _) => Ok(None),
            (_, None) => {
                Err(bad_data("no column holds predictions; give --solution-column or --predictions"))
            }
            // The right answers would score 100%.
            (Source::DetectedColumn, Some(name))
                if Role::of(last_key(name)) != Role::Prediction && holding.replies_at.is_none() =>
            {
                Ok(Some(format!(
                    "scoring the column {name:?}; if the predictions are in another, give --solution-column"
                )))
            }
            _ => Ok(None),
        }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, _: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let mut card = Scorecard::default();
        for (record, stored) in chunk.records.stored.iter().enumerate() {
            let row = chunk.row(record);
            if row.solution.is_none() {
                chunk.complain(record, out);
            }
            let mut is_any_right = write_attempt(row, (0, stored), &mut card, out)?;
            let further = chunk.records.replies_to(record).map_or(&[][..], |replies| &replies.further);
            if self.each {
                for (attempt, reply) in (1..).zip(further) {
                    let prediction = reply.answer_to(&chunk.batch.puzzles[record]);
                    is_any_right |= write_attempt(row, (attempt, &prediction), &mut card, out)?;
                }
            } else {
                card.note_unscored(further.len());
            }
            card.note_puzzle(row.status, is_any_right);
        }
        card.tally(out);
        card.tally_predictions(self.each, out);
        Ok(())
    }

    fn closing_warnings(&self, report: &ReportData) -> Vec<String> {
        scorecard::of_report(report).warnings("to score them all, give --each")
    }
}
