//! The candidates that are left, seen by cell and by house.

use super::bits::{ALL_NINE, Cells, Nine, count, each, each_cell};
use super::geometry::{Candidate, GROUPS, Group, HOUSES, ROWS, cell_at, cells_of, houses_of, places_of};
use super::step::{Effect, Pattern};
use crate::puzzle::grid::{CELLS, Grid};

/// The part of the board in which a technique has to look. What has not changed since the
/// technique last found nothing still holds nothing.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub cells: Cells,
    pub digits: Nine,
}

impl Scope {
    pub const ALL: Scope = Scope { cells: (1 << CELLS) - 1, digits: ALL_NINE };
    pub const NONE: Scope = Scope { cells: 0, digits: 0 };

    pub fn add(&mut self, other: Scope) {
        self.cells |= other.cells;
        self.digits |= other.digits;
    }

    /// In the order of a scan.
    pub fn houses(self) -> impl Iterator<Item = usize> {
        each((0..HOUSES).fold(0, |set, house| set | u32::from(cells_of(house) & self.cells != 0) << house))
    }
}

#[derive(Clone)]
pub(super) struct Board {
    /// For each group, the places that still have a candidate. A filled cell has none.
    groups: [Nine; GROUPS],
    /// For each house, the places of its empty cells.
    empty: [Nine; HOUSES],
    /// For each filled cell, its digit.
    filled: [Nine; CELLS],
    /// How many cells hold each digit.
    placed: [u8; 9],
    changes: Scope,
}

impl Board {
    pub fn new(puzzle: &Grid) -> Board {
        let mut board = Board {
            groups: [0; GROUPS],
            empty: [ALL_NINE; HOUSES],
            filled: [0; CELLS],
            placed: [0; 9],
            changes: Scope::NONE,
        };
        let mut given = [0; HOUSES];
        for cell in (0..CELLS).filter(|&cell| puzzle.0[cell] != 0) {
            let digit = usize::from(puzzle.0[cell] - 1);
            board.fill(cell, digit);
            for house in houses_of(cell) {
                given[house] |= 1 << digit;
            }
        }
        for cell in (0..CELLS).filter(|&cell| puzzle.0[cell] == 0) {
            let free = houses_of(cell).iter().fold(ALL_NINE, |free, &house| free & !given[house]);
            for candidate in each(free).map(|digit| Candidate::new(cell, digit)) {
                for (group, bit) in candidate.groups().iter().zip(candidate.bits()) {
                    board.groups[group.number()] |= bit;
                }
            }
        }
        board
    }

    #[inline]
    pub fn group(&self, group: Group) -> Nine {
        self.groups[group.number()]
    }

    #[inline]
    pub fn members(&self, group: Group) -> impl Iterator<Item = Candidate> + use<> {
        each(self.group(group)).map(move |place| group.member(place))
    }

    #[inline]
    pub fn digits(&self, cell: usize) -> Nine {
        self.groups[cell]
    }

    /// The digits of every cell.
    #[inline]
    pub fn cells(&self) -> &[Nine; CELLS] {
        &self.groups.as_chunks().0[0]
    }

    /// For each digit, its places in a house.
    #[inline]
    pub fn places(&self, house: usize) -> &[Nine; 9] {
        &self.groups[CELLS..].as_chunks().0[house]
    }

    /// For each place in a house, its digits.
    #[inline]
    pub fn digits_in(&self, house: usize) -> [Nine; 9] {
        std::array::from_fn(|place| self.digits(cell_at(house, place)))
    }

    #[inline]
    pub fn has(&self, candidate: Candidate) -> bool {
        self.group(candidate.groups()[0]) & candidate.bits()[0] != 0
    }

    pub fn cells_with(&self, digit: usize) -> Cells {
        ROWS.rev().fold(0, |cells, row| cells << 9 | Cells::from(self.places(row)[digit]))
    }

    #[inline]
    pub fn cells_by_digit(&self) -> [Cells; 9] {
        std::array::from_fn(|digit| self.cells_with(digit))
    }

