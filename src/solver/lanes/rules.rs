//! Applies the rating ladder's rules to any number of nodes.

use super::Backend;
use super::bank::Bank;
use super::kernel::{Kernel, Rules};
use super::node::{Fate, Node};
use super::packed::Packed;
use crate::grid::Grid;

pub(crate) struct Propagator {
    kernel: Box<dyn Kernel>,
    bank: Box<Bank>,
    /// By lane: which node it holds.
    subjects: Vec<usize>,
    solutions: Box<Packed>,
}

impl Propagator {
    pub fn new(backend: Backend) -> Propagator {
        let kernel = backend.kernel();
        Propagator { kernel, bank: Bank::new(), subjects: Vec::new(), solutions: Packed::new() }
    }

    pub fn lanes(&self) -> usize {
        self.kernel.lanes()
    }

    /// Takes every node to the fixed point of `rules`, and gives its fate, never `Moving`.
    /// [`Rules::Subsets`] needs a solution of each node; the other rules ignore `solutions`.
    pub fn close(&mut self, rules: Rules, nodes: &mut [Node], solutions: &[Grid]) -> Vec<Fate> {
        let mut fates = vec![Fate::Moving; nodes.len()];
        let (lanes, mut next) = (self.lanes(), 0);
        loop {
            while self.subjects.len() < lanes && next < nodes.len() {
                self.bank.set(self.subjects.len(), &nodes[next]);
                self.subjects.push(next);
                next += 1;
            }
            let count = self.subjects.len();
            if count == 0 {
                return fates;
            }
            self.bank.vacate(count..lanes);
            self.kernel.load_nodes(&self.bank);
            if rules == Rules::Subsets {
                for (lane, &subject) in self.subjects.iter().enumerate() {
                    self.solutions.set(lane, &solutions[subject]);
                }
                self.kernel.load_solutions(&self.solutions);
            }
            self.kernel.apply(rules, if next < nodes.len() { count / 2 } else { 0 });
            self.kernel.store_nodes(&mut self.bank, 0);

            let mut kept = 0;
            for lane in 0..count {
                let (subject, fate) = (self.subjects[lane], self.bank.notes(lane).fate());
                if fate == Fate::Moving {
                    self.bank.copy(lane, kept);
                    self.subjects[kept] = subject;
                    kept += 1;
                } else {
                    self.bank.copy_out(lane, &mut nodes[subject]);
                    fates[subject] = fate;
                }
            }
            self.subjects.truncate(kept);
        }
    }
}
