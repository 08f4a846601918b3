//! A chunk's records, with all that the runtime has worked out about them.

use super::derived::{Derivations, Derived};
use super::emitter::Emitter;
use super::position::Position;
use crate::find::Stored;
use crate::input::Records;
use crate::output::{Effort, Row};
use crate::puzzle::size::Size;
use crate::puzzle::status::Status;
use crate::solver::Batch;

/// Appends a record's group to a key.
pub(super) type PushGroup<'a> = &'a dyn Fn(usize, &Row<'_>, &mut Vec<u8>);

pub(crate) struct SolvedChunk<'a> {
    file: &'a str,
    start: Position,
    pub records: &'a Records,
    /// Has no verdicts if nothing had to be solved.
    pub batch: &'a Batch,
    size: Size,
    derived: &'a Derived,
    /// What the command must work out for the grids that it makes.
    pub deferred: Derivations,
    /// Whether the input's own columns are written.
    pub(super) keeps: bool,
    pub(super) group: PushGroup<'a>,
}

impl<'a> SolvedChunk<'a> {
    pub(super) fn new(
        (file, start): (&'a str, Position),
        records: &'a Records,
        batch: &'a Batch,
        derived: &'a Derived,
    ) -> SolvedChunk<'a> {
        let (deferred, group) = (Derivations::default(), &|_: usize, _: &Row<'_>, _: &mut Vec<u8>| ());
        SolvedChunk {
            file,
            start,
            records,
            batch,
            size: batch.size(),
            derived,
            deferred,
            keeps: false,
            group,
        }
    }

    /// Appends the record's value for the command's grouping.
    pub fn push_group(&self, record: usize, row: &Row<'_>, key: &mut Vec<u8>) {
        (self.group)(record, row, key);
    }

    /// The record's number in the whole run.
    #[inline]
    pub fn index(&self, record: usize) -> u64 {
        self.start.index + self.records.offset(record) as u64
    }

    /// `None` for a sound record that was not solved.
    #[inline]
    pub fn status(&self, record: usize) -> Option<Status> {
        match self.batch.verdicts.get(record) {
            Some(verdict) => Some(verdict.status),
            None => self.records.flaw(record).map(|_| Status::Invalid),
        }
    }

    pub fn len(&self) -> usize {
        self.batch.puzzles.len()
    }

    /// 0 for a puzzle that comes from no input.
    #[inline]
    pub fn line(&self, record: usize) -> u64 {
        self.records.lines.get(record).map_or(0, |&line| self.start.line + u64::from(line))
    }

    #[inline(always)]
    pub fn row(&self, record: usize) -> Row<'_> {
        let verdict = self.batch.verdicts.get(record);
        let status = self.status(record);
        let is_valid = status != Some(Status::Invalid);
        let effort =
            verdict.map(|v| Effort { guesses: v.guesses, latency_ns: v.latency_ns, cost_ns: v.cost_ns });
        let row = Row {
            index: self.index(record),
            file: self.file,
            line: self.line(record),
            size: self.size,
            puzzle: is_valid.then(|| &self.batch.puzzles[record]),
            marks: self.batch.marks.get(record),
            solution: verdict.and_then(|_| self.batch.solution(record)),
            canonical: None,
            candidates: None,
            stored: self.records.stored.get(record).and_then(Stored::grid),
            status,
            count: None,
            finding: None,
            rating: None,
            difficulty: None,
            explainer: None,
            trace: None,
            score: None,
            attempt: 0,
            effort: effort.filter(|_| is_valid),
            kept: self.keeps.then(|| self.records.kept.row(self.records.offset(record))).flatten(),
        };
        self.derived.describe(record, row)
    }

    /// Why a record has no single answer.
    pub fn cause(&self, record: usize) -> String {
        match self.batch.verdicts.get(record).map(|verdict| verdict.status) {
            Some(Status::Unsolvable) => match self.batch.puzzle(record).flaw() {
                Some(flaw) => format!("no solution: {flaw}"),
                None => "no solution".to_owned(),
            },
            Some(Status::Timeout) => "timed out".to_owned(),
            Some(Status::Multiple) => "several solutions".to_owned(),
            None | Some(Status::Invalid | Status::Unique | Status::Solved) => {
                self.records.cause_of_damage(record).unwrap_or_else(|| "not a puzzle".to_owned())
            }
        }
    }

    /// Reports the record as a problem, with its cause.
    pub fn complain(&self, record: usize, out: &mut Emitter<'_>) {
        out.problem(self.line(record), || self.cause(record));
    }
}
