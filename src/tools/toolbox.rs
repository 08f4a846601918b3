//! One thread's tools. Each is built when it is first used, and then kept for its buffers.

use super::minlex::Minlex;
use super::rater::Rater;
use crate::solver::lanes::{Lister, Propagator, Prover, Surveyor, Tracer};
use crate::solver::{Backend, Batch};
use crate::support::cancel::Cancel;

pub(crate) struct Toolbox {
    backend: Backend,
    pub cancel: Cancel,
    pub minlex: Minlex,
    /// For whoever needs a batch for a moment. Fresh memory would cost a page fault every 4 KB.
    pub spare_batch: Batch,
    rater: Option<Rater>,
    prover: Option<Prover>,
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
            lister: None,
            propagator: None,
            surveyor: None,
            tracer: None,
        }
    }

    pub fn rater(&mut self) -> &mut Rater {
        self.rater.get_or_insert_with(|| Rater::new(self.backend, &self.cancel))
    }

    pub fn prover(&mut self) -> &mut Prover {
        self.prover.get_or_insert_with(|| Prover::new(self.backend))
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

    pub fn lister(&mut self) -> &mut Lister {
        self.lister.get_or_insert_with(|| Lister::new(self.backend))
    }
}
