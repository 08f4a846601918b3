//! The reader thread: opens each input in turn, and feeds its chunks to the pool.

use std::ops::Range;
use std::sync::Arc;

use super::command::Command;
use super::emitter::Part;
use super::engine::{Engine, LINE};
use super::needs::Needs;
use super::pairing::Pairing;
use super::position::Position;
use super::schedule::Schedule;
use super::select::{Location, Locations, Selection};
use super::source::InputSpec;
use super::unread::Unread;
use crate::input::{self, Chunk, Hints, Input, Meter, Profile, Wants};
use crate::output::{Encoder, Field, Plan};
use crate::pipeline::{Baton, Feeder, Relay};
use crate::report::InputNote;
use crate::support::error::{Error, Result, bad_data, printable};
use crate::support::shard::Shard;

/// An open input, and how its rows are written.
pub(super) struct OpenInput {
    pub profile: Arc<Profile>,
    /// One for each output.
    pub encoders: Vec<Encoder>,
    /// Its place among the inputs, from 0.
    pub number: usize,
    /// Which shard reads it.
    pub shard: u32,
    pub unread: Option<Unread>,
    pub wants: Wants,
    pub locations: Locations,
    /// Of the column that pairs its records with their predictions.
    pub id: Option<Location>,
    /// Its columns that fields take the place of.
    pub replaced: Vec<(usize, Field)>,
}

/// What a run does with each input.
#[derive(Clone, Copy)]
pub(super) struct ReadSettings<'a> {
    pub command: &'a dyn Command,
    pub selection: &'a Selection,
    pub plans: &'a [Plan],
    pub needs: &'a Needs,
    pub schedule: Schedule,
    pub pairing: Option<&'a Pairing>,
}

impl ReadSettings<'_> {
    /// Refuses an input that does not fit the run.
    pub fn open_input(self, profile: Arc<Profile>, number: usize, shard: u32) -> std::io::Result<OpenInput> {
        let encoders = self.plans.iter().map(|plan| Encoder::new(plan, &profile.columns).map_err(bad_data));
        let encoders = encoders.collect::<Result<_, _>>()?;
        let locations = self.selection.find_in(&profile)?;
        let id = self.pairing.map(|pairing| pairing.find_in(&profile)).transpose()?.flatten();
        self.command.inspect(&profile)?;
        let replaced: Vec<_> =
            self.plans.iter().flat_map(|plan| plan.replaced_in(&profile.columns)).collect();
        let wants = locations.iter().chain(&id).fold(self.needs.wants, |wants, place| place.add_to(wants));
        let wants = replaced.iter().map(|(column, _)| *column).fold(wants, Wants::with_text_of);
        let wants = profile.adapt(wants);
        Ok(OpenInput { profile, encoders, number, shard, unread: None, wants, locations, id, replaced })
    }
}

/// A chunk on its way to a worker.
pub(super) struct QueuedChunk {
    pub chunk: Chunk,
    pub open_input: Arc<OpenInput>,
    pub baton: Baton<Position>,
    pub starts_input: bool,
    pub ends_input: bool,
    /// If not, it belongs to an earlier shard, and its records are only counted.
    pub is_ours: bool,
    /// The share of the job that is done once it is written, if that is known.
    pub progress: Option<f64>,
    /// Its own share of the job, or 0.
    pub share: f64,
}

pub(super) struct Reader<'a> {
    engine: &'a Engine,
    hints: Hints,
    shard: Option<Shard>,
    /// Each with its size.
    waiting: std::vec::IntoIter<(InputSpec, u64)>,
    /// Inputs that were opened to shape the output.
    opened: Vec<(Input, u64)>,
    /// The bytes that are ours, of all the inputs end to end. `None` if there is a stream.
    range: Option<Range<u64>>,
    meter: Meter,
    pub notes: Vec<InputNote>,
    /// For a shard: what tells its inputs from others.
    pub fingerprint: Option<String>,
}

