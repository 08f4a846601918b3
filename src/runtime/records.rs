//! The work of a run that writes rows for the records of its inputs.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::derived;
use super::emitter::{Emitter, Part};
use super::filter::Filter;
use super::position::Position;
use super::reader::{OpenInput, QueuedChunk, ReadSettings};
use super::remarks;
use super::select::Stage;
use super::solved::SolvedChunk;
use super::worker::{ThreadState, Work};
use crate::input::{self, Parser, Records};
use crate::output::{Buffers, Facts};
use crate::pipeline::Reply;
use crate::puzzle::status::Status;
use crate::report::{InShard, Place, Stats, tally};
use crate::solver::{Batch, Verdict};
use crate::support::error::Result;
use crate::support::workload::Portion;

pub(super) struct RecordWork<'a> {
    pub settings: ReadSettings<'a>,
    pub buffers: &'a Buffers,
    /// How many records there have been, with those of earlier shards.
    pub seen: AtomicU64,
}

/// A parsed chunk. Its puzzles are in a batch of their own.
pub(super) struct Parsed {
    records: Records,
    open_input: Arc<OpenInput>,
    start: Position,
    progress: Option<f64>,
    /// Its own share of the job.
    share: f64,
    /// How many records it had before any was dropped, and how many of those were invalid.
    read: (usize, usize),
    /// Whether it only marks the end of its input, or stands for an earlier shard's records.
    ends_input: bool,
    is_earlier_shard: bool,
}

#[derive(Default)]
pub(super) struct ParsingScratch {
    parser: Parser,
    spares: Vec<Records>,
}

