//! 4x4 and 6x6 grids: backtracking in cell order, with naked singles between the guesses.
//!
//! Each digit's places fit in one word, so a guess costs a copy of seven.

use super::in_turns::{Advance, OrderedSearch};
use super::{Goal, Verdict};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::grid::Grid;
use crate::puzzle::size::Size;

const MOST_CELLS: usize = Size::Six.cells();

/// By cell: the other cells of its units.
const fn peers(size: Size) -> [u64; 64] {
    let units = size.units();
    let mut peers = [0; 64];
    let mut pair = 0;
    while pair < size.cells() * size.cells() {
        let cell = pair / size.cells();
        let other = pair % size.cells();
        let [a, b, c] = units[cell];
        let [x, y, z] = units[other];
        peers[cell] |= ((cell != other && (a == x || b == y || c == z)) as u64) << other;
        pair += 1;
    }
    peers
}

static PEERS: [[u64; 64]; 2] = [peers(Size::Four), peers(Size::Six)];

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
    fn propagate(&mut self, size: Size) -> bool {
        loop {
            let (some, several) = self
                .places
                .iter()
                .fold((0, 0), |(some, several), &cells| (some | cells, several | some & cells));
            let singles = self.open & !several;
            if some != (1 << size.cells()) - 1 {
                return false;
            } else if singles == 0 {
                return true;
            }
            self.open ^= singles;
            let before = self.places;
            for cell in members(singles) {
                let peers = PEERS[size as usize % 2][cell % 64];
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

    fn grid(&self, size: Size) -> Grid {
        let mut grid = Grid::EMPTY;
        for (cells, digit) in self.places.into_iter().zip(1..).take(size.side()) {
            members(cells).for_each(|cell| grid.0[cell] = digit);
        }
        grid
    }
}

/// Gives a puzzle's solutions, smallest first.
pub(crate) struct SmallSearch {
    size: Size,
    /// Each guess leaves one, and a cell fewer open. A solved board stays just above them.
    untried: [SmallBoard; MOST_CELLS + 1],
    depth: usize,
    guesses: u32,
}

impl Default for SmallSearch {
    /// A search with nothing left to try.
    #[inline(always)]
    fn default() -> SmallSearch {
        SmallSearch { size: Size::Four, untried: [SmallBoard::default(); _], depth: 0, guesses: 0 }
    }
}

impl SmallSearch {
    pub fn new(puzzle: PuzzleView<'_>) -> SmallSearch {
        let mut search = SmallSearch::default();
        search.begin(puzzle);
        search
    }

    /// `allowed` gives each cell's set of digits.
    pub fn among(size: Size, allowed: impl Fn(usize) -> u16) -> SmallSearch {
        let mut root = SmallBoard { open: (1 << size.cells()) - 1, ..SmallBoard::default() };
        for cell in 0..size.cells() {
            let digits = u64::from(allowed(cell) & size.all_digits());
            for (digit, places) in root.places.iter_mut().enumerate() {
                *places |= (digits >> digit & 1) << cell;
            }
        }
        let mut search = SmallSearch::default();
        search.begin_at(size, root);
        search
    }

    #[inline(always)]
    fn begin_at(&mut self, size: Size, root: SmallBoard) {
        self.size = size;
        self.untried[0] = root;
        self.depth = 1;
        self.guesses = 0;
    }

    /// Goes on to the next solution, if there is one, without a pause.
    pub fn has_more(&mut self) -> bool {
        loop {
            match self.search_on() {
                Advance::Solution => return true,
                Advance::Exhausted => return false,
                Advance::OutOfSteps => {}
            }
        }
    }
}

impl OrderedSearch for SmallSearch {
    const SOLUTIONS_PER_TURN: u64 = 64;

    fn begin(&mut self, puzzle: PuzzleView<'_>) {
        // By digit, with the blanks first: the cells that hold it.
        let mut holders = [0u64; 8];
        for (cell, &digit) in puzzle.cells().iter().enumerate() {
            holders[usize::from(digit % 8)] |= 1 << cell;
        }
        let places_of = |digit| if digit < puzzle.size.side() { holders[0] | holders[digit + 1] } else { 0 };
        let open = (1 << puzzle.size.cells()) - 1;
        self.begin_at(puzzle.size, SmallBoard { places: std::array::from_fn(places_of), open });
    }

    fn search_on(&mut self) -> Advance {
        const DEAD_ENDS_PER_TURN: usize = 1024;
        for _ in 0..DEAD_ENDS_PER_TURN {
            let Some(depth) = self.depth.checked_sub(1) else { return Advance::Exhausted };
            self.depth = depth;
            let mut board = self.untried[depth];
            while board.propagate(self.size) {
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

    fn solution(&self) -> Grid {
        self.untried[self.depth].grid(self.size)
    }

    fn guesses(&self) -> u32 {
        self.guesses
    }
}

impl Iterator for SmallSearch {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        self.has_more().then(|| self.solution())
    }
}

/// A verdict without its times. It never pauses, so the goal's limit should be low.
pub(super) fn solve(puzzle: PuzzleView<'_>, goal: Goal, solution: &mut Grid) -> Verdict {
    let mut search = SmallSearch::new(puzzle);
    let mut count = 0;
    while count < goal.limit && search.has_more() {
        if count == 0 {
            *solution = search.solution();
        }
        count += 1;
    }
    Verdict { status: goal.status(count), count, guesses: search.guesses, ..Verdict::INVALID }
}
