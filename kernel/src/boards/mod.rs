//! One puzzle of any size up to 25x25, as a stack of boards for a search to work on.
//!
//! A vector holds the same cell of many boxes, a word of candidates for each. So what happens within a box
//! is plain logic from vector to vector. `layout` says where each cell lies, `propagate` removes
//! candidates, and `choose` picks the cell to guess in.

mod choose;
mod layout;
mod propagate;

use crate::words::Words;
use layout::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Dead,
    Solved,
    /// It needs a guess.
    Open,
}

/// Cells count in row order. In a set of digits, bit `d` stands for the digit `d + 1`. Unless a method says
/// otherwise, it concerns the top board.
pub trait Boards: Send {
    /// Leaves one board, with these givens and 0 for a blank.
    fn start(&mut self, givens: &[u8]);

    /// How many boards there are.
    fn depth(&self) -> usize;

    /// Drops all but so many.
    fn truncate(&mut self, depth: usize);

    fn push_copy(&mut self);

    fn digits(&self, cell: usize) -> u32;

    fn set_digits(&mut self, cell: usize, digits: u32);

    /// Applies singles and locked candidates until nothing changes.
    fn propagate(&mut self) -> Standing;

    /// Of a board that is solved.
    fn write_solution(&self, cells: &mut [u8]);
}

/// Boards that know rows, columns and boxes, and nothing else.
pub trait PlainBoards: Boards {
    /// The cell to guess in, on a board that is open.
    fn best_cell(&mut self) -> usize;

    /// Propagates candidates that are kept elsewhere. `false` if they have no solution. It leaves only one board.
    fn narrow(&mut self, candidates: &mut [u16]) -> bool;
}

/// From a box's height and width, each from 2 to 5.
pub type MakeBoards = fn(usize, usize) -> Box<dyn PlainBoards>;

pub(crate) fn new<W: Words>(height: usize, width: usize) -> Box<dyn PlainBoards> {
    if height.max(width) <= 4 {
        Box::new(Stack::<W, 4, 1>::new(height, width))
    } else {
        Box::new(Stack::<W, 5, 5>::new(height, width))
    }
}

struct Stack<W, const EDGE: usize, const GROUPS: usize> {
    boards: Vec<Board<W, EDGE, GROUPS>>,
    /// Every digit in every cell that the grid has.
    empty_grid: Board<W, EDGE, GROUPS>,
    /// By given: its cell's candidates.
    candidates: [u32; 32],
    /// By cell: the number of its word. And the other way round.
    words: Vec<u16>,
    cells: Vec<u16>,
}

impl<W: Words, const EDGE: usize, const GROUPS: usize> Stack<W, EDGE, GROUPS> {
    fn new(height: usize, width: usize) -> Self {
        let side = height * width;
        let all_digits = (1 << side) - 1;
        let mut stack = Stack {
            boards: Vec::new(),
            empty_grid: Board::nothing(),
            candidates: std::array::from_fn(|given| if given == 0 { all_digits } else { 1 << (given - 1) }),
            words: Vec::new(),
            cells: vec![0; Board::<W, EDGE, GROUPS>::WORDS],
        };
        for cell in 0..side * side {
            let row = cell / side;
            let column = cell % side;
            let word = Board::<W, EDGE, GROUPS>::word_at(
                [row / height, column / width],
                [row % height, column % width],
            );
            stack.empty_grid.set(word, all_digits);
            stack.words.push(word as u16);
            stack.cells[word] = cell as u16;
        }
        stack
    }

    #[inline(always)]
    fn top(&self) -> usize {
        self.boards.len() - 1
    }
}

impl<W: Words, const EDGE: usize, const GROUPS: usize> Boards for Stack<W, EDGE, GROUPS> {
    fn start(&mut self, givens: &[u8]) {
        self.boards.clear();
        self.boards.push(self.empty_grid);
        let board = &mut self.boards[0];
        for (&word, &given) in self.words.iter().zip(givens) {
            board.set(word.into(), self.candidates[usize::from(given % 32)]);
        }
    }

    fn depth(&self) -> usize {
        self.boards.len()
    }

    fn truncate(&mut self, depth: usize) {
        self.boards.truncate(depth);
    }

    fn push_copy(&mut self) {
        self.boards.extend_from_within(self.top()..);
    }

    fn digits(&self, cell: usize) -> u32 {
        self.boards[self.top()].get(self.words[cell].into())
    }

    fn set_digits(&mut self, cell: usize, digits: u32) {
        let top = self.top();
        self.boards[top].set(self.words[cell].into(), digits);
    }

    fn propagate(&mut self) -> Standing {
        let top = self.top();
        let empty_grid = &self.empty_grid;
        W::propagate_board(
            &mut self.boards[top],
            #[inline(always)]
            |board| board.propagate(empty_grid),
        )
    }

    fn write_solution(&self, cells: &mut [u8]) {
        let board = &self.boards[self.top()];
        for (&word, cell) in self.words.iter().zip(cells) {
            *cell = board.get(word.into()).trailing_zeros() as u8 + 1;
        }
    }
}

impl<W: Words, const EDGE: usize, const GROUPS: usize> PlainBoards for Stack<W, EDGE, GROUPS> {
    fn best_cell(&mut self) -> usize {
        let top = self.top();
        self.cells[W::choose_cell(
            &mut self.boards[top],
            #[inline(always)]
            |board| board.best_word(),
        )]
        .into()
    }

    fn narrow(&mut self, candidates: &mut [u16]) -> bool {
        if self.boards.len() != 1 {
            self.start(&[]);
        }
        // The remainder spares a check of the bounds.
        let words = self.words.iter().map(|&word| usize::from(word) % Board::<W, EDGE, GROUPS>::WORDS);
        let board = &mut self.boards[0];
        words.zip(&*candidates).for_each(|(word, &digits)| board.set(word, digits.into()));
        if self.propagate() == Standing::Dead {
            return false;
        }
        let words = self.words.iter().map(|&word| usize::from(word) % Board::<W, EDGE, GROUPS>::WORDS);
        let board = &self.boards[0];
        words.zip(candidates).for_each(|(word, digits)| *digits = board.get(word) as u16);
        true
    }
}
