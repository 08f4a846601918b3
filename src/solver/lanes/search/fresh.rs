//! The first round of new puzzles.

use super::buckets::Buckets;
use super::{Search, TaskId};
use crate::grid::Grid;
use crate::solver::lanes::clock::Clock;
use crate::solver::lanes::kernel::{Branches, Pace};
use crate::solver::lanes::node::Fate;
use crate::solver::lanes::task::Order;

/// The round may end when no more than this many of 256 lanes still make progress.
const FRESH_STRAGGLERS: usize = 48;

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
        puzzles: &[Grid],
        solutions: &mut [Grid],
        limit: u64,
        mut report: impl FnMut(usize, Fresh, u64, &Clock),
    ) {
        let (count, first_slot) = (puzzles.len(), self.live);
        self.grids.fill(puzzles, self.lanes);
        self.kernel.load_grids(&self.grids);
        let tally = self.kernel.propagate(Pace {
            stragglers: count * FRESH_STRAGGLERS / 256,
            finish_off: true,
            thorough: false,
        });
        if tally.solved > 0 {
            self.kernel.store_grids(&mut self.grids);
        }
        if tally.solved == count {
            solutions.iter_mut().enumerate().for_each(|(lane, grid)| self.grids.unpack(lane, grid));
            let share = self.clock.bill(count);
            return (0..count).for_each(|index| report(index, Fresh::Solved, share, &self.clock));
        }

        self.kernel.choose_branches(Branches { best_pair: true, first_open_cell: false });
        self.kernel.store_nodes(&mut self.bank, first_slot);
        let share = self.clock.bill(count);
        self.live += count;
        let buckets = Buckets::sort(&self.bank, first_slot..self.live);
        for lane in buckets.of(Fate::Solved).map(|slot| slot - first_slot) {
            self.grids.unpack(lane, &mut solutions[lane]);
        }
        for fate in [Fate::Solved, Fate::Dead] {
            for slot in buckets.of(fate) {
                let outcome = if fate == Fate::Solved { Fresh::Solved } else { Fresh::Dead };
                report(slot - first_slot, outcome, share, &self.clock);
                self.vacate(slot);
            }
        }
        for slot in buckets.of(Fate::Moving).chain(buckets.of(Fate::Stuck)) {
            let id = self.new_task();
            self.tasks[id].account = share;
            self.start_in_slot(id, slot, limit, Order::Best);
            report(slot - first_slot, Fresh::Searching(id), share, &self.clock);
        }
        self.branch_stuck(&buckets);
        self.tidy();
    }
}