const NOT_SHARDABLE: &str =
    "cannot be sharded, since a shard must seek to its own part; save it as a plain or Parquet file first";

impl<'a> Reader<'a> {
    pub fn new(
        engine: &'a Engine,
        hints: Hints,
        shard: Option<Shard>,
        inputs: Vec<InputSpec>,
    ) -> Result<Reader<'a>> {
        let sizes: Vec<Option<u64>> = inputs.iter().map(InputSpec::size).collect();
        let total: Option<u64> = sizes.iter().copied().sum();
        let mut fingerprints = Vec::new();
        if shard.is_some() {
            // Every shard must refuse, not only the one that would meet the input.
            for (spec, size) in inputs.iter().zip(&sizes) {
                let kind = match spec {
                    InputSpec::Path { path, .. } if size.is_some() => input::packaging(path),
                    _ => Ok(Some("standard input or a pipe")),
                };
                let refusal = kind.and_then(|kind| {
                    kind.map_or(Ok(()), |kind| Err(bad_data(format!("{kind} {NOT_SHARDABLE}"))))
                });
                let own = refusal
                    .and_then(|()| spec.fingerprint())
                    .map_err(|error| Error::input(&spec.name(), error))?;
                fingerprints.push(own);
            }
        }
        let hints = Hints { is_one_part: inputs.len() > 1, ..hints };
        let range = total.map(|total| shard.map_or(0..total, |shard| shard.part_of(total)));
        let waiting = inputs
            .into_iter()
            .zip(sizes.into_iter().map(|size| size.unwrap_or(0)))
            .collect::<Vec<_>>()
            .into_iter();
        Ok(Reader {
            engine,
            hints,
            shard,
            waiting,
            opened: Vec::new(),
            range,
            meter: Meter::default(),
            notes: Vec::new(),
            fingerprint: shard.map(|_| fingerprints.join(" ")),
        })
    }

    fn open_next(&mut self) -> Result<Option<(Input, u64)>> {
        let Some((spec, size)) = self.waiting.next() else { return Ok(None) };
        let name = spec.name();
        let input = spec.open(&self.hints, &self.meter, &self.engine.cancel);
        let input = input.map_err(|error| self.failure(&name, error))?;
        if !input.profile.lacks_records {
            self.hints.run_kind = Some(input.profile.kind);
        }
        self.notes.push(InputNote { file: printable(&name), layout: printable(&input.profile.description) });
        Ok(Some((input, size)))
    }

    pub fn failure(&self, name: &str, error: std::io::Error) -> Error {
        if self.engine.cancel.is_set() { Error::Interrupted } else { Error::input(name, error) }
    }

    /// Opens inputs up to the first that has records. That one shapes the output, or if there is none,
    /// the first that has a header.
    pub fn first_profile(&mut self) -> Result<Option<Arc<Profile>>> {
        while self.hints.run_kind.is_none()
            && let Some(input) = self.open_next()?
        {
            self.opened.push(input);
        }
        let profiles =
            self.opened.iter().map(|(input, _)| &input.profile).filter(|profile| !profile.is_blank);
        Ok(profiles.min_by_key(|profile| profile.lacks_records).cloned())
    }

    /// Starting a thread costs more than a few puzzles do.
    pub fn useful_threads(&self, needs: &Needs, schedule: Schedule) -> usize {
        match (&self.opened[..], self.waiting.len()) {
            ([(input, size)], 0) if input.is_plain_text && self.engine.chunk_bytes.is_none() => {
                let size = self
                    .range
                    .as_ref()
                    .filter(|_| !needs.index)
                    .map_or(*size, |range| range.end - range.start);
                self.engine.threads_for(
                    needs.kind,
                    schedule.chunk,
                    size.div_ceil(needs.kind.cells() as u64 + 1),
                )
            }
            _ => self.engine.threads(),
        }
    }

    pub fn feed(&mut self, feeder: &Feeder<QueuedChunk, Part>, settings: ReadSettings<'_>) -> Result<()> {
        let mut relay = Relay::new(Position::default());
        let mut number = 0;
        let wanted = match (self.shard, &self.range) {
            (Some(shard), Some(range)) => range.start..if shard.is_last() { u64::MAX } else { range.end },
            _ => 0..u64::MAX,
        };
        let mut opened = std::mem::take(&mut self.opened).into_iter();
        let mut offset = 0;
        while offset < wanted.end {
            let Some((mut input, size)) =
                opened.next().map_or_else(|| self.open_next(), |input| Ok(Some(input)))?
            else {
                break;
            };
            // Past a file's end, a border may as well be anywhere.
            let local = |byte: u64| {
                Some(byte.saturating_sub(offset)).filter(|&byte| byte < size.max(1)).unwrap_or(u64::MAX)
            };
            let range = local(wanted.start)..local(wanted.end);
            offset += size;
            if !input.profile.is_idle() {
                self.feed_input((&mut input, number), &range, &mut relay, feeder, settings)?;
            }
            number += 1;
        }
        Ok(())
    }

    /// The share of the job that has been read, if its size is known.
    fn progress(&self) -> Option<f64> {
        let range = self.range.as_ref()?;
        Some(self.meter.get().saturating_sub(range.start) as f64 / (range.end - range.start).max(1) as f64)
    }

    fn feed_input(
        &self,
        (input, number): (&mut Input, usize),
        range: &Range<u64>,
        relay: &mut Relay<Position>,
        feeder: &Feeder<QueuedChunk, Part>,
        settings: ReadSettings<'_>,
    ) -> Result<()> {
        let profile = Arc::clone(&input.profile);
        let open_input =
            settings.open_input(Arc::clone(&profile), number, self.shard.map_or(0, |shard| shard.index));
        let open_input = open_input.map_err(|error| Error::input(&profile.name, error))?;
        let needs = settings.needs;
        // Only the shard that sees the end can check a count at the top.
        let is_checkable =
            profile.declared_count.is_some() && range.end == u64::MAX && range.start != u64::MAX;
        let unread = (!needs.index && !is_checkable).then(|| input.jump(range.start)).flatten();
        let open_input = Arc::new(OpenInput { unread: unread.map(Unread::new), ..open_input });
        let line = profile.columns.kind.cells() as u64 + 1;
        let puzzles =
            self.range.as_ref().filter(|_| input.is_plain_text).map(|range| (range.end - range.start) / line);
        let most = Engine::largest_chunk(settings.schedule.chunk, puzzles);
        let mut starts_input = true;
        let mut progress_before = self.progress();
        loop {
            let remaining =
                self.range.as_ref().map(|range| range.end.saturating_sub(self.meter.get()) / line);
            let remaining = remaining.filter(|_| input.is_plain_text);
            let size = self
                .engine
                .chunk_bytes
                .unwrap_or_else(|| LINE * self.engine.chunk_size(profile.kind, most, remaining));
            let next = input
                .next_chunk(size, range, open_input.wants, self.engine.threads())
                .map_err(|error| self.failure(&open_input.profile.name, error))?;
            let ends_input = next.is_none();
            let has_news = is_checkable || starts_input && open_input.unread.is_some();
            let Some((chunk, is_ours)) = next.or(has_news.then_some((Chunk::Skipped(0), true))) else {
                return Ok(());
            };
            let progress = self.progress();
            let share = progress.zip(progress_before).map_or(0.0, |(now, before)| now - before);
            progress_before = progress;
            let open_input = Arc::clone(&open_input);
            let baton = relay.baton();
            feeder.feed(QueuedChunk {
                chunk,
                open_input,
                baton,
                starts_input,
                ends_input,
                is_ours,
                progress,
                share,
            })?;
            if ends_input {
                return Ok(());
            }
            starts_input = false;
        }
    }
}
