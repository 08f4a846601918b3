//! Puzzles that are not read from an input. Each chunk loads its own, and stores its own results.

use std::ops::Range;
use std::time::Instant;

use super::engine::{Engine, USUAL_CHUNK};
use super::observer::{Observer, Progress};
use super::places::Places;
use super::schedule::Schedule;
use super::worker::{ThreadState, Work, drive};
use crate::pipeline::{Consumer, Feeder, Reply};
use crate::puzzle::column::PuzzleColumn;
use crate::puzzle::kind::PuzzleKind;
use crate::report::{Place, ReportData, Stats};
use crate::solver::needs_boards;
use crate::solver::{Batch, Goal, Solver, Verdict, new_solver};
use crate::support::error::Result;
use crate::tools::Toolbox;

/// So few puzzles are done one by one in less time than a pool takes to start and fill its lanes.
const FEW: u64 = 32;

/// Puzzles that any thread can get by their indices.
pub(crate) trait Puzzles: Sync {
    fn kind(&self) -> PuzzleKind;

    fn indices(&self) -> Range<u64>;

    /// Fills a batch that has no puzzles.
    fn load(&self, indices: Range<u64>, batch: &mut Batch, tools: &mut Toolbox) -> Result<()>;

    /// The indices, ascending, at which `load` gives a filler for something that is no puzzle.
    fn invalid(&self) -> &[u64] {
        &[]
    }

    /// Whether `load` only copies them.
    fn are_at_hand(&self) -> bool {
        true
    }

    /// How many puzzles the chunk that starts at `next` should hold.
    fn chunk_size(&self, engine: &Engine, next: u64) -> u64 {
        engine.chunk_size(self.kind(), USUAL_CHUNK, Some(self.indices().end - next)) as u64
    }
}

impl Puzzles for PuzzleColumn {
    fn kind(&self) -> PuzzleKind {
        self.kind()
    }

    fn indices(&self) -> Range<u64> {
        0..self.len() as u64
    }

    fn load(&self, indices: Range<u64>, batch: &mut Batch, _: &mut Toolbox) -> Result<()> {
        batch.puzzles.extend(self, indices.start as usize..indices.end as usize);
        Ok(())
    }
}

pub(super) fn chunks(puzzles: &dyn Puzzles, engine: &Engine) -> impl Iterator<Item = Range<u64>> {
    let Range { start: mut next, end } = puzzles.indices();
    std::iter::from_fn(move || {
        let first = Some(next).filter(|&next| next < end)?;
        next += puzzles.chunk_size(engine, first).min(end - first);
        Some(first..next)
    })
}

/// Starting a thread costs more than a few puzzles do.
pub(super) fn useful_threads(puzzles: &dyn Puzzles, engine: &Engine) -> usize {
    chunks(puzzles, engine).take(engine.threads()).count().max(1)
}

/// Puts the results of one chunk in their places. It is given the index of the chunk's first puzzle.
/// It hides their type, so that the pipeline is compiled once for all the jobs.
type Store<'a> = Box<dyn FnOnce(&mut Batch, u64, &mut Toolbox) -> Result<()> + Send + 'a>;

/// Makes a [`Store`] for each chunk in turn.
fn stores<'a, P: Places + 'a>(
    places: P,
    store: &'a (impl Fn(&mut Batch, u64, &mut Toolbox, P) -> Result<()> + Sync),
) -> impl FnMut(&Range<u64>) -> Store<'a> + Send {
    let mut unused = Some(places);
    move |indices| {
        let places = unused.take().expect("the rest are put back each time");
        let (ours, rest) = places.split((indices.end - indices.start) as usize);
        unused = Some(rest);
        Box::new(move |batch, first, tools| store(batch, first, tools, ours))
    }
}

pub(crate) struct SliceRun<'a> {
    pub engine: &'a Engine,
    pub observer: &'a mut dyn Observer,
}

