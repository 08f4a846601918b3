//! The first round of new puzzles.

use kernel::grid::GridCells;
use kernel::{Lanes, Load, Pace};

use super::{Search, TaskId};
use crate::solver::lanes::shares;
use crate::solver::lanes::task::{Order, Task};

/// The round may end when no more than this many of 256 lanes still make progress.
const FRESH_STRAGGLERS: usize = 56;

/// What a round of fresh puzzles gave. Those that are not dead, and have no search, are solved.
pub(in crate::solver::lanes) struct FreshRound {
    /// Each puzzle's, of the round's time.
    pub share: u64,
    pub dead: Lanes,
    pub searches: usize,
}

impl Search {
    /// Takes up to a laneful of puzzles through one round, from grid to grid. Most need no more,
    /// and never become nodes. Needs idle lanes. `note_search` gets the index of each that does, and
    /// its search. Such a puzzle's solution is rubbish.
    #[inline(never)]
    pub fn fresh_round(
        &mut self,
        puzzles: &[GridCells],
        solutions: &mut [GridCells],
        (limit, order): (u64, Order),
        mut note_search: impl FnMut(usize, TaskId),
    ) -> FreshRound {
        debug_assert!(self.has_idle_lanes());
        let count = puzzles.len();
        self.grids.fill(puzzles.iter(), self.lanes);
        let in_cell_order = order == Order::Cell;
        self.kernel.load_grids(&self.grids, in_cell_order);
        let stragglers = count * FRESH_STRAGGLERS / 256;
        let fates = self.kernel.propagate(Pace::plain(Load::Grids, stragglers));
        let dead = fates.dead.below(count);
        let searches = fates.open.count();
        if fates.solved.count() == count {
            self.kernel.store_grids(&mut self.grids);
            solutions.iter_mut().enumerate().for_each(|(lane, grid)| self.grids.get(lane).unpack(grid));
            let share = shares::share(self.clock.bill(), count);
            return FreshRound { share, dead, searches };
        }

        self.kernel.choose_branches((!in_cell_order).then(|| self.trend.choice()));
        let first_slot = self.take_new_slots(count);
        self.kernel.store_nodes_and_grids(&mut self.bank, first_slot);
        let share = shares::share(self.clock.bill(), count);
        // All in a row is quicker than picking the solved ones, and brings the others' room into the cache.
        solutions
            .iter_mut()
            .enumerate()
            .for_each(|(lane, grid)| self.bank.grid(first_slot + lane).unpack(grid));
        fates.solved.for_each(|lane| self.vacate(first_slot + lane));
        dead.for_each(|lane| self.vacate(first_slot + lane));
        let task = self.running(Task { limit, order, account: share, ..Task::IDLE });
        self.note_started(searches, &task.0);
        fates.open.for_each(|lane| {
            let id = self.free_id();
            self.start_in_slot(id, first_slot + lane, &task);
            note_search(lane, id);
        });
        self.branch(&fates, first_slot);
        self.tidy();
        FreshRound { share, dead, searches }
    }
}
