//! One puzzle's candidates, laid out so that each operation works on all nine boxes at once.
//!
//! There is one vector for each of the nine *spots* of a box. Its lanes are the three bands, and
//! a copy of the first. A lane has a field of ten bits for each box of its band: nine digits, and a
//! guard bit that catches carries.

use std::array::from_fn;

use wide::{i16x8, u32x4};

use crate::puzzle::grid::{CELLS, Grid};
use crate::solver::lanes::ALL_DIGITS;

const FIELD: u32 = 10;

/// The same value for every box.
const fn each(value: u32) -> u32x4 {
    u32x4::from_array([value | value << FIELD | value << (2 * FIELD); 4])
}

const ONE: u32x4 = each(1);
const DIGITS: u32x4 = each(ALL_DIGITS as u32);
const GUARD: u32x4 = each(1 << 9);

/// All nine digits in each field that has any.
#[inline(always)]
fn where_any(fields: u32x4) -> u32x4 {
    let guards = (fields + DIGITS) & GUARD;
    guards - (guards >> 9)
}

#[inline(always)]
fn where_several(fields: u32x4) -> u32x4 {
    where_any(fields & (fields - ONE))
}

#[inline(always)]
fn count_digits(fields: u32x4) -> u32x4 {
    let twos = fields - ((fields >> 1) & each(0x055));
    let fours = (twos & each(0x133)) + ((twos >> 2) & each(0x033));
    (fours & each(15)) + ((fours >> 4) & each(15)) + ((fours >> 8) & ONE)
}

/// What the two other boxes of each band hold. Rubbish lies above the fields.
#[inline(always)]
fn beside(fields: u32x4) -> [u32x4; 2] {
    [fields >> FIELD | fields << (2 * FIELD), fields >> (2 * FIELD) | fields << FIELD]
}

/// What the two other boxes of each stack hold.
#[inline(always)]
fn over(fields: u32x4) -> [u32x4; 2] {
    let [a, b, c, _] = fields.to_array();
    [u32x4::from_array([b, c, a, b]), u32x4::from_array([c, a, b, c])]
}

/// Combines the spots of each row of a box, and of each column.
#[inline(always)]
fn triads(x: &[u32x4; 9], join: impl Fn(u32x4, u32x4) -> u32x4) -> [[u32x4; 3]; 2] {
    let three = |first: usize, step: usize| join(join(x[first], x[first + step]), x[first + 2 * step]);
    [[three(0, 1), three(3, 1), three(6, 1)], [three(0, 3), three(1, 3), three(2, 3)]]
}

/// Locked candidates: a digit may stay in a triad only if the two other boxes can take it in the
/// two other lines.
#[inline(always)]
fn support([a, b, c]: [[u32x4; 2]; 3]) -> [u32x4; 3] {
    let either_way = |x: [u32x4; 2], y: [u32x4; 2]| (x[0] & y[1]) | (x[1] & y[0]);
    [either_way(b, c), either_way(a, c), either_way(a, b)]
}

#[inline(always)]
fn is_empty(fields: u32x4) -> bool {
    fields.simd_eq(u32x4::ZERO).all()
}

/// Where a cell's digits lie.
#[derive(Clone, Copy)]
pub(super) struct Address {
    spot: usize,
    band: usize,
    shift: u32,
}

static IN_ORDER: [Address; CELLS] = {
    let mut cells = [Address { spot: 0, band: 0, shift: 0 }; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        cells[cell] = Address {
            spot: cell / 9 % 3 * 3 + cell % 3,
            band: cell / 27,
            shift: (cell % 9 / 3) as u32 * FIELD,
        };
        cell += 1;
    }
    cells
};

impl Address {
    #[inline(always)]
    fn read(self, fields: &u32x4) -> u16 {
        (fields.as_array()[self.band] >> self.shift) as u16 & ALL_DIGITS
    }
}

#[derive(Clone, Copy)]
pub(super) struct Board([u32x4; 9]);

#[derive(PartialEq, Eq)]
pub(super) enum Standing {
    Dead,
    Solved,
    Stuck,
}

impl Board {
    /// `digits` gives each cell's set.
    #[inline(always)]
    pub fn new(digits: impl Fn(usize) -> u16) -> Board {
        let mut board = Board([u32x4::ZERO; 9]);
        for (spot, fields) in board.0.iter_mut().enumerate() {
            let first = spot / 3 * 9 + spot % 3;
            let field = |band: usize, stack: usize| u32::from(digits(first + 27 * band + 3 * stack));
            let lane = |band| field(band, 0) | field(band, 1) << FIELD | field(band, 2) << (2 * FIELD);
            *fields = u32x4::from_array([lane(0), lane(1), lane(2), lane(0)]);
        }
        board
    }

    /// The grid of a solved board.
    pub fn solution(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        for (spot, &fields) in self.0.iter().enumerate() {
            let digits = (count_digits(fields - ONE) + ONE).to_array();
            for block in 0..9 {
                let band = block / 3;
                let stack = block % 3;
                let digit = (digits[band] >> (stack as u32 * FIELD)) as u8;
                grid.0[27 * band + spot / 3 * 9 + 3 * stack + spot % 3] = digit;
            }
        }
        grid
    }

