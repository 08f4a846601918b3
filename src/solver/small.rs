//! 4x4 and 6x6 grids: backtracking in cell order, with naked singles between the guesses.
//!
//! Each digit's places fit in one word, so a guess costs a copy of seven.

use super::search::{Advance, Search};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::shape::{Digits, Shape};

pub(super) const MOST_CELLS: usize = Shape::SIX.cells();

/// By cell: the other cells of its units.
type Peers = [u64; 64];

const fn peers(shape: Shape) -> Peers {
    let mut peers = [0; 64];
    let mut pair = 0;
    while pair < shape.cells() * shape.cells() {
        let cell = pair / shape.cells();
        let other = pair % shape.cells();
        let [a, b, c] = shape.units_of(cell);
        let [x, y, z] = shape.units_of(other);
        peers[cell] |= ((cell != other && (a == x || b == y || c == z)) as u64) << other;
        pair += 1;
    }
    peers
}

static PEERS: [Peers; 3] = [peers(Shape::FOUR), peers(Shape::SIX), peers(Shape::new(3, 2).unwrap())];

/// The cells of a set, lowest first.
fn members(mut cells: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(lowest)
    })
}

#[derive(Clone, Copy, Default)]
struct SmallBoard {
    /// By digit: the cells that can take it.
    places: [u64; 6],
    /// The cells whose digit has yet to leave their peers.
    open: u64,
}

impl SmallBoard {
    /// Applies naked singles until there are none. `false` if a cell is left with no digit.
    #[inline(always)]
    fn propagate(&mut self, shape: Shape) -> bool {
        let peers = &PEERS[usize::from(shape.box_width() == 3) + 2 * usize::from(shape.box_height() == 3)];
        loop {
            let (some, several) = self
                .places
                .iter()
                .fold((0, 0), |(some, several), &cells| (some | cells, several | some & cells));
            let singles = self.open & !several;
            if some != (1 << shape.cells()) - 1 {
                return false;
            } else if singles == 0 {
                return true;
            }
            self.open ^= singles;
            let before = self.places;
            for cell in members(singles) {
                let peers = peers[cell % 64];
                for (places, before) in self.places.iter_mut().zip(before) {
                    *places &= !(peers * (before >> cell & 1));
                }
            }
        }
    }

    /// Takes the lowest digit of the first open cell, and returns the board that has the others.
    #[inline(always)]
    fn guess(&mut self) -> SmallBoard {
        let mut rest = *self;
        let cell = self.open & self.open.wrapping_neg();
        let mut taken = 0;
        for (ours, theirs) in self.places.iter_mut().zip(&mut rest.places) {
            *ours &= !taken;
            *theirs &= !(*ours & cell);
            taken |= *ours & cell;
        }
        rest
    }
}

/// Gives a puzzle's solutions, smallest first.
pub(crate) struct SmallSearch {
    shape: Shape,
    /// Each guess leaves one, and a cell fewer open. A solved board stays just above them.
    untried: [SmallBoard; MOST_CELLS + 1],
    depth: usize,
    guesses: u32,
}

impl Default for SmallSearch {
    /// A search with nothing left to try.
    #[inline(always)]
    fn default() -> SmallSearch {
        SmallSearch { shape: Shape::FOUR, untried: [SmallBoard::default(); _], depth: 0, guesses: 0 }
    }
}

impl SmallSearch {
    #[inline(always)]
    fn begin_at(&mut self, shape: Shape, root: SmallBoard) {
        self.shape = shape;
        self.untried[0] = root;
        self.depth = 1;
        self.guesses = 0;
    }
}

impl Search for SmallSearch {
    fn begin_among(&mut self, puzzle: PuzzleView<'_>, allowed: &dyn Fn(usize) -> Digits) {
        let mut root = SmallBoard { open: (1 << puzzle.shape.cells()) - 1, ..SmallBoard::default() };
        for cell in 0..puzzle.shape.cells() {
            let digits = u64::from(allowed(cell));
            for (digit, places) in root.places.iter_mut().enumerate() {
                *places |= (digits >> digit & 1) << cell;
            }
        }
        self.begin_at(puzzle.shape, root);
    }

    fn begin(&mut self, puzzle: PuzzleView<'_>) {
        // By digit, with the blanks first: the cells that hold it.
        let mut holders = [0u64; 8];
        for (cell, &digit) in puzzle.cells().iter().enumerate() {
            holders[usize::from(digit % 8)] |= 1 << cell;
        }
        let places_of = |digit| if digit < puzzle.shape.side() { holders[0] | holders[digit + 1] } else { 0 };
        let open = (1 << puzzle.shape.cells()) - 1;
        self.begin_at(puzzle.shape, SmallBoard { places: std::array::from_fn(places_of), open });
    }

    /// Asking for each cell's digits would take half as long as the search.
    fn begin_doubting(&mut self, puzzle: PuzzleView<'_>, cell: usize, digit: u8) {
        self.begin(puzzle);
        for (places, other) in self.untried[0].places[..puzzle.shape.side()].iter_mut().zip(1..) {
            *places &= !(1 << cell);
            *places |= u64::from(other != digit) << cell;
        }
    }

    fn search_on(&mut self) -> Advance {
        const DEAD_ENDS_PER_TURN: usize = 1024;
        for _ in 0..DEAD_ENDS_PER_TURN {
            let Some(depth) = self.depth.checked_sub(1) else { return Advance::Exhausted };
            self.depth = depth;
            let mut board = self.untried[depth];
            while board.propagate(self.shape) {
                if board.open == 0 {
                    self.untried[self.depth] = board;
                    return Advance::Solution;
                }
                self.untried[self.depth] = board.guess();
                self.depth += 1;
                self.guesses = self.guesses.saturating_add(1);
            }
        }
        Advance::OutOfSteps
    }

    fn write_solution(&self, cells: &mut [u8]) {
        for (places, digit) in self.untried[self.depth].places.into_iter().zip(1..) {
            members(places).for_each(|cell| cells[cell] = digit);
        }
    }

    fn guesses(&self) -> u32 {
        self.guesses
    }
}
