//! Applies the rating ladder's rules to any number of nodes.

use kernel::{Bank, Fate, Kernel, Load, Node, Pace, Packed, Rules};

use super::Backend;
use crate::puzzle::grid::Grid;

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
        self.run(Some(rules), nodes, solutions)
    }

    /// As `close` with [`Rules::Locked`], but by the solver's sweep, which is much quicker and may
    /// stop short of the fixed point.
    pub fn tighten(&mut self, nodes: &mut [Node]) -> Vec<Fate> {
        self.run(None, nodes, &[])
    }

    fn run(&mut self, rules: Option<Rules>, nodes: &mut [Node], solutions: &[Grid]) -> Vec<Fate> {
        let mut fates = vec![Fate::Moving; nodes.len()];
        let lanes = self.lanes();
        let mut next = 0;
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
            if rules == Some(Rules::Subsets) {
                for (lane, &subject) in self.subjects.iter().enumerate() {
                    self.solutions.set(lane, &solutions[subject].0);
                }
                self.kernel.load_solutions(&self.solutions);
            }
            let stragglers = if next < nodes.len() { count * 5 / 8 } else { 0 };
            if let Some(rules) = rules {
                self.kernel.apply(rules, stragglers);
            } else {
                self.kernel.propagate(Pace::plain(Load::NewNodes, stragglers / 3));
            }
            self.kernel.store_nodes(&mut self.bank, 0);

            let mut kept = 0;
            for lane in 0..count {
                let subject = self.subjects[lane];
                let fate = self.bank.notes(lane).fate();
                if fate == Fate::Moving {
                    self.bank.copy(lane, kept);
                    self.subjects[kept] = subject;
                    kept += 1;
                } else {
                    nodes[subject] = self.bank.get(lane);
                    fates[subject] = fate;
                }
            }
            self.subjects.truncate(kept);
        }
    }
}
