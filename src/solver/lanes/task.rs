//! The state of one depth-first search, and how it chooses where to branch.

use super::clock::share_to_ns;
use super::node::Node;
use super::packed::PackedGrid;
use super::stacks::EMPTY;
use crate::puzzle::grid::CELLS;
use crate::support::random::Random;

/// Guesses before a search in cell order gives way to a restart. The empty grid takes 47.
pub(super) const CELL_ORDER_BUDGET: u64 = 80;
/// Guesses before any other search first restarts. Hardly any unique puzzle needs as many.
pub(super) const FIRST_BUDGET: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// The two-candidate cell with the heaviest peers.
    Best,
    /// The first open cell, in one lane, so that solutions come smallest first.
    Cell,
    /// After a restart: the cell where children die most.
    Failures,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Running,
    Restarting,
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
    /// Nodes that ended dead or solved. A search may take one more idle lane for each, so a puzzle
    /// that only needs a dive to a solution does not spread over lanes for nothing.
    pub closed: u64,
    pub guesses: u64,
    /// The number of guesses at which it restarts.
    pub deadline: u64,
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
        closed: 0,
        guesses: 0,
        deadline: 0,
        found: 0,
        limit: 0,
        account: 0,
        order: Order::Best,
        phase: Phase::Finished,
    };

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
#[derive(Clone)]
pub(super) struct Memory {
    pub root: Node,
    pub first: PackedGrid,
    /// The guesses that the current attempt was given.
    pub budget: u64,
}

/// For each cell, how many children died right after a branch on it.
pub(super) type Failures = [u16; CELLS];

/// The open cell with the fewest candidates.
pub(super) fn narrowest_cell(node: &Node) -> usize {
    node.open_cells().min_by_key(|&(_, candidates)| candidates).map_or(0, |(cell, _)| cell)
}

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
