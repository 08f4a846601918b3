//! The work of a run that writes rows: from parsed records, or from puzzles that it makes itself.

use std::ops::Range;
use std::sync::Arc;

use super::command::Command;
use super::emitter::{Emitter, Part};
use super::needs::Needs;
use super::reader::{Parcel, Position, Stream};
use super::slices::Puzzles;
use super::solved::SolvedChunk;
use super::worker::{Desk, Work};
use crate::input::{self, Parser, Records};
use crate::output::{Buffers, Encoder, Field};
use crate::pipeline::Reply;
use crate::puzzle::status::Status;
use crate::report::{InShard, Place, tally};
use crate::solver::{Batch, Verdict};
use crate::support::error::{Result, printable};

pub(super) struct RecordWork<'a> {
    pub command: &'a dyn Command,
    pub needs: &'a Needs,
    pub buffers: &'a Buffers,
}

/// A parsed chunk. Its puzzles are in a batch of their own.
pub(super) struct Parsed {
    records: Records,
    stream: Arc<Stream>,
    start: Position,
    progress: Option<f64>,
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
    type Chunk = Parcel;
    type Ticket = Parsed;
    type Part = Part;
    type Scratch = ParsingScratch;

    fn load(&self, parcel: Parcel, batch: &mut Batch, desk: &mut Desk<ParsingScratch>) -> Result<Parsed> {
        let Parcel { chunk, stream, baton, starts_input, ends_input, is_ours, progress } = parcel;
        let mut records = desk.scratch.spares.pop().unwrap_or_else(|| Records::wanting(self.needs.wants));
        std::mem::swap(&mut records.puzzles, &mut batch.puzzles);
        input::parse(chunk, &stream.profile, &mut desk.scratch.parser, &mut records, &desk.tools.cancel)?;

        let count = records.puzzles.len() as u64 + records.skipped;
        let start_after = |before: Position| {
            if starts_input {
                Position {
                    line: 1,
                    input_start: before.index,
                    follows_unread: before.follows_unread || stream.unread.is_some(),
                    ..before
                }
            } else {
                before
            }
        };
        let start = start_after(baton.pass(&desk.tools.cancel, |&before| {
            let start = start_after(before);
            let of_earlier_shards = start.of_earlier_shards + if is_ours { 0 } else { count };
            Position {
                index: start.index + count,
                line: start.line + records.line_count,
                of_earlier_shards,
                ..start
            }
        })?);
        if !is_ours {
            records.clear();
        }
        std::mem::swap(&mut records.puzzles, &mut batch.puzzles);
        Ok(Parsed { records, stream, start, progress, ends_input, is_earlier_shard: !is_ours && count > 0 })
    }

    fn deliver(
        &self,
        parsed: Parsed,
        batch: &mut Batch,
        desk: &mut Desk<ParsingScratch>,
        reply: Reply<Part>,
    ) -> Result<()> {
        let Parsed { records, stream, start, progress, ends_input, is_earlier_shard } = parsed;
        let (file, Desk { tools, stats, scratch }) = (stream.profile.name.as_str(), desk);
        if self.needs.goal.is_some() {
            records.damage.iter().for_each(|&(record, _)| batch.verdicts[record] = Verdict::INVALID);
            stats.record(batch, file, |record| {
                let (index, line) =
                    (start.index + record as u64, start.line + u64::from(records.lines[record]));
                let in_shard = InShard {
                    shard: stream.shard,
                    index: index - start.of_earlier_shards,
                    input: stream.number,
                    line,
                };
                Place {
                    index: (!start.follows_unread).then_some(index),
                    line: stream.unread.is_none().then_some(line),
                    in_shard: start.follows_unread.then_some(in_shard),
                }
            });
        } else {
            stats.puzzles += batch.puzzles.len() as u64;
            stats.add_status(Status::Invalid, records.damage.len() as u64);
        }
        stats.add_lines(stream.number, records.line_count);
        stats.add(tally::PASSED_OVER, records.passed_over);

        let chunk = SolvedChunk::new((file, start), &records, batch, self.needs, tools)?;
        let mut out =
            Emitter::new(&stream.encoders, (file, stream.unread.as_ref()), reply, self.buffers, stats);
        self.command.rows(&chunk, tools, &mut out)?;
        report_remarks(&records, &stream, start.line, &mut out);
        let found = start.index - start.input_start;
        let wrong_count = stream
            .profile
            .declared_count
            .filter(|&declared| ends_input && stream.unread.is_none() && declared != found);
        out.part.warning = wrong_count.map(|declared| {
            printable(&format!(
                "{file}: the count at the top says {declared}, but the records number {found}"
            ))
        });
        out.part.is_earlier_shard = is_earlier_shard;
        out.finish(batch.puzzles.len(), progress)?;
        scratch.spares.push(records);
        Ok(())
    }
}

/// The problems of a chunk that make no record invalid.
fn report_remarks(records: &Records, stream: &Stream, first_line: u64, out: &mut Emitter<'_>) {
    for remark in &records.remarks {
        let line = first_line + u64::from(remark.line);
        if remark.is_once {
            out.problem_once(line, remark.text.clone())
        } else {
            out.problem(line, || remark.text.clone())
        }
    }
    for echo in
        records.echoes.iter().filter(|echo| stream.encoders.iter().any(|encoder| encoder.keeps(&echo.column)))
    {
        let name =
            echo.column.as_ref().map_or_else(|name| name, |&column| &stream.profile.columns.names[column]);
        // A canonical form is as true of the new grid as of the old.
        if name != Field::Canonical.name() {
            out.problem_once(
                first_line + u64::from(echo.line),
                format!("the kept column {name:?} still shows the old grid"),
            );
        }
    }
    for flaw in stream
        .encoders
        .iter()
        .filter_map(|encoder| encoder.flaw.as_ref())
        .filter(|_| first_line == 1 && stream.unread.is_none())
    {
        out.problem_once(1, format!("the name {flaw}"));
    }
}

/// Rows for puzzles that come with their verdicts, and from no input.
pub(super) struct MadeWork<'a> {
    pub rows: RecordWork<'a>,
    pub puzzles: &'a dyn Puzzles,
    pub encoders: Vec<Encoder>,
}

impl Work for MadeWork<'_> {
    type Chunk = Range<u64>;
    type Ticket = Range<u64>;
    type Part = Part;
    type Scratch = ();

    fn load(&self, indices: Range<u64>, batch: &mut Batch, desk: &mut Desk<()>) -> Result<Range<u64>> {
        batch.puzzles.clear();
        self.puzzles.load(indices.clone(), batch, &mut desk.tools).map(|()| indices)
    }

    fn deliver(
        &self,
        indices: Range<u64>,
        batch: &mut Batch,
        desk: &mut Desk<()>,
        reply: Reply<Part>,
    ) -> Result<()> {
        let (Desk { tools, stats, .. }, all) = (desk, self.puzzles.indices());
        stats.puzzles += batch.puzzles.len() as u64;
        batch.verdicts.iter().for_each(|verdict| stats.add_status(verdict.status, 1));
        let (start, records) = (Position { index: indices.start, ..Position::default() }, Records::default());
        let chunk = SolvedChunk::new(("", start), &records, batch, self.rows.needs, tools)?;
        let mut out = Emitter::new(&self.encoders, ("", None), reply, self.rows.buffers, stats);
        self.rows.command.rows(&chunk, tools, &mut out)?;
        out.part.is_earlier_shard = indices.start > 0 && indices.start == all.start;
        out.finish(chunk.len(), Some((indices.end - all.start) as f64 / (all.end - all.start) as f64))
    }
}
