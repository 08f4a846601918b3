//! Plain cell-ordered backtracking, for every kind of puzzle. The first grid that it finds is, by
//! definition, the answer.

use super::search::{Advance, Search};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::shape::{Digits, UnitDigits, lowest, only};

#[derive(Clone, Copy)]
struct OpenCell {
    cell: u16,
    units: [u8; 3],
    /// The digits that the puzzle allows there.
    allowed: Digits,
    /// Once the search has reached it: the candidates not yet tried.
    untried: Digits,
}

pub(crate) struct Backtrack {
    cells: Vec<u8>,
    used: UnitDigits,
    /// In row order.
    open: Vec<OpenCell>,
    depth: usize,
    /// Whether the last step moved on to a new cell, as opposed to coming back to one.
    advanced: bool,
    guesses: u32,
}

impl Default for Backtrack {
    fn default() -> Backtrack {
        Backtrack {
            cells: Vec::new(),
            used: UnitDigits::NONE,
            open: Vec::new(),
            depth: 0,
            advanced: false,
            guesses: 0,
        }
    }
}

impl Search for Backtrack {
    /// A cell that has one candidate is a given.
    fn begin_among(&mut self, puzzle: PuzzleView<'_>, allowed: &dyn Fn(usize) -> Digits) {
        *self = Backtrack { advanced: true, ..Backtrack::default() };
        for (cell, &units) in puzzle.shape.units_by_cell().iter().enumerate() {
            let allowed = allowed(cell);
            // With clashing givens, it starts at the end of the search, with nothing left to try.
            self.advanced &= allowed & !self.used.seen_from(units) != 0;
            if allowed.is_power_of_two() {
                self.cells.push(lowest(allowed));
                self.used.toggle(units, allowed);
            } else {
                self.cells.push(0);
                self.open.push(OpenCell { cell: cell as u16, units, allowed, untried: 0 });
            }
        }
    }

    fn search_on(&mut self) -> Advance {
        const STEPS_PER_TURN: usize = 8192;
        for _ in 0..STEPS_PER_TURN {
            let advanced = std::mem::take(&mut self.advanced);
            match self.open.get_mut(self.depth) {
                None if advanced => return Advance::Solution,
                Some(open) if advanced => open.untried = open.allowed & !self.used.seen_from(open.units),
                _ => {}
            }
            if let Some(open) = self.open.get_mut(self.depth).filter(|open| open.untried != 0) {
                let digit = lowest(open.untried);
                open.untried ^= only(digit);
                self.guesses = self.guesses.saturating_add(u32::from(open.untried != 0));
                self.cells[usize::from(open.cell)] = digit;
                self.used.toggle(open.units, only(digit));
                self.depth += 1;
                self.advanced = true;
            } else if self.depth > 0 {
                self.depth -= 1;
                let OpenCell { cell, units, .. } = self.open[self.depth];
                let digit = std::mem::take(&mut self.cells[usize::from(cell)]);
                self.used.toggle(units, only(digit));
            } else {
                return Advance::Exhausted;
            }
        }
        Advance::OutOfSteps
    }

    fn write_solution(&self, cells: &mut [u8]) {
        cells.copy_from_slice(&self.cells);
    }

    fn guesses(&self) -> u32 {
        self.guesses
    }
}
