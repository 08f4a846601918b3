//! The first round of new puzzles.

use kernel::grid::GridCells;
use kernel::{Load, Pace};

use super::{Search, TaskId};
use crate::solver::clock::Clock;
use crate::solver::lanes::shares;
use crate::solver::lanes::task::{Order, Task};

/// The round may end when no more than this many of 256 lanes still make progress.
const FRESH_STRAGGLERS: usize = 56;

/// What a round of fresh puzzles gave.
pub(in crate::solver::lanes) enum Fresh {
    Solved,
    Dead,
    Searching(TaskId),
}

impl Search {
    /// Takes up to a laneful of puzzles through one round, from grid to grid. Most need no more,
    /// and never become nodes. Needs idle lanes. `report` gets each puzzle's index, its outcome
    /// and its share of the round.
    #[inline(never)]
    pub fn fresh_round(
        &mut self,
        puzzles: &[GridCells],
        solutions: &mut [GridCells],
        (limit, order): (u64, Order),
        mut report: impl FnMut(usize, Fresh, u64, &Clock),
    ) {
        debug_assert!(self.has_idle_lanes());
        let count = puzzles.len();
        self.grids.fill(puzzles.iter(), self.lanes);
        let in_cell_order = order == Order::Cell;
        self.kernel.load_grids(&self.grids, in_cell_order);
        let stragglers = count * FRESH_STRAGGLERS / 256;
        let fates = self.kernel.propagate(Pace::plain(Load::Grids, stragglers));
        if fates.solved.count() == count {
            self.kernel.store_grids(&mut self.grids);
            solutions.iter_mut().enumerate().for_each(|(lane, grid)| self.grids.get(lane).unpack(grid));
            let share = shares::share(self.clock.bill(), count);
            return (0..count).for_each(|index| report(index, Fresh::Solved, share, &self.clock));
        }

        self.kernel.choose_branches((!in_cell_order).then(|| self.trend.choice()));
        let first_slot = self.take_new_slots(count);
        self.kernel.store_nodes_and_grids(&mut self.bank, first_slot);
        let share = shares::share(self.clock.bill(), count);
        fates.solved.for_each(|lane| {
            self.bank.grid(first_slot + lane).unpack(&mut solutions[lane]);
            report(lane, Fresh::Solved, share, &self.clock);
            self.vacate(first_slot + lane);
        });
        fates.dead.below(count).for_each(|lane| {
            report(lane, Fresh::Dead, share, &self.clock);
            self.vacate(first_slot + lane);
        });
        let task = Task { limit, order, account: share, ..Task::IDLE };
        self.note_started(fates.open.count(), &task);
        fates.open.for_each(|lane| {
            let id = self.free_id();
            self.start_in_slot(id, first_slot + lane, task);
            report(lane, Fresh::Searching(id), share, &self.clock);
        });
        self.branch(&fates, first_slot);
        self.tidy();
    }
}
