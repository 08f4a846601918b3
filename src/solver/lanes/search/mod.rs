//! Many depth-first searches that share the lanes.
//!
//! Each search holds one slot of the bank, with its untried siblings on its own stack. Only when
//! there is no new work do idle lanes take waiting siblings. A search that outlives its budget of
//! guesses restarts in another order, since a few sparse puzzles trap any fixed one.

mod fresh;
mod slots;

use super::Backend;
use super::bank::{Bank, SLOTS};
use super::clock::Clock;
use super::fates::Lanes;
use super::kernel::{Branches, Kernel, Pace};
use super::node::Node;
use super::packed::{Packed, PackedGrid};
use super::stacks::{EMPTY, Stacks};
use super::task::{self, CELL_ORDER_BUDGET, FIRST_BUDGET, Failures, Memory, Order, Phase, Task};
use crate::grid::CELLS;
use crate::random::Random;
pub(super) use fresh::Fresh;
use slots::List;

/// A round ends when no more than this many of 256 lanes still make progress.
const STRAGGLERS: usize = 72;
/// How many idle lanes a search may take before it has closed a node.
const FREE_LANES: u64 = 2;
/// From this many solutions in a round, transposing all lanes beats reading each node.
const BULK_SOLUTIONS: usize = 8;

/// Names a search, from `start` until `release`. Always below [`SLOTS`].
pub(super) type TaskId = usize;

#[derive(Clone, Copy)]
struct Owner {
    task: u16,
    /// The cell whose branch made the slot's node.
    branched: u8,
}

const NO_CELL: u8 = u8::MAX;
const VACANT: Owner = Owner { task: u16::MAX, branched: NO_CELL };

impl Owner {
    #[inline(always)]
    fn id(self) -> TaskId {
        usize::from(self.task) % SLOTS
    }

    #[inline(always)]
    fn is_vacant(self) -> bool {
        self.task == VACANT.task
    }
}

pub(super) struct Search {
    pub clock: Clock,
    /// Searches that have finished or timed out. Each must be started again or released before
    /// the next round.
    pub ended: Vec<TaskId>,
    kernel: Box<dyn Kernel>,
    lanes: usize,
    timeout_ns: Option<u64>,
    bank: Box<Bank>,
    owners: Box<[Owner; SLOTS]>,
    /// Slots below this are in use.
    live: usize,
    holes: List<u16>,
    /// Slots that backtrack: each to an entry of the stacks, or with none left.
    retreats: List<(u16, u32)>,
    exhausted: List<u16>,
    /// The slots that tidying empties, and those that it fills.
    moves: [List<u16>; 2],
    tasks: Box<[Task; SLOTS]>,
    memories: Vec<Memory>,
    failures: Vec<Failures>,
    free_ids: Vec<TaskId>,
    stacks: Stacks,
    /// Whether a search that has stopped may still hold slots.
    has_strays: bool,
    /// Whether a search that has had to restart is in the lanes.
    has_struggler: bool,
    /// Whether a node has come that has never been through a round.
    has_raw_node: bool,
    /// How many searches are in cell order.
    in_cell_order: usize,
    grids: Box<Packed>,
    random: Random,
}

impl Search {
    pub fn new(backend: Backend, timeout_ns: Option<u64>) -> Search {
        let kernel = backend.kernel();
        let lanes = kernel.lanes();
        Search {
            clock: Clock::new(),
            ended: Vec::with_capacity(SLOTS),
            kernel,
            lanes,
            timeout_ns,
            bank: Bank::new(),
            owners: Box::new([VACANT; SLOTS]),
            live: 0,
            holes: List::new(),
            retreats: List::new(),
            exhausted: List::new(),
            moves: [List::new(), List::new()],
            tasks: Box::new([Task::IDLE; SLOTS]),
            memories: Vec::with_capacity(SLOTS),
            failures: Vec::new(),
            free_ids: Vec::with_capacity(SLOTS),
            stacks: Stacks::new(),
            has_strays: false,
            has_struggler: false,
            has_raw_node: false,
            in_cell_order: 0,
            grids: Packed::new(),
            random: Random::new(0, 0),
        }
    }

    pub fn lanes(&self) -> usize {
        self.lanes
    }

    pub fn has_idle_lanes(&self) -> bool {
        self.live < self.lanes
    }

    pub fn is_idle(&self) -> bool {
        self.live == 0
    }

    pub fn task(&self, id: TaskId) -> &Task {
        &self.tasks[id]
    }

    pub fn memory(&self, id: TaskId) -> &Memory {
        &self.memories[id]
    }

    pub fn new_task(&mut self) -> TaskId {
        let id = self.free_id();
        self.tasks[id] = Task::IDLE;
        id
    }

    #[inline(always)]
    fn free_id(&mut self) -> TaskId {
        self.free_ids.pop().unwrap_or_else(|| {
            self.memories.push(Memory { root: Node::DEAD, first: PackedGrid::EMPTY, budget: 0 });
            self.memories.len() - 1
        }) % SLOTS
    }

    pub fn release(&mut self, id: TaskId) {
        self.free_ids.push(id);
    }

    /// Begins a search from `root`. A task that has searched before keeps its guesses and cost.
    pub fn start(&mut self, id: TaskId, root: &Node, limit: u64, order: Order) {
        self.has_raw_node |= order != Order::Cell;
        self.bank.set(self.live, root);
        self.live += 1;
        self.start_in_slot(id, self.live - 1, Task { limit, order, ..self.tasks[id] });
    }

