//! Picks the cell to guess in: that with the highest weight / candidates².
//!
//! A cell starts heavier if small constraints hold it, and gains each time that it has a part in a failure.

use super::cells::{Candidates, CellSet, members};
use super::constraints::Constraints;

const FIRST_WEIGHT: f32 = 12.0;
/// Each constraint shares this out among its cells.
const CONSTRAINT_WEIGHT: f32 = 24.0;
/// Each failure counts for so much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.01;
/// Then all is scaled down again.
const HIGHEST_GAIN: f32 = 1e20;

/// By a cell's digits. It is 0 unless they are several.
static INVERSE_SQUARES: [f32; 512] = {
    let mut table = [0.0; _];
    let mut digits = 0usize;
    while digits < 512 {
        let count = digits.count_ones();
        if count > 1 {
            table[digits] = 1.0 / (count * count) as f32;
        }
        digits += 1;
    }
    table
};

pub(super) struct Weights {
    by_cell: [f32; 81],
    gain: f32,
}

impl Weights {
    pub fn new(constraints: &Constraints) -> Weights {
        let mut by_cell = [FIRST_WEIGHT; _];
        let Constraints { pairs, sets, sums, house_cells, .. } = constraints;
        for &cells in [&pairs.cells, &sets.cells, &sums.cells, house_cells].into_iter().flatten() {
            let share = CONSTRAINT_WEIGHT / cells.count_ones() as f32;
            members(cells).for_each(|cell| by_cell[cell] += share);
        }
        Weights { by_cell, gain: 1.0 }
    }

    /// After a failure.
    pub fn blame(&mut self, cells: [CellSet; 2]) {
        cells.into_iter().flat_map(members).for_each(|cell| self.by_cell[cell] += self.gain);
        self.gain *= GROWTH;
        if self.gain > HIGHEST_GAIN {
            self.gain /= HIGHEST_GAIN;
            // No weight may reach 0, which stands for a cell that needs no guess.
            self.by_cell.iter_mut().for_each(|weight| *weight = (*weight + 1.0) / HIGHEST_GAIN);
        }
    }

    pub fn best_cell(&self, board: &Candidates) -> usize {
        // Positive numbers have the order of their bits.
        let score =
            |cell: usize| (self.by_cell[cell] * INVERSE_SQUARES[usize::from(board.0[cell] % 512)]).to_bits();
        let best = (0..self.by_cell.len()).map(|cell| u64::from(score(cell)) << 8 | cell as u64).max();
        best.unwrap_or(0) as usize % 256
    }
}
