//! The steps of the kernel, written once over [`Vector`].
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
mod guess;
mod judge;
mod ladder;
mod mirror;
mod opening;
mod sweep;
mod trace;
mod transfer;
mod transpose;

use bytemuck::Zeroable;

use crate::bank::Bank;
use crate::fates::{Fates, Lanes};
use crate::grid::CELLS;
use crate::node::note;
use crate::packed::Packed;
use crate::vector::Vector;
pub use ladder::Rules;

pub type MakeKernel = fn() -> Box<dyn Kernel>;

/// What was loaded for a round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Load {
    Grids,
    /// Nodes, of which some may never have been through a round.
    NewNodes,
    Nodes,
}

/// How a round goes.
#[derive(Clone, Copy)]
pub struct Pace {
    pub load: Load,
    /// It ends when at most so many lanes still make progress.
    pub stragglers: usize,
    /// Adds a rule that ordinary puzzles do not repay, but that some sparse ones need.
    pub thorough: bool,
    /// Looks for mirrors, which only puzzles with several solutions have.
    pub seeks_mirrors: bool,
    /// Finds the cells with the fewest candidates, which only [`Choice::Quick`] needs.
    pub finds_narrow_cells: bool,
}

impl Pace {
    #[inline]
    pub fn plain(load: Load, stragglers: usize) -> Pace {
        Pace { load, stragglers, thorough: false, seeks_mirrors: false, finds_narrow_cells: true }
    }
}

/// How to choose the cell to branch on. See `branch.rs`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Quick,
    /// Saves a quarter of the guesses of a deep search, and none of a shallow one.
    Dear,
    /// In every lane. Being in cell order then decides only the digit.
    FirstNarrowest,
}

/// The kernel as scalar code sees it.
pub trait Kernel: Send {
    fn lanes(&self) -> usize;

    fn load_grids(&mut self, grids: &Packed, in_cell_order: bool);

    /// Loads the first slots of the bank.
    fn load_nodes(&mut self, bank: &Bank);

    fn propagate(&mut self, pace: Pace) -> Fates;

    /// Applies exactly the given rules, until at most `stragglers` lanes still change.
    fn apply(&mut self, rules: Rules, stragglers: usize);

    /// After `propagate`, whose sweeps may stop short: leaves stuck only the lanes in which
    /// [`Rules::Locked`] changes nothing.
    fn confirm_stuck(&mut self);

    /// See `trace.rs`.
    fn trace(&mut self, banks: [&mut Bank; 2]);

    /// Loads the solutions that traces and [`Rules::Subsets`] need, lane for lane.
    fn load_solutions(&mut self, solutions: &Packed);

    /// Notes a guess in each stuck lane. Without a rule, all of those must be in cell order.
    fn choose_branches(&mut self, rule: Option<Choice>);

    fn store_nodes(&mut self, bank: &mut Bank, first_slot: usize);

    /// As `store_nodes`, but a solved lane's first pieces hold its packed grid. That costs less
    /// than a transposition of the grids alone.
    fn store_nodes_and_grids(&mut self, bank: &mut Bank, first_slot: usize);

    /// Writes every lane. Only the grids of solved lanes mean anything.
    fn store_grids(&mut self, grids: &mut Packed);
}

/// The planes that the six pieces of a node map to: 729 candidates, then the notes.
const PLANES: usize = 5 * 126 + 128;
const FIRST_NOTE: usize = 5 * 126 + 8 * note::FIRST_BYTE;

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
    /// By cell: it has two, or in a lane where no cell has two, three or failing that more.
    eligible: [V; CELLS],
    dead: V,
    solved: V,
    /// The lanes that need a guess.
    branching: V,
    /// Half-transposed data, or a mark for each cell.
    scratch: [V; 128],
    /// By cell and digit, for traces and [`Rules::Subsets`] alone.
    solutions: [[V; 9]; CELLS],
}

/// The candidate planes, by cell and digit.
#[inline(always)]
fn cells<V>(planes: &mut [V; PLANES]) -> &mut [[V; 9]; CELLS] {
    planes.as_chunks_mut().0.first_chunk_mut().expect("the planes cover every cell")
}

pub(crate) fn new<V: Vector + Send>() -> Box<dyn Kernel> {
    bytemuck::zeroed_box::<State<V>>()
}

/// Aligns the caller's stack frame to a cache line. The compiler otherwise spills vectors wherever
/// the frame falls, and a spill that straddles two pages can make a step half as slow again.
#[inline(always)]
fn align_stack() {
    #[repr(align(64))]
    struct CacheLine {
        _byte: u8,
    }
    std::hint::black_box(&mut CacheLine { _byte: 0 });
}

/// Runs a step of the kernel as one function that has the instruction set, and the step's name.
macro_rules! step {
    ($name:ident, $self:ident, |$state:ident| $work:expr) => {
        V::$name(
            $self,
            #[inline(always)]
            |$state| {
                align_stack();
                $work
            },
        )
    };
}

impl<V: Vector + Send> Kernel for State<V> {
    fn lanes(&self) -> usize {
        V::LANES
    }

