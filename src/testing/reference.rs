//! A solver for the tests that shares no code with the product. Unlike plain backtracking, it is
//! quick on hard and sparse puzzles.

use crate::puzzle::grid::Grid;

/// A search that takes more nodes than this is trapped, and is given up.
const MOST_NODES: u32 = 20_000;

/// Each cell's candidates, digit 1 in the lowest bit.
#[derive(Clone, Copy)]
pub struct Candidates(pub [u16; 81]);

/// The search was given up.
pub struct Trapped;

/// The nine rows, the nine columns and the nine boxes.
const UNITS: [[usize; 9]; 27] = {
    let mut units = [[0; 9]; 27];
    let mut cell = 0;
    while cell < 81 {
        let row = cell / 9;
        let column = cell % 9;
        units[row][column] = cell;
        units[9 + column][row] = cell;
        units[18 + row / 3 * 3 + column / 3][row % 3 * 3 + column % 3] = cell;
        cell += 1;
    }
    units
};

impl Candidates {
    pub fn of(puzzle: &Grid) -> Candidates {
        Candidates(puzzle.0.map(|digit| if digit == 0 { 0x1ff } else { 1 << (digit - 1) }))
    }

    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        let mut digits = Candidates::of(grid);
        let is_allowed = (0..81).all(|cell| grid.0[cell] != 0 && self.0[cell] & digits.0[cell] != 0);
        is_allowed && digits.apply_singles()
    }

    /// How many solutions there are, up to `limit`.
    pub fn count(&self, limit: u64) -> Result<u64, Trapped> {
        let mut nodes = 0;
        self.count_below(limit, &mut nodes)
    }

    /// Gives each cell in turn the lowest digit that leaves a solution. There must be one.
    pub fn smallest_solution(mut self) -> Result<Grid, Trapped> {
        for cell in 0..81 {
            assert!(self.apply_singles());
            while !self.0[cell].is_power_of_two() {
                let lowest = 1 << self.0[cell].trailing_zeros();
                let is_possible = self.with(cell, lowest).count(1)? > 0;
                self.0[cell] &= if is_possible { lowest } else { !lowest };
            }
        }
        Ok(Grid(self.0.map(|digits| digits.trailing_zeros() as u8 + 1)))
    }

    pub fn with(mut self, cell: usize, digits: u16) -> Candidates {
        self.0[cell] = digits;
        self
    }

    fn count_below(mut self, limit: u64, nodes: &mut u32) -> Result<u64, Trapped> {
        *nodes += 1;
        if *nodes > MOST_NODES {
            return Err(Trapped);
        } else if !self.apply_singles() {
            return Ok(0);
        }
        let open = (0..81).filter(|&cell| !self.0[cell].is_power_of_two());
        let Some(cell) = open.min_by_key(|&cell| self.0[cell].count_ones()) else { return Ok(1) };
        let mut found = 0;
        for digit in 0..9 {
            if found < limit && self.0[cell] & 1 << digit != 0 {
                found += self.with(cell, 1 << digit).count_below(limit - found, nodes)?;
            }
        }
        Ok(found)
    }

    /// Naked and hidden singles, until nothing changes. `false` at a contradiction.
    fn apply_singles(&mut self) -> bool {
        loop {
            let before = self.0;
            if !UNITS.iter().all(|unit| self.apply_singles_in(unit)) {
                return false;
            } else if self.0 == before {
                return true;
            }
        }
    }

    fn apply_singles_in(&mut self, unit: &[usize; 9]) -> bool {
        let [mut placed, mut once, mut twice] = [0; 3];
        for &cell in unit {
            let digits = self.0[cell];
            if digits & digits.wrapping_sub(1) == 0 {
                if digits == 0 || placed & digits != 0 {
                    return false;
                }
                placed |= digits;
            }
            twice |= once & digits;
            once |= digits;
        }
        for &cell in unit {
            let digits = self.0[cell];
            let hidden = digits & !twice;
            if digits & digits.wrapping_sub(1) != 0 {
                self.0[cell] = if hidden != 0 { hidden } else { digits & !placed };
            }
        }
        once == 0x1ff
    }
}

/// Whether a puzzle that is unique would stay so without one of its clues.
pub fn has_redundant_clue(puzzle: &Grid) -> Result<bool, Trapped> {
    let candidates = Candidates::of(puzzle);
    for cell in (0..81).filter(|&cell| puzzle.0[cell] != 0) {
        if candidates.with(cell, 0x1ff ^ candidates.0[cell]).count(1)? == 0 {
            return Ok(true);
        }
    }
    Ok(false)
}
