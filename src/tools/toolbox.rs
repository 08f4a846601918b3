//! One thread's tools. Each is built when it is first used, and then kept for its buffers.

use std::sync::Arc;
use std::time::Duration;

use super::explainer::Explainer;
use super::rater::Rater;
use crate::puzzle::grid::Grid;
use crate::puzzle::minlex::Minlex;
use crate::puzzle::size::Size;
use crate::puzzle::status::Status;
use crate::solver::lanes::{Lister, Node, Propagator, Prover, Surveyor, Tracer};
use crate::solver::small::SmallSearch;
use crate::solver::{Backend, Batch, BatchSolver, Goal, Solver, Verdict, new_solver};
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
    prover: Option<Prover>,
    /// What was last proved of small grids.
    answers: Vec<bool>,
    lister: Option<Lister>,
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
            prover: None,
            answers: Vec::new(),
            lister: None,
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

    pub(super) fn for_helper(&self) -> Toolbox {
        let cancel = self.cancel.clone().asking(None);
        Toolbox::new(self.backend, &cancel).sharing(&self.workload).with_timeout(self.timeout)
    }

    /// A tool that was stopped is in the middle of a search.
    pub(super) fn drop_searches(&mut self) {
        self.rater = None;
        self.explainer = None;
        self.prover = None;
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

    /// For puzzles that a tool has made. They must all be of one size.
    pub fn solve(&mut self, batch: Batch, goal: Goal) -> Result<Batch> {
        self.cancel.check()?;
        self.solver.take_if(|(old, _)| *old != goal);
        let new = || (goal, new_solver(Solver::Lanes, batch.size(), self.backend, goal));
        let (_, solver) = self.solver.get_or_insert_with(new);
        Ok(solver.solve(batch))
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

    /// For each 9x9 node, whether it has 0 solutions, 1 or more (given as 2), and any one of them.
    pub fn count_up_to_two(&mut self, nodes: &[Node]) -> Result<&[(u8, Grid)]> {
        self.prover.get_or_insert_with(|| Prover::new(self.backend)).count_up_to_two(nodes, &self.cancel)
    }

    pub fn rater(&mut self) -> &mut Rater {
        self.rater.get_or_insert_with(|| Rater::new(self.backend, &self.cancel))
    }

    pub fn canonical(&mut self, size: Size, grid: &Grid) -> Result<Grid> {
        self.cancel.check()?;
        Ok(self.minlex.of_any_size(size, grid))
    }

    /// For each node, whether it has a solution. A small grid lies in a node's first cells.
    pub fn solvable(&mut self, size: Size, nodes: &[Node]) -> Result<&[bool]> {
        if !size.is_small() {
            return self
                .prover
                .get_or_insert_with(|| Prover::new(self.backend))
                .solvable(nodes, &self.cancel);
        }
        self.answers.clear();
        for node in nodes {
            self.cancel.check()?;
            self.answers.push(SmallSearch::among(size, |cell| node.digits(cell)).has_more());
        }
        Ok(&self.answers)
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

    /// Gives `emit` up to `limit` solutions of each puzzle of a solved batch, smallest first, with the
    /// puzzle's index. Stops at the first error.
    pub fn list(
        &mut self,
        batch: &Batch,
        limit: u64,
        mut emit: impl FnMut(usize, &Grid) -> Result<()>,
    ) -> Result<()> {
        let solvable = (0..batch.puzzles.len()).filter(|&index| batch.solution(index).is_some());
        if !batch.size().is_small() {
            let roots = solvable.map(|index| (index, Node::from(batch.puzzle(index))));
            let lister = self.lister.get_or_insert_with(|| Lister::new(self.backend));
            if batch.kind.is_pencilmarks() {
                lister.expect_pencilmarks();
            }
            return lister.list(roots, limit, &self.cancel, emit);
        }
        for index in solvable {
            for (_, grid) in (0..limit).zip(SmallSearch::new(batch.puzzle(index))) {
                self.cancel.check()?;
                emit(index, &grid)?;
            }
        }
        Ok(())
    }
}