impl Work for RecordWork<'_> {
    type Chunk = QueuedChunk;
    type Ticket = Parsed;
    type Part = Part;
    type Scratch = ParsingScratch;

    fn load(
        &self,
        queued: QueuedChunk,
        batch: &mut Batch,
        thread: &mut ThreadState<ParsingScratch>,
    ) -> Result<Parsed> {
        let QueuedChunk { chunk, open_input, baton, starts_input, ends_input, is_ours, progress, share } =
            queued;
        let mut records = thread.scratch.spares.pop().unwrap_or_default();
        records.wants = open_input.wants;
        // The parser fills the batch's own buffers, so nothing is copied.
        std::mem::swap(&mut records.puzzles, &mut batch.puzzles);
        input::parse(
            chunk,
            &open_input.profile,
            &mut thread.scratch.parser,
            &mut records,
            &thread.tools.cancel,
        )?;

        let count = records.puzzles.len() as u64 + records.skipped;
        let start_after = |before: Position| {
            if starts_input {
                Position {
                    line: 1,
                    input_start: before.index,
                    follows_unread: before.follows_unread || open_input.unread.is_some(),
                    ..before
                }
            } else {
                before
            }
        };
        let start = start_after(baton.pass(&thread.tools.cancel, |&before| {
            let start = start_after(before);
            let of_earlier_shards = start.of_earlier_shards + if is_ours { 0 } else { count };
            Position {
                index: start.index + count,
                line: start.line + records.line_count,
                of_earlier_shards,
                ..start
            }
        })?);
        std::mem::swap(&mut records.puzzles, &mut batch.puzzles);
        self.seen.fetch_max(start.index + count, Ordering::Relaxed);
        if let Some(pairing) = self.settings.pairing {
            batch.verdicts.clear();
            pairing.supply((&open_input.profile, &open_input.id, start), &mut records, batch, is_ours)?;
        }
        if !is_ours {
            records.clear();
            batch.clear_for(records.kind);
        }
        let read = (batch.len(), records.damage.len());
        if self.settings.selection.has_tests() {
            batch.verdicts.clear();
            let facts = &mut Facts::default();
            let place = (open_input.profile.name.as_str(), start);
            let mut filter =
                Filter { place, locations: &open_input.locations, records: &mut records, batch, facts };
            filter.apply(self.settings.selection, Stage::Read, &mut thread.tools)?;
        }
        Ok(Parsed {
            records,
            open_input,
            start,
            progress,
            share,
            read,
            ends_input,
            is_earlier_shard: !is_ours && count > 0,
        })
    }

    fn deliver(
        &self,
        parsed: Parsed,
        batch: &mut Batch,
        thread: &mut ThreadState<ParsingScratch>,
        reply: Reply<Part>,
    ) -> Result<()> {
        let ReadSettings { command, selection, needs, .. } = self.settings;
        let ThreadState { tools, stats, scratch } = thread;
        if needs.goal.is_some() {
            parsed.records.damage.iter().for_each(|&(record, _)| batch.verdicts[record] = Verdict::INVALID);
        }
        parsed.add_to(stats, batch, needs.goal.is_some());
        let Parsed {
            mut records,
            open_input,
            start,
            progress,
            share,
            read: (read, _),
            ends_input,
            is_earlier_shard,
        } = parsed;
        tools.begin_chunk(Portion { records: read as f64, share });
        let facts = &mut Facts::default();
        if selection.has_tests() {
            let place = (open_input.profile.name.as_str(), start);
            let mut filter =
                Filter { place, locations: &open_input.locations, records: &mut records, batch, facts };
            filter.apply(selection, Stage::Solved, tools)?;
            stats.add(tally::DROPPED, (read - batch.len()) as u64);
        }
        derived::complete(facts, batch, command.spec().of_records(needs.written), tools)?;
        derived::complete(facts, batch, selection.grouping_fields(), tools)?;

        let file = open_input.profile.name.as_str();
        let mut chunk = SolvedChunk::new((file, start), &records, batch, facts);
        chunk.written = needs.written;
        chunk.row_puzzles = command.spec().row_puzzles;
        chunk.keeps = needs.wants.kept;
        chunk.groupings = selection.groupings(&open_input.locations);
        let passes = selection.of_rows();
        let mut out = Emitter::new(
            &open_input.encoders,
            (file, open_input.unread.as_ref()),
            reply,
            self.buffers,
            stats,
        );
        out.passes = passes.as_ref().map(|passes| passes as _);
        command.rows(&chunk, tools, &mut out)?;
        remarks::report_problems(&records, &open_input, start.line, &mut out);
        let declared =
            open_input.profile.declared_count.filter(|_| ends_input && open_input.unread.is_none());
        if let Some(cause) = declared.and_then(|declared| declared.check(start.index - start.input_start)) {
            out.problem(1, || cause);
        }
        remarks::report_replaced(&chunk, &open_input, &mut out);
        out.part.is_earlier_shard = is_earlier_shard;
        out.finish(read, progress)?;
        tools.timed_out.drain(..).for_each(|status| stats.time_out(status));
        scratch.spares.push(records);
        Ok(())
    }
}

impl Parsed {
    /// Counts its records, those that were dropped unsolved too.
    fn add_to(&self, stats: &mut Stats, batch: &Batch, is_solved: bool) {
        let Parsed { records, open_input, start, .. } = self;
        let (mut unsolved, mut invalid) = self.read;
        if is_solved {
            stats.record(batch, &open_input.profile.name, |record| {
                let index = start.index + records.offset(record) as u64;
                let line = start.line + u64::from(records.lines[record]);
                let in_shard = InShard {
                    shard: open_input.shard,
                    index: index - start.of_earlier_shards,
                    input: open_input.number,
                    line,
                };
                Place {
                    index: (!start.follows_unread).then_some(index),
                    line: open_input.unread.is_none().then_some(line),
                    in_shard: start.follows_unread.then_some(in_shard),
                }
            });
            unsolved -= batch.len();
            invalid -= records.damage.len();
        }
        stats.puzzles += unsolved as u64;
        stats.add_status(Status::Invalid, invalid as u64);
        stats.add_lines(open_input.number, records.line_count);
        stats.add(tally::PASSED_OVER, records.passed_over);
    }
}
