//! The caller's memory, in which the workers store their results.

use crate::puzzle::any::{AnyPuzzle, PuzzleView};

/// Where the results of consecutive puzzles go.
pub(crate) trait Places: Send + Sized {
    /// Splits off the places of the first `count` puzzles.
    fn split(self, count: usize) -> (Self, Self);
}

impl<T: Send> Places for &mut [T] {
    fn split(self, count: usize) -> (Self, Self) {
        self.split_at_mut(count)
    }
}

impl<A: Places, B: Places> Places for (A, B) {
    fn split(self, count: usize) -> (Self, Self) {
        let a = self.0.split(count);
        let b = self.1.split(count);
        ((a.0, b.0), (a.1, b.1))
    }
}

/// Places that each take a grid.
pub(crate) trait GridPlaces: Places {
    fn set(&mut self, at: usize, puzzle: PuzzleView<'_>);
}

impl<P: AnyPuzzle> GridPlaces for &mut [P] {
    #[inline]
    fn set(&mut self, at: usize, puzzle: PuzzleView<'_>) {
        self[at] = P::of_view(puzzle);
    }
}

/// So many of the inner places for each puzzle.
pub(crate) struct Several<P>(pub P, pub usize);

impl<P: Places> Places for Several<P> {
    fn split(self, count: usize) -> (Self, Self) {
        let (first, rest) = self.0.split(count * self.1);
        (Several(first, self.1), Several(rest, self.1))
    }
}

/// The rows of an array.
impl GridPlaces for Several<&mut [u8]> {
    #[inline]
    fn set(&mut self, at: usize, puzzle: PuzzleView<'_>) {
        self.0[at * self.1..][..self.1].copy_from_slice(puzzle.givens);
    }
}
