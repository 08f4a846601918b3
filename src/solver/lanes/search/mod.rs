//! Many depth-first searches that share the lanes.
//!
//! Each search holds one slot of the bank, with its untried siblings on its own stack. It takes
//! more slots where that wastes nothing: if lanes are idle, or whole trees must be searched anyway.
//! One that outlives its budget of guesses takes turns with restarts, since a few sparse puzzles
//! trap any fixed order: see `guard`.

mod branching;
mod closing;
mod fresh;
mod guard;
mod list;
mod slots;
mod trend;

use kernel::{Bank, Choice, Kernel, Load, Node, Pace, Packed, PackedGrid, SLOTS, note};

use super::Backend;
use super::shares;
use super::stacks::Stacks;
use super::task::{Budgets, Memory, Order, Phase, Task};
use crate::solver::clock::Clock;
use crate::support::random::Random;
use guard::Guard;
use list::{SlotList, in_bounds};
use trend::Trend;

/// A round ends when no more than this many of 256 lanes still make progress.
const STRAGGLERS: usize = 72;
/// How many slots a search may hold before it has closed a node.
const FIRST_ALLOWANCE: u32 = 3;

/// Names a search, from `start` until `release`. Always below [`SLOTS`].
pub(super) type TaskId = usize;

/// The task that holds a slot.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Owner(u16);

const VACANT: Owner = Owner(u16::MAX);

impl Owner {
    #[inline(always)]
    fn id(self) -> TaskId {
        in_bounds(self.0)
    }

    #[inline(always)]
    fn is_vacant(self) -> bool {
        self == VACANT
    }
}

pub(super) struct Search {
    pub clock: Clock,
    /// What one lane would have been charged, had it been in every round. It wraps.
    pub meter: u64,
    pub trend: Trend,
    pub budgets: Budgets,
    ended: SlotList<u16>,
    kernel: Box<dyn Kernel>,
    lanes: usize,
    timeout_ns: Option<u64>,
    bank: Box<Bank>,
    owners: [Owner; SLOTS],
    /// Slots below this are in use.
    live: usize,
    holes: SlotList<u16>,
    /// Slots that backtrack: each to an entry of the stacks, or with none left.
    retreats: SlotList<(u16, u32)>,
    exhausted: SlotList<u16>,
    /// The slots that tidying empties, and those that it fills.
    moves: [SlotList<u16>; 2],
    tasks: Box<[Task; SLOTS]>,
    memories: Box<[Memory; SLOTS]>,
    /// By task, as far as any has needed one.
    guards: Vec<Guard>,
    free_ids: SlotList<u16>,
    stacks: Stacks,
    /// Whether a search that has stopped may still hold slots.
    has_strays: bool,
    /// Whether a search that has had to restart is in the lanes.
    has_struggler: bool,
    /// Whether a node has come that has never been through a round.
    has_new_node: bool,
    /// Whether any search has looked for more than two solutions.
    is_counting: bool,
    /// How many searches found their first solution in the last round.
    first_solutions: usize,
    /// By order: how many searches have it.
    orders: [usize; 3],
    grids: Box<Packed>,
    random: Random,
}

impl Search {
    pub fn new(backend: Backend, timeout_ns: Option<u64>) -> Box<Search> {
        let mut free_ids = SlotList::new();
        (0..SLOTS as u16).rev().for_each(|id| free_ids.push_if(id, true));
        let kernel = backend.kernel();
        let lanes = kernel.lanes();
        Box::new(Search {
            clock: Clock::new(),
            meter: 0,
            trend: Trend::default(),
            ended: SlotList::new(),
            kernel,
            lanes,
            timeout_ns,
            budgets: Budgets::GRIDS,
            bank: Bank::new(),
            owners: [VACANT; SLOTS],
            live: 0,
            holes: SlotList::new(),
            retreats: SlotList::new(),
            exhausted: SlotList::new(),
            moves: [SlotList::new(), SlotList::new()],
            tasks: Box::new([Task::IDLE; SLOTS]),
            memories: bytemuck::zeroed_box(),
            guards: Vec::new(),
            free_ids,
            stacks: Stacks::new(),
            has_strays: false,
            has_struggler: false,
            has_new_node: false,
            is_counting: false,
            first_solutions: 0,
            orders: [0; 3],
            grids: Packed::new(),
            random: Random::new(0, 0),
        })
    }

    pub fn lanes(&self) -> usize {
        self.lanes
    }

    pub fn is_idle(&self) -> bool {
        self.live == 0
    }

    pub fn task(&self, id: TaskId) -> &Task {
        &self.tasks[id]
    }

    /// Means something only if the search has found one.
    pub fn first_solution(&self, id: TaskId) -> PackedGrid {
        self.memories[id].first
    }

    /// Needs idle lanes, and must be started at once.
    pub fn new_task(&mut self) -> TaskId {
        debug_assert!(self.has_idle_lanes());
        let id = self.free_id();
        self.tasks[id] = Task::IDLE;
        id
    }

