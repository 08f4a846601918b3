//! One thread's tools. Each is built when it is first used, and then kept for its buffers.

use std::sync::Arc;
use std::time::Duration;

use super::explainer::Explainer;
use super::rater::Rater;
use crate::puzzle::cells::Cells;
use crate::puzzle::grid::Grid;
use crate::puzzle::minlex::Minlex;
use crate::puzzle::shape::Shape;
use crate::puzzle::status::Status;
use crate::solver::lanes::{Propagator, Surveyor, Tracer};
use crate::solver::{Backend, Batch, BatchSolver, Goal, Oracle, Solver, Verdict, new_solver};
use crate::support::cancel::Cancel;
use crate::support::error::Result;
use crate::support::workload::{Portion, Workload};

pub(crate) struct Toolbox {
    backend: Backend,
    pub cancel: Cancel,
    pub(super) timeout: Option<Duration>,
    /// The former status of each puzzle on which a tool ran out of time.
    pub timed_out: Vec<Status>,
    pub(super) workload: Arc<Workload>,
    /// The chunk in hand, and the fraction of it that no slow work has yet stood for.
    chunk: (Portion, f64),
    minlex: Minlex,
    /// For whoever needs a batch for a moment. Fresh memory would cost a page fault every 4 KB.
    pub spare_batch: Batch,
    rater: Option<Rater>,
    explainer: Option<Explainer>,
    solver: Option<(Goal, Box<dyn BatchSolver>)>,
    oracle: Option<Oracle>,
    propagator: Option<Propagator>,
    surveyor: Option<Surveyor>,
    tracer: Option<Tracer>,
}

impl Toolbox {
    pub fn new(backend: Backend, cancel: &Cancel) -> Toolbox {
        Toolbox {
            backend,
            cancel: cancel.clone(),
            timeout: None,
            timed_out: Vec::new(),
            workload: Arc::default(),
            chunk: (Portion::default(), 0.0),
            minlex: Minlex::default(),
            spare_batch: Batch::default(),
            rater: None,
            explainer: None,
            solver: None,
            oracle: None,
            propagator: None,
            surveyor: None,
            tracer: None,
        }
    }

    /// For one of the threads of a run.
    pub fn sharing(self, workload: &Arc<Workload>) -> Toolbox {
        Toolbox { workload: Arc::clone(workload), ..self }
    }

    /// Before any tool is used.
    pub fn with_timeout(self, timeout: Option<Duration>) -> Toolbox {
        let cancel = if timeout.is_some() { self.cancel.with_own_deadline() } else { self.cancel };
        Toolbox { timeout, cancel, ..self }
    }

    /// Makes the tools of a helper, which gets no help itself.
    pub(super) fn for_helpers(&self) -> impl Fn() -> Toolbox + Sync + use<> {
        let Toolbox { backend, timeout, .. } = *self;
        let cancel = self.cancel.clone().asking(None);
        move || {
            Toolbox::new(backend, &cancel).sharing(&Arc::new(Workload::new(Some(1)))).with_timeout(timeout)
        }
    }

    /// A tool that was stopped is in the middle of a search.
    pub(super) fn drop_searches(&mut self) {
        self.rater = None;
        self.explainer = None;
        self.oracle = None;
        self.surveyor = None;
    }

    /// Slow work from now on counts towards this much of the run.
    pub fn begin_chunk(&mut self, chunk: Portion) {
        self.chunk = (chunk, 1.0);
    }

    /// A fraction of the chunk. All that are taken add up to no more than the whole.
    pub(super) fn take_portion(&mut self, fraction: f64) -> Portion {
        let (chunk, left) = &mut self.chunk;
        let taken = fraction.min(*left);
        *left -= taken;
        chunk.times(taken)
    }

    pub(super) fn explainer(&mut self) -> &mut Explainer {
        self.explainer.get_or_insert_with(|| Explainer::new(&self.cancel))
    }

    /// For puzzles that a tool has made. They must all be of one kind.
    pub fn solve(&mut self, batch: Batch, goal: Goal) -> Result<Batch> {
        if batch.len() == 0 {
            return Ok(batch);
        }
        self.solver.take_if(|(old, _)| *old != goal);
        let new = || (goal, new_solver(Solver::Lanes, batch.kind(), self.backend, goal));
        let (_, solver) = self.solver.get_or_insert_with(new);
        solver.solve(batch, &self.cancel)
    }

    /// Replaces the results of those puzzles of a solved batch that are `due`.
    pub fn solve_again(
        &mut self,
        batch: &mut Batch,
        goal: Goal,
        is_due: impl Fn(&Verdict) -> bool,
    ) -> Result<()> {
        let due: Vec<usize> = (0..batch.verdicts.len()).filter(|&at| is_due(&batch.verdicts[at])).collect();
        if !due.is_empty() {
            let solved = self.solve(batch.at(due.iter().copied()), goal)?;
            batch.take_results(&due, &solved);
        }
        Ok(())
    }

    pub fn oracle(&mut self) -> &mut Oracle {
        self.oracle.get_or_insert_with(|| Oracle::new(self.backend, &self.cancel))
    }

    pub fn rater(&mut self) -> &mut Rater {
        self.rater.get_or_insert_with(|| Rater::new(self.backend, &self.cancel))
    }

    pub fn canonical(&mut self, shape: Shape, cells: &[u8]) -> Result<Cells> {
        self.cancel.check()?;
        Ok(self.minlex.of_any_size(shape, cells))
    }

    pub(super) fn canonical_grid(&mut self, grid: &Grid) -> Result<Grid> {
        self.cancel.check()?;
        Ok(self.minlex.of(grid))
    }

    pub fn propagator(&mut self) -> &mut Propagator {
        self.propagator.get_or_insert_with(|| Propagator::new(self.backend))
    }

    pub fn surveyor(&mut self) -> &mut Surveyor {
        self.surveyor.get_or_insert_with(|| Surveyor::new(self.backend))
    }

    pub fn tracer(&mut self) -> &mut Tracer {
        self.tracer.get_or_insert_with(|| Tracer::new(self.backend))
    }
}
