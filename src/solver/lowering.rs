//! Lowers any solution, the *witness*, to the smallest. Cell by cell, a solver is asked for one that
//! agrees with the witness before that cell and is lower there. Each that it finds is the new witness.

use crate::puzzle::any::PuzzleView;
use crate::puzzle::shape::{Digits, UnitDigits, only};

/// One such question.
#[derive(Clone, Copy)]
pub(super) struct Lowering {
    pub cell: usize,
    lower: Digits,
}

impl Lowering {
    /// At the first cell from `from` on where a lower digit does not clash outright. `None` if the witness is
    /// then the smallest.
    pub fn next(puzzle: PuzzleView<'_>, witness: &[u8], from: usize) -> Option<Lowering> {
        let units = puzzle.shape.units_by_cell();
        let mut fixed = UnitDigits::NONE;
        for (&given, &units) in puzzle.givens.iter().zip(units) {
            fixed.toggle(units, only(given));
        }
        for cell in (0..witness.len()).filter(|&cell| puzzle.givens[cell] == 0) {
            let lower = (only(witness[cell]) - 1) & puzzle.digits(cell) & !fixed.seen_from(units[cell]);
            if cell >= from && lower != 0 {
                return Some(Lowering { cell, lower });
            }
            fixed.toggle(units[cell], only(witness[cell]));
        }
        None
    }

    /// What it allows in a cell.
    #[inline]
    pub fn digits(self, puzzle: PuzzleView<'_>, witness: &[u8], cell: usize) -> Digits {
        match cell.cmp(&self.cell) {
            std::cmp::Ordering::Less => only(witness[cell]),
            std::cmp::Ordering::Equal => self.lower,
            std::cmp::Ordering::Greater => puzzle.digits(cell),
        }
    }
}
