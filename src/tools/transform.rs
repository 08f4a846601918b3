//! The symmetries of Sudoku: relabelling, transposition, and band, stack, row and column order.

use crate::puzzle::cells::Cells;
use crate::puzzle::shape::{LONGEST_SIDE, Shape};
use crate::support::random::Random;

/// For each line, or each digit and the blank.
type Order = [u8; LONGEST_SIDE.next_power_of_two()];

const IN_ORDER: Order = {
    let mut order = [0; _];
    let mut place = 0;
    while place < order.len() {
        order[place] = place as u8;
        place += 1;
    }
    order
};

pub(crate) struct Transform {
    shape: Shape,
    is_transposed: bool,
    /// Where each comes from.
    rows: Order,
    columns: Order,
    labels: Order,
}

/// One of the orders of lines that keep their groups together.
#[inline(always)]
fn random_lines(groups: usize, each: usize, random: &mut Random) -> Order {
    let mut group_order = IN_ORDER;
    random.shuffle(&mut group_order[..groups]);
    let mut lines = IN_ORDER;
    for (group, &source) in lines.chunks_exact_mut(each).zip(&group_order[..groups]) {
        for (line, within) in group.iter_mut().zip(0..) {
            *line = source * each as u8 + within;
        }
        random.shuffle(group);
    }
    lines
}

impl Transform {
    pub fn identity(shape: Shape) -> Transform {
        Transform { shape, is_transposed: false, rows: IN_ORDER, columns: IN_ORDER, labels: IN_ORDER }
    }

    /// Uniform over all of them: at 9x9, 3,359,232 × 9!.
    pub fn random(shape: Shape, random: &mut Random) -> Transform {
        shape.specialised(
            #[inline(always)]
            |shape| {
                let is_transposed = shape.box_height() == shape.box_width() && random.below(2) == 1;
                let rows = random_lines(shape.box_width(), shape.box_height(), random);
                let columns = random_lines(shape.box_height(), shape.box_width(), random);
                let mut labels = IN_ORDER;
                random.shuffle(&mut labels[1..=shape.side()]);
                Transform { shape, is_transposed, rows, columns, labels }
            },
        )
    }

    pub fn apply_into(&self, cells: &[u8], result: &mut [u8]) {
        self.shape.specialised(
            #[inline(always)]
            |shape| {
                let side = shape.side();
                let (down, across) = if self.is_transposed { (1, side) } else { (side, 1) };
                for (results, &row) in result[..shape.cells()].chunks_exact_mut(side).zip(&self.rows) {
                    for (result, &column) in results.iter_mut().zip(&self.columns) {
                        let digit = cells[usize::from(row) * down + usize::from(column) * across];
                        *result = self.labels[usize::from(digit) % self.labels.len()];
                    }
                }
            },
        );
    }

    pub fn apply(&self, cells: &[u8]) -> Cells {
        let mut result = Cells::blank(self.shape);
        self.apply_into(cells, &mut result);
        result
    }
}

/// The transforms of one record's copies, in order.
pub(crate) fn transforms(shape: Shape, seed: u64, index: u64) -> impl Iterator<Item = Transform> {
    let mut random = Random::new(seed, index);
    std::iter::repeat_with(move || Transform::random(shape, &mut random))
}
