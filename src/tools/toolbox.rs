//! One thread's tools. Each is built when it is first used, and then kept for its buffers.

use super::rater::Rater;
use crate::puzzle::grid::Grid;
use crate::puzzle::minlex::Minlex;
use crate::puzzle::size::Size;
use crate::solver::lanes::{Lister, Node, Propagator, Prover, Surveyor, Tracer};
use crate::solver::small::SmallSearch;
use crate::solver::{Backend, Batch};
use crate::support::cancel::Cancel;
use crate::support::error::Result;

pub(crate) struct Toolbox {
    backend: Backend,
    pub cancel: Cancel,
    minlex: Minlex,
    /// For whoever needs a batch for a moment. Fresh memory would cost a page fault every 4 KB.
    pub spare_batch: Batch,
    rater: Option<Rater>,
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
            minlex: Minlex::default(),
            spare_batch: Batch::default(),
            rater: None,
            prover: None,
            answers: Vec::new(),
            lister: None,
            propagator: None,
            surveyor: None,
            tracer: None,
        }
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
