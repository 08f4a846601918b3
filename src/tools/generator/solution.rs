//! Random solution grids.

use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::size::Size;
use crate::support::random::Random;
use crate::tools::transform::Transform;

/// Fills the cells in row order with random digits, undoing on a dead end. That favours some
/// arrangements of a grid over others, which the closing shuffle evens out.
pub(super) fn random_solution(size: Size, random: &mut Random) -> Grid {
    let mut grid = Grid::EMPTY;
    let units = size.units_by_cell();
    let mut used = [0u16; 32];
    let mut untried = [size.all_digits(); CELLS];
    let mut cell = 0;
    loop {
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
        for unit in units[cell] {
            used[usize::from(unit % 32)] ^= digit;
        }
        untried[cell] &= !digit;
        if advances {
            cell += 1;
            let Some(units) = units.get(cell) else { return Transform::random(size, random).apply(&grid) };
            untried[cell] =
                units.iter().fold(size.all_digits(), |free, &unit| free & !used[usize::from(unit % 32)]);
        }
    }
}