    fn load_grids(&mut self, grids: &Packed, in_cell_order: bool) {
        step!(load_grids, self, |state| {
            transfer::load_grids(grids, &mut state.scratch, cells(&mut state.planes));
            *state.notes() = [V::none(); note::BITS];
            state.notes()[note::IN_CELL_ORDER] = if in_cell_order { V::all() } else { V::none() };
        });
    }

    fn load_solutions(&mut self, grids: &Packed) {
        step!(load_grids, self, |state| transfer::load_grids(
            grids,
            &mut state.scratch,
            &mut state.solutions
        ));
    }

    fn load_nodes(&mut self, bank: &Bank) {
        step!(load_nodes, self, |state| transfer::load_nodes(state, bank));
    }

    fn propagate(&mut self, pace: Pace) -> Fates {
        let is_fresh = pace.load == Load::Grids;
        if !is_fresh {
            step!(make_guesses, self, |state| guess::make_guesses(state));
        }
        if pace.load != Load::Nodes {
            step!(clear_boxes, self, |state| opening::clear_boxes(state));
        }
        if pace.thorough {
            // After one sweep the triads know of the guess, and the rule finds more.
            self.sweep(0);
            step!(limit_triads, self, |state| opening::limit_triads(state));
        }
        // So early, few cells are down to one digit.
        for _ in 0..if is_fresh { 2 } else { 0 } {
            step!(quick_sweep, self, |state| sweep::sweep::<V, false>(state, 0));
        }
        // A node that solves cells only early in a sweep has nearly always come to rest. Among grids,
        // one that is wrongly taken for stuck would make nodes of all the others.
        let early = if is_fresh { 0 } else { 4 };
        let moving = loop {
            let (moving, count, open) = self.sweep(early);
            // While no grid is stuck, all may get solved, and then none has to become a node.
            if count == 0 || count <= pace.stragglers && !(is_fresh && count == open) {
                break moving;
            }
        };
        if pace.finds_narrow_cells || pace.seeks_mirrors {
            step!(judge, self, |state| judge::judge::<V, true>(state, moving, pace.seeks_mirrors))
        } else {
            step!(judge, self, |state| judge::judge::<V, false>(state, moving, false))
        }
    }

    fn apply(&mut self, rules: Rules, stragglers: usize) {
        step!(apply_rules, self, |state| ladder::apply(state, rules, stragglers, V::none()));
    }

    fn confirm_stuck(&mut self) {
        step!(apply_rules, self, |state| ladder::apply(state, Rules::Locked, usize::MAX, state.dead));
    }

    fn trace(&mut self, banks: [&mut Bank; 2]) {
        step!(trace, self, |state| trace::trace(state, banks));
    }

    fn choose_branches(&mut self, rule: Option<Choice>) {
        match rule {
            Some(Choice::Quick) => step!(mark_narrow_cells, self, |state| branch::mark_narrow_cells(state)),
            Some(Choice::Dear) => step!(mark_lonely_cells, self, |state| branch::mark_lonely_cells(state)),
            Some(Choice::FirstNarrowest) => {
                step!(mark_first_narrowest_cell, self, |state| branch::mark_first_narrowest_cell(state))
            }
            None => {}
        }
        step!(note_guesses, self, |state| branch::note_guesses(state, rule != Some(Choice::FirstNarrowest)));
    }

    fn store_nodes(&mut self, bank: &mut Bank, first_slot: usize) {
        step!(store_nodes, self, |state| transfer::store_nodes(state, bank, first_slot, 0));
    }

    fn store_nodes_and_grids(&mut self, bank: &mut Bank, first_slot: usize) {
        step!(store_nodes_and_grids, self, |state| transfer::store_nodes_and_grids(state, bank, first_slot));
    }

    fn store_grids(&mut self, grids: &mut Packed) {
        step!(store_grids, self, |state| transfer::store_grids(state, grids));
    }
}

impl<V: Vector> State<V> {
    fn sweep(&mut self, early: usize) -> (V, usize, usize) {
        step!(sweep, self, |state| sweep::sweep::<V, true>(state, early))
    }

    #[inline(always)]
    fn notes(&mut self) -> &mut [V; note::BITS] {
        self.planes[FIRST_NOTE..].first_chunk_mut().expect("the notes are planes")
    }

    /// Notes the two bits of [`Fate`](crate::node::Fate), and that no guess is waiting. Returns
    /// the stuck lanes.
    #[inline(always)]
    fn note_fates(&mut self, open: V, moving: V) -> V {
        let dead = self.dead;
        let live = open.minus(self.dead);
        let notes = self.notes();
        notes[note::FATE] = dead | open.minus(moving);
        notes[note::FATE + 1] = live.not();
        notes[note::HAS_GUESS] = V::none();
        notes[note::TAKES_REST] = V::none();
        self.solved = (open | dead).not();
        self.branching = live.minus(moving);
        self.branching
    }
}

#[inline(always)]
fn lanes<V: Vector>(plane: V) -> Lanes {
    Lanes::of_plane(bytemuck::bytes_of(&plane))
}
