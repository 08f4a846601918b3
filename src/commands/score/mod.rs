//! `score`: how well each record's prediction solves its puzzle.

mod adjustments;
mod per;
mod scorecard;
mod slices;

use std::io;

use crate::find::Stored;
use crate::input::{Hints, Profile, Wants};
use crate::output::{Basis, Field, Row};
use crate::puzzle::answer_in::AnswerIn;
use crate::puzzle::finding::Finding;
use crate::puzzle::status::Status;
use crate::report::ReportData;
use crate::runtime::{Command, Emitter, Needs, SolvedChunk, Spec};
use crate::solver::Goal;
use crate::support::error::Result;
use crate::table::format::Format;
use crate::tools::Toolbox;
pub(crate) use adjustments::Adjustments;
use per::Groups;
pub(crate) use per::Per;
use scorecard::NAME;
pub(super) use scorecard::{Scorecard, facts};
pub(crate) use slices::{Given, Scored, predicted, scores};

pub(super) const SPEC: Spec =
    Spec { adds: &[Basis::Score, Basis::Finding], takes_predictions: true, ..Spec::named(NAME) };

#[derive(Clone, Debug)]
pub(crate) struct Scoring {
    /// Whether the predictions stand in a file of their own.
    pub has_own_file: bool,
    pub answer_in: Option<AnswerIn>,
    /// Whether each reply of a list gets a row.
    pub each: bool,
    pub adjustments: Adjustments,
    pub per: Vec<Per>,
}

/// The sums of one chunk, as its rows are written.
struct Scorer<'a> {
    command: &'a Scoring,
    chunk: &'a SolvedChunk<'a>,
    card: Scorecard,
    groups: Groups<'a>,
}

impl Scorer<'_> {
    /// Writes the row of one reply. Returns whether it is right.
    #[inline(always)]
    fn write_attempt(
        &mut self,
        (record, attempt): (usize, u64),
        prediction: &Stored,
        out: &mut Emitter<'_>,
    ) -> Result<bool> {
        let row = Row { attempt, ..self.chunk.row(record) };
        let Some(puzzle) = row.puzzle else {
            out.row(&Row { finding: Some(Finding::Invalid), stored: prediction.grid(), ..row })?;
            return Ok(false);
        };
        let (score, judged) =
            self.card.score_prediction(puzzle, row.solution, prediction, self.command.adjustments);
        let row = Row { score: Some(score), finding: score.problem, stored: judged.grid(), ..row };
        if !self.command.per.is_empty() && row.solution.is_some() {
            self.groups.add(self.chunk, (record, &row), score, out);
        }
        out.row(&row)?;
        Ok(score.correct)
    }

    #[inline(always)]
    fn write_record(&mut self, record: usize, out: &mut Emitter<'_>) -> Result<()> {
        let chunk = self.chunk;
        let status = chunk.status(record);
        let has_solution = status.is_some_and(Status::has_solution);
        if !has_solution {
            chunk.complain(record, out);
        }
        let mut right = u64::from(self.write_attempt((record, 0), &chunk.records.stored[record], out)?);
        let further = chunk.records.replies_to(record).map_or(&[][..], |replies| &replies.further);
        if self.command.each {
            for (attempt, reply) in (1..).zip(further) {
                let prediction = reply.answer_to(chunk.batch.givens(record));
                right += u64::from(self.write_attempt((record, attempt), prediction, out)?);
            }
            if has_solution {
                out.breakdown().add_attempts(1 + further.len() as u64, right);
            }
        } else {
            self.card.note_unscored(further.len());
        }
        self.card.note_puzzle(status, right > 0);
        Ok(())
    }
}

impl Command for Scoring {
    fn spec(&self) -> Spec {
        Spec { repeats_records: self.each, ..SPEC }
    }

    fn check(&self) -> Result<()> {
        self.adjustments.check()
    }

    fn default_fields(&self, _: Format) -> &'static [Field] {
        if self.each {
            &[Field::Index, Field::Attempt, Field::Correct, Field::Blanks, Field::BlanksRight, Field::Problem]
        } else {
            &[Field::Index, Field::Correct, Field::Blanks, Field::BlanksRight, Field::Problem]
        }
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        let wants = Wants { stored: !self.has_own_file, prompts: true, ..for_fields.wants };
        Needs { goal: Some(Goal::ANSWER), index: for_fields.index || self.has_own_file, wants, ..for_fields }
    }

    fn groupings(&self) -> Vec<&str> {
        self.per.iter().map(|per| per.name.as_str()).collect()
    }

    fn hints(&self, hints: Hints) -> Hints {
        Hints { answer_in: self.answer_in.clone(), expects_lists: self.each, ..hints }
    }

    fn inspect(&self, input: &Profile) -> io::Result<()> {
        if self.has_own_file { Ok(()) } else { input.check_predictions() }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, _: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let mut scorer =
            Scorer { command: self, chunk, card: Scorecard::default(), groups: Groups::new(&self.per) };
        for record in 0..chunk.len() {
            scorer.write_record(record, out)?;
        }
        scorer.card.tally(out);
        scorer.card.tally_predictions(self.each, out);
        scorer.groups.tally(out);
        Ok(())
    }

    fn closing_problems(&self, report: &ReportData) -> Vec<String> {
        let of_digits = scorecard::of_report(report).problem("--offset ", self.adjustments.offset);
        of_digits.into_iter().chain(report.breakdown.problem()).collect()
    }

    fn closing_warning(&self, report: &ReportData) -> Option<String> {
        scorecard::of_report(report).warning("to score them all, give --each")
    }
}
