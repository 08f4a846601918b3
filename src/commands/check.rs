//! `check`: a row for each thing that is wrong with a puzzle or its stored solution.

use std::time::Duration;

use super::score::{self, Given, Scorecard};
use crate::find::Stored;
use crate::input::{Profile, Wants};
use crate::output::{Basis, Field, Row};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::finding::Finding;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::status::Status;
use crate::report::units::grouped;
use crate::report::{Fact, ReportData};
use crate::runtime::{
    Command, Emitter, Needs, Puzzles, Schedule, SliceRun, SolvedChunk, Spec, refuse_pencilmarks,
};
use crate::solver::{Batch, Goal};
use crate::support::error::Result;
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::audit::{self, Redundant};

pub(super) const NAME: &str = "check";
pub(super) const SPEC: Spec = Spec { adds: &[Basis::Finding], repeats_records: true, ..Spec::named(NAME) };

#[derive(Clone, Copy, Debug)]
pub(crate) struct Check {
    /// Whether a redundant clue is a finding.
    pub minimal: bool,
    pub timeout: Option<Duration>,
}

pub(super) fn facts(report: &ReportData) -> Vec<Fact> {
    let count = |name| grouped(report.count(name));
    let found = Finding::ALL.iter().filter(|finding| report.count(finding.name()) > 0);
    let found: Vec<String> = found.map(|finding| format!("{} {finding}", count(finding.name()))).collect();
    let findings = ("findings", if found.is_empty() { "none".to_owned() } else { found.join(", ") });
    [findings].into_iter().chain(score::facts(report)).collect()
}

/// Judges a stored solution, and adds it to the score.
#[inline(always)]
fn judge(
    puzzle: PuzzleView<'_>,
    answer: Option<&[u8]>,
    stored: &Stored,
    card: &mut Scorecard,
) -> Option<Finding> {
    match (answer, stored) {
        (_, Stored::NoColumn) | (None, Stored::Empty) => None,
        (None, Stored::Unreadable(_) | Stored::Numbers(_)) => Some(Finding::SolutionMalformed),
        (None, Stored::Grid(stored)) => audit::judge(puzzle, stored),
        (Some(_), stored) => card.score(puzzle, answer, stored).problem,
    }
}

fn judge_puzzle(status: Status, redundant: Redundant) -> Option<Finding> {
    match status {
        Status::Invalid => Some(Finding::Invalid),
        Status::Unsolvable => Some(Finding::Unsolvable),
        Status::Multiple => Some(Finding::Multiple),
        Status::Timeout => Some(Finding::Timeout),
        Status::Unique | Status::Solved => (redundant.count > 0).then_some(Finding::NotMinimal),
    }
}

impl Check {
    fn goal(self) -> Goal {
        Goal { timeout: self.timeout, ..Goal::ANSWER }
    }

    /// The first thing that is wrong with each puzzle or its solution.
    pub fn slice(
        self,
        run: &mut SliceRun<'_>,
        puzzles: &dyn Puzzles,
        solutions: Option<Given<'_>>,
    ) -> Result<Vec<Option<Finding>>> {
        self.check_kind(puzzles.kind())?;
        solutions.iter().try_for_each(|solutions| solutions.check("solutions", puzzles))?;
        run.collect(Some(self.goal()), puzzles, |batch, first, tools, findings| {
            let redundant =
                if self.minimal { tools.in_time(batch, audit::redundant_clues)? } else { Vec::new() };
            for (at, finding) in findings.iter_mut().enumerate() {
                tools.cancel.check()?;
                let of_solution = || {
                    let reply = (solutions.as_ref()?.read)(first as usize + at).first;
                    let stored = reply.answer_to(batch.givens(at));
                    judge(batch.puzzle(at), batch.solution(at), stored, &mut Scorecard::default())
                };
                let redundant = redundant.get(at).copied().unwrap_or_default();
                *finding = judge_puzzle(batch.verdicts[at].status, redundant).or_else(of_solution);
            }
            Ok(())
        })
    }
}

impl Command for Check {
    fn spec(&self) -> Spec {
        SPEC
    }

    fn check_kind(&self, kind: PuzzleKind) -> Result<()> {
        if self.minimal { refuse_pencilmarks("--minimal", kind) } else { Ok(()) }
    }

    fn default_fields(&self, _: Format) -> &'static [Field] {
        &[Field::File, Field::Line, Field::Problem]
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        Needs { goal: Some(self.goal()), wants: Wants { stored: true, ..for_fields.wants }, ..for_fields }
    }

    fn schedule(&self, for_fields: Schedule) -> Schedule {
        if self.minimal { for_fields.slow_after_solving() } else { for_fields }
    }

    fn inspect(&self, input: &Profile) -> std::io::Result<()> {
        input.check_solutions()
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        // The search for redundant clues may change a status, by running out of time.
        let mut searched = Batch::default();
        let mut redundant = Vec::new();
        let mut chunk = *chunk;
        if self.minimal {
            searched.clone_from(chunk.batch);
            redundant = tools.in_time(&mut searched, audit::redundant_clues)?;
            chunk.batch = &searched;
        }
        let mut card = Scorecard::default();
        for (record, verdict) in chunk.batch.verdicts.iter().enumerate() {
            let redundant = redundant.get(record).copied().unwrap_or_default();
            let of_puzzle = judge_puzzle(verdict.status, redundant);
            let stored = if verdict.status == Status::Invalid {
                &Stored::NoColumn
            } else {
                &chunk.records.stored[record]
            };
            let of_solution =
                judge(chunk.batch.puzzle(record), chunk.batch.solution(record), stored, &mut card);
            for finding in of_puzzle.into_iter().chain(of_solution) {
                out.tally(finding.name(), 1);
                out.problem(chunk.line(record), || explain(&chunk, record, finding, redundant));
                out.row(&Row { finding: Some(finding), ..chunk.row(record) })?;
            }
        }
        card.tally(out);
        Ok(())
    }
}

fn explain(chunk: &SolvedChunk<'_>, record: usize, finding: Finding, redundant: Redundant) -> String {
    let puzzle = chunk.batch.puzzle(record);
    let shape = chunk.batch.shape();
    match (finding, &chunk.records.stored[record]) {
        (Finding::NotMinimal, _) => {
            let first = shape.cell_name(redundant.first_cell);
            format!("not minimal: {} of its clues can each go, the first at {first}", redundant.count)
        }
        (Finding::SolutionMalformed, Stored::Empty) => "the stored solution is missing".to_owned(),
        (Finding::SolutionMalformed, _) => {
            format!("the stored solution is not {} digits from 1 to {}", shape.cells(), shape.side())
        }
        (Finding::SolutionIgnoresGiven, Stored::Grid(stored)) => {
            let given = if puzzle.candidates.is_some() { "pencilmarks" } else { "given" };
            format!(
                "the stored solution ignores the {given} at {}",
                shape.cell_name(puzzle.first_forbidden(stored).unwrap_or(0))
            )
        }
        (Finding::SolutionBreaksRule, Stored::Grid(stored)) => {
            format!(
                "the stored solution has {}",
                puzzle.clash(stored).map(|clash| clash.to_string()).unwrap_or_default()
            )
        }
        _ => chunk.cause(record),
    }
}