    #[inline(always)]
    fn start_in_slot(&mut self, id: TaskId, slot: usize, task: Task) {
        let budget = if task.order == Order::Cell { CELL_ORDER_BUDGET } else { FIRST_BUDGET };
        self.in_cell_order += usize::from(task.order == Order::Cell);
        let mut task =
            Task { deadline: task.guesses + budget, phase: Phase::Running, closed: 0, found: 0, ..task };
        task.take_slot(self.clock.meter);
        self.tasks[id] = task;
        let memory = &mut self.memories[id];
        self.bank.copy_out(slot, &mut memory.root);
        memory.budget = FIRST_BUDGET;
        self.owners[slot] = Owner { task: id as u16, branched: NO_CELL };
    }

    /// Propagates every lane, then branches, backtracks or records a solution in each.
    #[inline(never)]
    pub fn round(&mut self) {
        self.fill_idle_lanes();
        let count = self.live.min(self.lanes);
        if self.live < self.lanes {
            self.bank.vacate(self.live..self.lanes);
        }
        self.kernel.load_nodes(&self.bank);
        let thorough = std::mem::take(&mut self.has_struggler);
        let is_raw = std::mem::take(&mut self.has_raw_node);
        let stragglers = count * STRAGGLERS / 256;
        let fates = self.kernel.propagate(Pace { stragglers, is_fresh: false, thorough, is_raw });
        if fates.stuck.len() > 0 {
            self.kernel
                .choose_branches(Branches { best_cell: true, first_open_cell: self.in_cell_order > 0 });
        }
        let in_bulk = fates.solved.len() >= BULK_SOLUTIONS;
        if in_bulk {
            self.kernel.store_nodes_and_grids(&mut self.bank, 0);
        } else {
            self.kernel.store_nodes(&mut self.bank, 0);
        }

        let share = self.clock.bill(count);
        self.clock.meter = self.clock.meter.wrapping_add(share);
        for waiting in &self.owners[count..self.live] {
            let task = &mut self.tasks[waiting.id()];
            task.account = task.account.wrapping_sub(share);
        }

        self.record_solutions(&fates.solved, in_bulk);
        self.backtrack_dead(&fates.dead.below(count));
        self.leave_exhausted_slots();
        self.branch_stuck(&fates.stuck, 0);
        self.tidy();
    }

    #[inline(never)]
    fn backtrack_dead(&mut self, dead: &Lanes) {
        dead.for_each(
            #[inline(always)]
            |slot| self.note_failure_and_backtrack(slot),
        );
    }

    #[inline(never)]
    fn branch_stuck(&mut self, stuck: &Lanes, first_slot: usize) {
        stuck.for_each(
            #[inline(always)]
            |lane| self.branch((first_slot + lane) % SLOTS),
        );
    }

    fn fill_idle_lanes(&mut self) {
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

    #[inline(never)]
    fn record_solutions(&mut self, solved: &Lanes, in_bulk: bool) {
        solved.for_each(
            #[inline(always)]
            |slot| {
                let id = self.owners[slot].id();
                let (task, memory) = (&mut self.tasks[id], &mut self.memories[id]);
                if task.phase != Phase::Running {
                    return;
                }
                let solution = || {
                    if in_bulk {
                        self.bank.grid(slot)
                    } else {
                        PackedGrid::new(&self.bank.get(slot).solution())
                    }
                };
                if task.found == 0 {
                    memory.first = solution();
                    task.found = 1;
                } else if task.limit > 2 || task.order != Order::Failures || solution() != memory.first {
                    // A restart keeps the first solution, so only a different one is the second.
                    task.found += 1;
                }
                if task.limit > 2 {
                    // A restart would lose the count, so it waits for a long barren stretch.
                    task.deadline = 2 * task.guesses + FIRST_BUDGET;
                }
                if task.found == task.limit {
                    self.stop(slot, Phase::Finished);
                } else {
                    self.backtrack(slot);
                }
            },
        );
    }

    #[inline(always)]
    fn branch(&mut self, slot: usize) {
        let (id, notes) = (self.owners[slot].id(), self.bank.notes(slot));
        let task = &self.tasks[id];
        let is_ordinary =
            task.guesses < task.deadline && task.phase == Phase::Running && self.timeout_ns.is_none();
        let cell = match (task.order, notes.best_cell()) {
            (Order::Best, Some(cell)) if is_ordinary => Some(cell),
            (Order::Cell, _) if is_ordinary => Some(notes.first_open_cell()),
            _ => self.choose_with_care(slot),
        };
        let Some(cell) = cell else { return };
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
            Order::Best => notes.best_cell().unwrap_or_else(|| task::narrowest_cell(&self.bank.get(slot))),
            Order::Cell => notes.first_open_cell(),
            Order::Failures => {
                self.has_struggler = true;
                task::likeliest_to_fail(&self.bank.get(slot), &self.failures[id], &mut self.random)
            }
        })
    }

    #[inline(always)]
    fn note_failure_and_backtrack(&mut self, slot: usize) {
        let owner = self.owners[slot];
        let task = &self.tasks[owner.id()];
        if task.order == Order::Failures
            && let Some(failures) = self.failures[owner.id()].get_mut(usize::from(owner.branched))
        {
            *failures = failures.saturating_add(1);
        }
        self.backtrack(slot);
    }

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
    fn leave_exhausted_slots(&mut self) {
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

    /// Ends the search that holds `slot` before its tree is exhausted.
    #[inline(never)]
    fn stop(&mut self, slot: usize, phase: Phase) {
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
    fn vacate(&mut self, slot: usize) {
        self.owners[slot] = VACANT;
        self.holes.push_if(slot as u16, true);
    }

    /// Frees the slots of stopped searches, closes the gaps, and carries out restarts.
    fn tidy(&mut self) {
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
