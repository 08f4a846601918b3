//! Runs jobs on puzzles in memory. Each chunk reads its own puzzles and writes its own results.

use std::ops::Range;
use std::time::Instant;

use super::engine::USUAL_CHUNK;
use super::in_flight::InFlight;
use super::{Engine, Observer, Progress};
use crate::error::Result;
use crate::grid::Grid;
use crate::pipeline::{self, Consumer, Feeder, Reply, Worker};
use crate::report::{ReportData, Stats};
use crate::solver::{Batch, Goal};

pub(super) struct Collector<'a, Take> {
    pub take: Take,
    pub observer: &'a mut dyn Observer,
}

impl<Part, Take: FnMut(Part) -> Result<()>> Consumer<Part> for Collector<'_, Take> {
    fn consume(&mut self, part: Part) -> Result<()> {
        (self.take)(part)?;
        self.observer.progress(Progress::default())
    }

    fn wait(&mut self) -> Result<()> {
        self.observer.progress(Progress::default())
    }
}

/// Where the results of consecutive puzzles go.
pub(crate) trait Results: Send + Sized {
    /// Splits off the places of the first `count` puzzles.
    fn split(self, count: usize) -> (Self, Self);
}

impl<T: Send> Results for &mut [T] {
    fn split(self, count: usize) -> (Self, Self) {
        self.split_at_mut(count)
    }
}

impl<A: Results, B: Results> Results for (A, B) {
    fn split(self, count: usize) -> (Self, Self) {
        let (a, b) = (self.0.split(count), self.1.split(count));
        ((a.0, b.0), (a.1, b.1))
    }
}

/// Puzzles that any thread can read.
pub(crate) trait Puzzles: Sync {
    fn count(&self) -> usize;

    fn append(&self, range: Range<usize>, to: &mut Vec<Grid>) -> Result<()>;
}

impl Puzzles for &[Grid] {
    fn count(&self) -> usize {
        self.len()
    }

    fn append(&self, range: Range<usize>, to: &mut Vec<Grid>) -> Result<()> {
        to.extend_from_slice(&self[range]);
        Ok(())
    }
}

pub(crate) struct MemoryJob<'a> {
    pub engine: &'a Engine,
    pub kind: &'a str,
    /// `None` if nothing has to be solved.
    pub goal: Option<Goal>,
    pub puzzles: &'a dyn Puzzles,
}

impl MemoryJob<'_> {
    /// Each thread makes one `finish`, which gets each of its batches, the index of that batch's
    /// first puzzle, and the places for its results. Of several errors, the first in order wins.
    pub fn run<R: Results, Finish: FnMut(&Batch, usize, R) -> Result<()>>(
        &self,
        results: R,
        new_finish: impl Fn() -> Finish + Sync,
        observer: &mut dyn Observer,
    ) -> Result<ReportData> {
        let (engine, count, began) = (self.engine, self.puzzles.count(), Instant::now());
        let read = |feeder: &Feeder<(Range<usize>, R), Result<()>>| {
            let (mut next, mut results) = (0, results);
            while next < count {
                let size = engine.chunk_size(USUAL_CHUNK, Some((count - next) as u64)).min(count - next);
                let (ours, rest) = results.split(size);
                feeder.feed((next..next + size, ours))?;
                (next, results) = (next + size, rest);
            }
            Ok(())
        };
        let new_worker = || MemoryWorker {
            puzzles: self.puzzles,
            in_flight: self.goal.map(|goal| InFlight::new(engine, goal)),
            finish: new_finish(),
            spares: Vec::new(),
            stats: Stats::default(),
        };
        let threads = engine.threads_for(USUAL_CHUNK, count as u64);
        let mut collector = Collector { take: |outcome: Result<()>| outcome, observer };
        let (workers, result) = pipeline::run(threads, &engine.cancel, read, new_worker, &mut collector);
        result.map(|()| engine.report(self.kind, began, workers))
    }
}

/// The index of a batch's first puzzle, the places for its results, and the way to the caller.
type Destination<R> = (usize, R, Reply<Result<()>>);

struct MemoryWorker<'a, R, Finish> {
    puzzles: &'a dyn Puzzles,
    in_flight: Option<InFlight<Destination<R>>>,
    finish: Finish,
    spares: Vec<Batch>,
    stats: Stats,
}

impl<R: Results, Finish: FnMut(&Batch, usize, R) -> Result<()>> MemoryWorker<'_, R, Finish> {
    fn finish(&mut self, batch: Batch, (first, results, reply): Destination<R>) -> Result<()> {
        if self.in_flight.is_some() {
            self.stats.record(&batch, "", |puzzle| ((first + puzzle) as u64, 0));
        }
        let outcome = (self.finish)(&batch, first, results);
        self.spares.push(batch);
        reply.finish(outcome)
    }
}

impl<R: Results, Finish: FnMut(&Batch, usize, R) -> Result<()>> Worker for MemoryWorker<'_, R, Finish> {
    type Chunk = (Range<usize>, R);
    type Part = Result<()>;
    type Summary = Stats;

    fn admit(&mut self, (range, results): Self::Chunk, reply: Reply<Result<()>>) -> Result<()> {
        let (mut batch, first) = (self.spares.pop().unwrap_or_default(), range.start);
        batch.puzzles.clear();
        match (self.puzzles.append(range, &mut batch.puzzles), &mut self.in_flight) {
            (Err(error), _) => return reply.finish(Err(error)),
            (Ok(()), Some(in_flight)) => in_flight.submit(batch, (first, results, reply)),
            (Ok(()), None) => self.finish(batch, (first, results, reply))?,
        }
        Ok(())
    }

    fn is_idle(&self) -> bool {
        self.in_flight.as_ref().is_none_or(InFlight::is_idle)
    }

    fn has_room(&self) -> bool {
        self.in_flight.as_ref().is_some_and(InFlight::has_room)
    }

    fn step(&mut self) -> Result<()> {
        self.in_flight
            .as_mut()
            .and_then(InFlight::advance)
            .map_or(Ok(()), |(batch, context)| self.finish(batch, context))
    }

    fn into_summary(self) -> Stats {
        self.stats
    }
}
