//! Answers what the tools ask about any kind of puzzle: whether a clue is needed, and what its solutions are.

use super::batch::Batch;
use super::choice::{fits_lanes, new_search};
use super::lanes::{ALL_DIGITS, Backend, Lister, Node, Prover, digit_set};
use super::search::Search;
use crate::puzzle::any::{Puzzle, PuzzleView};
use crate::puzzle::cells::Cells;
use crate::support::cancel::Cancel;
use crate::support::error::Result;

/// A puzzle whose clues come and go.
pub(crate) struct Draft {
    puzzle: Puzzle,
    /// The same for the lanes. Making it anew would cost a tenth of each question.
    node: Option<Node>,
}

impl Draft {
    pub fn new(puzzle: PuzzleView<'_>) -> Draft {
        Draft { puzzle: puzzle.to_puzzle(), node: fits_lanes(puzzle.kind()).then(|| Node::from(puzzle)) }
    }

    #[inline]
    pub fn puzzle(&self) -> PuzzleView<'_> {
        self.puzzle.view()
    }

    /// 0 takes the clue away.
    #[inline]
    pub fn set(&mut self, cell: usize, digit: u8) {
        self.puzzle.givens[cell] = digit;
        if let Some(node) = &mut self.node {
            node.set(cell, digit_set(digit));
        }
    }
}

/// Has a draft any solution with another digit than this in a cell, whatever its clue there?
#[derive(Clone, Copy)]
pub(crate) struct Doubt<'a> {
    pub draft: &'a Draft,
    pub cell: usize,
    pub digit: u8,
}

impl<'a> Doubt<'a> {
    /// The answer is whether that clue is needed.
    #[inline]
    pub fn about_clue(draft: &'a Draft, cell: usize) -> Doubt<'a> {
        Doubt { draft, cell, digit: draft.puzzle.givens[cell] }
    }
}

/// For puzzles of one kind. Each part is built when it is first used. Once cancelled, it is of no more use.
pub(crate) struct Oracle {
    backend: Backend,
    cancel: Cancel,
    prover: Option<Prover>,
    lister: Option<Lister>,
    search: Option<Box<dyn Search>>,
    nodes: Vec<Node>,
    answers: Vec<bool>,
}

impl Oracle {
    pub fn new(backend: Backend, cancel: &Cancel) -> Oracle {
        let cancel = cancel.clone();
        Oracle {
            backend,
            cancel,
            prover: None,
            lister: None,
            search: None,
            nodes: Vec::new(),
            answers: Vec::new(),
        }
    }

    /// For the tools that make their own nodes.
    pub fn prover(&mut self) -> &mut Prover {
        self.prover.get_or_insert_with(|| Prover::new(self.backend, &self.cancel))
    }

    /// Answers each. They should come in thousands, to fill the lanes.
    pub fn settle<'a>(&mut self, doubts: impl Iterator<Item = Doubt<'a>>) -> Result<&[bool]> {
        self.nodes.clear();
        self.answers.clear();
        for Doubt { draft, cell, digit } in doubts {
            if let Some(node) = &draft.node {
                self.nodes.push(node.with(cell, ALL_DIGITS & !digit_set(digit)));
                continue;
            }
            let puzzle = draft.puzzle();
            let search = self.search.get_or_insert_with(|| new_search(puzzle.kind(), self.backend));
            search.begin_doubting(puzzle, cell, digit);
            self.answers.push(search.has_more(&self.cancel)?);
        }
        if self.nodes.is_empty() {
            return Ok(&self.answers);
        }
        self.prover.get_or_insert_with(|| Prover::new(self.backend, &self.cancel)).solvable(&self.nodes)
    }

    /// Any solution of a puzzle that does not fit the lanes.
    pub fn any_solution(&mut self, puzzle: PuzzleView<'_>) -> Result<Option<Cells>> {
        let search = self.search.get_or_insert_with(|| new_search(puzzle.kind(), self.backend));
        search.begin(puzzle);
        let mut solution = Cells::blank(puzzle.shape);
        Ok(search.has_more(&self.cancel)?.then(|| search.write_solution(&mut solution)).map(|()| solution))
    }

    /// Gives `emit` up to `limit` solutions of each puzzle of a solved batch, smallest first, with the
    /// puzzle's index. Stops at the first error.
    pub fn list(
        &mut self,
        batch: &Batch,
        limit: u64,
        mut emit: impl FnMut(usize, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let solvable = (0..batch.len()).filter(|&index| batch.solution(index).is_some());
        if fits_lanes(batch.kind()) {
            let roots = solvable.map(|index| (index, Node::from(batch.puzzle(index))));
            let lister = self.lister.get_or_insert_with(|| Lister::new(self.backend, &self.cancel));
            if batch.kind().has_candidates() {
                lister.expect_pencilmarks();
            }
            return lister.list(roots, limit, |index, solution| emit(index, &solution.0));
        }
        let search = self.search.get_or_insert_with(|| new_search(batch.kind(), self.backend));
        let mut solution = Cells::blank(batch.shape());
        for index in solvable {
            search.begin_ascending(batch.puzzle(index), batch.solutions.get(index));
            for _ in 0..limit {
                if !search.has_more(&self.cancel)? {
                    break;
                }
                search.write_solution(&mut solution);
                emit(index, &solution)?;
            }
        }
        Ok(())
    }
}
