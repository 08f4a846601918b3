//! Random solution grids.

use std::sync::LazyLock;

use crate::puzzle::cells::Cells;
use crate::puzzle::shape::{Digits, Shape, UnitDigits, only};
use crate::support::random::Random;
use crate::tools::transform::Transform;

/// How many exchanges stir a large grid, for each of its cells.
const EXCHANGES_FOR_A_CELL: usize = 8;

/// By set of digits up to 9: its members, lowest first. Counting through a set's bits would mispredict.
static DIGIT_LISTS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let list = |set: Digits| (1..=9).filter(|&digit| set & only(digit) != 0).collect();
    (0..=Shape::NINE.all_digits()).map(list).collect()
});

pub(super) fn random_solution(shape: Shape, random: &mut Random) -> Cells {
    if shape.side() <= 9 { by_backtracking(shape, random) } else { by_stirring(shape, random) }
}

/// Backtracking would be trapped in a large grid. So this starts from a pattern, and makes many random
/// exchanges that keep the rules.
fn by_stirring(shape: Shape, random: &mut Random) -> Cells {
    let side = shape.side();
    let (height, width) = (shape.box_height(), shape.box_width());
    let pattern = |cell: usize| {
        let (row, column) = (cell / side, cell % side);
        ((row + column / width) % height * width + (row / height + column) % width + 1) as u8
    };
    let mut grid: Cells = (0..shape.cells()).map(pattern).collect();
    for _ in 0..EXCHANGES_FOR_A_CELL * shape.cells() {
        let is_of_rows = random.below(2) == 0;
        let (together, across, along) = if is_of_rows { (height, side, 1) } else { (width, 1, side) };
        let first = random.below(side);
        let second = first / together * together + (first + 1 + random.below(together - 1)) % together;
        exchange(&mut grid, [first * across, second * across], (along, side), random.below(side));
    }
    Transform::random(shape, random).apply(&grid)
}

/// Exchanges the digits at one place of two lines that share their boxes, and then at as many more as it
/// takes for each line to have every digit again. `starts` are the lines' first cells, and `along` leads to the next.
fn exchange(grid: &mut [u8], starts: [usize; 2], (along, side): (usize, usize), first_place: usize) {
    let mut next = Some(first_place);
    while let Some(place) = next {
        let [ours, theirs] = starts.map(|start| start + place * along);
        grid.swap(ours, theirs);
        next = (0..side).find(|&other| other != place && grid[starts[0] + other * along] == grid[ours]);
    }
}

/// Fills the cells in row order with random digits, undoing on a dead end. That favours some
/// arrangements of a grid over others, which the closing shuffle evens out.
fn by_backtracking(shape: Shape, random: &mut Random) -> Cells {
    let mut cells = Cells::blank(shape);
    let grid = &mut cells[..];
    let units = shape.units_by_cell();
    let lists = &DIGIT_LISTS[..];
    let mut used = UnitDigits::NONE;
    let mut untried = vec![shape.all_digits(); shape.cells()];
    let mut cell = 0;
    loop {
        let choices = &lists[untried[cell] as usize];
        let advances = !choices.is_empty();
        if advances {
            grid[cell] = choices[random.below(choices.len())];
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
