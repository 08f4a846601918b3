//! A seed less some givens, the solutions that it is known to have, and what is added to it.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashSet};

use crate::puzzle::grid::{CELLS, Grid};
use crate::solver::lanes::digit_set;

/// More witnesses cost more to look through than they save.
const MOST_WITNESSES: usize = 4096;

/// A set of digits for each cell. The spare cells at the end make it a whole number of vectors.
pub(super) type Marks = [u16; CELLS.next_multiple_of(8)];

pub(super) const NO_MARKS: Marks = [0; _];

/// A digit in a cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Given {
    cell: u8,
    digit: u8,
}

impl Given {
    pub fn new(cell: usize, digit: u8) -> Given {
        Given { cell: cell as u8, digit }
    }

    pub fn cell(self) -> usize {
        self.cell.into()
    }

    pub fn digit(self) -> u8 {
        self.digit
    }

    #[inline]
    pub fn is_in(self, marks: &Marks) -> bool {
        marks[self.cell()] & digit_set(self.digit) != 0
    }
}

/// The givens that have been put into a base, in ascending order.
#[derive(Clone, Copy, Default)]
pub(super) struct Added {
    givens: [Given; 3],
    count: u8,
}

impl Added {
    #[inline]
    pub fn all(&self) -> &[Given] {
        &self.givens[..self.count.into()]
    }

    pub fn and(mut self, given: Given) -> Added {
        self.givens[usize::from(self.count)] = given;
        self.count += 1;
        self
    }

    #[inline]
    pub fn are_in(&self, witness: &Marks) -> bool {
        self.all().iter().fold(true, |all, given| all & given.is_in(witness))
    }
}

pub(super) struct Base {
    /// The number of its seed.
    pub seed: usize,
    /// The cells that the seed has lost.
    pub removed: u128,
    pub puzzle: Grid,
    /// Some of its solutions, all different.
    pub witnesses: Vec<Marks>,
    /// Two solutions with one hash cost a witness, and never a result.
    hashes: HashSet<u64>,
    hasher: DefaultHashBuilder,
}

impl Base {
    pub fn new(seed: usize, givens: &Grid, removed: u128) -> Base {
        let puzzle =
            Grid(std::array::from_fn(|cell| if removed >> cell & 1 == 0 { givens.0[cell] } else { 0 }));
        Base {
            seed,
            removed,
            puzzle,
            witnesses: Vec::new(),
            hashes: HashSet::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    pub fn with(&self, added: Added) -> Grid {
        let mut puzzle = self.puzzle;
        for given in added.all() {
            puzzle.0[given.cell()] = given.digit();
        }
        puzzle
    }

    pub fn add_witness(&mut self, solution: &Grid) {
        let mut marks = NO_MARKS;
        for (digits, &digit) in marks.iter_mut().zip(&solution.0) {
            *digits = digit_set(digit);
        }
        if self.hashes.insert(self.hasher.hash_one(marks)) {
            self.witnesses.push(marks);
        }
    }

    /// Keeps the newest. Nobody may be counting on their positions.
    pub fn forget_old_witnesses(&mut self) {
        if self.witnesses.len() > MOST_WITNESSES {
            for old in self.witnesses.drain(..self.witnesses.len() - MOST_WITNESSES / 2) {
                self.hashes.remove(&self.hasher.hash_one(old));
            }
        }
    }
}

/// A puzzle that has one solution.
pub(super) struct Unique {
    /// Its position among the bases.
    pub base: usize,
    pub added: Added,
    pub puzzle: Grid,
}
