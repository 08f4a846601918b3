//! The state of one depth-first search, and how it chooses where to branch.

use kernel::{Node, PackedGrid};

use super::shares::share_to_ns;
use super::stacks::EMPTY;
use crate::puzzle::grid::CELLS;
use crate::support::random::Random;

/// Guesses before a search in cell order gives way to a restart. The empty grid takes 47.
const CELL_ORDER_BUDGET: u64 = 80;

/// How many guesses the turns of a search get.
#[derive(Clone, Copy)]
pub(super) struct Budgets {
    pub first_search: u64,
    pub first_restart: u64,
    /// After a restart, the first search gets this many sixteenths of the guesses that the restart had.
    pub sixteenths: u64,
}

impl Budgets {
    /// A unique grid hardly ever needs a thousand guesses, so one that does is most likely trapped.
    pub const GRIDS: Budgets = Budgets { first_search: 1000, first_restart: 1000, sixteenths: 1 };
    /// Pencilmarks are often deep, and a restart would then need ten times the guesses.
    pub const PENCILMARKS: Budgets =
        Budgets { first_search: 64_000, first_restart: 1000, sixteenths: 64 * 16 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// The cell that the kernel weighs heaviest.
    Best,
    /// The first open cell, in one lane, so that solutions come smallest first.
    Cell,
    /// After a restart: the cell where children die most.
    Failures,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Running,
    /// Its turn has ended, and its nodes are dropped.
    OutOfGuesses,
    /// Its turn has ended, and its nodes wait on its stack.
    Paused,
    Finished,
    TimedOut,
}

/// What every guess and dead end touches: one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Task {
    /// Its stack of untried siblings.
    pub top: u32,
    /// How many slots it holds.
    pub width: u32,
    /// How many slots it may hold: one more for each node that ended dead or solved, so that a
    /// puzzle that only needs a dive to a solution does not spread over lanes for nothing.
    pub allowance: u32,
    pub restarts: u32,
    pub guesses: u64,
    /// From this number of guesses on, each takes the slow path: its deadline, or 0.
    pub needs_care_at: u64,
    pub found: u64,
    pub limit: u64,
    /// Its cost, less the meter's reading for each slot that it holds.
    pub account: u64,
    pub order: Order,
    pub phase: Phase,
}

impl Task {
    pub const IDLE: Task = Task {
        top: EMPTY,
        width: 0,
        allowance: 0,
        restarts: 0,
        guesses: 0,
        needs_care_at: 0,
        found: 0,
        limit: 0,
        account: 0,
        order: Order::Best,
        phase: Phase::Finished,
    };

    /// The guesses that this turn gets: half as many again for each restart after the first.
    #[inline(always)]
    pub fn budget(&self, budgets: Budgets) -> u64 {
        match self.order {
            Order::Cell => CELL_ORDER_BUDGET,
            Order::Best => budgets.first_search,
            Order::Failures => {
                (1..self.restarts).fold(budgets.first_restart, |budget, _| budget + budget / 2)
            }
        }
    }

    #[inline(always)]
    pub fn awaits_turn(&self) -> bool {
        matches!(self.phase, Phase::OutOfGuesses | Phase::Paused)
    }

    #[inline(always)]
    pub fn may_widen(&self) -> bool {
        (self.width < self.allowance) & (self.order != Order::Cell)
    }

    #[inline(always)]
    pub fn take_slot(&mut self, meter: u64) {
        self.width += 1;
        self.account = self.account.wrapping_sub(meter);
    }

    #[inline(always)]
    pub fn give_slot(&mut self, meter: u64) {
        self.width -= 1;
        self.account = self.account.wrapping_add(meter);
    }

    #[inline(always)]
    pub fn cost_ns(&self, meter: u64) -> u64 {
        share_to_ns(self.account.wrapping_add(meter.wrapping_mul(u64::from(self.width))))
    }
}

/// The rest of a search's state.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct Memory {
    pub first: PackedGrid,
    /// The number of guesses at which its turn ends.
    pub deadline: u64,
    /// How many solutions it had when that was set.
    pub found: u64,
}

/// For each cell, how many children died right after a branch on it.
pub(super) type Failures = [u16; CELLS];

/// The open cell with the highest (failures + 1) / candidates², ties at random.
pub(super) fn likeliest_to_fail(node: &Node, failures: &Failures, random: &mut Random) -> usize {
    const INVERSE_SQUARES: [u64; 10] = [0, 0, 4096, 1820, 1024, 655, 455, 334, 256, 202];
    let noise = random.next() | 1;
    let score = |&(cell, candidates): &(usize, u32)| {
        let weight = (u64::from(failures[cell]) + 1) * INVERSE_SQUARES[candidates as usize];
        weight << 16 | noise.wrapping_mul(cell as u64 + 1) >> 48
    };
    node.open_cells().max_by_key(score).map_or(0, |(cell, _)| cell)
}
