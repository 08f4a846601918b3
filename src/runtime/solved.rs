//! A chunk's records, with all that the runtime has worked out about them.

use super::emitter::Emitter;
use super::position::Position;
use super::select::Groupings;
use super::spec::RowPuzzles;
use crate::find::Stored;
use crate::input::Records;
use crate::output::{Effort, Facts, Fields, Row};
use crate::puzzle::status::Status;
use crate::solver::Batch;
use crate::table::columns::Value;

#[derive(Clone, Copy)]
pub(crate) struct SolvedChunk<'a> {
    file: &'a str,
    start: Position,
    pub records: &'a Records,
    /// Has no verdicts if nothing had to be solved.
    pub batch: &'a Batch,
    pub(super) facts: &'a Facts,
    pub written: Fields,
    pub(super) row_puzzles: RowPuzzles,
    /// Whether the input's own columns are written.
    pub(super) keeps: bool,
    pub(super) groupings: Groupings<'a>,
}

impl<'a> SolvedChunk<'a> {
    pub(super) fn new(
        (file, start): (&'a str, Position),
        records: &'a Records,
        batch: &'a Batch,
        facts: &'a Facts,
    ) -> SolvedChunk<'a> {
        SolvedChunk {
            file,
            start,
            records,
            batch,
            facts,
            written: Fields::default(),
            row_puzzles: RowPuzzles::Read,
            keeps: false,
            groupings: Groupings::default(),
        }
    }

    /// Shows `visit` a record's value for the command's grouping with this number.
    pub fn with_group<T>(
        &self,
        grouping: usize,
        (record, row): (usize, &Row<'_>),
        visit: impl FnOnce(Value<'_>) -> T,
    ) -> T {
        self.groupings.with_value(grouping, (self.records, record), row, visit)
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
        self.batch.len()
    }

    /// 0 for a puzzle that comes from no input.
    #[inline]
    pub fn line(&self, record: usize) -> u64 {
        self.records.lines.get(record).map_or(0, |&line| self.start.line + u64::from(line))
    }

    #[inline(always)]
    pub fn row(&self, record: usize) -> Row<'_> {
        self.row_of(record, (self.batch, self.facts), record)
    }

    /// A record's row, for the puzzle at this place of any batch.
    #[inline(always)]
    pub(super) fn row_of<'b>(
        &'b self,
        record: usize,
        (batch, facts): (&'b Batch, &'b Facts),
        at: usize,
    ) -> Row<'b> {
        let verdict = batch.verdicts.get(at);
        let if_damaged = || self.records.flaw(record).map(|_| Status::Invalid);
        let status = verdict.map(|verdict| verdict.status).or_else(if_damaged);
        let is_valid = status != Some(Status::Invalid);
        let effort =
            verdict.map(|v| Effort { guesses: v.guesses, latency_ns: v.latency_ns, cost_ns: v.cost_ns });
        Row {
            index: self.index(record),
            file: self.file,
            line: self.line(record),
            kept: self.keeps.then(|| self.records.kept.row(self.records.offset(record))).flatten(),
            stored: self.records.stored.get(record).and_then(Stored::grid),
            puzzle: is_valid.then(|| batch.puzzle(at)),
            notation: None,
            status,
            solution: verdict.and_then(|_| batch.solution(at)),
            effort: effort.filter(|_| is_valid),
            facts: (facts, at),
            count: None,
            finding: None,
            score: None,
            attempt: 0,
        }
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
