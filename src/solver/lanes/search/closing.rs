//! What becomes of a solved or dead lane: its search backtracks, or ends.

use kernel::{Bank, Fates, Lanes, PackedGrid};

use super::list::in_bounds;
use super::{Search, VACANT};
use crate::solver::lanes::stacks::EMPTY;
use crate::solver::lanes::task::{Order, Phase};

/// Past this many first solutions in a round, encoding all lanes beats reading each node.
const BULK_SOLUTIONS: usize = 8;

#[inline(always)]
fn solution(bank: &Bank, slot: usize, in_bulk: bool) -> PackedGrid {
    if in_bulk { bank.grid(slot) } else { PackedGrid::new(&bank.get(slot).solution()) }
}

impl Search {
    /// A count keeps only its first solution, so there the last round must tell.
    pub(super) fn expects_many_grids(&self, solved: &Lanes) -> bool {
        BULK_SOLUTIONS < if self.is_counting { self.first_solutions } else { solved.count() }
    }

    /// `in_bulk` says that the bank holds their grids, and not their nodes.
    #[inline(never)]
    pub(super) fn record_solutions(&mut self, solved: &Lanes, in_bulk: bool) {
        self.first_solutions = 0;
        solved.for_each(|slot| {
            let id = self.owners[slot].id();
            let task = &self.tasks[id];
            let first = &mut self.memories[id].first;
            if task.phase != Phase::Running {
                return;
            }
            let mut weight = self.bank.notes(slot).weight();
            if task.found == 0 {
                *first = solution(&self.bank, slot, in_bulk);
                self.first_solutions += 1;
            } else if task.restarts > 0 && task.limit == 2 && solution(&self.bank, slot, in_bulk) == *first {
                // A restart keeps the first solution, so only a different one is the second.
                weight -= 1;
            }
            self.leave_solved(slot, weight);
        });
    }

    /// Counts them in place of a guess and one more round, unless the search needs their grid.
    #[inline(never)]
    pub(super) fn count_last_pairs(&mut self, fates: &mut Fates) {
        fates.last_pairs.for_each(|slot| {
            let task = &self.tasks[self.owners[slot].id()];
            if task.phase == Phase::Running && task.found > 0 {
                fates.mirrored.remove(slot);
                self.leave_solved(slot, self.bank.notes(slot).weight());
            }
        });
    }

    #[inline(always)]
    fn leave_solved(&mut self, slot: usize, solutions: u64) {
        let task = &mut self.tasks[self.owners[slot].id()];
        task.found = task.limit.min(task.found.saturating_add(solutions));
        if task.found == task.limit {
            self.stop(slot, Phase::Finished);
        } else {
            self.backtrack(slot);
        }
    }

    #[inline(never)]
    pub(super) fn backtrack_dead(&mut self, dead: &Lanes, has_struggler: bool) {
        if has_struggler {
            self.count_failures(dead);
        }
        dead.for_each(|slot| self.backtrack(slot));
    }

    #[cold]
    fn count_failures(&mut self, dead: &Lanes) {
        dead.for_each(|slot| {
            let id = self.owners[slot].id();
            if self.tasks[id].order == Order::Failures
                && let Some(cell) = self.bank.notes(slot).guessed_cell()
            {
                let failures = &mut self.guards[id].failures[cell];
                *failures = failures.saturating_add(1);
            }
        });
    }

    /// Only notes the way back, for `retreat`: whether there is one cannot be predicted.
    #[inline(always)]
    fn backtrack(&mut self, slot: usize) {
        let task = &mut self.tasks[self.owners[slot].id()];
        task.allowance = task.allowance.saturating_add(1);
        let entry = self.stacks.unlink(&mut task.top);
        self.retreats.push_if((slot as u16, entry), entry != EMPTY);
        self.exhausted.push_if(slot as u16, entry == EMPTY);
    }

    /// Gives the slots that backtrack their siblings, or gives them up.
    #[inline(never)]
    pub(super) fn retreat(&mut self) {
        for &(slot, entry) in self.retreats.take() {
            self.bank.set(in_bounds(slot), self.stacks.redeem(entry));
        }
        for &slot in self.exhausted.take() {
            let id = std::mem::replace(&mut self.owners[in_bounds(slot)], VACANT).id();
            let task = &mut self.tasks[id];
            task.give_slot(self.meter);
            self.ended.push_if(id as u16, (task.width == 0) & (task.phase == Phase::Running));
            self.holes.push_if(slot, true);
        }
    }
}
