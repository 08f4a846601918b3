//! Tells a line of 8x8 or 10x10 from a 9x9 line that has lost or gained characters.

use crate::find::{finds, is_separator};
use crate::puzzle::any::Puzzle;
use crate::puzzle::cells::CellSlice;
use crate::puzzle::grid::CELLS;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::shape::Shape;
use crate::puzzle::status::Status;
use crate::solver::{Goal, solve_alone};

/// So many grids are looked at.
const VOTERS: usize = 16;

fn is_unique(puzzle: &Puzzle) -> bool {
    puzzle.givens.clues() >= puzzle.shape.fewest_clues()
        && solve_alone(puzzle.view(), Goal::UNIQUENESS).0.status == Status::Unique
}

/// Whether it could be a sound 9x9 grid with one stretch taken out or put in, and is no proper puzzle itself.
pub(crate) fn may_be_damaged_standard(puzzle: &Puzzle) -> bool {
    let cells = &puzzle.givens;
    let shared = cells.len().min(CELLS);
    let is_sound_if_cut_at = |cut: usize| {
        let mut grid = [0; CELLS];
        grid[..cut].copy_from_slice(&cells[..cut]);
        grid[CELLS - (shared - cut)..].copy_from_slice(&cells[cells.len() - (shared - cut)..]);
        grid.highest() <= 9 && Shape::NINE.clash(&grid).is_none()
    };
    puzzle.kind().is_near_standard()
        && puzzle.rules.is_none()
        && (0..=shared).any(is_sound_if_cut_at)
        && !is_unique(puzzle)
}

/// Whether at least half of a text's first grids are surely of this size. Rows or lists show theirs.
pub(super) fn is_borne_out(text: &[u8], kind: PuzzleKind) -> bool {
    let mut found = finds(text, kind);
    found.retain(|find| !text[find.span.clone()].iter().any(|&byte| is_separator(byte)));
    found.truncate(VOTERS);
    let sure = found.iter().flat_map(|find| &find.grid).filter(|grid| !may_be_damaged_standard(grid));
    2 * sure.count() >= found.len()
}
