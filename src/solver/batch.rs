//! A chunk's puzzles as the solvers hold them, and the one interface of those.

use super::goal::Verdict;
use crate::puzzle::any::PuzzleView;
use crate::puzzle::column::{Grids, PuzzleColumn};
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::shape::Shape;
use crate::puzzle::status::Status;
use crate::support::cancel::Cancel;
use crate::support::error::Result;
use crate::support::marks::retain_marked;

/// Puzzles and, once solved, their results at the same indices.
#[derive(Clone, Default)]
pub(crate) struct Batch {
    pub puzzles: PuzzleColumn,
    /// Holds rubbish wherever the verdict has no solution.
    pub solutions: Grids,
    pub verdicts: Vec<Verdict>,
}

impl Batch {
    pub fn new(kind: PuzzleKind) -> Batch {
        Batch { puzzles: PuzzleColumn::new(kind), solutions: Grids::new(kind.shape()), verdicts: Vec::new() }
    }

    pub fn of_one(puzzle: PuzzleView<'_>) -> Batch {
        let mut batch = Batch::new(puzzle.kind());
        batch.puzzles.push(puzzle);
        batch
    }

    /// Drops the puzzles and their results, for others of this kind.
    pub fn clear_for(&mut self, kind: PuzzleKind) {
        self.puzzles.clear_for(kind);
        self.solutions.clear_for(kind.shape());
        self.verdicts.clear();
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.puzzles.len()
    }

    #[inline(always)]
    pub fn kind(&self) -> PuzzleKind {
        self.puzzles.kind()
    }

    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.kind().shape()
    }

    #[inline(always)]
    pub fn puzzle(&self, index: usize) -> PuzzleView<'_> {
        self.puzzles.get(index)
    }

    #[inline(always)]
    pub fn givens(&self, index: usize) -> &[u8] {
        self.puzzles.givens.get(index)
    }

    #[inline(always)]
    pub fn solution(&self, index: usize) -> Option<&[u8]> {
        self.verdicts[index].status.has_solution().then(|| self.solutions.get(index))
    }

    /// `None` unless the puzzle has been solved, and is unique.
    pub fn only_solution(&self, index: usize) -> Option<&[u8]> {
        (self.verdicts.get(index)?.status == Status::Unique).then(|| self.solutions.get(index))
    }

    /// Adds a puzzle that is already solved.
    #[inline]
    pub fn push(&mut self, puzzle: PuzzleView<'_>, solution: &[u8], verdict: Verdict) {
        self.puzzles.push(puzzle);
        self.solutions.push(solution);
        self.verdicts.push(verdict);
    }

    /// Keeps the puzzles that are marked, with any results.
    pub fn retain(&mut self, marks: &[bool]) {
        self.puzzles.retain(marks);
        self.solutions.retain(marks);
        retain_marked(&mut self.verdicts, marks);
    }

    /// The puzzles at some places of a solved batch.
    pub fn at(&self, places: impl Iterator<Item = usize>) -> Batch {
        let mut part = Batch::new(self.kind());
        for place in places {
            part.push(self.puzzle(place), self.solutions.get(place), self.verdicts[place]);
        }
        part
    }

    /// From the batch of the puzzles at these places.
    pub fn take_results(&mut self, places: &[usize], part: &Batch) {
        for (at, &place) in places.iter().enumerate() {
            self.solutions.get_mut(place).copy_from_slice(part.solutions.get(at));
            self.verdicts[place] = part.verdicts[at];
        }
    }

    /// Becomes a copy of a solved batch, in the memory that it has.
    pub fn copying(mut self, other: &Batch) -> Batch {
        self.clear_for(other.kind());
        self.puzzles.extend(&other.puzzles, 0..other.len());
        self.solutions.extend(other.solutions.flat(0..other.len()));
        self.verdicts.clone_from(&other.verdicts);
        self
    }

    /// Keeps what an earlier use left behind, since the solver overwrites all of it.
    pub(super) fn make_room_for_results(&mut self) {
        self.solutions.clear_for(self.shape());
        self.solutions.set_len(self.len());
        self.verdicts.resize(self.len(), Verdict::INVALID);
    }
}

/// A solver that takes one puzzle at a time goes on for this long in a step.
pub(super) const STEP_NS: u64 = 50_000;

/// A long-lived solver. It may hold several batches at once, so that the last hard puzzles of
/// one share the lanes with the first of the next.
pub(crate) trait BatchSolver: Send {
    fn submit(&mut self, batch: Batch);

    /// Whether another batch would be of use now.
    fn has_room(&self) -> bool;

    /// Does a short stretch of work.
    fn step(&mut self);

    /// The oldest batch, if all of it is answered.
    fn take_finished(&mut self) -> Option<Batch>;

    /// Answers one batch on an idle solver.
    fn solve(&mut self, batch: Batch, cancel: &Cancel) -> Result<Batch> {
        self.submit(batch);
        loop {
            self.step();
            match self.take_finished() {
                Some(batch) => return Ok(batch),
                None => cancel.check()?,
            }
        }
    }
}
