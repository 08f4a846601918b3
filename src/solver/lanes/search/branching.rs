//! What becomes of a stuck lane: a guess, unless its search has used up its guesses or its time.

use std::hint::select_unpredictable;

use super::Search;
use crate::puzzle::grid::CELLS;
use crate::solver::lanes::bank::SLOTS;
use crate::solver::lanes::fates::Lanes;
use crate::solver::lanes::task::{self, Order, Phase};

impl Search {
    #[inline(never)]
    pub(super) fn branch_stuck(&mut self, stuck: &Lanes, first_slot: usize) {
        for lane in stuck.iter() {
            self.branch((first_slot + lane) % SLOTS);
        }
    }

    #[inline(always)]
    fn branch(&mut self, slot: usize) {
        let (id, notes) = (self.owners[slot].id(), self.bank.notes(slot));
        let task = &self.tasks[id];
        // Searches in both orders may share the lanes.
        let noted =
            select_unpredictable(task.order == Order::Cell, notes.first_open_cell(), notes.best_cell());
        let is_ordinary = noted < CELLS
            && task.guesses < task.deadline
            && task.phase == Phase::Running
            && task.order != Order::Failures
            && self.timeout_ns.is_none();
        let Some(cell) = is_ordinary.then_some(noted).or_else(|| self.choose_with_care(slot)) else { return };
        let task = &mut self.tasks[id];
        task.guesses += 1;
        self.owners[slot].branched = cell as u8;
        self.bank.split(slot, cell, self.stacks.push(&mut task.top, cell as u8));
    }

    /// The cell to branch on, or `None` if the search has stopped or now does.
    #[cold]
    #[inline(never)]
    fn choose_with_care(&mut self, slot: usize) -> Option<usize> {
        let (id, notes) = (self.owners[slot].id(), self.bank.notes(slot));
        let task = &self.tasks[id];
        if task.phase != Phase::Running {
            return None;
        } else if task.guesses >= task.deadline {
            self.stop(slot, Phase::Restarting);
            return None;
        } else if self.timeout_ns.is_some_and(|most| task.cost_ns(self.clock.meter) > most) {
            self.stop(slot, Phase::TimedOut);
            return None;
        }
        Some(match task.order {
            Order::Best if notes.best_cell() < CELLS => notes.best_cell(),
            Order::Best => task::narrowest_cell(&self.bank.get(slot)),
            Order::Cell => notes.first_open_cell(),
            Order::Failures => {
                self.has_struggler = true;
                task::likeliest_to_fail(&self.bank.get(slot), &self.failures[id], &mut self.random)
            }
        })
    }
}
