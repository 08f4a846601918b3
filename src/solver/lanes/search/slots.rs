//! Keeps the lanes full, and the slots in use at the front of the bank.

use super::{Owner, Search, TaskId, VACANT};
use crate::puzzle::grid::CELLS;
use crate::solver::lanes::bank::SLOTS;
use crate::solver::lanes::stacks::EMPTY;
use crate::solver::lanes::task::{Memory, Order, Phase};

/// How many idle lanes a search may take before it has closed a node.
const FREE_LANES: u64 = 2;

impl Search {
    pub(super) fn fill_idle_lanes(&mut self) {
        let mut slot = 0;
        while slot < self.live && self.live < self.lanes {
            let owner = self.owners[slot];
            let task = &mut self.tasks[owner.id()];
            if task.order != Order::Cell
                && u64::from(task.width) <= task.closed + FREE_LANES
                && task.top != EMPTY
            {
                let (node, branched) = self.stacks.redeem(self.stacks.unlink(&mut task.top));
                self.bank.set(self.live, node);
                self.owners[self.live] = Owner { branched, ..owner };
                self.live += 1;
                task.take_slot(self.clock.meter);
            }
            slot += 1;
        }
    }

    /// Ends the search that holds `slot` before its tree is exhausted.
    #[inline(never)]
    pub(super) fn stop(&mut self, slot: usize, phase: Phase) {
        let id = self.owners[slot].id();
        let task = &mut self.tasks[id];
        task.phase = phase;
        task.give_slot(self.clock.meter);
        self.has_strays |= task.width > 0;
        self.stacks.clear(&mut task.top);
        self.ended.push(id);
        self.vacate(slot);
    }

    #[inline(always)]
    pub(super) fn vacate(&mut self, slot: usize) {
        self.owners[slot] = VACANT;
        self.holes.push_if(slot as u16, true);
    }

    /// Frees the slots of stopped searches, closes the gaps, and carries out restarts.
    pub(super) fn tidy(&mut self) {
        if std::mem::take(&mut self.has_strays) {
            for slot in 0..self.live {
                let owner = self.owners[slot];
                if !owner.is_vacant() && self.tasks[owner.id()].phase != Phase::Running {
                    self.tasks[owner.id()].give_slot(self.clock.meter);
                    self.vacate(slot);
                }
            }
        }
        let holes = self.holes.take();
        let kept = self.live - holes.len();
        let [from, to] = &mut self.moves;
        (kept..self.live).for_each(|slot| from.push_if(slot as u16, !self.owners[slot].is_vacant()));
        holes.iter().for_each(|&hole| to.push_if(hole, usize::from(hole) < kept));
        for (&from, &to) in from.take().iter().zip(to.take()) {
            let (from, to) = (usize::from(from) % SLOTS, usize::from(to) % SLOTS);
            self.owners[to] = self.owners[from];
            self.bank.copy(from, to);
        }
        self.live = kept;

        let mut ended = std::mem::take(&mut self.ended);
        ended.retain(|&id| {
            self.in_cell_order -= usize::from(self.tasks[id].order == Order::Cell);
            let restarts = self.tasks[id].phase == Phase::Restarting;
            if restarts {
                self.restart(id);
            }
            !restarts
        });
        self.ended = ended;
    }

    #[cold]
    fn restart(&mut self, id: TaskId) {
        let (before, Memory { root, budget, .. }) = (self.tasks[id], self.memories[id].clone());
        debug_assert_eq!((before.width, before.top), (0, EMPTY));
        self.failures.resize(self.memories.len(), [0; CELLS]);
        if before.order != Order::Failures {
            self.failures[id] = [0; CELLS];
        }
        self.has_struggler = true;
        self.start(id, &root, before.limit, Order::Failures);
        self.memories[id].budget = budget + budget / 2;
        let task = &mut self.tasks[id];
        task.found = if before.limit > 2 { 0 } else { before.found };
        task.deadline = task.guesses + budget;
    }
}
