//! Plain cell-ordered backtracking, for every kind of puzzle. The first grid that it finds is, by
//! definition, the answer.

use super::in_turns::{Advance, OrderedSearch};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::size::Size;

#[derive(Clone, Copy)]
struct OpenCell {
    cell: u8,
    units: [u8; 3],
    /// The digits that the puzzle allows there.
    allowed: u16,
}

/// A search that can be paused.
pub(crate) struct Backtrack {
    pub grid: Grid,
    /// The digits that each unit holds.
    used: [u16; 32],
    /// The empty cells in row order.
    empty: [OpenCell; CELLS],
    empties: usize,
    /// For each empty cell up to `depth`, the candidates not yet tried.
    untried: [u16; CELLS + 1],
    depth: usize,
    /// Whether the last step moved on to a new cell, as opposed to coming back to one.
    advanced: bool,
    guesses: u32,
}

impl Backtrack {
    /// A cell that has one candidate is a given.
    pub fn new(puzzle: PuzzleView<'_>) -> Backtrack {
        let mut search = Backtrack {
            grid: Grid::EMPTY,
            used: [0; 32],
            empty: [OpenCell { cell: 0, units: [0; 3], allowed: 0 }; CELLS],
            empties: 0,
            untried: [0; CELLS + 1],
            depth: 0,
            advanced: true,
            guesses: 0,
        };
        for (cell, &units) in puzzle.size.units_by_cell().iter().enumerate() {
            let open = OpenCell { cell: cell as u8, units, allowed: puzzle.digits(cell) };
            let given = if open.allowed.is_power_of_two() { open.allowed } else { 0 };
            // With clashing givens, it starts at the end of the search, with nothing left to try.
            search.advanced &= search.candidates(open) != 0;
            search.grid.0[cell] = given.trailing_zeros() as u8 % 16 + u8::from(given != 0);
            search.toggle(units, given);
            search.empty[search.empties] = open;
            search.empties += usize::from(given == 0);
        }
        search
    }

    #[inline(always)]
    fn candidates(&self, open: OpenCell) -> u16 {
        open.units.iter().fold(open.allowed, |free, &unit| free & !self.used[usize::from(unit % 32)])
    }

    #[inline(always)]
    fn toggle(&mut self, units: [u8; 3], digits: u16) {
        for unit in units {
            self.used[usize::from(unit % 32)] ^= digits;
        }
    }

    /// Searches on, placing or undoing at most `steps` digits.
    pub fn advance(&mut self, steps: u64) -> Advance {
        for _ in 0..steps {
            if std::mem::take(&mut self.advanced) {
                if self.depth == self.empties {
                    return Advance::Solution;
                }
                self.untried[self.depth] = self.candidates(self.empty[self.depth]);
            }
            let untried = self.untried[self.depth];
            if untried != 0 {
                let OpenCell { cell, units, .. } = self.empty[self.depth];
                let rest = untried & (untried - 1);
                self.untried[self.depth] = rest;
                self.guesses = self.guesses.saturating_add(u32::from(rest != 0));
                self.grid.0[usize::from(cell)] = untried.trailing_zeros() as u8 + 1;
                self.toggle(units, untried ^ rest);
                self.depth += 1;
                self.advanced = true;
            } else if self.depth > 0 {
                self.depth -= 1;
                let OpenCell { cell, units, .. } = self.empty[self.depth];
                self.toggle(units, 1 << (self.grid.0[usize::from(cell)] - 1));
            } else {
                return Advance::Exhausted;
            }
        }
        Advance::OutOfSteps
    }
}

impl OrderedSearch for Backtrack {
    const SOLUTIONS_PER_TURN: u64 = 16;

    fn begin(&mut self, puzzle: PuzzleView<'_>) {
        *self = Backtrack::new(puzzle);
    }

    fn search_on(&mut self) -> Advance {
        self.advance(8192)
    }

    fn solution(&self) -> Grid {
        self.grid
    }

    fn guesses(&self) -> u32 {
        self.guesses
    }
}

impl Default for Backtrack {
    fn default() -> Backtrack {
        Backtrack::new(PuzzleView::of(Size::Nine, &Grid::FILLER))
    }
}
