//! Decides which kind of puzzle an input holds, by reading its first records as each.
//!
//! 9x9 comes first, so that a 16-digit id beside such a puzzle stays an id.

use std::cmp::Reverse;
use std::io;

use super::find::{count_long_words, finds, has_spaces_for_blanks, other_size, shortest_remains};
use super::records::Records;
use crate::puzzle::any::PuzzleView;
use crate::puzzle::grid::CELLS;
use crate::puzzle::kind::PuzzleKind;
use crate::support::error::bad_data;

/// With more, the good small grids are so by chance.
const MOST_BAD_FOR_EACH_GOOD: usize = 8;

/// How an input's first records read as one kind.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub good: usize,
    pub bad: usize,
}

impl Tally {
    pub fn add(&mut self, records: &Records) {
        let is_good = |&record: &usize| {
            records.cause_of_damage(record).is_none() && shows_its_kind(records.puzzle(record))
        };
        let good = (0..records.puzzles.len()).filter(is_good).count();
        self.good += good;
        self.bad = self.bad + records.puzzles.len() - good;
    }
}

/// A solution reads as pencilmarks too, and one row of pencilmarks as a 9x9 grid.
fn shows_its_kind(puzzle: PuzzleView<'_>) -> bool {
    let is_in_place = |(cell, &digit): (usize, &u8)| digit == 0 || usize::from(digit) == cell % 9 + 1;
    match puzzle.kind() {
        PuzzleKind::Standard => {
            puzzle.grid.clues() <= 9 || !puzzle.grid.0.iter().enumerate().all(is_in_place)
        }
        PuzzleKind::Pencilmarks => !puzzle.grid.is_full(),
        PuzzleKind::Six | PuzzleKind::Four => true,
    }
}

/// About how many 9x9 grids a text shows, though none makes a good record. The small grids beside them
/// are their ids.
fn count_unread_standard(text: &[u8]) -> usize {
    let in_line = |line: &[u8]| {
        let has_high_digits =
            |cells: &[u8]| cells.iter().filter(|byte| matches!(byte, b'7'..=b'9')).count() > 2;
        let found = finds(line, PuzzleKind::Standard)
            .into_iter()
            .filter(|find| has_high_digits(&line[find.span.clone()]));
        let cells = line.split(|byte| b",;\t|\"".contains(byte));
        let is_spaced =
            |cell: &&[u8]| has_spaces_for_blanks(cell, PuzzleKind::Standard) && has_high_digits(cell);
        found
            .count()
            .max(cells.filter(is_spaced).count())
            .max(count_long_words(line, shortest_remains(PuzzleKind::Standard)..=CELLS + 9))
    };
    text.split(|byte| b"\r\n".contains(byte)).map(in_line).sum()
}

/// The kind that the run asks for if any record is of it, and else the one that most are of. `None`
/// if no record is good as any. `text` gives those records as text.
pub(super) fn weigh(
    asked: Option<PuzzleKind>,
    tally: impl Fn(PuzzleKind) -> Tally,
    text: impl FnOnce() -> Vec<u8>,
) -> io::Result<Option<(PuzzleKind, Tally)>> {
    let best_of = |kinds: &[PuzzleKind]| {
        let tallies = kinds.iter().map(|&kind| (kind, tally(kind)));
        tallies.filter(|(_, tally)| tally.good > 0).min_by_key(|(_, tally)| Reverse(tally.good))
    };
    let (usual, small) = PuzzleKind::ALL.split_at(2);
    if let Some(best) = best_of(asked.as_slice()).or_else(|| best_of(usual)) {
        return Ok(Some(best));
    }
    let text = text();
    let damaged = count_unread_standard(&text);
    let small = best_of(small)
        .filter(|(_, tally)| tally.good > damaged && tally.good > tally.bad / MOST_BAD_FOR_EACH_GOOD);
    // A row of a 16x16 grid may pass for a 4x4 one.
    match other_size(&text) {
        Some(other) if other.is_sure || small.is_none_or(|(_, tally)| tally.good <= tally.bad) => {
            Err(bad_data(other.refusal()))
        }
        _ => Ok(small),
    }
}
