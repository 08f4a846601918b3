//! Remembers which puzzles have been seen, exactly, in about 50 bytes each.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};
use smallvec::SmallVec;

use super::toolbox::Toolbox;
use crate::puzzle::grid::CELLS;
use crate::puzzle::kind::PuzzleKind;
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
        /// They have the same clues in the same cells, and the same rules.
        Exact = "exact",
    }
}

/// A grid, each few of its cells as one number.
pub(crate) type Key = SmallVec<[u32; 9]>;

impl Sameness {
    pub(crate) fn check_kind(self, kind: PuzzleKind) -> Result<()> {
        if self == Sameness::Exact || kind.shape().has_canonical_form() && !kind.has_rules() {
            return Ok(());
        }
        Err(Error::Options(format!("{kind} puzzles have no canonical form to compare; give --by exact")))
    }

    /// `None` if the puzzle cannot be judged.
    pub(crate) fn key(self, batch: &Batch, index: usize, tools: &mut Toolbox) -> Result<Option<Key>> {
        Ok(Some(match (self, batch.only_solution(index)) {
            (Sameness::Puzzle, _) => key_of(&tools.canonical(batch.shape(), batch.givens(index))?),
            (Sameness::Grid, Some(solution)) => key_of(&tools.canonical(batch.shape(), solution)?),
            (Sameness::Grid, None) => return Ok(None),
            (Sameness::Exact, _) => {
                let mut key = key_of(batch.givens(index));
                if let Some(rules) = batch.puzzle(index).rules {
                    key.extend(
                        rules.digest().into_iter().flat_map(|half| [half as u32, (half >> 32) as u32]),
                    );
                }
                key
            }
        }))
    }
}

/// Stored splits depend on it. Up to 9x9 it is the cells, padded to 81, as nine numbers of nine digits.
#[inline(always)]
fn key_of(cells: &[u8]) -> Key {
    let number =
        |base: u32, digits: &[u8]| digits.iter().fold(0, |key, &digit| base * key + u32::from(digit));
    if cells.len() > CELLS {
        return cells.chunks(6).map(|digits| number(32, digits)).collect();
    }
    let padded: [u8; CELLS] = cells
        .try_into()
        .unwrap_or_else(|_| std::array::from_fn(|cell| cells.get(cell).copied().unwrap_or(0)));
    Key::from_buf(std::array::from_fn(|row| number(10, &padded[9 * row..][..9])))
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
    blocks: Vec<Vec<u8>>,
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

    /// Takes the bytes of a key. All keys must be as long.
    pub fn sight(&mut self, key: &[u8]) -> Result<Occurrence> {
        let next = self.table.len();
        let stored = |&number: &u32| {
            let block = &self.blocks[number as usize / KEYS_PER_BLOCK];
            &block[number as usize % KEYS_PER_BLOCK * key.len()..][..key.len()]
        };
        let hash = |key: &[u8]| self.hasher.hash_one(key);
        match self.table.entry(hash(key), |number| stored(number) == key, |number| hash(stored(number))) {
            Entry::Occupied(entry) if (*entry.get() as usize) < self.held_out => Ok(Occurrence::Leak),
            Entry::Occupied(_) => Ok(Occurrence::Duplicate),
            Entry::Vacant(entry) => {
                let too_many = |_| Error::options("at most 4,294,967,296 distinct puzzles can be compared");
                entry.insert(u32::try_from(next).map_err(too_many)?);
                if next.is_multiple_of(KEYS_PER_BLOCK) {
                    self.blocks.push(Vec::with_capacity(KEYS_PER_BLOCK * key.len()));
                }
                self.blocks[next / KEYS_PER_BLOCK].extend_from_slice(key);
                Ok(Occurrence::First)
            }
        }
    }
}
