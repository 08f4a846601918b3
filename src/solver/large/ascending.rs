//! Finds a board's solutions, smallest first.
//!
//! It is a search in cell order, which alone would be trapped for ever. So it always has a *witness*: some
//! solution of the top board, kept as the guide. To go below the witness, it *leaps*: it takes some steps on trust,
//! and then looks for a new one there. On an open grid that mostly works, so the leaps grow. Where it fails they
//! shrink, down to one step. If that is still in doubt, the SAT solver or restarts decide.

use kernel::Standing;

use super::any_order::{AnyOrder, WhenStuck, Workspace};
use super::sat::Formula;
use crate::puzzle::shape::{Digits, lowest, only};
use crate::solver::search::Advance;

const FIRST_LEAP: u32 = 16;
const LONGEST_LEAP: u32 = 64;
/// The guesses that the search for a witness gets. Where there are several solutions, traps are common.
const BUDGET: u32 = 300;

/// Where the witness is not the lowest that the board allows.
#[derive(Clone, Copy)]
struct Fork {
    /// That of the board.
    depth: usize,
    cell: usize,
    digits: Digits,
}

enum Stage {
    NeedsWitness,
    /// The search is on a copy of the board at `depth`. A leap has begun at a fork.
    Seeking {
        search: AnyOrder,
        depth: usize,
        leap: Option<Fork>,
    },
    AskingSat(Fork),
    Descending,
    AtSolution,
}

pub(super) struct Ascending {
    stage: Stage,
    steps_in_leap: u32,
    /// Kept for what it has learnt, while the board only narrows.
    formula: Option<Box<Formula>>,
}

fn first_open_cell(space: &Workspace, from: usize) -> usize {
    let is_open = |&cell: &usize| !space.boards.digits(cell).is_power_of_two();
    (from..space.shape.cells()).find(is_open).unwrap_or(from)
}

fn seek(space: &mut Workspace, leap: Option<Fork>, when_stuck: WhenStuck) -> Stage {
    let depth = space.boards.depth();
    space.boards.push_copy();
    Stage::Seeking { search: AnyOrder::new(space, space.budget.min(BUDGET), when_stuck), depth, leap }
}

impl Ascending {
    /// It takes the only board, and the guide must be a solution of that.
    pub fn new() -> Ascending {
        Ascending { stage: Stage::Descending, steps_in_leap: FIRST_LEAP, formula: None }
    }

    /// A solution is left on top of the stack.
    pub fn search_on(&mut self, space: &mut Workspace) -> Advance {
        self.stage = match &mut self.stage {
            Stage::NeedsWitness if space.boards.depth() == 0 => return Advance::Exhausted,
            Stage::NeedsWitness => seek(space, None, space.when_stuck),
            Stage::Seeking { search, depth, leap } => match (search.search_on(space), *leap) {
                (Advance::OutOfSteps, _) => return Advance::OutOfSteps,
                (Advance::Solution, _) => {
                    space.boards.write_solution(&mut space.guide);
                    space.boards.truncate(*depth);
                    self.steps_in_leap = (2 * self.steps_in_leap).min(LONGEST_LEAP);
                    Stage::Descending
                }
                (Advance::Exhausted, None) => {
                    space.pop();
                    Stage::NeedsWitness
                }
                (Advance::Exhausted, Some(fork)) => {
                    let is_refuted = !search.has_given_up;
                    self.fall_back(space, fork, is_refuted)
                }
            },
            &mut Stage::AskingSat(fork) => self.ask_sat(space, fork),
            Stage::Descending => self.descend(space),
            Stage::AtSolution => {
                space.pop();
                self.formula = None;
                Stage::NeedsWitness
            }
        };
        if matches!(self.stage, Stage::AtSolution) { Advance::Solution } else { Advance::OutOfSteps }
    }

    /// Follows the witness while nothing is lower.
    fn descend(&mut self, space: &mut Workspace) -> Stage {
        let mut cell = 0;
        while space.boards.propagate() == Standing::Open {
            cell = first_open_cell(space, cell);
            let digits = space.boards.digits(cell);
            let depth = space.boards.depth();
            space.branch(cell, only(lowest(digits)));
            if lowest(digits) != space.guide[cell] {
                return self.leap(space, Fork { depth, cell, digits });
            }
        }
        Stage::AtSolution
    }

    /// The first step has been taken.
    fn leap(&mut self, space: &mut Workspace, fork: Fork) -> Stage {
        for _ in 1..self.steps_in_leap {
            match space.boards.propagate() {
                Standing::Solved => break,
                Standing::Dead => space.pop(),
                Standing::Open => {
                    let cell = first_open_cell(space, fork.cell);
                    space.branch(cell, only(lowest(space.boards.digits(cell))));
                }
            }
            if space.boards.depth() == fork.depth {
                // The first step has proved wrong, and the witness is among the other digits.
                return Stage::Descending;
            }
        }
        // The SAT solver is asked from here, so that it keeps what it has learnt.
        let must_settle = self.steps_in_leap == 1 && space.when_stuck == WhenStuck::Restart;
        seek(space, Some(fork), if must_settle { WhenStuck::Restart } else { WhenStuck::GiveUp })
    }

    /// After a leap that has led to no witness.
    fn fall_back(&mut self, space: &mut Workspace, fork: Fork, is_refuted: bool) -> Stage {
        let was_one_step = self.steps_in_leap == 1;
        self.steps_in_leap = (self.steps_in_leap / 4).max(1);
        // The board at the fork now has the other digits.
        space.boards.truncate(fork.depth);
        if was_one_step && is_refuted {
            return Stage::Descending;
        }
        space.boards.set_digits(fork.cell, fork.digits);
        if !was_one_step {
            return Stage::Descending;
        }
        let formula = self.formula.get_or_insert_with(|| Box::new(Formula::new(&*space.boards, space.shape)));
        formula.ask(&*space.boards, (fork.cell, lowest(fork.digits)));
        Stage::AskingSat(fork)
    }

    fn ask_sat(&mut self, space: &mut Workspace, fork: Fork) -> Stage {
        let Some(formula) = &mut self.formula else { return Stage::Descending };
        match formula.search_on() {
            Advance::OutOfSteps => return Stage::AskingSat(fork),
            Advance::Solution => formula.write_digits(&mut space.guide),
            Advance::Exhausted => space.boards.set_digits(fork.cell, fork.digits & (fork.digits - 1)),
        }
        Stage::Descending
    }
}
