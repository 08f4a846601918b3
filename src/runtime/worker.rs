//! The one worker: it loads a chunk's puzzles, solves them if that is needed, and delivers them.

use std::collections::VecDeque;

use super::engine::Engine;
use super::schedule::Schedule;
use crate::pipeline::{self, Consumer, Feeder, Reply, Worker};
use crate::puzzle::kind::PuzzleKind;
use crate::report::Stats;
use crate::solver::{Batch, BatchSolver, Goal, new_solver};
use crate::support::error::Result;
use crate::tools::Toolbox;

/// Where a run's puzzles come from, and where its results go.
pub(super) trait Work: Sync {
    type Chunk: Send;
    /// What must be remembered about a chunk while its puzzles are in the solver.
    type Ticket;
    type Part: Send;
    /// Buffers that a thread keeps from one chunk to the next.
    type Scratch: Default;

    /// Replaces the puzzles of `batch`.
    fn load(
        &self,
        chunk: Self::Chunk,
        batch: &mut Batch,
        thread: &mut ThreadState<Self::Scratch>,
    ) -> Result<Self::Ticket>;

    fn deliver(
        &self,
        ticket: Self::Ticket,
        batch: &mut Batch,
        thread: &mut ThreadState<Self::Scratch>,
        reply: Reply<Self::Part>,
    ) -> Result<()>;
}

/// What each thread has to itself.
pub(super) struct ThreadState<Scratch> {
    pub tools: Toolbox,
    pub stats: Stats,
    pub scratch: Scratch,
}

impl<Scratch: Default> ThreadState<Scratch> {
    pub fn new(engine: &Engine, goal: Option<Goal>) -> ThreadState<Scratch> {
        let timeout = goal.and_then(|goal| goal.timeout);
        let tools =
            Toolbox::new(engine.backend, &engine.cancel).sharing(&engine.workload).with_timeout(timeout);
        ThreadState { tools, stats: Stats::default(), scratch: Scratch::default() }
    }
}

/// Runs `work` on each chunk that `read` feeds. The figures cover what was done, even after an error.
pub(super) fn drive<W: Work>(
    work: &W,
    (engine, threads): (&Engine, usize),
    (kind, goal, schedule): (PuzzleKind, Option<Goal>, Schedule),
    read: impl FnOnce(&Feeder<W::Chunk, W::Part>) -> Result<()> + Send,
    consumer: &mut impl Consumer<W::Part>,
) -> (Vec<Stats>, Result<()>) {
    let new_worker = || SolvingWorker {
        work,
        solver: goal.map(|goal| new_solver(engine.solver, kind, engine.backend, goal)),
        takes_several: !schedule.is_slow_after_solving,
        in_solver: VecDeque::new(),
        spares: Vec::new(),
        thread: ThreadState::new(engine, goal),
    };
    pipeline::run(threads, &engine.cancel, read, new_worker, consumer)
}

struct SolvingWorker<'a, W: Work> {
    work: &'a W,
    solver: Option<Box<dyn BatchSolver>>,
    takes_several: bool,
    /// Oldest first.
    in_solver: VecDeque<(W::Ticket, Reply<W::Part>)>,
    spares: Vec<Batch>,
    thread: ThreadState<W::Scratch>,
}

impl<W: Work> SolvingWorker<'_, W> {
    fn deliver(&mut self, mut batch: Batch, ticket: W::Ticket, reply: Reply<W::Part>) -> Result<()> {
        self.work.deliver(ticket, &mut batch, &mut self.thread, reply)?;
        self.spares.push(batch);
        Ok(())
    }
}

impl<W: Work> Worker for SolvingWorker<'_, W> {
    type Chunk = W::Chunk;
    type Part = W::Part;
    type Summary = Stats;

    fn admit(&mut self, chunk: W::Chunk, reply: Reply<W::Part>) -> Result<()> {
        let mut batch = self.spares.pop().unwrap_or_default();
        match (self.work.load(chunk, &mut batch, &mut self.thread), &mut self.solver) {
            (Err(error), _) => reply.fail(error),
            (Ok(ticket), None) => self.deliver(batch, ticket, reply),
            (Ok(ticket), Some(solver)) => {
                solver.submit(batch);
                self.in_solver.push_back((ticket, reply));
                Ok(())
            }
        }
    }

    fn is_idle(&self) -> bool {
        self.in_solver.is_empty()
    }

    fn has_room(&self) -> bool {
        self.takes_several && self.solver.as_ref().is_some_and(|solver| solver.has_room())
    }

    fn step(&mut self) -> Result<()> {
        let Some(solver) = &mut self.solver else { return Ok(()) };
        let Some(batch) = solver.take_finished() else {
            solver.step();
            return Ok(());
        };
        self.in_solver.pop_front().map_or(Ok(()), |(ticket, reply)| self.deliver(batch, ticket, reply))
    }

    fn into_summary(self) -> Stats {
        self.thread.stats
    }
}
