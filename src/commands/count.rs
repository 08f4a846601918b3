//! `count`: how many solutions each puzzle has, or with `--list` the solutions themselves.

use std::time::Duration;

use crate::output::{Basis, Field, Row};
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::status::Status;
use crate::report::units::{counted, grouped};
use crate::report::{Fact, ReportData};
use crate::runtime::{Command, Emitter, Needs, Puzzles, Schedule, SliceRun, SolvedChunk, Spec};
use crate::solver::{Goal, Verdict};
use crate::support::error::{Error, Result};
use crate::table::format::Format;
use crate::tools::Toolbox;

pub(super) const NAME: &str = "count";
pub(super) const SPEC: Spec = Spec { adds: &[Basis::Count], ..Spec::named(NAME) };
const SOLUTIONS: &str = "solutions";
const CAPPED: &str = "capped";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Count {
    pub limit: u64,
    pub timeout: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct List {
    pub limit: u64,
}

fn check_limit(limit: u64) -> Result<()> {
    if limit == 0 { Err(Error::options("the limit must be at least 1")) } else { Ok(()) }
}

fn tally(counts: impl Iterator<Item = u64>, limit: u64, out: &mut Emitter<'_>) {
    let add = |(solutions, capped): (u64, u64), count| {
        (solutions.saturating_add(count), capped + u64::from(count == limit))
    };
    let (solutions, capped) = counts.fold((0, 0), add);
    out.tally(SOLUTIONS, solutions);
    out.tally(CAPPED, capped);
}

pub(super) fn facts(report: &ReportData) -> Vec<Fact> {
    let solutions = grouped(report.count(SOLUTIONS));
    let capped = counted(report.count(CAPPED), "puzzle");
    vec![("solutions", format!("{solutions}; {capped} reached the limit"))]
}

impl Count {
    fn goal(self) -> Goal {
        Goal { timeout: self.timeout, ..Goal::count(self.limit) }
    }

    /// `None` for a record that was not counted.
    fn of(self, verdict: &Verdict) -> Option<u64> {
        (!matches!(verdict.status, Status::Invalid | Status::Timeout))
            .then_some(verdict.count.min(self.limit))
    }

    /// `None` for a puzzle that timed out.
    pub fn slice(self, run: &mut SliceRun<'_>, puzzles: &dyn Puzzles) -> Result<Vec<Option<u64>>> {
        self.check()?;
        run.collect(Some(self.goal()), puzzles, |batch, _, _, counts| {
            counts.iter_mut().zip(&batch.verdicts).for_each(|(count, verdict)| *count = self.of(verdict));
            Ok(())
        })
    }
}

impl Command for Count {
    fn spec(&self) -> Spec {
        SPEC
    }

    fn check(&self) -> Result<()> {
        check_limit(self.limit)
    }

    fn check_kind(&self, _: PuzzleKind) -> Result<()> {
        Ok(())
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        if format.has_named_columns() {
            &[Field::Puzzle, Field::Count, Field::Capped]
        } else {
            &[Field::Count]
        }
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        Needs {
            goal: Some(Goal { smallest: for_fields.goal_or_uniqueness().smallest, ..self.goal() }),
            ..for_fields
        }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, _: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        for (record, verdict) in chunk.batch.verdicts.iter().enumerate() {
            let count = self.of(verdict).map(|count| (count, count == self.limit));
            if count.is_none() {
                chunk.complain(record, out);
            }
            out.row(&Row { count, ..chunk.row(record) })?;
        }
        tally(chunk.batch.verdicts.iter().filter_map(|verdict| self.of(verdict)), self.limit, out);
        Ok(())
    }
}

impl Command for List {
    fn spec(&self) -> Spec {
        Spec { flag: Some("--list"), lacks: &[Basis::Effort], repeats_records: true, ..Spec::named(NAME) }
    }

    fn check(&self) -> Result<()> {
        check_limit(self.limit)
    }

    fn check_kind(&self, _: PuzzleKind) -> Result<()> {
        Ok(())
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        if matches!(format, Format::Grid | Format::Npy) {
            &[Field::Solution]
        } else {
            &[Field::Index, Field::Solution]
        }
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        Needs { goal: Some(for_fields.goal_or_uniqueness()), ..for_fields }
    }

    /// A chunk's solutions must fit in a few parts, or the workers take turns.
    fn schedule(&self, _: Schedule) -> Schedule {
        Schedule { chunk: 64, is_slow_after_solving: true }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        chunk.records.damage.iter().for_each(|&(record, _)| chunk.complain(record, out));
        let mut counts = vec![0; chunk.len()];
        let outcome = tools.oracle().list(chunk.batch, self.limit, |record, solution| {
            counts[record] += 1;
            out.row(&Row { solution: Some(solution), ..chunk.row(record) })
        });
        tally(counts.into_iter(), self.limit, out);
        outcome
    }
}
