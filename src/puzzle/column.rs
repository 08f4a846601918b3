//! Many puzzles of one kind, as a chunk holds them.

use std::ops::Range;
use std::sync::Arc;

use super::any::PuzzleView;
use super::grid::CELLS;
use super::kind::PuzzleKind;
use super::pencilmarks::Pencilmarks;
use super::rules::Rules;
use super::shape::Shape;
use crate::support::marks::retain_marked;

/// The cells of grids of one shape, end to end.
#[derive(Clone)]
pub(crate) struct Grids {
    stride: usize,
    /// Kept, since a division would cost more than most of what is done with a grid.
    count: usize,
    /// Past the last grid it may hold rubbish, so that room for another need not be cleared again.
    cells: Vec<u8>,
}

impl Default for Grids {
    fn default() -> Grids {
        Grids::new(Shape::default())
    }
}

impl Grids {
    pub fn new(shape: Shape) -> Grids {
        Grids { stride: shape.cells(), count: 0, cells: Vec::new() }
    }

    pub fn clear_for(&mut self, shape: Shape) {
        self.stride = shape.cells();
        self.count = 0;
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.count
    }

    /// Any new grids hold rubbish.
    #[inline(always)]
    pub fn set_len(&mut self, count: usize) {
        if count * self.stride > self.cells.len() {
            self.grow(count);
        }
        self.count = count;
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        const STEP: usize = 4096;
        self.cells.resize((count * self.stride).next_multiple_of(STEP), 0);
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &[u8] {
        debug_assert!(index < self.count);
        &self.cells[index * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> &mut [u8] {
        debug_assert!(index < self.count);
        &mut self.cells[index * self.stride..][..self.stride]
    }

    /// Adds a grid of rubbish, to be filled where it lies.
    #[inline(always)]
    pub fn push_room(&mut self) -> &mut [u8] {
        self.set_len(self.count + 1);
        self.get_mut(self.count - 1)
    }

    #[inline(always)]
    pub fn push(&mut self, cells: &[u8]) {
        debug_assert_eq!(cells.len(), self.stride);
        let start = self.count * self.stride;
        self.count += 1;
        match (self.cells[start..].first_chunk_mut::<CELLS>(), cells.try_into()) {
            // At a constant length, the copy needs no call.
            (Some(room), Ok(nine)) => *room = nine,
            // Appending spares a new column from clearing its room first.
            _ => {
                self.cells.truncate(start);
                self.cells.extend_from_slice(cells);
            }
        }
    }

    /// Adds any number of grids that lie end to end.
    pub fn extend(&mut self, cells: &[u8]) {
        let start = self.count * self.stride;
        self.set_len(self.count + cells.len() / self.stride);
        self.cells[start..][..cells.len()].copy_from_slice(cells);
    }

    /// The cells of these grids.
    #[inline(always)]
    pub fn flat(&self, grids: Range<usize>) -> &[u8] {
        &self.cells[grids.start * self.stride..grids.end * self.stride]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.flat(0..self.count).chunks_exact(self.stride)
    }

    /// For grids of 9x9.
    #[inline(always)]
    pub fn nines(&self) -> &[[u8; CELLS]] {
        debug_assert!(self.stride == CELLS);
        &self.cells.as_chunks().0[..self.count]
    }

    #[inline(always)]
    pub fn nines_mut(&mut self) -> &mut [[u8; CELLS]] {
        debug_assert!(self.stride == CELLS);
        &mut self.cells.as_chunks_mut().0[..self.count]
    }

    /// Keeps the grids whose place is marked. Any beyond the marks go.
    pub fn retain(&mut self, marks: &[bool]) {
        let staying = (0..std::mem::take(&mut self.count)).filter(|&index| marks.get(index) == Some(&true));
        for start in staying.map(|index| index * self.stride) {
            self.cells.copy_within(start..start + self.stride, self.count * self.stride);
            self.count += 1;
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct PuzzleColumn {
    kind: PuzzleKind,
    /// Of pencilmarks, the cells that have one candidate. Add to it directly only if there are none.
    pub givens: Grids,
    /// Empty unless the kind has them.
    candidates: Vec<Pencilmarks>,
    /// Empty unless the kind has them. It may end early, and the puzzles after that have `no_rules`.
    rules: Vec<Arc<Rules>>,
    no_rules: Option<Arc<Rules>>,
}

impl PuzzleColumn {
    pub fn new(kind: PuzzleKind) -> PuzzleColumn {
        let mut column = PuzzleColumn::default();
        column.clear_for(kind);
        column
    }

    /// Drops the puzzles, for others of this kind.
    pub fn clear_for(&mut self, kind: PuzzleKind) {
        self.kind = kind;
        self.givens.clear_for(kind.shape());
        self.candidates.clear();
        self.rules.clear();
        self.no_rules = kind.has_rules().then(|| Arc::new(Rules::none(kind.shape())));
    }

    #[inline(always)]
    pub fn kind(&self) -> PuzzleKind {
        self.kind
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.givens.len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> PuzzleView<'_> {
        PuzzleView {
            shape: self.kind.shape(),
            givens: self.givens.get(index),
            candidates: self.candidates.get(index),
            rules: self.rules.get(index).or(self.no_rules.as_ref()),
        }
    }

    /// Among pencilmarks, plain givens become the candidates that they allow.
    #[inline(always)]
    pub fn push(&mut self, puzzle: PuzzleView<'_>) {
        self.givens.push(puzzle.givens);
        if self.kind.has_candidates() {
            self.push_candidates(puzzle);
        } else if let Some(rules) = puzzle.rules {
            self.set_rules(self.len() - 1, rules);
        }
    }

    /// The kind must have rules.
    pub fn set_rules(&mut self, index: usize, rules: &Arc<Rules>) {
        let no_rules = self.no_rules.as_ref().expect("only a run with rules admits a puzzle that has them");
        if self.rules.len() <= index {
            self.rules.resize(index + 1, Arc::clone(no_rules));
        }
        self.rules[index] = Arc::clone(rules);
    }

    fn push_candidates(&mut self, puzzle: PuzzleView<'_>) {
        let allowed = || Pencilmarks::of_sets(|cell| puzzle.digits(cell) as u16);
        self.candidates.push(puzzle.candidates.map_or_else(allowed, Pencilmarks::clone));
    }

    /// Keeps the place of something that is no puzzle. Every solver refutes it at once.
    pub fn push_filler(&mut self) {
        self.givens.push_room();
        self.candidates.extend(self.kind.has_candidates().then_some(Pencilmarks::NONE));
        self.make_filler(self.len() - 1);
    }

    pub fn make_filler(&mut self, index: usize) {
        self.givens.get_mut(index).fill(1);
        if let Some(candidates) = self.candidates.get_mut(index) {
            *candidates = Pencilmarks::NONE;
        }
    }

    pub fn extend(&mut self, other: &PuzzleColumn, puzzles: Range<usize>) {
        let first = self.len();
        self.givens.extend(other.givens.flat(puzzles.clone()));
        for (index, rules) in (first..self.len()).zip(other.rules.iter().skip(puzzles.start)) {
            self.set_rules(index, rules);
        }
        self.candidates.extend_from_slice(other.candidates.get(puzzles).unwrap_or_default());
    }

    /// Keeps the puzzles whose place is marked.
    pub fn retain(&mut self, marks: &[bool]) {
        self.givens.retain(marks);
        retain_marked(&mut self.candidates, marks);
        retain_marked(&mut self.rules, marks);
    }
}