impl SliceRun<'_> {
    /// `store` gets each batch, the index of its first puzzle, and the places for its results.
    /// Of several errors, the first in order wins.
    pub fn run<P: Places>(
        &mut self,
        goal: Option<Goal>,
        puzzles: &dyn Puzzles,
        places: P,
        store: impl Fn(&mut Batch, u64, &mut Toolbox, P) -> Result<()> + Sync,
    ) -> Result<()> {
        let work = SliceWork { puzzles, is_reported: false };
        self.work(work, goal, &mut stores(places, &store)).map(drop)
    }

    /// As `run`, with a report whose `kind` is `name`.
    pub fn run_and_report<P: Places>(
        &mut self,
        (name, goal): (&str, Goal),
        puzzles: &dyn Puzzles,
        places: P,
        store: impl Fn(&mut Batch, u64, &mut Toolbox, P) -> Result<()> + Sync,
    ) -> Result<ReportData> {
        let began = Instant::now();
        let work = SliceWork { puzzles, is_reported: true };
        let (engine, workers) = self.work(work, Some(goal), &mut stores(places, &store))?;
        Ok(engine.report((name, puzzles.kind()), began, workers))
    }

    /// Gives the engine that it used, and each thread's figures.
    fn work<'a>(
        &mut self,
        work: SliceWork<'a>,
        goal: Option<Goal>,
        next_store: &mut (dyn FnMut(&Range<u64>) -> Store<'a> + Send),
    ) -> Result<(Engine, Vec<Stats>)> {
        let engine = self.engine;
        let puzzles = work.puzzles;
        let indices = work.puzzles.indices();
        // Backtracking, or a large grid, can take long over any one puzzle, so even two are worth two threads.
        let few = if engine.solver == Solver::Backtrack || needs_boards(puzzles.kind()) { 1 } else { FEW };
        if puzzles.are_at_hand() && indices.end - indices.start <= few {
            let mut engine = engine.for_few();
            engine.cancel = engine.cancel.asking(self.observer.stop_question());
            let store = next_store(&indices);
            let stats = work.do_here((indices, store), &engine, goal)?;
            return Ok((engine, vec![stats]));
        }
        let read = |feeder: &Feeder<(Range<u64>, Store<'a>), ()>| {
            for indices in chunks(puzzles, engine) {
                let store = next_store(&indices);
                feeder.feed((indices, store))?;
            }
            Ok(())
        };
        let threads = useful_threads(puzzles, engine);
        let (workers, result) =
            drive(&work, (engine, threads), (puzzles.kind(), goal, Schedule::USUAL), read, self);
        result.map(|()| (engine.clone(), workers))
    }

    /// As `run`, where each puzzle has one result.
    pub fn collect<T: Clone + Default + Send>(
        &mut self,
        goal: Option<Goal>,
        puzzles: &dyn Puzzles,
        store: impl Fn(&mut Batch, u64, &mut Toolbox, &mut [T]) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let mut results = vec![T::default(); puzzles.indices().count()];
        self.run(goal, puzzles, &mut results[..], store)?;
        Ok(results)
    }
}

impl Consumer<()> for SliceRun<'_> {
    fn consume(&mut self, (): ()) -> Result<()> {
        self.wait()
    }

    fn wait(&mut self) -> Result<()> {
        self.observer.progress(Progress::default())
    }
}

struct SliceWork<'a> {
    puzzles: &'a dyn Puzzles,
    is_reported: bool,
}

impl<'a> Work for SliceWork<'a> {
    type Chunk = (Range<u64>, Store<'a>);
    type Ticket = (u64, Store<'a>);
    type Part = ();
    type Scratch = ();

    fn load(
        &self,
        (indices, store): Self::Chunk,
        batch: &mut Batch,
        thread: &mut ThreadState<()>,
    ) -> Result<(u64, Store<'a>)> {
        batch.clear_for(self.puzzles.kind());
        self.puzzles.load(indices.clone(), batch, &mut thread.tools).map(|()| (indices.start, store))
    }

    fn deliver(
        &self,
        (first, store): (u64, Store<'a>),
        batch: &mut Batch,
        thread: &mut ThreadState<()>,
        reply: Reply<()>,
    ) -> Result<()> {
        match self.finish((first, store), batch, thread) {
            Ok(()) => reply.finish(()),
            Err(error) => reply.fail(error),
        }
    }
}

impl<'a> SliceWork<'a> {
    fn finish(
        &self,
        (first, store): (u64, Store<'a>),
        batch: &mut Batch,
        thread: &mut ThreadState<()>,
    ) -> Result<()> {
        if self.is_reported {
            let invalid = self.puzzles.invalid();
            let ours = invalid[invalid.partition_point(|&index| index < first)..].iter();
            let count = batch.len();
            for offset in ours.map(|index| (index - first) as usize).take_while(|&offset| offset < count) {
                batch.verdicts[offset] = Verdict::INVALID;
            }
            let place = |puzzle| Place { index: Some(first + puzzle as u64), line: Some(0), in_shard: None };
            thread.stats.record(batch, "", place);
        }
        store(batch, first, &mut thread.tools)
    }

    /// Does one chunk on the calling thread.
    fn do_here(&self, chunk: (Range<u64>, Store<'a>), engine: &Engine, goal: Option<Goal>) -> Result<Stats> {
        let mut batch = Batch::default();
        let mut thread = ThreadState::new(engine, goal);
        let ticket = self.load(chunk, &mut batch, &mut thread)?;
        if let Some(goal) = goal {
            batch =
                new_solver(engine.solver, batch.kind(), engine.backend, goal).solve(batch, &engine.cancel)?;
        }
        self.finish(ticket, &mut batch, &mut thread).map(|()| thread.stats)
    }
}
