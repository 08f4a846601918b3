//! The symmetries of Sudoku: relabelling, transposition, and band, stack, row and column order.

use crate::puzzle::grid::Grid;
use crate::support::random::Random;

pub(crate) struct Transform {
    /// The source of a cell is the sum of its row's and its column's offset.
    row_offsets: [u8; 9],
    column_offsets: [u8; 9],
    labels: [u8; 10],
}

/// One of the 1,296 orders of nine lines that keep their threes together.
fn random_lines(random: &mut Random) -> [u8; 9] {
    let mut threes = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut threes);
    for three in &mut threes {
        random.shuffle(three);
    }
    bytemuck::cast::<[[u8; 3]; 3], _>(threes)
}

impl Transform {
    pub const IDENTITY: Transform = Transform {
        row_offsets: [0, 9, 18, 27, 36, 45, 54, 63, 72],
        column_offsets: [0, 1, 2, 3, 4, 5, 6, 7, 8],
        labels: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    };

    /// Uniform over all 3,359,232 × 9! of them.
    pub fn random(random: &mut Random) -> Transform {
        let (down, across) = if random.below(2) == 0 { (9, 1) } else { (1, 9) };
        let row_offsets = random_lines(random).map(|line| line * down);
        let column_offsets = random_lines(random).map(|line| line * across);
        let mut labels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        random.shuffle(&mut labels[1..]);
        Transform { row_offsets, column_offsets, labels }
    }

    pub fn apply(&self, grid: &Grid) -> Grid {
        let mut result = Grid::EMPTY;
        for (cells, row) in result.0.as_chunks_mut::<9>().0.iter_mut().zip(self.row_offsets) {
            for (cell, column) in cells.iter_mut().zip(self.column_offsets) {
                *cell = self.labels[usize::from(grid.0[usize::from(row + column)])];
            }
        }
        result
    }
}

/// The transforms of one record's copies, in order.
pub(crate) fn transforms(seed: u64, index: u64) -> impl Iterator<Item = Transform> {
    let mut random = Random::new(seed, index);
    std::iter::repeat_with(move || Transform::random(&mut random))
}
