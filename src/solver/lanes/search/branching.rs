//! What becomes of a stuck lane: it takes one side of its guess, and a sibling the other.

use kernel::{Fates, Lanes};

use super::Search;
use super::list::in_bounds;
use crate::solver::lanes::task::{self, Order, Phase};

impl Search {
    #[inline(never)]
    pub(super) fn branch(&mut self, fates: &Fates, first_slot: usize) {
        fates.mirrored.for_each(|lane| {
            self.tasks[self.owners[in_bounds(first_slot + lane)].id()].guesses += 1;
        });
        if self.trend.is_exhaustive() {
            self.split::<true>(&fates.stuck, first_slot);
        } else {
            self.split::<false>(&fates.stuck, first_slot);
        }
    }

    /// A sibling waits on its search's stack. If `SPREADS`, it goes straight to a slot that this
    /// round has freed where it can, which saves a copy and a way back.
    #[inline(always)]
    fn split<const SPREADS: bool>(&mut self, stuck: &Lanes, first_slot: usize) {
        stuck.for_each(|lane| {
            let slot = in_bounds(first_slot + lane);
            let owner = self.owners[slot];
            let task = &self.tasks[owner.id()];
            if task.guesses >= task.needs_care_at && !self.guess_with_care(slot) {
                return;
            }
            let task = &mut self.tasks[owner.id()];
            task.guesses += 1;
            if SPREADS
                && task.may_widen()
                && let Some(hole) = self.take_hole()
            {
                self.tasks[owner.id()].take_slot(self.meter);
                self.owners[hole] = owner;
                self.bank.set(hole, &self.bank.sibling(slot));
            } else {
                *self.stacks.push(&mut self.tasks[owner.id()].top) = self.bank.sibling(slot);
            }
        });
    }

    /// Whether to guess: not if the search has stopped, or now does for want of guesses or time.
    #[cold]
    #[inline(never)]
    fn guess_with_care(&mut self, slot: usize) -> bool {
        let id = self.owners[slot].id();
        let task = self.tasks[id];
        let memory = self.memories[id];
        if task.phase == Phase::Paused {
            self.put_aside(id, self.bank.sibling(slot));
            return false;
        } else if task.phase != Phase::Running {
            return false;
        } else if task.guesses >= memory.deadline && task.limit > 2 && task.found > memory.found {
            // A search that finds solutions is not trapped, so it ends its turn only after a long barren stretch.
            self.set_deadline(id, 2 * task.guesses + task.budget(self.budgets));
        }
        if task.guesses >= self.memories[id].deadline {
            self.end_turn(slot);
            return false;
        } else if self.timeout_ns.is_some_and(|most| task.cost_ns(self.meter) > most) {
            self.stop(slot, Phase::TimedOut);
            return false;
        } else if task.order == Order::Failures {
            self.has_struggler = true;
            let cell =
                task::likeliest_to_fail(&self.bank.get(slot), &self.guards[id].failures, &mut self.random);
            self.bank.move_guess(slot, cell);
        }
        true
    }
}
