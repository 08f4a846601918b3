//! Grids of side 8, and from 10 up: one puzzle at a time, on the kernel's boards.
//!
//! `any_order` finds and counts solutions, `ascending` finds the smallest, and both hand what is too hard to `sat`.

mod any_order;
mod ascending;
mod sat;
#[cfg(test)]
mod tests;

use super::lanes::Backend;
use super::search::{Advance, Search};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::shape::{Digits, Shape};
use any_order::{AnyOrder, WhenStuck, Workspace};
use ascending::Ascending;

enum Order {
    Any(AnyOrder),
    Ascending(Ascending),
}

pub(super) struct LargeSearch {
    space: Workspace,
    order: Order,
}

impl LargeSearch {
    pub fn new(shape: Shape, backend: Backend) -> LargeSearch {
        // Up to 16x16, guessing beats the SAT solver even on the hardest puzzles, so only a trap goes there.
        let budget = if shape.side() <= 16 { 30_000 } else { 1000 };
        let space = Workspace {
            boards: backend.boards(shape),
            shape,
            guide: vec![0; shape.cells()],
            guesses: 0,
            budget,
        };
        LargeSearch { space, order: Order::Ascending(Ascending::new()) }
    }
}

impl Search for LargeSearch {
    fn begin(&mut self, puzzle: PuzzleView<'_>) {
        self.space.boards.start(puzzle.givens);
        self.space.guide.fill(0);
        self.space.guesses = 0;
        self.order = Order::Any(AnyOrder::new(&self.space, self.space.budget, WhenStuck::AskSat));
    }

    fn begin_among(&mut self, puzzle: PuzzleView<'_>, allowed: &dyn Fn(usize) -> Digits) {
        self.begin(puzzle);
        (0..puzzle.shape.cells()).for_each(|cell| self.space.boards.set_digits(cell, allowed(cell)));
    }

    fn is_always_ascending(&self) -> bool {
        false
    }

    fn begin_ascending(&mut self, puzzle: PuzzleView<'_>, witness: &[u8]) {
        self.space.boards.start(puzzle.givens);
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
