//! Houses, candidates and groups, and the orders in which they are scanned.
//!
//! A *house* is a box, a column or a row. A *candidate* is a digit in a cell. A *group* is nine
//! candidates of which exactly one is true: those of a cell, or those of one digit in a house.
//! Digits count from 0 here.

use std::ops::Range;

use super::bits::{Cells, Nine, each, each_cell};
use crate::puzzle::grid::CELLS;

/// Houses are numbered in the order of a scan: boxes, columns, rows.
pub(super) const HOUSES: usize = 27;
pub(super) const BOXES: Range<usize> = 0..9;
pub(super) const COLUMNS: Range<usize> = 9..18;
pub(super) const ROWS: Range<usize> = 18..27;
pub(super) const LINES: Range<usize> = 9..27;

pub(super) const CANDIDATES: usize = 9 * CELLS;
pub(super) const GROUPS: usize = CELLS + 9 * HOUSES;

/// Candidates compare by cell, and then by digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate(u16);

impl Candidate {
    #[inline]
    pub const fn new(cell: usize, digit: usize) -> Candidate {
        Candidate((9 * cell + digit) as u16)
    }

    #[inline]
    pub fn number(self) -> usize {
        usize::from(self.0)
    }

    #[inline]
    pub fn cell(self) -> usize {
        self.number() / 9
    }

    #[inline]
    pub fn digit(self) -> usize {
        self.number() % 9
    }

    /// Its cell's group, and then its digit's groups in its box, row and column.
    #[inline]
    pub(super) fn groups(self) -> &'static [Group; 4] {
        &TABLES.groups[self.number()]
    }

    /// Its bit in each of those groups.
    #[inline]
    pub(super) fn bits(self) -> &'static [u16; 4] {
        &TABLES.bits[self.number()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Group(u16);

impl Group {
    pub fn all() -> impl Iterator<Item = Group> {
        (0..GROUPS as u16).map(Group)
    }

    #[inline]
    pub const fn of_cell(cell: usize) -> Group {
        Group(cell as u16)
    }

    #[inline]
    pub const fn of_digit(house: usize, digit: usize) -> Group {
        Group((CELLS + 9 * house + digit) as u16)
    }

    #[inline]
    pub const fn number(self) -> usize {
        self.0 as usize
    }

    /// The candidate at one of its nine places.
    #[inline]
    pub fn member(self, place: usize) -> Candidate {
        TABLES.members[self.number()][place]
    }
}

/// The cell at a place of a house. Places run in reading order.
#[inline]
pub(super) fn cell_at(house: usize, place: usize) -> usize {
    usize::from(TABLES.house_cells[house][place])
}

pub(super) fn cells_at(house: usize, places: Nine) -> Cells {
    each(places).fold(0, |cells, place| cells | 1 << cell_at(house, place))
}

/// A cell's box, row and column.
#[inline]
pub(super) fn houses_of(cell: usize) -> [usize; 3] {
    TABLES.houses[cell].map(usize::from)
}

/// A cell's place in each of those.
#[inline]
pub(super) const fn places_of(cell: usize) -> [usize; 3] {
    let row = cell / 9;
    let column = cell % 9;
    [row % 3 * 3 + column % 3, column, row]
}

#[inline]
pub(super) fn cells_of(house: usize) -> Cells {
    TABLES.house_sets[house]
}

/// The other cells of a cell's houses.
#[inline]
pub(super) fn peers(cell: usize) -> Cells {
    TABLES.peers[cell]
}

/// The cells that are peers of all of these.
pub(super) fn common_peers(cells: impl IntoIterator<Item = usize>) -> Cells {
    cells.into_iter().fold(Cells::MAX, |common, cell| common & peers(cell))
}

/// Some of a cell's peers in *peer order*: its box, then the rest of its row, then of its column.
#[inline]
pub(super) fn in_peer_order(cell: usize, among: Cells) -> impl Iterator<Item = usize> + Clone {
    let [in_box, in_row, in_column] = houses_of(cell).map(|house| cells_of(house) & among & !(1 << cell));
    [in_box, in_row & !in_box, in_column & !in_box].into_iter().flat_map(each_cell)
}

struct Tables {
    houses: [[u8; 3]; CELLS],
    house_cells: [[u8; 9]; HOUSES],
    house_sets: [Cells; HOUSES],
    peers: [Cells; CELLS],
    groups: [[Group; 4]; CANDIDATES],
    bits: [[u16; 4]; CANDIDATES],
    members: [[Candidate; 9]; GROUPS],
}

static TABLES: Tables = Tables::new();

impl Tables {
    const fn new() -> Tables {
        let mut tables = Tables {
            houses: [[0; 3]; CELLS],
            house_cells: [[0; 9]; HOUSES],
            house_sets: [0; HOUSES],
            peers: [0; CELLS],
            groups: [[Group(0); 4]; CANDIDATES],
            bits: [[0; 4]; CANDIDATES],
            members: [[Candidate(0); 9]; GROUPS],
        };
        let mut cell = 0;
        while cell < CELLS {
            tables.add_cell(cell);
            cell += 1;
        }
        cell = 0;
        while cell < CELLS {
            let [in_box, row, column] = tables.houses[cell];
            let sets = &tables.house_sets;
            let seen = sets[in_box as usize] | sets[row as usize] | sets[column as usize];
            tables.peers[cell] = seen & !(1 << cell);
            cell += 1;
        }
        tables
    }

    const fn add_cell(&mut self, cell: usize) {
        let row = cell / 9;
        let column = cell % 9;
        let houses = [row / 3 * 3 + column / 3, ROWS.start + row, COLUMNS.start + column];
        let places = places_of(cell);
        let mut digit = 0;
        while digit < 9 {
            let candidate = Candidate::new(cell, digit);
            self.add_member(candidate, 0, Group::of_cell(cell), digit);
            let mut kind = 0;
            while kind < 3 {
                self.houses[cell][kind] = houses[kind] as u8;
                self.house_cells[houses[kind]][places[kind]] = cell as u8;
                self.house_sets[houses[kind]] |= 1 << cell;
                self.add_member(candidate, kind + 1, Group::of_digit(houses[kind], digit), places[kind]);
                kind += 1;
            }
            digit += 1;
        }
    }

    const fn add_member(&mut self, candidate: Candidate, kind: usize, group: Group, place: usize) {
        self.groups[candidate.0 as usize][kind] = group;
        self.bits[candidate.0 as usize][kind] = 1 << place;
        self.members[group.number()][place] = candidate;
    }
}
