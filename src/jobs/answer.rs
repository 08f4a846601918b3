//! A chunk's records with all that has been worked out about them, and the rows that `solve`,
//! `count`, `shuffle` and `dedup` make of that.

use super::emitter::Emitter;
use super::reader::Position;
use crate::error::Result;
use crate::grid::Grid;
use crate::input::{Records, Stored};
use crate::output::{Effort, Encoder, Row};
use crate::rating::Rating;
use crate::report::{Stats, tally};
use crate::solver::Batch;
use crate::solver::lanes::Lister;
use crate::status::Status;
use crate::tools::dedup::Sameness;
use crate::tools::minlex::Minlex;
use crate::tools::shuffle::transforms;

pub(super) struct Answers<'a> {
    pub file: &'a str,
    pub start: Position,
    pub records: &'a Records,
    /// Has no verdicts if the job solves nothing.
    pub batch: &'a Batch,
    /// These two are empty unless asked for.
    pub ratings: &'a [Option<Rating>],
    pub canonicals: &'a [Grid],
}

impl<'a> Answers<'a> {
    pub fn len(&self) -> usize {
        self.batch.puzzles.len()
    }

    pub fn line(&self, record: usize) -> u64 {
        self.start.line + u64::from(self.records.lines[record])
    }

    #[inline]
    pub fn row(&self, record: usize) -> Row<'a> {
        let verdict = self.batch.verdicts.get(record);
        let is_valid = verdict
            .map_or_else(|| self.records.cause_of_damage(record).is_none(), |v| v.status != Status::Invalid);
        // A job that solves nothing shows no status but `invalid`.
        let status =
            verdict.map_or(if is_valid { Status::Solved } else { Status::Invalid }, |verdict| verdict.status);
        let effort =
            verdict.map(|v| Effort { guesses: v.guesses, latency_ns: v.latency_ns, cost_ns: v.cost_ns });
        Row {
            file: self.file,
            line: self.line(record),
            puzzle: is_valid.then(|| &self.batch.puzzles[record]),
            solution: verdict.and_then(|_| self.batch.solution(record)),
            canonical: self.canonicals.get(record).filter(|_| is_valid),
            rating: self.ratings.get(record).copied().flatten(),
            effort: effort.filter(|_| is_valid),
            kept: self.records.kept.row(record),
            ..Row::new(self.start.index + record as u64, status)
        }
    }

    /// Why a record has no single answer.
    pub fn cause(&self, record: usize, status: Status) -> String {
        match status {
            Status::Unsolvable => match self.batch.puzzles[record].clash() {
                Some(clash) => format!("no solution: {clash}"),
                None => "no solution".to_owned(),
            },
            Status::Timeout => "timed out".to_owned(),
            Status::Multiple => "several solutions".to_owned(),
            _ => self.records.cause_of_damage(record).unwrap_or("not a puzzle").to_owned(),
        }
    }

    fn complain(&self, record: usize, row: &Row<'_>, out: &mut Emitter<'_>) {
        out.problem(row.line, || self.cause(record, row.status));
    }

    pub fn solve(&self, out: &mut Emitter<'_>) -> Result<()> {
        let is_plain = out.encoder.is_solution_line();
        let mut record = 0;
        while record < self.len() {
            let solutions = if is_plain { self.batch.solutions_from(record) } else { &[] };
            if !solutions.is_empty() {
                Encoder::push_solution_lines(solutions, &mut out.part.rows);
                record += solutions.len();
                continue;
            }
            let row = self.row(record);
            if !row.status.has_solution() {
                self.complain(record, &row, out);
            }
            out.row(&row)?;
            record += 1;
        }
        Ok(())
    }

    pub fn count(&self, limit: u64, out: &mut Emitter<'_>, stats: &mut Stats) -> Result<()> {
        let (mut solutions, mut capped) = (0u64, 0);
        for (record, verdict) in self.batch.verdicts.iter().enumerate() {
            let mut row = self.row(record);
            if let Status::Invalid | Status::Timeout = row.status {
                self.complain(record, &row, out);
            } else {
                let count = verdict.count.min(limit);
                row.count = Some((count, count == limit));
                (solutions, capped) = (solutions.saturating_add(count), capped + u64::from(count == limit));
            }
            out.row(&row)?;
        }
        stats.add(tally::SOLUTIONS, solutions);
        stats.add(tally::CAPPED, capped);
        Ok(())
    }

    pub fn list(
        &self,
        limit: u64,
        lister: &mut Lister,
        out: &mut Emitter<'_>,
        stats: &mut Stats,
    ) -> Result<()> {
        for &(record, _) in &self.records.damage {
            self.complain(record, &self.row(record), out);
        }
        let solvable = (0..self.len()).filter(|&record| self.batch.solution(record).is_some());
        let mut counts = vec![0; self.len()];
        let outcome = lister.list(
            solvable.map(|record| (record, self.batch.puzzles[record])),
            limit,
            |record, solution| {
                counts[record] += 1;
                out.row(&Row { solution: Some(solution), ..self.row(record) })
            },
        );
        stats.add(tally::SOLUTIONS, counts.iter().sum());
        stats.add(tally::CAPPED, counts.iter().filter(|&&count| count == limit).count() as u64);
        outcome
    }

    pub fn shuffle(&self, copies: u64, seed: u64, out: &mut Emitter<'_>, stats: &mut Stats) -> Result<()> {
        for record in 0..self.len() {
            let row = self.row(record);
            let solution = match self.records.stored.get(record) {
                Some(Stored::Grid(stored)) if row.puzzle.is_some() => Some(stored),
                _ => row.solution,
            };
            if row.puzzle.is_none() || self.records.wants.stored && solution.is_none() {
                self.complain(record, &row, out);
            }
            for (_, transform) in (0..copies).zip(transforms(seed, row.index)) {
                let puzzle = row.puzzle.map(|grid| transform.apply(grid));
                let solution = solution.map(|grid| transform.apply(grid));
                out.row(&Row { puzzle: puzzle.as_ref(), solution: solution.as_ref(), ..row })?;
            }
        }
        stats.add(tally::COPIES, copies.saturating_mul(self.len() as u64));
        Ok(())
    }

    /// Writes every row with its key. The writer, which sees them in order, drops the repeats.
    pub fn dedup(&self, by: Sameness, minlex: &mut Minlex, out: &mut Emitter<'_>) -> Result<()> {
        for record in 0..self.len() {
            let row = self.row(record);
            let key = row.puzzle.and_then(|puzzle| by.key(minlex, puzzle, self.batch.only_solution(record)));
            if key.is_none() {
                out.problem(row.line, || format!("cannot be compared: {}", self.cause(record, row.status)));
            }
            out.row(&row)?;
            out.part.keys.push((key, out.part.rows.len()));
        }
        Ok(())
    }
}
