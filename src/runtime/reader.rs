//! The reader thread: opens each input in turn, and feeds its chunks to the pool.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::command::Command;
use super::emitter::Part;
use super::engine::{Engine, LINE};
use super::needs::Needs;
use super::position::Position;
use super::select::{Location, Selection};
use super::unread::Unread;
use crate::input::{self, Chunk, FolderColumn, Hints, Input, Meter, Origin, Profile, Wants};
use crate::output::{Encoder, Field, Plan};
use crate::pipeline::{Baton, Feeder, Relay};
use crate::report::InputNote;
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result, bad_data, printable};
use crate::support::shard::Shard;

pub(crate) enum InputSpec {
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    Path {
        path: PathBuf,
        may_map: bool,
        folder_columns: Vec<FolderColumn>,
    },
    Reader {
        name: String,
        reader: Box<dyn Read + Send>,
    },
}

impl InputSpec {
    /// A file, or each file of a folder.
    #[cfg_attr(not(any(feature = "cli", feature = "python")), allow(dead_code))]
    pub fn all_at(path: &Path, may_map: bool) -> Result<Vec<InputSpec>> {
        let files =
            input::files_of(path).map_err(|error| Error::input(&path.display().to_string(), error))?;
        Ok(files
            .into_iter()
            .map(|(path, folder_columns)| InputSpec::Path { path, may_map, folder_columns })
            .collect())
    }

    pub fn open(self, hints: &Hints, meter: &Meter, cancel: &Cancel) -> std::io::Result<Input> {
        let name = self.name();
        let mut hints = hints.clone();
        let origin = match self {
            InputSpec::Path { path, may_map, folder_columns } => {
                hints.folder_columns = folder_columns;
                Origin::Path { path, may_map }
            }
            InputSpec::Reader { reader, .. } => Origin::Reader(reader),
        };
        input::open(&name, origin, &hints, meter, cancel)
    }

    pub fn name(&self) -> String {
        match self {
            InputSpec::Path { path, .. } => path.display().to_string(),
            InputSpec::Reader { name, .. } => name.clone(),
        }
    }

    /// Its size, and a checksum of samples from all over it. The same file has the same by any path.
    fn fingerprint(&self) -> std::io::Result<String> {
        const SAMPLES: u64 = 16;
        const SAMPLE: u64 = 4096;
        let (InputSpec::Path { path, .. }, Some(size)) = (self, self.size()) else {
            return Ok(String::new());
        };
        let mut file = File::open(path)?;
        let mut bytes = Vec::new();
        for sample in 0..=SAMPLES {
            file.seek(SeekFrom::Start(size.saturating_sub(SAMPLE) * sample / SAMPLES))?;
            (&file).take(SAMPLE).read_to_end(&mut bytes)?;
        }
        let mut checksum = flate2::Crc::new();
        checksum.update(&bytes);
        Ok(format!("{size}:{:08x}", checksum.sum()))
    }

    /// `None` for a stream.
    fn size(&self) -> Option<u64> {
        let InputSpec::Path { path, .. } = self else { return None };
        path.metadata().ok().filter(std::fs::Metadata::is_file).map(|metadata| metadata.len())
    }
}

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
    pub locations: Vec<Location>,
    /// Its columns that fields take the place of.
    pub overwritten: Vec<(usize, Field)>,
    pub warnings: Vec<String>,
}

/// What a run does with each input.
#[derive(Clone, Copy)]
pub(super) struct ReadSettings<'a> {
    pub command: &'a dyn Command,
    pub selection: &'a Selection,
    pub plans: &'a [Plan],
    pub needs: &'a Needs,
}

impl ReadSettings<'_> {
    fn open_input(self, profile: Arc<Profile>, number: usize, shard: u32) -> std::io::Result<OpenInput> {
        let encoders = self.plans.iter().map(|plan| Encoder::new(plan, &profile.columns).map_err(bad_data));
        let encoders = encoders.collect::<Result<_, _>>()?;
        let locations = self.selection.find_in(&profile)?;
        let overwritten: Vec<_> =
            self.plans.iter().flat_map(|plan| plan.overwritten(&profile.columns)).collect();
        let tested = locations
            .iter()
            .filter_map(|place| place.column)
            .chain(overwritten.iter().map(|(column, _)| *column));
        // A key that is no column comes with any other.
        let tested = tested.chain((self.selection.reads_columns() && profile.is_json()).then_some(0));
        let wants = profile.adapt(tested.fold(self.needs.wants, Wants::with_text_of));
        let is_ambiguous = self.selection.fields().any(|field| field == Field::Difficulty)
            && input::column_named(Field::Difficulty.name(), &profile.columns).is_ok();
        let ambiguity = is_ambiguous.then(|| {
            "difficulty is worked out afresh; for the input's own column, write input.difficulty".to_owned()
        });
        let warnings = self.command.inspect(&profile)?.into_iter().chain(ambiguity).collect();
        Ok(OpenInput {
            profile,
            encoders,
            number,
            shard,
            unread: None,
            wants,
            locations,
            overwritten,
            warnings,
        })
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
    pub fn useful_threads(&self, needs: &Needs) -> usize {
        match (&self.opened[..], self.waiting.len()) {
            ([(input, size)], 0) if input.is_plain_text && self.engine.chunk_bytes.is_none() => {
                let size = self
                    .range
                    .as_ref()
                    .filter(|_| !needs.index)
                    .map_or(*size, |range| range.end - range.start);
                self.engine.threads_for(needs.chunk, size.div_ceil(needs.kind.cells() as u64 + 1))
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
            // A part with no rows need not fit the others. Alone, it must still have the columns that are asked for.
            let is_idle = input.profile.lacks_records
                && self.hints.is_one_part
                && input.profile.declared_count.is_none();
            if !input.profile.is_blank && !is_idle {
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
        let most = Engine::largest_chunk(needs.chunk, puzzles);
        let mut starts_input = true;
        let mut progress_before = self.progress();
        loop {
            let remaining =
                self.range.as_ref().map(|range| range.end.saturating_sub(self.meter.get()) / line);
            let remaining = remaining.filter(|_| input.is_plain_text);
            let size =
                self.engine.chunk_bytes.unwrap_or_else(|| LINE * self.engine.chunk_size(most, remaining));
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
