//! What becomes of a solved or dead lane: its search backtracks, or ends.

use super::{Search, VACANT};
use crate::solver::lanes::bank::{Bank, SLOTS};
use crate::solver::lanes::fates::Lanes;
use crate::solver::lanes::packed::PackedGrid;
use crate::solver::lanes::stacks::EMPTY;
use crate::solver::lanes::task::{FIRST_BUDGET, Order, Phase};

#[inline(always)]
fn solution(bank: &Bank, slot: usize, in_bulk: bool) -> PackedGrid {
    if in_bulk { bank.grid(slot) } else { PackedGrid::new(&bank.get(slot).solution()) }
}

impl Search {
    /// `in_bulk` says that the bank holds their grids, and not their nodes.
    #[inline(never)]
    pub(super) fn record_solutions(&mut self, solved: &Lanes, in_bulk: bool) {
        for slot in solved.iter() {
            let id = self.owners[slot].id();
            let (task, memory) = (&mut self.tasks[id], &mut self.memories[id]);
            if task.phase != Phase::Running {
                continue;
            }
            if task.found == 0 {
                memory.first = solution(&self.bank, slot, in_bulk);
                task.found = 1;
            } else if task.limit > 2
                || task.order != Order::Failures
                || solution(&self.bank, slot, in_bulk) != memory.first
            {
                // A restart keeps the first solution, so only a different one is the second.
                task.found += 1;
            }
            self.leave_solved(slot);
        }
    }

    /// Counts two solutions for each, in place of a guess and two more nodes. In a large count
    /// they are much of the search.
    #[inline(never)]
    pub(super) fn count_rectangles(&mut self, rectangles: &Lanes, stuck: &mut Lanes) {
        for slot in rectangles.iter() {
            let task = &mut self.tasks[self.owners[slot].id()];
            // A search needs the grid of its first solution, and a search for two that of both.
            if task.phase == Phase::Running && task.found > 0 && task.limit > 2 {
                task.found = task.limit.min(task.found + 2);
                stuck.remove(slot);
                self.leave_solved(slot);
            }
        }
    }

    #[inline(always)]
    fn leave_solved(&mut self, slot: usize) {
        let task = &mut self.tasks[self.owners[slot].id()];
        if task.limit > 2 {
            // A restart would lose the count, so it waits for a long barren stretch.
            task.deadline = 2 * task.guesses + FIRST_BUDGET;
        }
        if task.found == task.limit {
            self.stop(slot, Phase::Finished);
        } else {
            self.backtrack(slot);
        }
    }

    #[inline(never)]
    pub(super) fn backtrack_dead(&mut self, dead: &Lanes) {
        for slot in dead.iter() {
            let owner = self.owners[slot];
            if self.tasks[owner.id()].order == Order::Failures
                && let Some(failures) = self.failures[owner.id()].get_mut(usize::from(owner.branched))
            {
                *failures = failures.saturating_add(1);
            }
            self.backtrack(slot);
        }
    }

    /// Only notes the way back, for `retreat`: whether there is one cannot be predicted.
    #[inline(always)]
    fn backtrack(&mut self, slot: usize) {
        let id = self.owners[slot].id();
        let task = &mut self.tasks[id];
        task.closed += 1;
        let entry = self.stacks.unlink(&mut task.top);
        self.retreats.push_if((slot as u16, entry), entry != EMPTY);
        self.exhausted.push_if(slot as u16, entry == EMPTY);
    }

    /// Gives the slots that backtrack their siblings, or gives them up.
    #[inline(never)]
    pub(super) fn retreat(&mut self) {
        for &(slot, entry) in self.retreats.take() {
            let slot = usize::from(slot) % SLOTS;
            let (node, branched) = self.stacks.redeem(entry);
            self.bank.set(slot, node);
            self.owners[slot].branched = branched;
        }
        for &slot in self.exhausted.take() {
            let id = std::mem::replace(&mut self.owners[usize::from(slot) % SLOTS], VACANT).id();
            let task = &mut self.tasks[id];
            task.give_slot(self.clock.meter);
            if task.width == 0 && task.phase == Phase::Running {
                task.phase = Phase::Finished;
                self.ended.push(id);
            }
            self.holes.push_if(slot, true);
        }
    }
}
