//! A chunk's records, with all that the runtime has worked out about them.

use super::emitter::Emitter;
use super::needs::Needs;
use super::reader::Position;
use crate::input::{Records, Stored};
use crate::output::{Effort, Row};
use crate::puzzle::grid::Grid;
use crate::puzzle::rating::Rating;
use crate::puzzle::status::Status;
use crate::solver::Batch;
use crate::support::error::Result;
use crate::tools::Toolbox;

pub(crate) struct SolvedChunk<'a> {
    file: &'a str,
    start: Position,
    pub records: &'a Records,
    /// Has no verdicts if nothing had to be solved.
    pub batch: &'a Batch,
    /// These two are empty unless they are needed.
    ratings: Vec<Option<Rating>>,
    canonicals: Vec<Option<Grid>>,
}

impl<'a> SolvedChunk<'a> {
    pub(super) fn new(
        (file, start): (&'a str, Position),
        records: &'a Records,
        batch: &'a Batch,
        needs: &Needs,
        tools: &mut Toolbox,
    ) -> Result<SolvedChunk<'a>> {
        let ratings = if needs.rating { tools.rater().rate_batch(batch)? } else { Vec::new() };
        let canonical =
            |(record, puzzle)| records.cause_of_damage(record).is_none().then(|| tools.minlex.of(puzzle));
        let canonicals = if needs.canonical {
            batch.puzzles.iter().enumerate().map(canonical).collect()
        } else {
            Vec::new()
        };
        Ok(SolvedChunk { file, start, records, batch, ratings, canonicals })
    }

    pub fn len(&self) -> usize {
        self.batch.puzzles.len()
    }

    /// 0 for a puzzle that comes from no input.
    #[inline]
    pub fn line(&self, record: usize) -> u64 {
        self.records.lines.get(record).map_or(0, |&line| self.start.line + u64::from(line))
    }

    #[inline]
    pub fn row(&self, record: usize) -> Row<'_> {
        let verdict = self.batch.verdicts.get(record);
        let status = match verdict {
            Some(verdict) => Some(verdict.status),
            None => self.records.cause_of_damage(record).map(|_| Status::Invalid),
        };
        let is_valid = status != Some(Status::Invalid);
        let effort =
            verdict.map(|v| Effort { guesses: v.guesses, latency_ns: v.latency_ns, cost_ns: v.cost_ns });
        Row {
            index: self.start.index + record as u64,
            file: self.file,
            line: self.line(record),
            puzzle: is_valid.then(|| &self.batch.puzzles[record]),
            solution: verdict.and_then(|_| self.batch.solution(record)),
            canonical: self.canonicals.get(record).and_then(Option::as_ref),
            stored: if let Some(Stored::Grid(stored)) = self.records.stored.get(record) {
                Some(stored)
            } else {
                None
            },
            status,
            count: None,
            finding: None,
            rating: self.ratings.get(record).copied().flatten(),
            effort: effort.filter(|_| is_valid),
            kept: self.records.kept.row(record),
        }
    }

    /// Why a record has no single answer.
    pub fn cause(&self, record: usize) -> String {
        match self.batch.verdicts.get(record).map(|verdict| verdict.status) {
            Some(Status::Unsolvable) => match self.batch.puzzles[record].clash() {
                Some(clash) => format!("no solution: {clash}"),
                None => "no solution".to_owned(),
            },
            Some(Status::Timeout) => "timed out".to_owned(),
            Some(Status::Multiple) => "several solutions".to_owned(),
            None | Some(Status::Invalid | Status::Unique | Status::Solved) => {
                self.records.cause_of_damage(record).unwrap_or("not a puzzle").to_owned()
            }
        }
    }

    /// Reports the record as a problem, with its cause.
    pub fn complain(&self, record: usize, out: &mut Emitter<'_>) {
        out.problem(self.line(record), || self.cause(record));
    }
}
