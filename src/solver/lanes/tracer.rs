//! Takes solved puzzles through the kernel's tracing, a laneful at a time.

use kernel::{Bank, Kernel, Packed};

use super::Backend;
use crate::puzzle::grid::CELLS;
use crate::puzzle::trace::Trace;
use crate::solver::batch::Batch;

/// Fills the spare lanes, and needs no step.
const FULL: [u8; CELLS] = [1; CELLS];

pub(crate) struct Tracer {
    kernel: Box<dyn Kernel>,
    grids: [Box<Packed>; 2],
    banks: [Box<Bank>; 2],
}

impl Tracer {
    pub fn new(backend: Backend) -> Tracer {
        Tracer {
            kernel: backend.kernel(),
            grids: [Packed::new(), Packed::new()],
            banks: [Bank::new(), Bank::new()],
        }
    }

    /// `None` for a puzzle that has no solution.
    pub fn trace(&mut self, batch: &Batch) -> Vec<Option<Trace>> {
        let mut traces = vec![None; batch.len()];
        let mut order: Vec<usize> =
            (0..traces.len()).filter(|&index| batch.solution(index).is_some()).collect();
        // A laneful takes as long as its longest trace, so like goes with like.
        order.sort_by_key(|&index| batch.verdicts[index].guesses.min(4));
        let lanes = self.kernel.lanes();
        let [puzzles, solutions] = &mut self.grids;
        let [steps, techniques] = &mut self.banks;
        for group in order.chunks(lanes) {
            for lane in 0..lanes {
                let index = group.get(lane).copied();
                puzzles.set(lane, index.map_or(&FULL, |index| &batch.puzzles.givens.nines()[index]));
                solutions.set(lane, index.map_or(&FULL, |index| &batch.solutions.nines()[index]));
            }
            self.kernel.load_grids(puzzles, false);
            self.kernel.load_solutions(solutions);
            self.kernel.trace([steps, techniques]);
            for (lane, &index) in group.iter().enumerate() {
                let bytes = |bank: &Bank| {
                    bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&bank.get(lane).0)[..CELLS])
                };
                traces[index] = Some(Trace { steps: bytes(steps), techniques: bytes(techniques) });
            }
        }
        traces
    }
}
