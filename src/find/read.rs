//! Picks the puzzle from the grids of a text.

use std::ops::Range;

use super::cell::count_cells;
use super::census::{Census, Sighting};
use super::diagnose::{diagnose, diagnose_line};
use super::finding::Find;
use super::flaw::Flaw;
use super::number::{has_lost_zeros, is_scientific};
use super::prose::is_prose;
use super::scan::{finds, read_plain, shortest_remains};
use super::tokens::{trim, word_spans};
use crate::puzzle::any::Puzzle;
use crate::puzzle::cells::CellSlice;
use crate::puzzle::grid::CELLS;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::minlex::Minlex;
use crate::puzzle::pencilmarks::Pencilmarks;
use crate::puzzle::shape::Shape;

/// A line of our own has no more fields that hold grids.
const MOST_GRID_FIELDS: usize = 8;

pub struct Found {
    pub grid: Puzzle,
    pub span: Range<usize>,
    /// A full grid, or the remains of one, elsewhere in the text.
    pub solution: Option<Range<usize>>,
}

/// Whether `other` is no further puzzle, but `puzzle` again: the same, partly solved, or its minlex form.
pub fn restates(puzzle: &Puzzle, other: &Puzzle) -> bool {
    if puzzle.candidates.is_some() || other.candidates.is_some() {
        return puzzle == other;
    } else if puzzle.rules.is_some() || other.rules.is_some() {
        let has_no_others = other.rules.is_none() || other.rules == puzzle.rules;
        return has_no_others && other.shape == puzzle.shape && other.givens.extends(&puzzle.givens);
    }
    // In a minlex form, each digit first comes after those below it.
    let may_be_minlex = |grid: &[u8]| {
        grid.iter().try_fold(0, |seen, &digit| (digit <= seen + 1).then(|| seen.max(digit))).is_some()
    };
    let form = |grid: &[u8]| Minlex::default().of_any_size(puzzle.shape, grid);
    let first = &puzzle.givens;
    let second = &other.givens;
    let may_be_form = puzzle.shape.has_canonical_form()
        && first.clues() == second.clues()
        && (may_be_minlex(first) || may_be_minlex(second));
    second.extends(first) || may_be_form && form(first) == form(second)
}

/// Finds the one puzzle among ids, ratings and prose. If the input `has_solutions`, a lone full
/// grid is one of those, and never stands in for the puzzle.
pub fn find_puzzle(text: &[u8], has_solutions: bool, kind: PuzzleKind) -> Result<Found, Flaw> {
    pick_puzzle(text, &finds(text, kind), has_solutions, kind).map_err(|flaw| match flaw {
        Flaw::Several | Flaw::BadRule(_) => flaw,
        Flaw::CellCount(cells) if kind.is_another_width(cells) => flaw,
        _ => larger_side(text).filter(|&side| side != kind.side()).map_or(flaw, Flaw::OtherSide),
    })
}

/// Cells of two digits break a larger grid into pieces that say nothing of its size.
fn larger_side(text: &[u8]) -> Option<usize> {
    let side_of = |sighting: &Sighting| if let Sighting::Side(side) = sighting { Some(*side) } else { None };
    let may_be_larger = text.len() > 2 * CELLS;
    let is_enough = |seen: &[Sighting]| seen.last().and_then(side_of).is_some();
    may_be_larger.then(|| Census::take(text, true, is_enough))?.iter().find_map(side_of)
}

/// Whether what looks like pencilmarks is only the field `candidates` of a puzzle beside it.
fn lists_candidates(text: &[u8], find: &Find, finds: &[Find]) -> bool {
    let word = text[find.span.clone()].try_into().ok().filter(|_| find.grid.is_err());
    let Some(marks) = word.and_then(Pencilmarks::read_plain) else { return false };
    let first_puzzle = finds.iter().take(MOST_GRID_FIELDS).flat_map(|other| &other.grid).next();
    first_puzzle.is_some_and(|puzzle| puzzle.shape == Shape::NINE && marks.givens().extends(&puzzle.givens))
}

pub(super) fn pick_puzzle(
    text: &[u8],
    finds: &[Find],
    has_solutions: bool,
    kind: PuzzleKind,
) -> Result<Found, Flaw> {
    let is_full = |find: &&Find| find.grid.as_ref().is_ok_and(Puzzle::is_full);
    let mut full = finds.iter().filter(is_full);
    let mut others = finds.iter().filter(|find| !is_full(find) && !lists_candidates(text, find, finds));
    // Damage ahead of a good puzzle is the puzzle, and what follows may be its canonical form.
    if let Some(first) = others.next() {
        let grid = first.grid.clone()?;
        for other in others.clone() {
            match &other.grid {
                Ok(other) if !restates(&grid, other) => return Err(Flaw::Several),
                Err(flaw @ Flaw::BadRule(_)) => return Err(flaw.clone()),
                _ => {}
            }
        }
        let is_reply = finds.len() > 2 && is_prose(&text[first.span.end..], kind);
        let solution = if is_reply { full.next_back() } else { full.next() };
        let solution = solution.or_else(|| others.find(|other| other.grid.is_err()));
        return Ok(Found {
            grid,
            span: first.span.clone(),
            solution: solution.map(|find| find.span.clone()),
        });
    }
    let Some(Find { span, grid }) = full.next() else { return Err(diagnose_line(text, kind)) };
    let solution = full.next().map(|find| find.span.clone());
    let is_remains = |word: &&[u8]| {
        is_scientific(word)
            || word.len() >= shortest_remains(kind).min(20) && count_cells(word, kind) == word.len()
    };
    let mut beside = word_spans(text)
        .filter(|word| word.end <= span.start || word.start >= span.end)
        .map(|word| &text[word]);
    match beside.find(is_remains) {
        Some(remains) if solution.is_none() => Err(diagnose(remains, kind)),
        None if solution.is_none() && has_solutions => Err(Flaw::OnlySolution),
        _ => Ok(Found { grid: grid.clone()?, span: span.clone(), solution }),
    }
}

/// Reads a value that should hold a puzzle: a table's cell, or a string.
#[inline(always)]
pub fn read_cell(text: &[u8], kind: PuzzleKind) -> Result<Puzzle, Flaw> {
    read_plain(text, kind).map_or_else(|| read_untidy_cell(trim(text), kind), Ok)
}

fn read_untidy_cell(text: &[u8], kind: PuzzleKind) -> Result<Puzzle, Flaw> {
    if has_lost_zeros(text, kind) {
        return Err(Flaw::LostZeros(text.len()));
    } else if is_scientific(text) {
        return Err(diagnose(text, kind));
    }
    find_puzzle(text, false, kind).map(|found| found.grid)
}
