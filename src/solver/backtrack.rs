//! Plain cell-ordered backtracking, for every kind of puzzle. The first grid that it finds is, by
//! definition, the answer.

use std::sync::Arc;

use super::search::{Advance, Search};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::rules::Rules;
use crate::puzzle::shape::{Digits, UnitDigits, lowest, only, without_box};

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
    rules: Option<Arc<Rules>>,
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
            rules: None,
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
        *self = Backtrack { advanced: true, rules: puzzle.rules.cloned(), ..Backtrack::default() };
        let has_boxes = puzzle.rules.is_none_or(|rules| rules.has_boxes());
        for (cell, &units) in puzzle.shape.units_by_cell().iter().enumerate() {
            let allowed = allowed(cell);
            let units = if has_boxes { units } else { without_box(units) };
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
        self.advanced &= puzzle.rules.is_none_or(|rules| rules.first_broken(&self.cells, None).is_none());
    }

    fn search_on(&mut self) -> Advance {
        const STEPS_PER_TURN: usize = 8192;
        let cost_of_step = self.rules.as_ref().map_or(1, |rules| 8 + rules.count());
        for _ in 0..STEPS_PER_TURN.div_ceil(cost_of_step) {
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
                let cell = usize::from(open.cell);
                self.cells[cell] = digit;
                if self
                    .rules
                    .as_ref()
                    .is_some_and(|rules| rules.first_broken(&self.cells, Some(cell)).is_some())
                {
                    self.cells[cell] = 0;
                    continue;
                }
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
