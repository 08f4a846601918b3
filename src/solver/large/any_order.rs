//! Finds a board's solutions in the quickest order.
//!
//! The boards on the stack are *regions* that share no solution. Each is searched on a copy, within a budget of
//! guesses. If that runs out before any solution is found there, the copy goes, and the SAT solver is asked
//! about the region. The search then follows that solver's answer, and leaves the rest as smaller regions. So
//! every solution comes exactly once.

use kernel::Standing;

use super::sat::Formula;
use super::stack::Stack;
use crate::puzzle::shape::{Digits, Shape, only};
use crate::solver::search::Advance;

/// About 20 µs.
const NODES_IN_TURN: usize = 32;

/// A search that has come back to within so many guesses of its region is on its way to the end.
const NEAR_THE_TOP: usize = 4;

/// What both orders of search work on.
pub(super) struct Workspace {
    pub boards: Stack,
    /// What settles a region for sure.
    pub when_stuck: WhenStuck,
    pub shape: Shape,
    /// By cell: the digit to try first, or 0.
    pub guide: Vec<u8>,
    pub guesses: u32,
    /// The most guesses that a region gets.
    pub budget: u32,
}

impl Workspace {
    /// Pushes a board on which the cell has this one of its digits, above one on which it has the others.
    pub fn branch(&mut self, cell: usize, digit: Digits) {
        let others = self.boards.digits(cell) & !digit;
        self.boards.set_digits(cell, others);
        self.boards.push_copy();
        self.boards.set_digits(cell, digit);
        self.guesses = self.guesses.saturating_add(1);
    }

    pub fn pop(&mut self) {
        let depth = self.boards.depth();
        self.boards.truncate(depth - 1);
    }
}

/// What to do once the guesses for a region have run out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WhenStuck {
    AskSat,
    /// Go on with more guesses, and if the end is far off, from the start. That suits boards which learn where to guess.
    Restart,
    /// The region is then passed over.
    GiveUp,
}

#[derive(Clone, Copy)]
struct Region {
    /// That of the stack while its untouched board is on top.
    depth: usize,
    guesses_left: u32,
    /// The least depth at which a board has failed since the guesses were last renewed.
    shallowest: usize,
}

impl Region {
    fn new(depth: usize, guesses_left: u32) -> Region {
        Region { depth, guesses_left, shallowest: usize::MAX }
    }
}

pub(super) struct AnyOrder {
    /// The boards up to this depth are not its own.
    floor: usize,
    budget: u32,
    when_stuck: WhenStuck,
    region: Option<Region>,
    /// The depths of the boards that are done with: solutions, and the regions that those came from.
    spent: Vec<usize>,
    formula: Option<Box<Formula>>,
    pub has_given_up: bool,
}

impl AnyOrder {
    /// It takes the top board.
    pub fn new(space: &Workspace, budget: u32, when_stuck: WhenStuck) -> AnyOrder {
        let floor = space.boards.depth() - 1;
        AnyOrder {
            floor,
            budget,
            when_stuck,
            region: None,
            spent: Vec::new(),
            formula: None,
            has_given_up: false,
        }
    }

    /// A solution is left on top of the stack.
    pub fn search_on(&mut self, space: &mut Workspace) -> Advance {
        if self.formula.is_some() {
            self.ask_sat(space);
            return Advance::OutOfSteps;
        }
        for _ in 0..NODES_IN_TURN {
            let depth = space.boards.depth();
            if depth == self.floor {
                return Advance::Exhausted;
            }
            let is_refuted = self.region.take_if(|region| region.depth == depth).is_some();
            if is_refuted || self.spent.pop_if(|spent| *spent == depth).is_some() {
                space.pop();
                continue;
            }
            match space.boards.propagate() {
                Standing::Dead => {
                    self.region
                        .iter_mut()
                        .for_each(|region| region.shallowest = region.shallowest.min(depth));
                    space.pop();
                }
                Standing::Solved => {
                    self.spent.extend(self.region.take().map(|region| region.depth));
                    self.spent.push(depth);
                    return Advance::Solution;
                }
                Standing::Open if self.guess(space) => {}
                Standing::Open => break,
            }
        }
        Advance::OutOfSteps
    }

    /// `false` if the budget has run out instead.
    fn guess(&mut self, space: &mut Workspace) -> bool {
        let region = self.region.get_or_insert_with(|| {
            let depth = space.boards.depth();
            space.boards.push_copy();
            Region::new(depth, self.budget)
        });
        if region.guesses_left == 0 && self.when_stuck == WhenStuck::Restart {
            self.budget = self.budget.saturating_mul(2).max(1);
            if region.shallowest <= region.depth + NEAR_THE_TOP {
                *region = Region::new(region.depth, self.budget);
            }
        }
        if region.guesses_left == 0 {
            space.boards.truncate(region.depth);
            match self.when_stuck {
                WhenStuck::AskSat => self.formula = Some(Box::new(Formula::new(&*space.boards, space.shape))),
                WhenStuck::Restart => self.region = None,
                WhenStuck::GiveUp => self.has_given_up = true,
            }
            return false;
        }
        region.guesses_left -= 1;
        let (cell, digit) = space.boards.best_guess();
        let guided = space.boards.digits(cell) & only(space.guide[cell]);
        space.branch(cell, if guided != 0 { guided } else { digit });
        true
    }

    /// The region is on top of the stack.
    fn ask_sat(&mut self, space: &mut Workspace) {
        let Some(formula) = &mut self.formula else { return };
        match formula.search_on() {
            Advance::OutOfSteps => return,
            Advance::Exhausted => {}
            Advance::Solution => {
                formula.write_digits(&mut space.guide);
                // With that guide no guess is wrong, so no budget is needed.
                self.region = Some(Region::new(space.boards.depth(), u32::MAX));
                space.boards.push_copy();
            }
        }
        self.formula = None;
    }
}
