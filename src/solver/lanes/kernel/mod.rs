//! The bit-sliced kernel, written once over [`Vector`].
//!
//! The state is one vector, a *plane*, for each cell and digit. Bit `l` of a plane says that the
//! candidate is alive in lane `l`, so one AND applies a rule to hundreds of puzzles. A round
//! loads puzzles or nodes into the planes, sweeps, and stores them back with a note for each
//! lane that says what became of it and where to branch.
//!
//! Loops here index arrays of a fixed size, and call no closures: they must unroll, and inline
//! into the one function that has the instruction set.
#![allow(clippy::needless_range_loop)]

/// An array of one expression for each index, spelled out. The compiler leaves long loops rolled,
/// which sends their vectors through memory.
macro_rules! unrolled {
    ($index:ident in 0..3 => $value:expr) => { unrolled!($index in [0 1 2] => $value) };
    ($index:ident in 0..8 => $value:expr) => { unrolled!($index in [0 1 2 3 4 5 6 7] => $value) };
    ($index:ident in 0..9 => $value:expr) => { unrolled!($index in [0 1 2 3 4 5 6 7 8] => $value) };
    ($index:ident in 0..16 => $value:expr) => {
        unrolled!($index in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] => $value)
    };
    ($index:ident in [$($number:literal)+] => $value:expr) => {
        [$({ let $index: usize = $number; $value }),+]
    };
}

mod boxes;
mod branch;
mod count;
mod judge;
mod ladder;
mod opening;
mod sweep;
mod transfer;
mod transpose;

use bytemuck::Zeroable;

use super::bank::Bank;
use super::fates::{Fates, Lanes};
use super::node::Notes;
use super::packed::Packed;
use super::vector::Vector;
use crate::puzzle::grid::CELLS;
pub(crate) use ladder::Rules;

pub(super) type MakeKernel = fn() -> Box<dyn Kernel>;

/// What was loaded for a round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Load {
    Grids,
    /// Nodes, of which some may never have been through a round.
    NewNodes,
    Nodes,
}

/// How a round goes.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub load: Load,
    /// It ends when at most so many lanes still make progress.
    pub stragglers: usize,
    /// Adds a rule that ordinary puzzles do not repay, but that some sparse ones need.
    pub thorough: bool,
}

/// Which of the notes on where to branch are wanted. The others are left as rubbish.
#[derive(Clone, Copy)]
pub(super) struct Branches {
    pub best_cell: bool,
    pub first_open_cell: bool,
}

/// The kernel as scalar code sees it.
pub(super) trait Kernel: Send {
    fn lanes(&self) -> usize;

    fn load_grids(&mut self, grids: &Packed);

    /// Loads the first slots of the bank.
    fn load_nodes(&mut self, bank: &Bank);

    fn propagate(&mut self, pace: Pace) -> Fates;

    /// After `propagate`: lanes that need no guess to show that they have exactly two solutions.
    fn rectangles(&mut self) -> Lanes;

    /// Applies exactly the given rules, until at most `stragglers` lanes still change.
    fn apply(&mut self, rules: Rules, stragglers: usize);

    /// Loads the solutions that [`Rules::Subsets`] needs, lane for lane.
    fn load_solutions(&mut self, solutions: &Packed);

    /// Works out where each lane should branch, for the notes of `store_nodes`.
    fn choose_branches(&mut self, wanted: Branches);

    fn store_nodes(&mut self, bank: &mut Bank, first_slot: usize);

    /// As `store_nodes`, but a solved lane's first pieces hold its packed grid. That costs less
    /// than a transposition of the grids alone.
    fn store_nodes_and_grids(&mut self, bank: &mut Bank, first_slot: usize);

    /// Writes every lane. Only the grids of solved lanes mean anything.
    fn store_grids(&mut self, grids: &mut Packed);
}

/// The planes that the six pieces of a node map to: 729 candidates, then the notes.
const PLANES: usize = 5 * 126 + 128;
const FIRST_NOTE: usize = 5 * 126 + 8 * Notes::FIRST_BYTE;

/// For one box and digit, the triads (the box's three rows, or columns) that can still hold it.
type Triads<V> = [V; 3];

