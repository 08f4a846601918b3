//! Checks what a peer has printed, by the rules.

use super::answers::Answers;
use super::corpus::Corpus;
use crate::find::{finds, read_plain};
use crate::puzzle::any::Puzzle;
use crate::puzzle::kind::PuzzleKind;

/// What one run is given: an even sample of a file, some times over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Share {
    pub sample: usize,
    pub copies: usize,
}

impl Share {
    pub fn once(sample: usize) -> Share {
        Share { sample, copies: 1 }
    }

    pub fn puzzles(self) -> usize {
        self.sample * self.copies
    }

    /// Of its puzzles among those that the corpus holds.
    pub fn indices(self, corpus: &Corpus) -> impl Iterator<Item = usize> {
        (0..self.copies)
            .flat_map(move |_| (0..self.sample).map(move |position| corpus.pick(position, self.sample)))
    }
}

/// What is wrong, and at which of the corpus's puzzles.
pub(super) struct Fault {
    pub index: usize,
    pub cause: String,
}

/// The full grids of a text. While each line is one, no search is needed.
fn full_grids(text: &[u8], kind: PuzzleKind) -> impl Iterator<Item = Puzzle> {
    let mut rest = Some(text);
    let mut searched = Vec::new().into_iter();
    let grids = std::iter::from_fn(move || {
        if let Some(text) = rest.take() {
            if let Some((line, [b'\n', after @ ..])) = text.split_at_checked(kind.cells())
                && let Some(grid) = read_plain(line, kind)
            {
                rest = Some(after);
                return Some(grid);
            }
            searched = finds(text, kind).into_iter();
        }
        searched.find_map(|find| find.grid.ok())
    });
    grids.filter(Puzzle::is_full)
}

/// Any solution will do. Solvers differ in what they say where there is none, so no grid is due there.
pub(super) fn first_fault(
    printed: &[u8],
    corpus: &Corpus,
    reference: &Answers,
    share: Share,
) -> Option<Fault> {
    let mut grids = full_grids(printed, corpus.held.kind().shape().into()).peekable();
    let mut answers = 0;
    let mut last = 0;
    let mut passed_over = None;
    for index in share.indices(corpus) {
        let puzzle = corpus.held.get(index);
        last = index;
        let Some(solution) = reference.get(index).1 else {
            if grids.peek().is_some_and(|grid| puzzle.allows(&grid.givens)) {
                passed_over = passed_over.or(Some(index));
            }
            continue;
        };
        let Some(grid) = grids.next() else {
            return Some(Fault { index, cause: format!("it gave no answer, after {answers} right ones") });
        };
        answers += 1;
        if *grid.givens != *solution && !puzzle.is_solved_by(&grid.givens) {
            let cause = format!("its answer number {answers} is wrong: {grid}");
            return Some(Fault { index: passed_over.unwrap_or(index), cause });
        }
        passed_over = None;
    }
    let cause = format!("it gave a grid too many: {}", grids.next()?);
    Some(Fault { index: passed_over.unwrap_or(last), cause })
}
