//! The threads and the solver that a run uses.

use std::num::NonZeroUsize;
use std::time::Instant;

use crate::puzzle::grid::CELLS;
use crate::report::{ReportData, SCHEMA, Stats};
use crate::solver::{Backend, Solver, nanoseconds};
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result};
use crate::support::simd::Simd;

pub(crate) const MOST_THREADS: usize = 1024;
const ALWAYS_ALLOWED: usize = 16;
const THREADS_PER_CORE: usize = 4;
/// The bytes of a plain line. Chunks are whole lanefuls of those, so no round runs part empty.
pub(crate) const LINE: usize = CELLS + 1;
const LANEFUL: usize = 512;
/// Large enough to make the hand-overs cheap, and small enough to stay in a core's cache.
pub(crate) const USUAL_CHUNK: usize = 4 * LANEFUL;

#[derive(Clone)]
pub(crate) struct Engine {
    /// How many threads were asked for, and how many a run may start.
    pub asked_threads: usize,
    pub threads: usize,
    pub solver: Solver,
    pub backend: Backend,
    pub cancel: Cancel,
    /// Overrides the size of chunks, in bytes.
    pub chunk_bytes: Option<usize>,
}

/// A report even of a run that failed, for what it did until then.
pub(crate) struct Outcome {
    pub report: ReportData,
    pub result: Result<()>,
}

impl Outcome {
    pub fn into_result(self) -> Result<ReportData> {
        self.result.map(|()| self.report)
    }
}

impl Engine {
    pub fn new(threads: Option<usize>, solver: Solver, simd: Simd) -> Result<Engine> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MOST_THREADS);
        let asked_threads = threads.unwrap_or_else(cores);
        if !(1..=MOST_THREADS).contains(&asked_threads) {
            return Err(Error::Options(format!("the number of threads must be from 1 to {MOST_THREADS}")));
        }
        let backend = Backend::new(simd).ok_or(Error::Simd(simd))?;
        // Far more threads than cores would only take turns, and hold up the chunks behind theirs.
        let threads = if asked_threads > ALWAYS_ALLOWED {
            asked_threads.min(ALWAYS_ALLOWED.max(THREADS_PER_CORE * cores()))
        } else {
            asked_threads
        };
        Ok(Engine { asked_threads, threads, solver, backend, cancel: Cancel::default(), chunk_bytes: None })
    }

    /// How many puzzles the next chunk should hold, up to `most`. Chunks shrink towards the end,
    /// so that the threads finish together.
    pub(super) fn chunk_size(&self, most: usize, remaining: Option<u64>) -> usize {
        let (least, most) = match self.solver {
            Solver::Lanes => (most.min(LANEFUL / 2), most),
            Solver::Backtrack => (1, most.min(LANEFUL / 2)),
        };
        let fair = remaining
            .filter(|_| self.threads > 1)
            .map_or(u64::MAX, |remaining| remaining / (4 * self.threads as u64));
        let size = (fair.min(most as u64) as usize).max(least);
        if size > LANEFUL { size / LANEFUL * LANEFUL } else { size }
    }

    /// The most puzzles that a chunk of a short job should hold. Each buffer costs a page fault for
    /// every 4 KB when it is first used, and a short job would hardly use it again.
    pub(super) fn largest_chunk(usual: usize, puzzles: Option<u64>) -> usize {
        let is_short = puzzles.is_some_and(|puzzles| puzzles < 16 * USUAL_CHUNK as u64);
        if is_short && usual == USUAL_CHUNK { LANEFUL } else { usual }
    }

    /// How many threads so many puzzles can keep busy.
    pub(super) fn threads_for(&self, most: usize, puzzles: u64) -> usize {
        let chunks = puzzles.div_ceil(self.chunk_size(most, Some(0)) as u64);
        chunks.clamp(1, self.threads as u64) as usize
    }

    pub(super) fn report(&self, kind: &str, began: Instant, workers: Vec<Stats>) -> ReportData {
        let mut report = ReportData {
            schema: SCHEMA,
            kind: kind.to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            threads: self.asked_threads,
            solver: self.solver.name().to_owned(),
            simd: if self.solver == Solver::Lanes { self.backend.simd().name() } else { "scalar" }.to_owned(),
            ..Stats::default().into_report()
        };
        let wall_ns = nanoseconds(began.elapsed());
        for stats in workers {
            report.absorb(&stats.into_report());
        }
        report.set_wall(wall_ns);
        report
    }
}