#[derive(Zeroable)]
#[repr(C)]
struct State<V> {
    planes: [V; PLANES],
    /// By box and digit.
    row_triads: [[Triads<V>; 9]; 9],
    column_triads: [[Triads<V>; 9]; 9],
    /// By cell: it has two candidates or more.
    open: [V; CELLS],
    /// By cell: it has exactly two, or exactly three in a stuck lane where no cell has two.
    eligible: [V; CELLS],
    dead: V,
    solved: V,
    /// Half-transposed data.
    scratch: [V; 128],
    /// By cell and digit, for [`Rules::Subsets`] alone.
    solutions: [[V; 9]; CELLS],
}

/// The candidate planes, by cell and digit.
#[inline(always)]
fn cells<V>(planes: &mut [V; PLANES]) -> &mut [[V; 9]; CELLS] {
    planes.as_chunks_mut().0.first_chunk_mut().expect("the planes cover every cell")
}

pub(super) fn new<V: Vector + Send>() -> Box<dyn Kernel> {
    bytemuck::zeroed_box::<State<V>>()
}

/// Runs a step of the kernel as one function that has the instruction set.
macro_rules! step {
    ($self:ident, |$state:ident| $work:expr) => {
        V::enter(
            $self,
            #[inline(always)]
            |$state| $work,
        )
    };
}

impl<V: Vector + Send> Kernel for State<V> {
    fn lanes(&self) -> usize {
        V::LANES
    }

    fn load_grids(&mut self, grids: &Packed) {
        step!(self, |state| transfer::load_grids(grids, &mut state.scratch, cells(&mut state.planes)));
    }

    fn load_solutions(&mut self, grids: &Packed) {
        step!(self, |state| transfer::load_grids(grids, &mut state.scratch, &mut state.solutions));
    }

    fn load_nodes(&mut self, bank: &Bank) {
        step!(self, |state| transfer::load_nodes(state, bank));
    }

    fn propagate(&mut self, pace: Pace) -> Fates {
        let is_fresh = pace.load == Load::Grids;
        if !is_fresh {
            step!(self, |state| opening::make_guesses(state));
        }
        if pace.load != Load::Nodes {
            step!(self, |state| opening::clear_boxes(state));
        }
        if pace.thorough {
            step!(self, |state| opening::limit_triads(state));
        }
        // So early, few cells are down to one digit.
        for _ in 0..if is_fresh { 2 } else { 0 } {
            step!(self, |state| sweep::sweep::<V, false>(state));
        }
        let moving = loop {
            let (moving, count, open) = step!(self, |state| sweep::sweep::<V, true>(state));
            // While no grid is stuck, all may get solved, and then none has to become a node.
            if count == 0 || count <= pace.stragglers && !(is_fresh && count == open) {
                break moving;
            }
        };
        step!(self, |state| judge::judge(state, moving))
    }

    fn rectangles(&mut self) -> Lanes {
        step!(self, |state| lanes(judge::rectangles(state)))
    }

    fn apply(&mut self, rules: Rules, stragglers: usize) {
        step!(self, |state| ladder::apply(state, rules, stragglers));
    }

    fn choose_branches(&mut self, wanted: Branches) {
        if wanted.best_cell {
            step!(self, |state| branch::note_best_cell(state));
        }
        if wanted.first_open_cell {
            step!(self, |state| branch::note_first_open_cell(state));
        }
    }

    fn store_nodes(&mut self, bank: &mut Bank, first_slot: usize) {
        step!(self, |state| transfer::store_nodes(state, bank, first_slot, 0));
    }

    fn store_nodes_and_grids(&mut self, bank: &mut Bank, first_slot: usize) {
        step!(self, |state| transfer::store_nodes_and_grids(state, bank, first_slot));
    }

    fn store_grids(&mut self, grids: &mut Packed) {
        step!(self, |state| transfer::store_grids(state, grids));
    }
}

impl<V: Vector> State<V> {
    /// Notes the two bits of [`Fate`](super::node::Fate), and that no guess is waiting.
    #[inline(always)]
    fn note_fates(&mut self, open: V, moving: V) -> Fates {
        let live = open.minus(self.dead);
        self.planes[FIRST_NOTE + 16] = self.dead | open.minus(moving);
        self.planes[FIRST_NOTE + 17] = live.not();
        self.planes[FIRST_NOTE + 20..][..4].fill(V::none());
        self.solved = (open | self.dead).not();
        let [solved, dead, stuck, open] = [self.solved, self.dead, live.minus(moving), live];
        Fates { solved: lanes(solved), dead: lanes(dead), stuck: lanes(stuck), open: lanes(open) }
    }
}

#[inline(always)]
fn lanes<V: Vector>(plane: V) -> Lanes {
    Lanes::of_plane(bytemuck::bytes_of(&plane))
}
