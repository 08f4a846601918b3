//! A puzzle's constraints. They are of three kinds: sets of distinct digits, sums, and relations of two cells.

use super::cells::{Candidates, CellSet, members, set_of};
use super::pairs::{Pair, Relation};
use super::sets::{Houses, Set};
use super::sums::{COMBINATIONS, Group, Sum};
use crate::puzzle::shape::Shape;

/// Constraints of one kind, and the cells of each.
pub(super) struct List<T> {
    pub constraints: Vec<T>,
    pub cells: Vec<CellSet>,
}

impl<T> List<T> {
    const EMPTY: List<T> = List { constraints: Vec::new(), cells: Vec::new() };

    fn push(&mut self, constraint: T, cells: CellSet) {
        self.constraints.push(constraint);
        self.cells.push(cells);
    }

    fn truncate(&mut self, length: usize) {
        self.constraints.truncate(length);
        self.cells.truncate(length);
    }

    fn all_cells(&self) -> CellSet {
        self.cells.iter().fold(0, |all, cells| all | cells)
    }
}

pub(super) struct Constraints {
    pub shape: Shape,
    /// The kernel then sees to the rows, columns and boxes.
    pub has_boxes: bool,
    pub is_impossible: bool,
    pub candidates: Candidates,
    /// By cell: those that must differ from it.
    pub peers: [CellSet; 81],
    /// The rows, then the columns, then the boxes.
    pub units: Vec<CellSet>,
    /// The sets that have every digit, but for those that the kernel sees to.
    pub house_cells: Vec<CellSet>,
    /// The sums that take no cell away, and count none twice.
    pub totals: Vec<(CellSet, i32)>,
    pub groups: Vec<Group>,
    pub pairs: List<Pair>,
    pub sets: List<Set>,
    pub sums: List<Sum>,
    pub houses: List<Houses>,
    /// The cells that concern each step of narrowing.
    pub cells_by_step: [CellSet; 4],
    /// By two cells: the place of their pair in the list, from 1.
    pair_places: Vec<u16>,
    /// The peers in rows and columns, and those in boxes too.
    plain_peers: [[CellSet; 81]; 2],
}

fn add_peers(peers: &mut [CellSet; 81], set: CellSet) {
    members(set).for_each(|cell| peers[cell] |= set ^ 1 << cell);
}

impl Constraints {
    pub fn new(shape: Shape) -> Constraints {
        let side = shape.side();
        let mut units = vec![0; 3 * side];
        for cell in 0..shape.cells() {
            let block =
                cell / side / shape.box_height() * shape.box_height() + cell % side / shape.box_width();
            for unit in [cell / side, side + cell % side, 2 * side + block] {
                units[unit] |= 1 << cell;
            }
        }
        let plain_peers = [2, 3].map(|sorts| {
            let mut peers = [0; _];
            units[..sorts * side].iter().for_each(|&unit| add_peers(&mut peers, unit));
            peers
        });
        Constraints {
            shape,
            has_boxes: true,
            is_impossible: false,
            candidates: Candidates::NONE,
            peers: [0; _],
            units,
            house_cells: Vec::new(),
            totals: Vec::new(),
            groups: Vec::new(),
            pairs: List::EMPTY,
            sets: List::EMPTY,
            sums: List::EMPTY,
            houses: List::EMPTY,
            cells_by_step: [0; _],
            pair_places: vec![0; 81 * 81],
            plain_peers,
        }
    }

    /// Leaves only the rows and columns, and perhaps the boxes.
    pub fn clear(&mut self, has_boxes: bool) {
        for Pair { cells: [first, second], .. } in &self.pairs.constraints {
            self.pair_places[usize::from(*first) * 81 + usize::from(*second)] = 0;
        }
        self.pairs.truncate(0);
        self.sets.truncate(0);
        self.sums.truncate(0);
        // Those of the rows and columns come first, and serve again.
        self.houses.truncate(if has_boxes || self.has_boxes {
            0
        } else {
            2 * self.shape.side() / Houses::MOST
        });
        self.has_boxes = has_boxes;
        self.is_impossible = false;
        self.candidates.0[..self.shape.cells()].fill(self.shape.all_digits() as u16);
        self.peers = self.plain_peers[usize::from(has_boxes)];
        self.house_cells.clear();
        self.totals.clear();
        self.groups.clear();
        if !has_boxes {
            self.house_cells.extend(&self.units[..2 * self.shape.side()]);
        }
    }

    /// Those that are no rows or columns.
    pub fn further_houses(&self) -> &[CellSet] {
        &self.house_cells[if self.has_boxes { 0 } else { 2 * self.shape.side() }..]
    }

