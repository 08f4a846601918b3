//! Bounds the searches that are trapped, without losing the work of those that are merely deep.
//!
//! The two cannot be told apart. So a search that outlives its budget takes turns with restarts: it is
//! paused with all its nodes, a restart tries the whole puzzle in another order, and if that runs out of
//! guesses too, the search goes on where it was. Whichever ends first decides. The turns grow.

use kernel::Node;

use super::{Search, TaskId};
use crate::puzzle::grid::CELLS;
use crate::solver::lanes::matching;
use crate::solver::lanes::stacks::EMPTY;
use crate::solver::lanes::task::{Budgets, Failures, Order, Phase, Task};

/// What a task keeps once it has outlived its budget.
#[derive(Clone, Copy)]
pub(super) struct Guard {
    /// Learnt over all its restarts.
    pub failures: Failures,
    /// The first search, while a restart has its turn.
    paused: Task,
}

impl Guard {
    const UNUSED: Guard = Guard { failures: [0; CELLS], paused: Task::IDLE };
}

impl Search {
    pub fn expect_pencilmarks(&mut self) {
        self.budgets = Budgets::PENCILMARKS;
        self.trend.has_wide_cells = true;
    }

    /// Ends the turn of the search that is stuck in `slot`.
    pub(super) fn end_turn(&mut self, slot: usize) {
        let id = self.owners[slot].id();
        if self.tasks[id].order != Order::Best {
            return self.stop(slot, Phase::OutOfGuesses);
        }
        self.put_aside(id, self.bank.sibling(slot));
        self.put_aside(id, self.bank.get(slot));
        // `tidy` puts aside the nodes in its other slots.
        self.leave(slot, Phase::Paused);
    }

    pub(super) fn put_aside(&mut self, id: TaskId, node: Node) {
        *self.stacks.push(&mut self.tasks[id].top) = node;
    }

    /// Gives the next turn to a task whose last has ended. `root` is the node that it was started from.
    #[cold]
    pub fn next_turn(&mut self, id: TaskId, root: &Node) {
        let task = self.tasks[id];
        self.guards.resize(self.guards.len().max(id + 1), Guard::UNUSED);
        match task.order {
            Order::Cell => self.restart(id, root, Order::Best),
            Order::Best => {
                self.guards[id].paused = task;
                self.tasks[id].top = EMPTY;
                self.has_struggler = true;
                let root = if self.trend.has_wide_cells { matching::filtered(root) } else { *root };
                self.restart(id, &root, Order::Failures);
            }
            Order::Failures => self.resume(id),
        }
    }

    fn restart(&mut self, id: TaskId, root: &Node, order: Order) {
        let before = self.tasks[id];
        // A count begins anew. Else the one solution so far is kept, and is known when it comes again.
        let found = if before.limit > 2 { 0 } else { before.found };
        self.start_from(id, root, Task { order, found, restarts: before.restarts + 1, ..before });
    }

    fn resume(&mut self, id: TaskId) {
        let restart = self.tasks[id];
        let paused = std::mem::replace(&mut self.guards[id].paused, Task::IDLE);
        let found = if restart.limit > 2 { paused.found } else { restart.found };
        let mut top = paused.top;
        let entry = self.stacks.unlink(&mut top);
        let node = *self.stacks.redeem(entry);
        self.start_from(id, &node, Task { order: Order::Best, top, found, ..restart });
        self.tasks[id].allowance = paused.allowance;

        let budget = restart.budget(self.budgets) * self.budgets.sixteenths / 16;
        self.set_deadline(id, restart.guesses + budget);
    }

    /// Once the task's question is answered.
    #[inline(always)]
    pub(super) fn drop_guard(&mut self, id: TaskId) {
        if self.tasks[id].restarts > 0 {
            self.stacks.clear(&mut self.guards[id].paused.top);
            self.guards[id] = Guard::UNUSED;
        }
    }
}
