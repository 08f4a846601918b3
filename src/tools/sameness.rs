//! Remembers which puzzles have been seen, exactly, in about 50 bytes each.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::toolbox::Toolbox;
use crate::solver::Batch;
use crate::support::error::{Error, Result};
use crate::support::named_enum::named_enum;

named_enum! {
    /// When two puzzles count as the same.
    #[derive(Default)]
    pub enum Sameness {
        /// One is a rearrangement and relabelling of the other.
        #[default]
        Puzzle = "puzzle",
        /// Their solutions are. Only a unique puzzle can be judged.
        Grid = "grid",
        /// They have the same clues in the same cells.
        Exact = "exact",
    }
}

/// A grid, each nine of its cells as one number.
pub(crate) type Key = [u32; 9];

impl Sameness {
    /// `None` if the puzzle cannot be judged.
    pub(crate) fn key(self, batch: &Batch, index: usize, tools: &mut Toolbox) -> Result<Option<Key>> {
        let grid = match (self, batch.only_solution(index)) {
            (Sameness::Puzzle, _) => tools.canonical(batch.size(), &batch.puzzles[index])?,
            (Sameness::Grid, Some(solution)) => tools.canonical(batch.size(), solution)?,
            (Sameness::Grid, None) => return Ok(None),
            (Sameness::Exact, _) => batch.puzzles[index],
        };
        let rows: &[[u8; 9]] = grid.0.as_chunks().0;
        let as_number = |row: usize| rows[row].iter().fold(0, |key, &digit| 10 * key + u32::from(digit));
        Ok(Some(std::array::from_fn(as_number)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occurrence {
    First,
    Duplicate,
    /// It is among the held-out puzzles.
    Leak,
}

/// Keys lie in blocks that never move, and the table holds only their numbers, so growing never
/// needs a second copy of them.
#[derive(Default)]
pub(crate) struct Seen {
    blocks: Vec<Vec<Key>>,
    table: HashTable<u32>,
    hasher: DefaultHashBuilder,
    held_out: usize,
}

const KEYS_PER_BLOCK: usize = 1 << 15;

impl Seen {
    /// Marks everything seen so far as held out.
    pub fn hold_out_all(&mut self) {
        self.held_out = self.table.len();
    }

    pub fn sight(&mut self, key: &Key) -> Result<Occurrence> {
        let next = self.table.len();
        let stored =
            |&number: &u32| &self.blocks[number as usize / KEYS_PER_BLOCK][number as usize % KEYS_PER_BLOCK];
        let hash = |key: &Key| self.hasher.hash_one(key);
        match self.table.entry(hash(key), |number| stored(number) == key, |number| hash(stored(number))) {
            Entry::Occupied(entry) if (*entry.get() as usize) < self.held_out => Ok(Occurrence::Leak),
            Entry::Occupied(_) => Ok(Occurrence::Duplicate),
            Entry::Vacant(entry) => {
                let too_many = |_| Error::options("at most 4,294,967,296 distinct puzzles can be compared");
                entry.insert(u32::try_from(next).map_err(too_many)?);
                if next.is_multiple_of(KEYS_PER_BLOCK) {
                    self.blocks.push(Vec::with_capacity(KEYS_PER_BLOCK));
                }
                self.blocks[next / KEYS_PER_BLOCK].push(*key);
                Ok(Occurrence::First)
            }
        }
    }
}