    #[inline(always)]
    fn free_id(&mut self) -> TaskId {
        in_bounds(self.free_ids.pop().expect("each task is promised a slot"))
    }

    /// A search that has ended. Before the next round, it must be started, given a turn, or released.
    #[inline(always)]
    pub fn next_ended(&mut self) -> Option<TaskId> {
        let id = in_bounds(self.ended.pop()?);
        self.orders[self.tasks[id].order as usize] -= 1;
        Some(id)
    }

    #[inline(always)]
    pub fn release(&mut self, id: TaskId) {
        self.trend.note_end(self.tasks[id].found == self.tasks[id].limit);
        self.drop_guard(id);
        self.free_ids.push_if(id as u16, true);
    }

    /// Begins a search from `root`. A task that has searched before keeps its guesses and cost.
    pub fn start(&mut self, id: TaskId, root: &Node, limit: u64, order: Order) {
        self.drop_guard(id);
        self.start_from(id, root, Task { limit, order, found: 0, restarts: 0, ..self.tasks[id] });
    }

    fn start_from(&mut self, id: TaskId, root: &Node, task: Task) {
        let root = if task.order == Order::Cell { root.noting(note::IN_CELL_ORDER) } else { *root };
        let slot = self.take_new_slots(1);
        self.bank.set(slot, &root);
        self.note_started(1, &task);
        self.has_new_node = true;
        self.start_in_slot(id, slot, &self.running(task));
    }

    #[inline(always)]
    fn note_started(&mut self, searches: usize, task: &Task) {
        self.is_counting |= task.limit > 2;
        self.orders[task.order as usize] += searches;
        self.trend.note_started(searches);
    }

    /// The task as it is once it holds its first slot, and its deadline.
    #[inline(always)]
    fn running(&self, task: Task) -> (Task, u64) {
        let deadline = task.guesses + task.budget(self.budgets);
        let needs_care_at = self.needs_care_at(task.order, deadline);
        let mut task = Task { phase: Phase::Running, allowance: FIRST_ALLOWANCE, needs_care_at, ..task };
        task.take_slot(self.meter);
        (task, deadline)
    }

    #[inline(always)]
    fn start_in_slot(&mut self, id: TaskId, slot: usize, (task, deadline): &(Task, u64)) {
        self.tasks[id] = *task;
        self.memories[id].deadline = *deadline;
        self.memories[id].found = task.found;
        self.owners[in_bounds(slot)] = Owner(id as u16);
    }

    #[inline(always)]
    fn needs_care_at(&self, order: Order, deadline: u64) -> u64 {
        let is_ordinary = order != Order::Failures && self.timeout_ns.is_none();
        if is_ordinary { deadline } else { 0 }
    }

    fn set_deadline(&mut self, id: TaskId, deadline: u64) {
        self.tasks[id].needs_care_at = self.needs_care_at(self.tasks[id].order, deadline);
        self.memories[id].deadline = deadline;
        self.memories[id].found = self.tasks[id].found;
    }

    /// Propagates every lane, then branches, backtracks or records a solution in each.
    #[inline(never)]
    pub fn round(&mut self) {
        debug_assert_eq!(self.ended.len(), 0);
        self.fill_idle_lanes();
        let count = self.live.min(self.lanes);
        if self.live < self.lanes {
            self.bank.vacate(self.live..self.lanes);
        }
        self.kernel.load_nodes(&self.bank);
        let [best, in_cell_order, failing] = self.orders.map(|searches| searches > 0);
        let thorough = std::mem::take(&mut self.has_struggler) || self.trend.has_wide_cells;
        let load = if std::mem::take(&mut self.has_new_node) { Load::NewNodes } else { Load::Nodes };
        let stragglers = count * STRAGGLERS / 256;
        let seeks_mirrors = self.is_counting || in_cell_order;
        let choice = (best || failing).then(|| self.trend.choice());
        let finds_narrow_cells = choice == Some(Choice::Quick);
        let pace = Pace { load, stragglers, thorough, seeks_mirrors, finds_narrow_cells };
        let mut fates = self.kernel.propagate(pace);
        self.kernel.choose_branches(choice);
        let in_bulk = self.expects_many_grids(&fates.solved);
        if in_bulk {
            self.kernel.store_nodes_and_grids(&mut self.bank, 0);
        } else {
            self.kernel.store_nodes(&mut self.bank, 0);
        }

        let share = shares::share(self.clock.bill(), count);
        self.meter = self.meter.wrapping_add(share);
        for waiting in &self.owners[count..self.live] {
            let task = &mut self.tasks[waiting.id()];
            task.account = task.account.wrapping_sub(share);
        }

        self.record_solutions(&fates.solved, in_bulk);
        self.count_last_pairs(&mut fates);
        let dead = fates.dead.below(count);
        self.trend.note_leaves(dead.count(), fates.solved.count());
        self.backtrack_dead(&dead, failing);
        self.retreat();
        self.branch(&fates, 0);
        self.tidy();
    }
}
