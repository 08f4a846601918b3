//! The threads and the solver that a run uses.

use std::sync::Arc;
use std::time::Instant;

use crate::puzzle::grid::CELLS;
use crate::puzzle::kind::PuzzleKind;
use crate::report::{ReportData, SCHEMA, Stats};
use crate::solver::{Backend, Solver, nanoseconds, needs_boards};
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result};
use crate::support::simd::Simd;
use crate::support::workload::{MOST_THREADS, Workload};

/// The bytes of a plain line. Chunks are whole lanefuls of those, so no round runs part empty.
pub(crate) const LINE: usize = CELLS + 1;
const LANEFUL: usize = 512;
/// Large enough to make the hand-overs cheap, and small enough to stay in a core's cache.
pub(crate) const USUAL_CHUNK: usize = 4 * LANEFUL;

#[derive(Clone)]
pub(crate) struct Engine {
    pub workload: Arc<Workload>,
    /// It works on the calling thread.
    is_for_few: bool,
    pub solver: Solver,
    /// Whether a few puzzles may go to [`Solver::Single`] instead.
    is_default_solver: bool,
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
        if threads.is_some_and(|threads| !(1..=MOST_THREADS).contains(&threads)) {
            return Err(Error::Options(format!("the number of threads must be from 1 to {MOST_THREADS}")));
        }
        Ok(Engine {
            workload: Arc::new(Workload::new(threads)),
            is_for_few: false,
            solver,
            is_default_solver: solver == Solver::Lanes && simd == Simd::Auto,
            backend: Backend::new(simd).ok_or(Error::Simd(simd))?,
            cancel: Cancel::default(),
            chunk_bytes: None,
        })
    }

    /// For a part of a run that may be stopped by itself.
    pub(super) fn apart(&self) -> Engine {
        Engine { cancel: self.cancel.clone().apart(), ..self.clone() }
    }

    /// The engine for a few puzzles, on the calling thread.
    pub(super) fn for_few(&self) -> Engine {
        let solver = if self.is_default_solver { Solver::Single } else { self.solver };
        Engine { is_for_few: true, solver, ..self.clone() }
    }

    pub fn asked_threads(&self) -> usize {
        if self.is_for_few {
            self.workload.known_threads().unwrap_or(1)
        } else {
            self.workload.asked_threads()
        }
    }

    /// How many a run may start.
    pub fn threads(&self) -> usize {
        self.workload.threads()
    }

    /// How many puzzles the next chunk should hold, up to `most`. Chunks shrink towards the end,
    /// so that the threads finish together.
    pub(super) fn chunk_size(&self, kind: PuzzleKind, most: usize, remaining: Option<u64>) -> usize {
        let are_quick = self.solver == Solver::Lanes && !needs_boards(kind);
        let (least, most) =
            if are_quick { (most.min(LANEFUL / 2), most) } else { (1, most.min(LANEFUL / 2)) };
        let fair = remaining
            .filter(|_| self.threads() > 1)
            .map_or(u64::MAX, |remaining| remaining / (4 * self.threads() as u64));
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
    pub(super) fn threads_for(&self, kind: PuzzleKind, most: usize, puzzles: u64) -> usize {
        let chunks = puzzles.div_ceil(self.chunk_size(kind, most, Some(0)) as u64);
        chunks.clamp(1, self.threads() as u64) as usize
    }

    /// Of the solver and the back end that do the work.
    pub fn names_for(&self, kind: PuzzleKind) -> (&'static str, &'static str) {
        let solver = self.solver.for_kind(kind);
        let has_vectors = solver == Solver::Lanes || solver == Solver::Single && needs_boards(kind);
        (solver.name(), if has_vectors { self.backend.simd().name() } else { "scalar" })
    }

    pub(super) fn report(
        &self,
        (name, kind): (&str, PuzzleKind),
        began: Instant,
        workers: Vec<Stats>,
    ) -> ReportData {
        let wall_ns = nanoseconds(began.elapsed());
        let (solver, simd) = self.names_for(kind);
        let mut parts = workers.into_iter().map(Stats::into_report);
        let mut report = ReportData {
            schema: SCHEMA,
            kind: name.to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            threads: self.asked_threads(),
            solver: solver.to_owned(),
            simd: simd.to_owned(),
            ..parts.next().unwrap_or_else(|| Stats::default().into_report())
        };
        parts.for_each(|part| report.absorb(&part));
        report.set_wall(wall_ns);
        report
    }
}
