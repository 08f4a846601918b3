//! The symmetries of Sudoku: relabelling, transposition, and band, stack, row and column order.

use crate::puzzle::grid::Grid;
use crate::puzzle::size::Size;
use crate::support::random::Random;

pub(crate) struct Transform {
    size: Size,
    /// The source of a cell is the sum of its row's and its column's offset.
    row_offsets: [u8; 9],
    column_offsets: [u8; 9],
    labels: [u8; 10],
}

const IN_ORDER: [u8; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const SAME_LABELS: [u8; 10] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/// One of the orders of lines that keep their groups together, each line times `step`.
#[inline(always)]
fn random_lines<const GROUPS: usize, const EACH: usize>(random: &mut Random, step: usize) -> [u8; 9] {
    let mut lines = IN_ORDER;
    let groups = &mut lines.as_chunks_mut::<EACH>().0[..GROUPS];
    random.shuffle(groups);
    for group in groups {
        random.shuffle(group);
    }
    lines.map(|line| line * step as u8)
}

impl Transform {
    pub fn identity(size: Size) -> Transform {
        let row_offsets = IN_ORDER.map(|row| row * size.side() as u8);
        Transform { size, row_offsets, column_offsets: IN_ORDER, labels: SAME_LABELS }
    }

    /// Uniform over all of them: at 9x9, 3,359,232 × 9!.
    pub fn random(size: Size, random: &mut Random) -> Transform {
        match size {
            Size::Four => Transform::with_boxes::<2, 2>(size, random),
            Size::Six => Transform::with_boxes::<2, 3>(size, random),
            Size::Nine => Transform::with_boxes::<3, 3>(size, random),
        }
    }

    #[inline(always)]
    fn with_boxes<const HEIGHT: usize, const WIDTH: usize>(size: Size, random: &mut Random) -> Transform {
        let side = HEIGHT * WIDTH;
        let is_transposed = HEIGHT == WIDTH && random.below(2) == 1;
        let (down, across) = if is_transposed { (1, side) } else { (side, 1) };
        let row_offsets = random_lines::<WIDTH, HEIGHT>(random, down);
        let column_offsets = random_lines::<HEIGHT, WIDTH>(random, across);
        let mut labels = SAME_LABELS;
        random.shuffle(&mut labels[1..=side]);
        Transform { size, row_offsets, column_offsets, labels }
    }

    pub fn apply(&self, grid: &Grid) -> Grid {
        match self.size {
            Size::Four => self.apply_at::<4>(grid),
            Size::Six => self.apply_at::<6>(grid),
            Size::Nine => self.apply_at::<9>(grid),
        }
    }

    #[inline(always)]
    fn apply_at<const SIDE: usize>(&self, grid: &Grid) -> Grid {
        let mut result = Grid::EMPTY;
        for (cells, row) in result.0.as_chunks_mut::<SIDE>().0[..SIDE].iter_mut().zip(self.row_offsets) {
            for (cell, column) in cells.iter_mut().zip(self.column_offsets) {
                *cell = self.labels[usize::from(grid.0[usize::from(row + column)])];
            }
        }
        result
    }
}

/// The transforms of one record's copies, in order.
pub(crate) fn transforms(size: Size, seed: u64, index: u64) -> impl Iterator<Item = Transform> {
    let mut random = Random::new(seed, index);
    std::iter::repeat_with(move || Transform::random(size, &mut random))
}
