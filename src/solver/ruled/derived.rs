//! Sums that follow from the cages. A unit adds up to 45, and so does each of a run of them. Take away the cages,
//! and the few cells that are left over or stick out have a known sum. That spares most of a killer's guesses.

use super::cells::{CellSet, members};
use super::constraints::Constraints;

/// Longer sums cost what they save.
const MOST_CELLS: u8 = 5;
/// Any beyond so many are passed over.
const MOST_CAGES: usize = 47;

/// Whole units, or other sets that have every digit.
#[derive(Clone, Copy)]
struct Area {
    cells: CellSet,
    /// How many of them lie in each cage. The last count is of those that lie in none.
    counts: [u8; MOST_CAGES + 1],
    units: i32,
}

impl Area {
    const EMPTY: Area = Area { cells: 0, counts: [0; _], units: 0 };

    #[inline(always)]
    fn with(&self, other: &Area) -> Area {
        let counts = std::array::from_fn(|cage| self.counts[cage].wrapping_add(other.counts[cage]));
        Area { cells: self.cells | other.cells, counts, units: self.units + other.units }
    }
}

/// Sums that share no cell.
struct Cages {
    list: Vec<(CellSet, i32)>,
    /// As in `Area::counts`. Cells in no cage count as part of one too large to stick out.
    sizes: [u8; MOST_CAGES + 1],
    by_cell: [u8; 81],
    caged: CellSet,
}

/// The `added` cells, less the `taken` ones, make the total.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Leftover {
    size: u8,
    added: CellSet,
    taken: CellSet,
    total: i32,
}

impl Cages {
    fn among(totals: &[(CellSet, i32)]) -> Cages {
        let mut cages = Cages {
            list: Vec::with_capacity(MOST_CAGES),
            sizes: [0; _],
            by_cell: [MOST_CAGES as u8; _],
            caged: 0,
        };
        cages.sizes[MOST_CAGES] = u8::MAX;
        for &(cells, total) in totals {
            let number = cages.list.len();
            if cells & cages.caged == 0 && number < MOST_CAGES {
                for cell in members(cells) {
                    cages.by_cell[cell] = number as u8;
                    cages.sizes[number] += 1;
                }
                cages.caged |= cells;
                cages.list.push((cells, total));
            }
        }
        cages
    }

    fn area(&self, cells: CellSet) -> Area {
        let mut area = Area { cells, units: 1, ..Area::EMPTY };
        members(cells).for_each(|cell| area.counts[usize::from(self.by_cell[cell])] += 1);
        area
    }

    /// Of a cage that crosses the border, the smaller part is kept.
    #[inline(always)]
    fn leftover(&self, area: &Area, unit_total: i32) -> Option<Leftover> {
        let parts = area.counts.iter().zip(&self.sizes).map(|(&inside, &size)| inside.min(size - inside));
        let size = parts.fold(0, u8::wrapping_add);
        if size > MOST_CELLS {
            return None;
        }
        let mut covered = 0;
        let mut total = area.units * unit_total;
        for ((&(cells, sum), inside), size) in self.list.iter().zip(area.counts).zip(self.sizes) {
            let is_mostly_inside = 2 * inside > size;
            covered |= cells & CellSet::from(is_mostly_inside).wrapping_neg();
            total -= sum * i32::from(is_mostly_inside);
        }
        Some(Leftover { size, added: area.cells & !covered, taken: covered & !area.cells, total })
    }
}

impl Constraints {
    /// They come from runs of rows and of columns, from each two neighbouring boxes, and from each house.
    pub fn derive_sums(&mut self) {
        if self.totals.is_empty() {
            return;
        }
        let side = self.shape.side();
        let cages = Cages::among(&self.totals);
        let units: Vec<Area> = self.units.iter().map(|&unit| cages.area(unit)).collect();
        let mut leftovers = Vec::with_capacity(64);
        let mut note = |area: &Area| leftovers.extend(cages.leftover(area, (side * (side + 1) / 2) as i32));
        for lines in units.chunks(side).take(2) {
            for first in 0..side {
                let mut run = Area::EMPTY;
                for line in &lines[first..] {
                    run = run.with(line);
                    note(&run);
                }
            }
        }
        let boxes = if self.has_boxes { &units[2 * side..] } else { &[] };
        let stacks = self.shape.box_height();
        for (number, own) in boxes.iter().enumerate() {
            let beside = boxes.get(number + 1).filter(|_| !(number + 1).is_multiple_of(stacks));
            note(own);
            beside.into_iter().chain(boxes.get(number + stacks)).for_each(|other| note(&own.with(other)));
        }
        self.house_cells.iter().for_each(|&house| note(&cages.area(house)));
        // The smallest say the most. An area and the rest of the grid leave much the same.
        leftovers.sort_unstable_by_key(|leftover| (leftover.size, leftover.added | leftover.taken));
        leftovers.dedup_by_key(|leftover| (leftover.added | leftover.taken, leftover.size));
        leftovers
            .iter()
            .for_each(|leftover| self.add_difference(leftover.added, leftover.taken, leftover.total));
    }
}