    /// The cells that have exactly this many candidates.
    pub fn cells_of_size(&self, size: usize) -> Cells {
        let in_row = |row: &[Nine; 9]| {
            row.iter().rev().fold(0, |set: Nine, &digits| set << 1 | Nine::from(count(digits) == size))
        };
        self.cells().as_chunks().0.iter().rev().fold(0, |cells, row| cells << 9 | Cells::from(in_row(row)))
    }

    pub fn candidate_count(&self) -> usize {
        self.cells().iter().map(|&digits| count(digits)).sum()
    }

    #[inline]
    pub fn empty_places(&self, house: usize) -> Nine {
        self.empty[house]
    }

    pub fn times_placed(&self, digit: usize) -> usize {
        usize::from(self.placed[digit])
    }

    pub fn is_full(&self) -> bool {
        self.placed == [9; 9]
    }

    /// Those of these digits that these cells still have, by cell and digit.
    pub fn candidates(&self, cells: Cells, digits: Nine) -> Vec<Candidate> {
        let of_cell = |cell| each(self.digits(cell) & digits).map(move |digit| Candidate::new(cell, digit));
        each_cell(cells).flat_map(of_cell).collect()
    }

    /// The pattern of sources whose candidates all lie in the targets, if it removes anything.
    pub fn pattern(
        &self,
        sources: impl Iterator<Item = Group> + Clone,
        targets: impl Iterator<Item = Group> + Clone,
    ) -> Option<Pattern> {
        let size = |group| count(self.group(group));
        let is_in_a_source =
            |candidate: Candidate| sources.clone().any(|group| candidate.groups().contains(&group));
        // Targets hold all of the sources' candidates, so it takes more than that to remove any.
        if targets.clone().map(size).sum::<usize>() == sources.clone().map(size).sum::<usize>() {
            return None;
        }
        let mut removals: Vec<Candidate> = targets.clone().flat_map(|group| self.members(group)).collect();
        removals.retain(|&candidate| !is_in_a_source(candidate));
        removals.sort_unstable();
        Some(Pattern { sources: sources.collect(), targets: targets.collect(), removals })
    }

    /// Its candidates that another board neither has nor has placed.
    pub fn beyond<'a>(&'a self, other: &'a Board) -> impl Iterator<Item = Candidate> {
        let gone: [Nine; CELLS] =
            std::array::from_fn(|cell| self.digits(cell) & !other.digits(cell) & !other.filled[cell]);
        (0..CELLS).flat_map(move |cell| each(gone[cell]).map(move |digit| Candidate::new(cell, digit)))
    }

    #[inline]
    pub fn remove(&mut self, candidate: Candidate) {
        for (group, bit) in candidate.groups().iter().zip(candidate.bits()) {
            self.groups[group.number()] &= !bit;
        }
        self.changes.cells |= 1 << candidate.groups()[0].number();
        self.changes.digits |= candidate.bits()[0];
    }

    pub fn apply(&mut self, effect: &Effect) {
        match effect {
            Effect::Place(candidate) => self.place(*candidate),
            Effect::Remove(candidates) => self.remove_all(candidates),
        }
    }

    fn remove_all(&mut self, candidates: &[Candidate]) {
        for &candidate in candidates {
            self.remove(candidate);
        }
    }

    fn place(&mut self, candidate: Candidate) {
        for &group in candidate.groups() {
            for member in self.members(group) {
                self.remove(member);
            }
        }
        self.fill(candidate.cell(), candidate.digit());
    }

    fn fill(&mut self, cell: usize, digit: usize) {
        for (house, place) in houses_of(cell).into_iter().zip(places_of(cell)) {
            self.empty[house] &= !(1 << place);
        }
        self.filled[cell] = 1 << digit;
        self.placed[digit] += 1;
    }

    /// Where candidates have gone since the last call.
    pub fn take_changes(&mut self) -> Scope {
        std::mem::replace(&mut self.changes, Scope::NONE)
    }
}
