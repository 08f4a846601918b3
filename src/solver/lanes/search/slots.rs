//! Hands out the slots of the bank, keeps the lanes full, and keeps the slots in use at the front.
//!
//! # Why the slots never run out
//!
//! A search that has ended may be started again, so it is owed a slot until it is started or released.
//! Call a slot *promised* if a search holds it or is owed it. At most [`SLOTS`] are ever promised:
//!
//! | A slot is taken | Only if | So |
//! |---|---|---|
//! | By a laneful of fresh puzzles | A lane is idle, and no slot is owed | Under two lanefuls are promised |
//! | By a new task, or for an idle lane | The same | At most one laneful is promised |
//! | By a sibling, from the holes | Fewer than `SLOTS` are promised | At most `SLOTS` are |
//! | By a search that is started again | It is owed one | The count stays the same |
//!
//! A search ends only as it gives up a slot, so ending never raises the count. Every task has a
//! promised slot, so the tasks do not run out either.

use kernel::SLOTS;

use super::list::in_bounds;
use super::{Search, VACANT};
use crate::solver::lanes::stacks::EMPTY;
use crate::solver::lanes::task::Phase;

impl Search {
    /// Takes `count` slots behind the live ones, and returns the first.
    #[inline(always)]
    pub(super) fn take_new_slots(&mut self, count: usize) -> usize {
        let first = self.live;
        self.live += count;
        assert!(
            self.promised_slots() <= SLOTS && self.holes.len() == 0,
            "more slots are promised than exist"
        );
        first
    }

    /// Takes a slot that this round has freed, unless the searches that have ended may need it.
    #[inline(always)]
    pub(super) fn take_hole(&mut self) -> Option<usize> {
        if self.promised_slots() < SLOTS { self.holes.pop().map(in_bounds) } else { None }
    }

    #[inline(always)]
    fn promised_slots(&self) -> usize {
        self.live - self.holes.len() + self.ended.len()
    }

    /// Whether new work may come in.
    pub fn has_idle_lanes(&self) -> bool {
        self.live < self.lanes && self.ended.len() == 0
    }

    pub(super) fn fill_idle_lanes(&mut self) {
        let mut slot = 0;
        while slot < self.live && self.has_idle_lanes() {
            let owner = self.owners[slot];
            let task = &self.tasks[owner.id()];
            if task.may_widen() && task.top != EMPTY {
                let idle = self.take_new_slots(1);
                let task = &mut self.tasks[owner.id()];
                let entry = self.stacks.unlink(&mut task.top);
                self.bank.set(idle, self.stacks.redeem(entry));
                self.owners[idle] = owner;
                task.take_slot(self.meter);
            }
            slot += 1;
        }
    }

    /// Ends the search that holds `slot` before its tree is exhausted.
    #[inline(never)]
    pub(super) fn stop(&mut self, slot: usize, phase: Phase) {
        let id = self.owners[slot].id();
        self.stacks.clear(&mut self.tasks[id].top);
        self.leave(slot, phase);
    }

    /// As `stop`, but its stack stays.
    #[inline(always)]
    pub(super) fn leave(&mut self, slot: usize, phase: Phase) {
        let id = self.owners[slot].id();
        let task = &mut self.tasks[id];
        task.phase = phase;
        task.needs_care_at = 0;
        task.give_slot(self.meter);
        self.has_strays |= task.width > 0;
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
                    if self.tasks[owner.id()].phase == Phase::Paused {
                        self.put_aside(owner.id(), self.bank.get(slot));
                    }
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
            let from = in_bounds(from);
            let to = in_bounds(to);
            self.owners[to] = self.owners[from];
            self.bank.copy(from, to);
        }
        self.live = kept;
    }
}
