//! Gathers a chunk's rows and problems into parts for the writer.

use std::ops::Range;

use super::unread::Unread;
use crate::output::{Buffers, EncodedRows, Encoder, Row};
use crate::pipeline::Reply;
use crate::report::{Breakdown, PROBLEMS_SHOWN, Stats, tally};
use crate::solver::Batch;
use crate::support::error::{Result, printable};

/// A part is sent early once it is this large.
const FULL_PART: usize = 1 << 20;

/// Some of a chunk's results, on their way to the writer.
#[derive(Default)]
pub(super) struct Part {
    pub outputs: Vec<EncodedRows>,
    /// The keys of the rows end to end, and where each ends.
    keys: Vec<u8>,
    key_ends: Vec<usize>,
    /// The first few, each after its line.
    pub problems: Vec<(u64, String)>,
    pub problem_count: u64,
    /// Problems that count only the first time in a run: each cause, with its whole message.
    pub standing: Vec<(String, String)>,
    pub records: u64,
    pub progress: Option<f64>,
    /// It stands for rows that an earlier shard writes.
    pub is_earlier_shard: bool,
}

impl Part {
    fn new(encoders: &[Encoder], buffers: &Buffers) -> Part {
        Part {
            outputs: encoders.iter().map(|encoder| encoder.new_rows(buffers)).collect(),
            ..Part::default()
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &[u8]> {
        self.key_ends.iter().scan(0, |start, &end| Some(&self.keys[std::mem::replace(start, end)..end]))
    }
}

/// Where a command puts what it makes of one chunk.
pub(crate) struct Emitter<'a> {
    pub(super) part: Part,
    /// One for each output.
    encoders: &'a [Encoder],
    file: &'a str,
    unread: Option<&'a Unread>,
    reply: Reply<Part>,
    buffers: &'a Buffers,
    stats: &'a mut Stats,
    /// Whether a row passes the tests on the command's own fields. `None` if there are none.
    pub(super) passes: Option<&'a dyn Fn(&Row<'_>) -> bool>,
}

impl<'a> Emitter<'a> {
    pub(super) fn new(
        encoders: &'a [Encoder],
        (file, unread): (&'a str, Option<&'a Unread>),
        reply: Reply<Part>,
        buffers: &'a Buffers,
        stats: &'a mut Stats,
    ) -> Emitter<'a> {
        Emitter {
            part: Part::new(encoders, buffers),
            encoders,
            file,
            unread,
            reply,
            buffers,
            stats,
            passes: None,
        }
    }

    /// Adds to one of the report's counts.
    pub fn tally(&mut self, name: &str, amount: u64) {
        self.stats.add(name, amount);
    }

    /// The report's scores by group.
    pub fn breakdown(&mut self) -> &mut Breakdown {
        &mut self.stats.breakdown
    }

    /// `cause` is worked out only for the problems that will be shown.
    pub fn problem(&mut self, line: u64, cause: impl FnOnce() -> String) {
        self.part.problem_count += 1;
        // In the order of their lines, whoever finds them, so that chunk borders do not show.
        let place = self.part.problems.partition_point(|(earlier, _)| *earlier <= line);
        if place < PROBLEMS_SHOWN {
            self.part.problems.insert(place, (line, self.message(line, &cause())));
            self.part.problems.truncate(PROBLEMS_SHOWN);
        }
    }

    /// A problem that may come again in later chunks, and is reported once.
    pub(super) fn problem_once(&mut self, line: u64, cause: String) {
        self.part.standing.push((format!("{}: {cause}", self.file), self.message(line, &cause)));
    }

    fn message(&self, line: u64, cause: &str) -> String {
        let line = line + self.unread.map_or(0, Unread::lines);
        printable(&format!("{}:{line}: {cause}", self.file))
    }

    pub fn row(&mut self, row: &Row<'_>) -> Result<()> {
        self.row_to(0..self.encoders.len(), row)
    }

    /// A row for only some of the outputs.
    #[inline]
    pub fn row_to(&mut self, outputs: Range<usize>, row: &Row<'_>) -> Result<()> {
        if self.passes.is_some_and(|passes| !passes(row)) {
            self.stats.add(tally::DROPPED, 1);
            return Ok(());
        }
        if self.part.outputs[outputs.clone()].iter().any(|rows| rows.size >= FULL_PART) {
            let next = Part::new(self.encoders, self.buffers);
            self.reply.send(std::mem::replace(&mut self.part, next))?;
        }
        let mut loss = None;
        for (encoder, rows) in
            self.encoders[outputs.clone()].iter().zip(&mut self.part.outputs[outputs.clone()])
        {
            let row = match self.unread.filter(|_| encoder.writes_line) {
                Some(unread) => &Row { line: row.line + unread.lines(), ..*row },
                None => row,
            };
            loss = encoder.encode(row, rows).or(loss);
        }
        if let Some(loss) = loss {
            self.problem(row.line, || loss.to_string());
        }
        Ok(())
    }

    /// A row for the command's [`Router`](super::Router), which will be shown `key`.
    pub fn keyed_row(&mut self, key: &[u8], row: &Row<'_>) -> Result<()> {
        self.row(row)?;
        self.part.keys.extend_from_slice(key);
        self.part.key_ends.push(self.part.keys.len());
        self.part.outputs.iter_mut().for_each(EncodedRows::mark_row_end);
        Ok(())
    }

    /// Whether `answers` can stand for `row`, for the puzzles that have a solution.
    pub fn takes_answers(&self) -> bool {
        self.encoders.iter().all(Encoder::takes_answers)
    }

    /// Writes a row for each puzzle from `first` up to the next that has no solution. Returns how many.
    pub fn answers(&mut self, batch: &Batch, first: usize) -> usize {
        let verdicts = &batch.verdicts[first..];
        let count = verdicts.iter().take_while(|verdict| verdict.status.has_solution()).count();
        let [puzzles, solutions] =
            [&batch.puzzles.givens, &batch.solutions].map(|grids| grids.flat(first..first + count));
        for (encoder, rows) in self.encoders.iter().zip(&mut self.part.outputs) {
            encoder.push_answers(puzzles, solutions, verdicts.iter().map(|verdict| verdict.status), rows);
        }
        count
    }

    pub(super) fn finish(self, records: usize, progress: Option<f64>) -> Result<()> {
        self.reply.finish(Part { records: records as u64, progress, ..self.part })
    }
}
