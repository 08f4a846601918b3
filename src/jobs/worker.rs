//! The worker of every job that reads records: it parses, solves, and encodes rows.

use std::sync::Arc;

use super::answer::Answers;
use super::emitter::{Buffers, Emitter, Part};
use super::in_flight::InFlight;
use super::reader::{Piece, Position, Stream};
use super::task::Needs;
use super::{Engine, Task};
use crate::error::{Result, printable};
use crate::grid::Grid;
use crate::input::{self, Parser, Records};
use crate::pipeline::{Reply, Worker};
use crate::report::{Stats, tally};
use crate::solver::lanes::{Lister, Prover};
use crate::solver::{Batch, Verdict};
use crate::status::Status;
use crate::tools::audit;
use crate::tools::minlex::Minlex;
use crate::tools::rating::Rater;

/// A parsed chunk. Its puzzles are in a batch of their own.
struct Parsed {
    records: Records,
    stream: Arc<Stream>,
    start: Position,
    progress: Option<f64>,
    /// Whether it only marks the end of its input, or stands for an earlier shard's records.
    ends_input: bool,
    is_earlier_shard: bool,
    reply: Reply<Part>,
}

pub(super) struct RecordWorker<'a> {
    engine: &'a Engine,
    task: Task,
    needs: Needs,
    buffers: &'a Buffers,
    parser: Parser,
    in_flight: Option<InFlight<Parsed>>,
    spares: Vec<(Records, Batch)>,
    stats: Stats,
    minlex: Minlex,
    rater: Option<Rater>,
    prover: Option<Prover>,
    lister: Option<Lister>,
}

impl<'a> RecordWorker<'a> {
    pub fn new(engine: &'a Engine, task: Task, needs: Needs, buffers: &'a Buffers) -> RecordWorker<'a> {
        RecordWorker {
            engine,
            task,
            needs,
            buffers,
            parser: Parser::default(),
            in_flight: needs.goal.map(|goal| InFlight::new(engine, goal)),
            spares: Vec::new(),
            stats: Stats::default(),
            minlex: Minlex::default(),
            rater: needs.rating.then(|| Rater::new(engine.backend, &engine.cancel)),
            prover: (task == Task::Check { minimal: true }).then(|| Prover::new(engine.backend)),
            lister: None,
        }
    }

    fn finish(&mut self, mut batch: Batch, parsed: Parsed) -> Result<()> {
        let Parsed { mut records, stream, start, progress, ends_input, is_earlier_shard, reply } = parsed;
        let file = stream.profile.name.as_str();
        if self.needs.goal.is_some() {
            records.damage.iter().for_each(|&(record, _)| batch.verdicts[record] = Verdict::INVALID);
            self.stats.record(&batch, file, |record| {
                (start.index + record as u64, start.line + u64::from(records.lines[record]))
            });
        } else {
            self.stats.puzzles += batch.puzzles.len() as u64;
            self.stats.add_status(Status::Invalid, records.damage.len() as u64);
        }
        self.stats.add(tally::PASSED_OVER, records.passed_over);

        let ratings =
            self.rater.as_mut().map(|rater| rater.rate_batch(&batch)).transpose()?.unwrap_or_default();
        let mut canonicals: Vec<Grid> = Vec::new();
        if self.needs.canonical {
            let is_sound = |record| records.cause_of_damage(record).is_none();
            let puzzles = batch.puzzles.iter().enumerate();
            canonicals.extend(
                puzzles
                    .map(|(record, puzzle)| if is_sound(record) { self.minlex.of(puzzle) } else { *puzzle }),
            );
        }
        let answers = Answers {
            file,
            start,
            records: &records,
            batch: &batch,
            ratings: &ratings,
            canonicals: &canonicals,
        };
        let mut out = Emitter::new(&stream.encoder, file, reply, self.buffers);
        self.emit(&answers, &mut out)?;
        for (line, remark) in &records.remarks {
            out.problem(start.line + u64::from(*line), || remark.clone());
        }
        let found = start.index - start.input_start;
        let wrong_count = stream.profile.declared_count.filter(|&declared| ends_input && declared != found);
        out.part.warning = wrong_count.map(|declared| {
            printable(&format!(
                "{file}: the count at the top says {declared}, but the records number {found}"
            ))
        });
        out.part.is_earlier_shard = is_earlier_shard;
        out.finish(batch.puzzles.len(), progress)?;

        std::mem::swap(&mut records.puzzles, &mut batch.puzzles);
        self.spares.push((records, batch));
        Ok(())
    }

    fn emit(&mut self, answers: &Answers<'_>, out: &mut Emitter<'_>) -> Result<()> {
        let stats = &mut self.stats;
        match self.task {
            Task::Solve { .. } | Task::Generate { .. } => answers.solve(out),
            Task::Count { limit } => answers.count(limit, out, stats),
            Task::List { limit } => answers.list(
                limit,
                self.lister.get_or_insert_with(|| Lister::new(self.engine.backend)),
                out,
                stats,
            ),
            Task::Check { .. } => {
                let redundant =
                    self.prover.as_mut().map(|prover| audit::redundant_clues(prover, answers.batch));
                answers.check(&redundant.unwrap_or_default(), out, stats)
            }
            Task::Shuffle { copies, seed } => answers.shuffle(copies, seed, out, stats),
            Task::Dedup { by } => answers.dedup(by, &mut self.minlex, out),
        }
    }
}

impl Worker for RecordWorker<'_> {
    type Chunk = Piece;
    type Part = Part;
    type Summary = Stats;

    fn admit(&mut self, piece: Piece, reply: Reply<Part>) -> Result<()> {
        let Piece { chunk, stream, baton, starts_input, ends_input, is_ours, progress } = piece;
        let (mut records, mut batch) =
            self.spares.pop().unwrap_or_else(|| (Records::wanting(self.needs.wants), Batch::default()));
        input::parse(chunk, &stream.profile, &mut self.parser, &mut records);

        let count = records.puzzles.len() as u64 + records.skipped;
        let start_after = |before: Position| {
            if starts_input { Position { line: 1, input_start: before.index, ..before } } else { before }
        };
        let start = start_after(baton.pass(&self.engine.cancel, |&before| {
            let start = start_after(before);
            Position { index: start.index + count, line: start.line + records.line_count, ..start }
        })?);
        if !is_ours {
            records.clear();
        }

        std::mem::swap(&mut records.puzzles, &mut batch.puzzles);
        let parsed = Parsed {
            records,
            stream,
            start,
            progress,
            ends_input,
            is_earlier_shard: !is_ours && count > 0,
            reply,
        };
        match &mut self.in_flight {
            Some(in_flight) => in_flight.submit(batch, parsed),
            None => self.finish(batch, parsed)?,
        }
        Ok(())
    }

    fn is_idle(&self) -> bool {
        self.in_flight.as_ref().is_none_or(InFlight::is_idle)
    }

    fn has_room(&self) -> bool {
        // Chunks held while one is slowly written out would leave the other workers idle.
        let is_slow_after_solving =
            self.needs.rating || self.prover.is_some() || matches!(self.task, Task::List { .. });
        !is_slow_after_solving && self.in_flight.as_ref().is_some_and(InFlight::has_room)
    }

    fn step(&mut self) -> Result<()> {
        self.in_flight
            .as_mut()
            .and_then(InFlight::advance)
            .map_or(Ok(()), |(batch, parsed)| self.finish(batch, parsed))
    }

    fn into_summary(self) -> Stats {
        self.stats
    }
}
