//! The work of a run that writes rows for puzzles that come with their verdicts, and from no input.

use std::ops::Range;

use super::command::Command;
use super::derived;
use super::emitter::{Emitter, Part};
use super::filter::Filter;
use super::position::Position;
use super::select::{Locations, Selection, Stage, with_text};
use super::slices::Puzzles;
use super::solved::SolvedChunk;
use super::worker::{ThreadState, Work};
use crate::input::Records;
use crate::output::{Buffers, Encoder, Facts, Fields};
use crate::pipeline::Reply;
use crate::solver::Batch;
use crate::support::error::{Error, Result};
use crate::table::columns::Value;

/// It counts no puzzle, since it may make more than are wanted. The command's router does that.
pub(super) struct MadeWork<'a> {
    pub command: &'a dyn Command,
    pub puzzles: &'a dyn Puzzles,
    pub selection: &'a Selection,
    pub locations: Locations,
    pub written: Fields,
    pub buffers: &'a Buffers,
    pub encoders: Vec<Encoder>,
}

/// Refuses at once the tests on a field that none of the command's puzzles will pass.
pub(super) fn check_reach(command: &dyn Command, selection: &Selection) -> Result<()> {
    for field in selection.fields().iter() {
        let Some(values) = command.reach(field) else { continue };
        if values.iter().any(|&value| selection.allows(field, value)) {
            continue;
        }
        let text = |value: Option<&Value<'_>>| {
            value.and_then(|&value| with_text(value, |text| text.map(str::to_owned)))
        };
        let [first, last] = [values.first(), values.last()].map(|value| text(value).unwrap_or_default());
        let reach = if first == last {
            format!("is always {first}")
        } else {
            format!("takes some values from {first} to {last}")
        };
        return Err(Error::Options(format!(
            "no puzzle within practical reach passes the tests on {field}, which {reach}"
        )));
    }
    Ok(())
}

impl Work for MadeWork<'_> {
    type Chunk = Range<u64>;
    type Ticket = Range<u64>;
    type Part = Part;
    type Scratch = ();

    fn load(
        &self,
        indices: Range<u64>,
        batch: &mut Batch,
        thread: &mut ThreadState<()>,
    ) -> Result<Range<u64>> {
        batch.clear_for(self.puzzles.kind());
        self.puzzles.load(indices.clone(), batch, &mut thread.tools).map(|()| indices)
    }

    fn deliver(
        &self,
        indices: Range<u64>,
        batch: &mut Batch,
        thread: &mut ThreadState<()>,
        reply: Reply<Part>,
    ) -> Result<()> {
        let ThreadState { tools, stats, .. } = thread;
        let made = batch.len();
        let place = ("", Position { index: indices.start, ..Position::default() });
        let records = &mut Records::default();
        let facts = &mut Facts::default();
        let mut filter = Filter { place, locations: &self.locations, records, batch, facts };
        filter.apply(self.selection, Stage::Read, tools)?;
        filter.apply(self.selection, Stage::Solved, tools)?;
        derived::complete(facts, batch, self.written, tools)?;
        let chunk = SolvedChunk::new(place, records, batch, facts);
        let mut out = Emitter::new(&self.encoders, ("", None), reply, self.buffers, stats);
        self.command.rows(&chunk, tools, &mut out)?;
        out.part.is_earlier_shard = indices.start > 0 && indices.start == self.puzzles.indices().start;
        out.finish(made, None)
    }
}
