//! Random solution grids.

use crate::puzzle::cells::Cells;
use crate::puzzle::shape::{Shape, UnitDigits, lowest, only};
use crate::support::random::Random;
use crate::tools::transform::Transform;

/// Fills the cells in row order with random digits, undoing on a dead end. That favours some
/// arrangements of a grid over others, which the closing shuffle evens out.
pub(super) fn random_solution(shape: Shape, random: &mut Random) -> Cells {
    let mut cells = Cells::blank(shape);
    let grid = &mut cells[..];
    let units = shape.units_by_cell();
    let mut used = UnitDigits::NONE;
    let mut untried = vec![shape.all_digits(); shape.cells()];
    let mut cell = 0;
    loop {
        let mut choices = untried[cell];
        let advances = choices != 0;
        if advances {
            for _ in 0..random.below(choices.count_ones() as usize) {
                choices &= choices - 1;
            }
            grid[cell] = lowest(choices);
        } else {
            cell -= 1;
        }
        used.toggle(units[cell], only(grid[cell]));
        untried[cell] &= !only(grid[cell]);
        if advances {
            cell += 1;
            let Some(&units) = units.get(cell) else { return Transform::random(shape, random).apply(grid) };
            untried[cell] = shape.all_digits() & !used.seen_from(units);
        }
    }
}
