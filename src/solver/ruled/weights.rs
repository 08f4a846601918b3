//! Picks the guess: a cell with the highest weight / candidates², or in a long search a digit with few places in a house.
//!
//! A cell starts heavier if small constraints hold it, and gains each time that it has a part in a failure.

use super::cells::{Candidates, CellSet, members};
use super::constraints::Constraints;
use crate::puzzle::shape::Digits;

const FIRST_WEIGHT: f32 = 12.0;
/// Each constraint shares this out among its cells.
const CONSTRAINT_WEIGHT: f32 = 24.0;
/// Each failure counts for so much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.01;
/// Then all is scaled down again.
const HIGHEST_GAIN: f32 = 1e20;
/// Looking at places costs more than it saves in a search with fewer failures.
const LONG_SEARCH: u32 = 3_000;
/// How much better a digit's places are than a cell of that weight with as many digits.
const PLACES_FACTOR: f32 = 4.0;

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
    failures: u32,
    /// The sets in which a digit's places are worth guessing among.
    houses: Vec<CellSet>,
}

struct Guess {
    score: f32,
    cell: usize,
    digit: u16,
}

impl Weights {
    pub fn new(constraints: &Constraints) -> Weights {
        let mut by_cell = [FIRST_WEIGHT; _];
        let Constraints { pairs, sets, sums, house_cells, units, totals, has_boxes, shape, .. } = constraints;
        for &cells in [&pairs.cells, &sets.cells, &sums.cells, house_cells].into_iter().flatten() {
            let share = CONSTRAINT_WEIGHT / cells.count_ones() as f32;
            members(cells).for_each(|cell| by_cell[cell] += share);
        }
        // Sums, and pairs all over the grid, learn far more from a guess among a cell's digits.
        let mut houses = Vec::new();
        if sums.cells.is_empty() && totals.is_empty() && pairs.cells.len() < shape.cells() {
            houses.extend(units.iter().filter(|_| *has_boxes));
            houses.extend(house_cells);
        }
        Weights { by_cell, gain: 1.0, failures: 0, houses }
    }

    /// After a failure.
    pub fn blame(&mut self, cells: [CellSet; 2]) {
        cells.into_iter().flat_map(members).for_each(|cell| self.by_cell[cell] += self.gain);
        self.failures = self.failures.saturating_add(1);
        self.gain *= GROWTH;
        if self.gain > HIGHEST_GAIN {
            self.gain /= HIGHEST_GAIN;
            // No weight may reach 0, which stands for a cell that needs no guess.
            self.by_cell.iter_mut().for_each(|weight| *weight = (*weight + 1.0) / HIGHEST_GAIN);
        }
    }

    pub fn best_guess(&self, board: &Candidates) -> (usize, Digits) {
        let mut best = self.best_cell(board);
        if self.failures >= LONG_SEARCH {
            self.houses.iter().for_each(|&house| self.offer_places(house, board, &mut best));
        }
        (best.cell, best.digit.into())
    }

    fn best_cell(&self, board: &Candidates) -> Guess {
        // Positive numbers have the order of their bits.
        let score =
            |cell: usize| (self.by_cell[cell] * INVERSE_SQUARES[usize::from(board.0[cell] % 512)]).to_bits();
        let best = (0..self.by_cell.len()).map(|cell| u64::from(score(cell)) << 8 | cell as u64).max();
        let cell = best.unwrap_or(0) as usize % 256;
        let digits = board.0[cell];
        Guess { score: f32::from_bits(score(cell)), cell, digit: digits & digits.wrapping_neg() }
    }

    /// Each digit that has two or three places in the house is a guess, for the heaviest of those.
    fn offer_places(&self, house: CellSet, board: &Candidates, best: &mut Guess) {
        // The digits with at least so many places.
        let [mut one, mut two, mut three, mut four] = [0; 4];
        for digits in members(house).map(|cell| board.0[cell]) {
            four |= three & digits;
            three |= two & digits;
            two |= one & digits;
            one |= digits;
        }
        for digit in members(CellSet::from(two & !four)).map(|bit| 1 << bit) {
            let places = || members(house).filter(|&cell| board.0[cell] & digit != 0);
            let count = if three & digit == 0 { 2.0 } else { 3.0 };
            let weight = places().map(|cell| self.by_cell[cell]).sum::<f32>() / count;
            let score = PLACES_FACTOR * weight / (count * count);
            if score > best.score {
                let heaviest = places().max_by_key(|&cell| self.by_cell[cell].to_bits());
                *best = Guess { score, cell: heaviest.unwrap_or(best.cell), digit };
            }
        }
    }
}
