//! Runs the generator on the pipeline, where a chunk is a range of indices.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use super::emitter::{Emitter, Part};
use super::task::Needs;
use super::writer::Scribe;
use super::{Engine, Observer, Outcome, Request};
use crate::columns::Columns;
use crate::error::{Error, Result};
use crate::output::{self, Plan, Row, Sink};
use crate::pipeline::{self, Consumer, Reply, Worker};
use crate::report::{Stats, tally};
use crate::status::Status;
use crate::tools::generate::{Generated, Generator, Target, WAVE};
use crate::tools::minlex::Minlex;
use crate::tools::rating::Rater;

/// Which puzzles to make.
#[derive(Clone, Copy)]
pub(crate) struct Order<'a> {
    pub target: &'a Target,
    pub seed: u64,
    pub first: u64,
    pub count: u64,
}

struct GeneratorWorker<'a, Deliver> {
    generator: Generator,
    attempts: &'a AtomicU64,
    deliver: Deliver,
    stats: Stats,
}

/// What a worker does with the puzzles of one chunk, given the index of the first.
trait Deliver {
    type Part: Send;

    fn deliver(&mut self, first: u64, puzzles: Vec<Generated>, reply: Reply<Self::Part>) -> Result<()>;
}

impl<D: Deliver> Worker for GeneratorWorker<'_, D> {
    type Chunk = Range<u64>;
    type Part = D::Part;
    type Summary = Stats;

    fn admit(&mut self, indices: Range<u64>, reply: Reply<D::Part>) -> Result<()> {
        let puzzles = self.generator.generate(indices.clone(), self.attempts)?;
        self.stats.puzzles += puzzles.len() as u64;
        self.stats.add_status(Status::Unique, puzzles.len() as u64);
        self.stats.add(tally::ATTEMPTS, puzzles.iter().map(|puzzle| puzzle.attempts).sum());
        self.deliver.deliver(indices.start, puzzles, reply)
    }

    fn into_summary(self) -> Stats {
        self.stats
    }
}

fn drive<D: Deliver>(
    engine: &Engine,
    order: Order<'_>,
    attempts: &AtomicU64,
    new_deliverer: impl Fn() -> D + Sync,
    consumer: &mut impl Consumer<D::Part>,
) -> (Vec<Stats>, Result<()>) {
    let end = order.first + order.count;
    let is_choosy = order.target.rating.is_some() || order.target.clues.is_some();
    let read = |feeder: &pipeline::Feeder<Range<u64>, D::Part>| {
        let mut next = order.first;
        while next < end {
            // A choosy target fills its waves with more attempts at fewer puzzles, so the first
            // chunks are small, and the yield shows early.
            let most = if is_choosy { ((next - order.first) / 4).clamp(1, WAVE as u64) } else { WAVE as u64 };
            let size = order.count.div_ceil(engine.threads as u64).min(most).min(end - next);
            feeder.feed(next..next + size)?;
            next += size;
        }
        Ok(())
    };
    let new_worker = || GeneratorWorker {
        generator: Generator::new(order.target, order.seed, engine.backend, &engine.cancel),
        attempts,
        deliver: new_deliverer(),
        stats: Stats::default(),
    };
    pipeline::run(
        order.count.clamp(1, engine.threads as u64) as usize,
        &engine.cancel,
        read,
        new_worker,
        consumer,
    )
}

struct AsRows<'a> {
    order: Order<'a>,
    encoder: &'a output::Encoder,
    buffers: &'a super::emitter::Buffers,
    rater: Option<Rater>,
    minlex: Option<Minlex>,
}

impl Deliver for AsRows<'_> {
    type Part = Part;

    fn deliver(&mut self, first: u64, puzzles: Vec<Generated>, reply: Reply<Part>) -> Result<()> {
        let pairs = puzzles.iter().map(|made| (&made.puzzle, &made.solution));
        let ratings = self.rater.as_mut().map(|rater| rater.rate(pairs)).transpose()?.unwrap_or_default();
        let mut out = Emitter::new(self.encoder, "", reply, self.buffers);
        for (offset, made) in puzzles.iter().enumerate() {
            let canonical = self.minlex.as_mut().map(|minlex| minlex.of(&made.puzzle));
            out.row(&Row {
                puzzle: Some(&made.puzzle),
                solution: Some(&made.solution),
                canonical: canonical.as_ref(),
                rating: ratings.get(offset).copied(),
                ..Row::new(first + offset as u64, Status::Unique)
            })?;
        }
        let done = first - self.order.first + puzzles.len() as u64;
        out.finish(puzzles.len(), Some(done as f64 / self.order.count as f64))
    }
}

/// Adds the count of attempts to the progress that an observer hears.
struct WithAttempts<'a>(&'a mut dyn Observer, &'a AtomicU64);

impl Observer for WithAttempts<'_> {
    fn progress(&mut self, progress: super::Progress) -> Result<()> {
        self.0.progress(super::Progress { attempts: self.1.load(Ordering::Relaxed), ..progress })
    }
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn to_sink(
    engine: &Engine,
    request: &Request,
    order: Order<'_>,
    sink: Sink<'_>,
    observer: &mut dyn Observer,
) -> Outcome {
    let (began, attempts, mut workers) = (Instant::now(), AtomicU64::new(0), Vec::new());
    let mut observer = WithAttempts(observer, &attempts);
    let mut scribe = Scribe::new(&request.output, &mut observer);
    let result = order.target.check().and_then(|()| {
        let plan = Plan::new(&request.shape(None), &Columns::bare());
        let (needs, encoder) =
            (Needs::new(request, &plan), plan.encoder(&Columns::bare()).map_err(Error::Options)?);
        let mut writer =
            output::new_writer(&plan, sink).map_err(|error| Error::output(&request.output, error))?;
        if order.first > 0 {
            writer.continue_another();
        }
        scribe.writer = Some(writer);
        let buffers = scribe.buffers.clone();
        let new_deliverer = || AsRows {
            order,
            encoder: &encoder,
            buffers: &buffers,
            rater: needs.rating.then(|| Rater::new(engine.backend, &engine.cancel)),
            minlex: needs.canonical.then(Minlex::default),
        };
        let result;
        (workers, result) = drive(engine, order, &attempts, new_deliverer, &mut scribe);
        result.and_then(|()| scribe.finish_output())
    });
    let mut report = engine.report("generate", began, workers);
    (report.shard, report.seed) = (request.shard, Some(order.seed));
    Outcome { report, result }
}

struct AsTheyAre;

impl Deliver for AsTheyAre {
    type Part = Vec<Generated>;

    fn deliver(&mut self, _: u64, puzzles: Vec<Generated>, reply: Reply<Vec<Generated>>) -> Result<()> {
        reply.finish(puzzles)
    }
}

/// Hands the puzzles to `take`, in order.
pub(crate) fn to_memory(
    engine: &Engine,
    order: Order<'_>,
    mut take: impl FnMut(&Generated),
    observer: &mut dyn Observer,
) -> Result<()> {
    order.target.check()?;
    let take = |puzzles: Vec<Generated>| {
        puzzles.iter().for_each(&mut take);
        Ok(())
    };
    drive(engine, order, &AtomicU64::new(0), || AsTheyAre, &mut super::memory::Collector { take, observer }).1
}
