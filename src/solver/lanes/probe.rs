//! The kernel's steps, one at a time, for the benchmarks.

use kernel::{Bank, Choice, Kernel, Load, Pace, Packed};

use super::Backend;
use crate::puzzle::grid::Grid;

/// A kernel with a laneful of puzzles in it.
pub struct Probe {
    kernel: Box<dyn Kernel>,
    bank: Box<Bank>,
}

impl Probe {
    pub(crate) fn new(backend: Backend, puzzles: &[Grid]) -> Probe {
        let mut kernel = backend.kernel();
        let mut grids = Packed::new();
        grids.fill(puzzles.iter().take(kernel.lanes()).map(|puzzle| &puzzle.0), kernel.lanes());
        kernel.load_grids(&grids, false);
        Probe { kernel, bank: Bank::new() }
    }

    /// How many puzzles a step works on.
    pub fn lanes(&self) -> usize {
        self.kernel.lanes()
    }

    /// From planes to nodes, and back.
    pub fn transpose(&mut self) {
        self.kernel.store_nodes(&mut self.bank, 0);
        self.kernel.load_nodes(&self.bank);
    }

    /// One sweep, with the passes that open and close a round.
    pub fn sweep(&mut self) {
        self.kernel.propagate(Pace::plain(Load::Nodes, usize::MAX));
    }

    /// The choice of every lane's branch.
    pub fn choose(&mut self) {
        self.kernel.choose_branches(Some(Choice::Quick));
    }
}
