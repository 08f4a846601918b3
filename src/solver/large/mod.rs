//! Grids of side 8 and from 10 up, and puzzles with rules: one at a time, on a `stack` of boards.
//!
//! `any_order` finds and counts solutions, `ascending` finds the smallest, and both hand what is too hard to `sat`.

mod any_order;
mod ascending;
mod sat;
mod stack;
#[cfg(test)]
mod tests;

use super::lanes::Backend;
use super::ruled::RuledBoards;
use super::search::{Advance, Search};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::shape::Digits;
use any_order::{AnyOrder, WhenStuck, Workspace};
use ascending::Ascending;
use stack::Stack;

enum Order {
    Any(AnyOrder),
    Ascending(Ascending),
}

pub(super) struct LargeSearch {
    space: Workspace,
    order: Order,
}

impl LargeSearch {
    pub fn new(kind: PuzzleKind, backend: Backend) -> LargeSearch {
        let shape = kind.shape();
        let kernel = backend.boards(shape);
        let (boards, when_stuck, budget) = match shape.side() {
            _ if kind.has_rules() => {
                (Stack::Ruled(Box::new(RuledBoards::new(shape, kernel))), WhenStuck::Restart, 300)
            }
            // Here guessing beats the SAT solver even on the hardest puzzles, so only a trap goes there.
            ..=16 => (Stack::Plain(kernel), WhenStuck::AskSat, 30_000),
            _ => (Stack::Plain(kernel), WhenStuck::AskSat, 1000),
        };
        let space =
            Workspace { boards, when_stuck, shape, guide: vec![0; shape.cells()], guesses: 0, budget };
        LargeSearch { space, order: Order::Ascending(Ascending::new()) }
    }

    fn start(&mut self, puzzle: PuzzleView<'_>) {
        if let (Stack::Ruled(boards), Some(rules)) = (&mut self.space.boards, puzzle.rules) {
            boards.take_rules(rules);
        }
        self.space.boards.start(puzzle.givens);
    }
}

impl Search for LargeSearch {
    fn begin(&mut self, puzzle: PuzzleView<'_>) {
        self.start(puzzle);
        self.space.guide.fill(0);
        self.space.guesses = 0;
        self.order = Order::Any(AnyOrder::new(&self.space, self.space.budget, self.space.when_stuck));
    }

    fn begin_among(&mut self, puzzle: PuzzleView<'_>, allowed: &dyn Fn(usize) -> Digits) {
        self.begin(puzzle);
        (0..puzzle.shape.cells()).for_each(|cell| self.space.boards.set_digits(cell, allowed(cell)));
    }

    fn is_always_ascending(&self) -> bool {
        false
    }

    fn begin_ascending(&mut self, puzzle: PuzzleView<'_>, witness: &[u8]) {
        self.start(puzzle);
        self.space.guide.copy_from_slice(witness);
        self.order = Order::Ascending(Ascending::new());
    }

    fn search_on(&mut self) -> Advance {
        match &mut self.order {
            Order::Any(search) => search.search_on(&mut self.space),
            Order::Ascending(search) => search.search_on(&mut self.space),
        }
    }

    fn write_solution(&self, cells: &mut [u8]) {
        self.space.boards.write_solution(cells);
    }

    fn guesses(&self) -> u32 {
        self.space.guesses
    }
}
