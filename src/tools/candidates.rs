//! The digits that a puzzle's givens leave to each cell.

use kernel::grid::units_of;

use crate::puzzle::any::PuzzleView;
use crate::puzzle::grid::CELLS;
use crate::puzzle::pencilmarks::Pencilmarks;
use crate::solver::lanes::digit_set;

/// Of a 9x9 puzzle. A given keeps its own digit, even if it clashes with another.
pub(crate) fn candidates(puzzle: PuzzleView<'_>) -> Pencilmarks {
    let givens = puzzle.givens;
    let mut taken = [0; 27];
    for cell in (0..CELLS).filter(|&cell| givens[cell] != 0) {
        for unit in units_of(cell) {
            taken[unit] |= digit_set(givens[cell]);
        }
    }
    let left_to = |cell: usize| match givens[cell] {
        0 => units_of(cell).iter().fold(puzzle.digits(cell) as u16, |left, &unit| left & !taken[unit]),
        given => digit_set(given),
    };
    let sets: [u16; CELLS] = std::array::from_fn(left_to);
    Pencilmarks::of_sets(|cell| sets[cell])
}