    #[inline(always)]
    pub fn remove(&mut self, cell: Address, digits: u16) {
        const BANDS: [u32x4; 3] = [
            u32x4::from_array([!0, 0, 0, !0]),
            u32x4::from_array([0, !0, 0, 0]),
            u32x4::from_array([0, 0, !0, 0]),
        ];
        self.0[cell.spot] &= !(u32x4::splat(u32::from(digits) << cell.shift) & BANDS[cell.band]);
    }

    /// Applies locked candidates, and hidden and naked singles, until nothing changes.
    pub fn propagate(&mut self) -> Standing {
        let mut spots = self.0;
        loop {
            let [[top, middle, bottom], [west, centre, east]] = triads(&spots, |a, b| a | b);
            let rows = support([beside(top), beside(middle), beside(bottom)]);
            let columns = support([over(west), over(centre), over(east)]);
            let [mut left, mut open] = [[u32x4::ZERO; 9]; 2];
            // Each of these is a set of digits, but for the guard bits of `faults`.
            let [mut present, mut spread, mut placed, mut faults, mut changed] = [u32x4::ZERO; 5];
            for spot in 0..9 {
                let digits = spots[spot] & rows[spot / 3] & columns[spot % 3];
                left[spot] = digits;
                open[spot] = where_several(digits);
                spread |= present & digits;
                present |= digits;
                placed |= digits & !open[spot];
                // An empty cell borrows from its guard.
                faults |= digits - ONE;
            }
            if !is_empty((faults & GUARD) | (present ^ DIGITS)) {
                return Standing::Dead;
            }
            for spot in 0..9 {
                let claimed = where_any(left[spot] & !spread);
                let kept = left[spot] & !((claimed & spread) | (open[spot] & placed));
                changed |= std::mem::replace(&mut spots[spot], kept) ^ kept;
            }
            if is_empty(changed) {
                self.0 = spots;
                // What is left of a clash: two equal singles, or a cell that two digits need.
                return match () {
                    () if !is_empty((placed & spread) | (present & !spread & !placed)) => Standing::Dead,
                    () if is_empty(spread) => Standing::Solved,
                    () => Standing::Stuck,
                };
            }
        }
    }

    /// Of a stuck board: the first open cell, and its lowest digit.
    pub fn first_guess(&self) -> (Address, u16) {
        let is_open = |cell: &&Address| !cell.read(&self.0[cell.spot]).is_power_of_two();
        let cell = *IN_ORDER.iter().find(is_open).unwrap_or(&IN_ORDER[0]);
        let digits = cell.read(&self.0[cell.spot]);
        (cell, digits & digits.wrapping_neg())
    }

    /// Of a stuck board: the open cell with the heaviest open peers, and if it has one, a digit that
    /// no other cell of its triads shares. A peer weighs 2 if it shares only the box, and 1 if only a
    /// line. Each shared digit weighs −4.
    pub fn best_guess(&self) -> (Address, u16) {
        let open = self.0.map(where_several);
        let [rows, columns] = triads(&open.map(|open| open & ONE), |a, b| a + b);
        let whole_box = rows[0] + rows[1] + rows[2];
        let line = |own: u32x4, [a, b]: [u32x4; 2]| (a + b + each(6) - own - own) & DIGITS;
        let rows = rows.map(|own| line(own, beside(own)) + whole_box + whole_box);
        let columns = columns.map(|own| line(own, over(own)));
        let shared: [u32x4; 9] = from_fn(|spot| {
            let row = spot / 3 * 3;
            let x = &self.0;
            x[spot]
                & (x[row + (spot + 1) % 3] | x[row + (spot + 2) % 3] | x[(spot + 3) % 9] | x[(spot + 6) % 9])
        });

        // By band: the weight, the spot and the stack of its best cell.
        let mut best = i16x8::ZERO;
        for spot in 0..9 {
            let unshared = each(9) - count_digits(shared[spot]);
            let weights = (rows[spot / 3] + columns[spot % 3] + (unshared << 2)) & open[spot];
            for stack in 0..3 {
                let weight = (weights >> (stack * FIELD)) & u32x4::splat(0x1ff);
                best = best.max(bytemuck::cast(weight << 6 | u32x4::splat(4 * spot as u32 + stack)));
            }
        }
        let best: [u32; 4] = bytemuck::cast(best);
        let best = (4 * best[0]).max(4 * best[1] + 1).max(4 * best[2] + 2) as usize;
        let cell = Address { spot: best >> 4 & 15, band: best & 3, shift: (best >> 2 & 3) as u32 * FIELD };
        let digits = cell.read(&self.0[cell.spot]);
        let unshared = digits & !cell.read(&shared[cell.spot]);
        let choice = if unshared == 0 { digits } else { unshared };
        (cell, choice & choice.wrapping_neg())
    }
}
