//! Keeps the lanes full, and the slots in use at the front of the bank.

use super::{Search, VACANT};
use crate::solver::lanes::bank::SLOTS;
use crate::solver::lanes::stacks::EMPTY;
use crate::solver::lanes::task::Phase;

impl Search {
    pub(super) fn fill_idle_lanes(&mut self) {
        let mut slot = 0;
        while slot < self.live && self.live < self.lanes {
            let owner = self.owners[slot];
            let task = &mut self.tasks[owner.id()];
            if task.may_widen() && task.top != EMPTY {
                self.bank.set(self.live, self.stacks.redeem(self.stacks.unlink(&mut task.top)));
                self.owners[self.live] = owner;
                self.live += 1;
                task.take_slot(self.meter);
            }
            slot += 1;
        }
    }

    /// Ends the search that holds `slot` before its tree is exhausted.
    #[inline(never)]
    pub(super) fn stop(&mut self, slot: usize, phase: Phase) {
        let id = self.owners[slot].id();
        let task = &mut self.tasks[id];
        (task.phase, task.needs_care_at) = (phase, 0);
        task.give_slot(self.meter);
        self.has_strays |= task.width > 0;
        self.stacks.clear(&mut task.top);
        self.ended.push_if(id as u16, true);
        self.vacate(slot);
    }

    #[inline(always)]
    pub(super) fn vacate(&mut self, slot: usize) {
        self.owners[slot] = VACANT;
        self.holes.push_if(slot as u16, true);
    }

    /// Frees the slots of stopped searches, and closes the gaps.
    pub(super) fn tidy(&mut self) {
        if std::mem::take(&mut self.has_strays) {
            for slot in 0..self.live {
                let owner = self.owners[slot];
                if !owner.is_vacant() && self.tasks[owner.id()].phase != Phase::Running {
                    self.tasks[owner.id()].give_slot(self.meter);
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
    }
}
