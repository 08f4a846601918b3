//! `score`: how well each record's prediction solves its puzzle.

use std::io;

use crate::input::{Profile, Wants, is_named_as_prediction};
use crate::output::{Basis, Field};
use crate::puzzle::finding::Finding;
use crate::puzzle::grid::Grid;
use crate::puzzle::score::Score;
use crate::report::units::{grouped, percent};
use crate::report::{Fact, ReportData};
use crate::runtime::{Command, Emitter, Needs, Puzzles, SliceRun, SolvedChunk, Spec, refuse_pencilmarks};
use crate::solver::Goal;
use crate::support::error::{Error, Result, bad_data};
use crate::table::format::Format;
use crate::tools::{Toolbox, audit};

pub(super) const NAME: &str = "score";
/// The names of a scorecard's counts in a report.
const COUNTS: [&str; 4] = ["boards", "boards_right", "blanks", "blanks_right"];

/// Where the predictions stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scoring {
    NamedColumn,
    DetectedColumn,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    OwnFile,
}

/// The sum of the scores of puzzles that have a solution.
#[derive(Default)]
pub(super) struct Scorecard([u64; COUNTS.len()]);

impl Scorecard {
    #[inline]
    pub fn add(&mut self, score: Score) {
        if score.problem != Some(Finding::Unsolvable) {
            let amounts = [1, score.correct.into(), score.blanks, score.blanks_right];
            self.0.iter_mut().zip(amounts).for_each(|(sum, amount)| *sum += u64::from(amount));
        }
    }

    pub fn tally(self, out: &mut Emitter<'_>) {
        COUNTS.into_iter().zip(self.0).for_each(|(name, sum)| out.tally(name, sum));
    }
}

pub(super) fn facts(report: &ReportData) -> Vec<Fact> {
    let [boards, boards_right, blanks, blanks_right] = COUNTS.map(|name| report.count(name));
    let line = |label, part, whole| {
        (
            "score",
            format!("{label} right: {} ({} of {})", percent(part, whole), grouped(part), grouped(whole)),
        )
    };
    match boards {
        0 => vec![("score", "no stored solutions to check".to_owned())],
        _ => vec![line("boards", boards_right, boards), line("blank cells", blanks_right, blanks)],
    }
}

/// `prediction` gives the one for each index, if it is a grid. There must be `count` of them.
pub(crate) fn slice(
    run: &mut SliceRun<'_>,
    puzzles: &dyn Puzzles,
    count: usize,
    prediction: impl Fn(usize) -> Option<Grid> + Sync,
) -> Result<Vec<Score>> {
    refuse_pencilmarks(NAME, puzzles.kind())?;
    if puzzles.indices().end != count as u64 {
        return Err(Error::Options(format!(
            "there are {count} predictions, for {} puzzles",
            puzzles.indices().end
        )));
    }
    let scores = run.collect(Some(Goal::ANSWER), puzzles, |batch, first, _, scores| {
        for (at, score) in scores.iter_mut().enumerate() {
            *score = Some(audit::score(
                batch.puzzle(at),
                batch.solution(at),
                prediction(first as usize + at).as_ref(),
            ));
        }
        Ok(())
    });
    Ok(scores?.into_iter().flatten().collect())
}

impl Command for Scoring {
    fn spec(&self) -> Spec {
        Spec { adds: &[Basis::Score, Basis::Finding], takes_predictions: true, ..Spec::named(NAME) }
    }

    fn default_fields(&self, _: Format) -> &'static [Field] {
        &[Field::Index, Field::Correct, Field::Blanks, Field::BlanksRight, Field::Problem]
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        let has_own_file = *self == Scoring::OwnFile;
        let wants = Wants { stored: !has_own_file, ..for_fields.wants };
        Needs { goal: Some(Goal::ANSWER), index: for_fields.index || has_own_file, wants, ..for_fields }
    }

    fn inspect(&self, input: &Profile) -> io::Result<Option<String>> {
        let columns = &input.columns;
        let path = input.columns.solution_holding.path.as_ref();
        match (self, columns.solution.as_ref().map(|range| path.unwrap_or(&columns.names[range.start]))) {
            (Scoring::OwnFile, _) => Ok(None),
            (_, None) => {
                Err(bad_data("no column holds predictions; give --solution-column or --predictions"))
            }
            // The right answers would score 100%.
            (Scoring::DetectedColumn, Some(name)) if !is_named_as_prediction(name) => Ok(Some(format!(
                "scoring the column {name:?}; if the predictions are in another, give --solution-column"
            ))),
            _ => Ok(None),
        }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, _: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let mut card = Scorecard::default();
        for (record, stored) in chunk.records.stored.iter().enumerate() {
            let mut row = chunk.row(record);
            row.score = row.view().map(|puzzle| audit::score(puzzle, row.solution, stored.grid()));
            row.finding = row.score.map_or(Some(Finding::Invalid), |score| score.problem);
            row.score.inspect(|&score| card.add(score));
            if row.solution.is_none() {
                chunk.complain(record, out);
            }
            out.row(&row)?;
        }
        card.tally(out);
        Ok(())
    }
}
