//! Many depth-first searches that share the lanes.
//!
//! Each search holds one slot of the bank, with its untried siblings on its own stack. Only when
//! there is no new work do idle lanes take waiting siblings. A search that outlives its budget of
//! guesses restarts in another order, since a few sparse puzzles trap any fixed one.

mod branching;
mod closing;
mod fresh;
mod list;
mod slots;

use super::Backend;
use super::bank::{Bank, SLOTS};
use super::clock::Clock;
use super::kernel::{Branches, Kernel, Load, Pace};
use super::node::Node;
use super::packed::{Packed, PackedGrid};
use super::stacks::Stacks;
use super::task::{CELL_ORDER_BUDGET, FIRST_BUDGET, Failures, Memory, Order, Phase, Task};
use crate::support::random::Random;
pub(super) use fresh::Fresh;
use list::SlotList;

/// A round ends when no more than this many of 256 lanes still make progress.
const STRAGGLERS: usize = 72;
/// Past this many first solutions in a round, encoding all lanes beats reading each node.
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
    holes: SlotList<u16>,
    /// Slots that backtrack: each to an entry of the stacks, or with none left.
    retreats: SlotList<(u16, u32)>,
    exhausted: SlotList<u16>,
    /// The slots that tidying empties, and those that it fills.
    moves: [SlotList<u16>; 2],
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
    has_new_node: bool,
    /// Whether any search has looked for more than two solutions.
    is_counting: bool,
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
            holes: SlotList::new(),
            retreats: SlotList::new(),
            exhausted: SlotList::new(),
            moves: [SlotList::new(), SlotList::new()],
            tasks: Box::new([Task::IDLE; SLOTS]),
            memories: Vec::with_capacity(SLOTS),
            failures: Vec::new(),
            free_ids: Vec::with_capacity(SLOTS),
            stacks: Stacks::new(),
            has_strays: false,
            has_struggler: false,
            has_new_node: false,
            is_counting: false,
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
        // A search in cell order starts from the root of an earlier search.
        self.has_new_node |= order != Order::Cell;
        self.bank.set(self.live, root);
        self.live += 1;
        self.start_in_slot(id, self.live - 1, Task { limit, order, ..self.tasks[id] });
    }

    #[inline(always)]
    fn start_in_slot(&mut self, id: TaskId, slot: usize, task: Task) {
        let budget = if task.order == Order::Cell { CELL_ORDER_BUDGET } else { FIRST_BUDGET };
        self.is_counting |= task.limit > 2;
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
        let load =
            if std::mem::take(&mut self.has_new_node) || thorough { Load::NewNodes } else { Load::Nodes };
        let stragglers = count * STRAGGLERS / 256;
        let mut fates = self.kernel.propagate(Pace { load, stragglers, thorough });
        let rectangles = self.is_counting.then(|| self.kernel.rectangles());
        if fates.stuck.count() > 0 {
            self.kernel
                .choose_branches(Branches { best_cell: true, first_open_cell: self.in_cell_order > 0 });
        }
        let is_first = |&slot: &usize| self.tasks[self.owners[slot].id()].found == 0;
        let in_bulk = fates.solved.iter().filter(is_first).nth(BULK_SOLUTIONS).is_some();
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
        if let Some(rectangles) = &rectangles {
            self.count_rectangles(rectangles, &mut fates.stuck);
        }
        self.backtrack_dead(&fates.dead.below(count));
        self.retreat();
        self.branch_stuck(&fates.stuck, 0);
        self.tidy();
    }
}
