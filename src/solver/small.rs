//! 4x4 and 6x6 grids: backtracking in cell order, with naked singles between the guesses.
//!
//! Each digit's places fit in one word, so a guess costs a copy of seven.

use super::{Goal, Verdict};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::grid::Grid;
use crate::puzzle::size::Size;
use crate::puzzle::status::Status;

const MOST_CELLS: usize = Size::Six.cells();

/// By cell: the other cells of its units.
const fn peers(size: Size) -> [u64; 64] {
    let (units, mut peers, mut pair) = (size.units(), [0; 64], 0);
    while pair < size.cells() * size.cells() {
        let (cell, other) = (pair / size.cells(), pair % size.cells());
        let ([a, b, c], [x, y, z]) = (units[cell], units[other]);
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
        let (mut rest, cell, mut taken) = (*self, self.open & self.open.wrapping_neg(), 0);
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
    /// Each guess leaves one, and a cell fewer open.
    untried: [SmallBoard; MOST_CELLS + 1],
    depth: usize,
    guesses: u32,
}

impl SmallSearch {
    pub fn new(puzzle: PuzzleView<'_>) -> SmallSearch {
        let (mut root, all) = ([0; 8], (1 << puzzle.size.cells()) - 1);
        for (cell, &digit) in puzzle.cells().iter().enumerate() {
            root[usize::from(digit % 8)] |= 1 << cell;
        }
        let places =
            std::array::from_fn(
                |digit| if digit < puzzle.size.side() { root[0] | root[digit + 1] } else { 0 },
            );
        SmallSearch::below(puzzle.size, SmallBoard { places, open: all })
    }

    /// `allowed` gives each cell's set of digits.
    pub fn among(size: Size, allowed: impl Fn(usize) -> u16) -> SmallSearch {
        let mut root = SmallBoard { open: (1 << size.cells()) - 1, ..SmallBoard::default() };
        for cell in 0..size.cells() {
            let digits = u64::from(allowed(cell) & size.all_digits());
            root.places
                .iter_mut()
                .zip(0..)
                .for_each(|(places, digit)| *places |= (digits >> digit & 1) << cell);
        }
        SmallSearch::below(size, root)
    }

    #[inline(always)]
    fn below(size: Size, root: SmallBoard) -> SmallSearch {
        let mut search = SmallSearch { size, untried: [SmallBoard::default(); _], depth: 1, guesses: 0 };
        search.untried[0] = root;
        search
    }

    fn next_solved(&mut self) -> Option<SmallBoard> {
        loop {
            self.depth = self.depth.checked_sub(1)?;
            let mut board = self.untried[self.depth];
            while board.propagate(self.size) {
                if board.open == 0 {
                    return Some(board);
                }
                self.untried[self.depth] = board.guess();
                (self.depth, self.guesses) = (self.depth + 1, self.guesses.saturating_add(1));
            }
        }
    }

    pub fn has_more(&mut self) -> bool {
        self.next_solved().is_some()
    }
}

impl Iterator for SmallSearch {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        self.next_solved().map(|board| board.grid(self.size))
    }
}

/// A verdict without its times. Only a puzzle with many solutions can take long enough to be late.
pub(super) fn solve(
    puzzle: PuzzleView<'_>,
    goal: Goal,
    solution: &mut Grid,
    mut is_late: impl FnMut() -> bool,
) -> Verdict {
    let (mut search, mut count) = (SmallSearch::new(puzzle), 0);
    let status = loop {
        match (count < goal.limit).then(|| search.next_solved()).flatten() {
            None => break goal.status(count),
            Some(board) if count == 0 => *solution = board.grid(puzzle.size),
            Some(_) if count > 1 && is_late() => break Status::Timeout,
            Some(_) => {}
        }
        count += 1;
    };
    Verdict { status, count, guesses: search.guesses, ..Verdict::INVALID }
}
