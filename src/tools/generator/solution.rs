//! Random solution grids.

use crate::puzzle::grid::{CELLS, Grid, units_of};
use crate::solver::lanes::ALL_DIGITS;
use crate::support::random::Random;
use crate::tools::transform::Transform;

/// Fills the cells in row order with random digits, undoing on a dead end. That favours some
/// arrangements of a grid over others, which the closing shuffle evens out.
pub(super) fn random_solution(random: &mut Random) -> Grid {
    let mut grid = Grid::EMPTY;
    let mut used = [0u16; 27];
    let mut untried = [ALL_DIGITS; CELLS + 1];
    let mut cell = 0;
    while cell < CELLS {
        let mut choices = untried[cell];
        let advances = choices != 0;
        if advances {
            for _ in 0..random.below(choices.count_ones() as usize) {
                choices &= choices - 1;
            }
            grid.0[cell] = choices.trailing_zeros() as u8 + 1;
        } else {
            cell -= 1;
        }
        let digit = 1 << (grid.0[cell] - 1);
        for unit in units_of(cell) {
            used[unit] ^= digit;
        }
        untried[cell] &= !digit;
        if advances {
            cell += 1;
            untried[cell] = units_of(cell % CELLS).iter().fold(ALL_DIGITS, |free, &unit| free & !used[unit]);
        }
    }
    Transform::random(random).apply(&grid)
}