    pub fn add_distinct(&mut self, set: CellSet) {
        add_peers(&mut self.peers, set);
        let size = set.count_ones() as usize;
        self.is_impossible |= size > self.shape.side();
        if size == self.shape.side() {
            self.house_cells.push(set);
        }
    }

    /// For cells that are known to be distinct.
    pub fn add_choices(&mut self, cells: &[u8], choices: [u16; 16]) {
        self.sets.push(Set::new(cells, choices), set_of(cells));
    }

    /// Call it after all else.
    pub fn finish(&mut self) {
        for houses in self.house_cells.chunks(Houses::MOST).skip(self.houses.cells.len()) {
            self.houses.push(
                Houses::new(houses, self.shape.side()),
                houses.iter().fold(0, |all, house| all | house),
            );
        }
        let small = self.pairs.all_cells() | self.sets.all_cells() | self.sums.all_cells();
        let houses = self.houses.all_cells();
        let units = if self.has_boxes { CellSet::MAX } else { 0 };
        self.cells_by_step = [small, houses, units, houses];
    }

    pub fn relation(&self, holds: impl Fn(i32, i32) -> bool) -> Relation {
        let side = self.shape.side() as i32;
        let mut relation = [0; _];
        for (first, partners) in (1..=side).zip(&mut relation) {
            *partners =
                (1..=side).filter(|&second| holds(first, second)).map(|second| 1 << (second - 1)).sum();
        }
        relation
    }

    pub fn add_pair(&mut self, cells: [u8; 2], relation: Relation) {
        let [first, second] = cells.map(usize::from);
        let may_be_equal: u16 = (0..9).map(|digit| relation[digit] & 1 << digit).sum();
        if first == second {
            self.candidates.0[first] &= may_be_equal;
            return;
        } else if may_be_equal == 0 {
            add_peers(&mut self.peers, set_of(&cells));
        }
        let place = &mut self.pair_places[first * 81 + second];
        if *place == 0 {
            self.pairs.push(Pair { cells, relation }, set_of(&cells));
            *place = self.pairs.cells.len() as u16;
        }
        let is_distinct = self.peers[first] >> second & 1 == 1;
        let known = &mut self.pairs.constraints[usize::from(*place) - 1].relation;
        for (digit, partners) in known.iter_mut().enumerate() {
            *partners &= relation[digit] & !(u16::from(is_distinct) << digit);
        }
    }

    /// The `added` cells, less the `taken` ones, make the total. Call it once all peers are known.
    pub fn add_sum(&mut self, added: &[u8], taken: &[u8], total: i32) {
        let first_group = self.groups.len();
        let mut all = 0;
        for (cells, is_taken) in [(added, false), (taken, true)] {
            let mut set = 0;
            for &cell in cells {
                // A cell that is listed again goes to another group.
                if set >> cell & 1 == 1 {
                    self.add_groups(1 << cell, is_taken);
                }
                set |= 1 << cell;
            }
            self.add_groups(set, is_taken);
            all |= set;
        }
        if taken.is_empty() && all.count_ones() as usize == added.len() {
            self.totals.push((all, total));
        }
        self.end_sum(first_group, all, total);
    }

    /// The same for sets of cells.
    pub fn add_difference(&mut self, added: CellSet, taken: CellSet, total: i32) {
        let first_group = self.groups.len();
        self.add_groups(added, false);
        self.add_groups(taken, true);
        self.end_sum(first_group, added | taken, total);
    }

    fn add_groups(&mut self, mut left: CellSet, is_taken: bool) {
        while left != 0 {
            let mut group = Group { is_taken, cells: [0; 9], size: 0 };
            let mut fitting = left;
            while fitting != 0 && group.size < self.shape.side() {
                let cell = fitting.trailing_zeros() as usize;
                group.cells[group.size] = cell as u8;
                group.size += 1;
                left ^= 1 << cell;
                fitting &= self.peers[cell];
            }
            self.groups.push(group);
        }
    }

    /// A sum of one group is a set with choices, and one of two cells is a relation. Those say more.
    fn end_sum(&mut self, first_group: usize, cells: CellSet, total: i32) {
        let sign = |group: Group| if group.is_taken { -1 } else { 1 };
        match self.groups[first_group..] {
            [] => self.is_impossible |= total != 0,
            [group] => {
                let choices = usize::try_from(sign(group) * total)
                    .ok()
                    .and_then(|sum| COMBINATIONS[group.size].get(sum));
                self.add_choices(&group.cells[..group.size], choices.copied().unwrap_or_default());
            }
            [first @ Group { size: 1, .. }, second @ Group { size: 1, .. }] => {
                let relation = self.relation(|a, b| sign(first) * a + sign(second) * b == total);
                self.add_pair([first.cells[0], second.cells[0]], relation);
            }
            _ => self.sums.push(Sum { total, groups: first_group..self.groups.len() }, cells),
        }
    }
}
