//! Narrows the cells of a sum by the least and the most that the others can add.

use std::ops::Range;

use super::cells::Candidates;

const HIGHEST_SUM: usize = 45;
/// With so much to spare each way, a sum allows any digit.
const AMPLE: i32 = 8;

/// By how many digits, and by their sum: the sets of them, and then zeros.
pub(super) static COMBINATIONS: [[[u16; 16]; HIGHEST_SUM + 1]; 10] = {
    let mut table = [[[0; 16]; _]; _];
    let mut digits = 1u16;
    while digits < 512 {
        let size = digits.count_ones() as usize;
        let sets = &mut table[size][ENDS[size][digits as usize][0] as usize];
        let mut free = 0;
        while sets[free] != 0 {
            free += 1;
        }
        sets[free] = digits;
        digits += 1;
    }
    table
};

/// By how many digits, and by those to choose from: their least sum and their greatest. If there are too few to
/// choose from, the least is far above the greatest.
static ENDS: [[[u8; 2]; 512]; 10] = {
    let mut table = [[[99, 0]; 512]; 10];
    table[0] = [[0, 0]; 512];
    let mut place = 512;
    while place < 10 * 512 {
        let size = place / 512;
        let digits: usize = place % 512;
        if digits.count_ones() as usize >= size {
            let lowest = digits.trailing_zeros() as u8;
            let highest = digits.ilog2() as u8;
            table[size][digits][0] = table[size - 1][digits ^ 1 << lowest][0] + lowest + 1;
            table[size][digits][1] = table[size - 1][digits ^ 1 << highest][1] + highest + 1;
        }
        place += 1;
    }
    table
};

#[derive(Clone, Copy, Default)]
struct Span {
    least: i32,
    most: i32,
}

impl Span {
    /// That of the sum of so many different ones of these digits.
    #[inline(always)]
    fn of(count: usize, digits: u16) -> Span {
        let [least, most] = ENDS[count][usize::from(digits % 512)];
        Span { least: least.into(), most: most.into() }
    }

    /// The digits that bring `others` within this span.
    #[inline(always)]
    fn digits_beside(self, others: Span) -> u16 {
        let up_to = |digit: i32| (1 << digit.clamp(0, 9)) - 1;
        up_to(self.most - others.least) & !up_to(self.least - others.most - 1)
    }
}

/// Cells of a sum that all differ, and are all added or all taken away.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub is_taken: bool,
    pub cells: [u8; 9],
    pub size: usize,
}

/// What a group's cells can add up to.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    /// If each cell went its own way.
    free: Span,
    /// As they must differ.
    bound: Span,
    /// The sum of the cells that have their digit.
    placed: i32,
    /// How many others there are, and the digits left to those.
    open_cells: usize,
    open_digits: u16,
}

impl Group {
    #[inline(always)]
    fn reach(&self, board: &Candidates) -> Reach {
        let mut reach = Reach::default();
        let mut placed_digits = 0;
        for &cell in &self.cells[..self.size] {
            let digits = board.of(cell);
            let Span { least, most } = Span::of(1, digits);
            let is_open = least != most;
            reach.free.least += least;
            reach.free.most += most;
            reach.open_cells += usize::from(is_open);
            reach.open_digits |= digits;
            reach.placed += if is_open { 0 } else { least };
            placed_digits |= if is_open { 0 } else { digits };
        }
        reach.open_digits &= !placed_digits;
        let open = Span::of(reach.open_cells, reach.open_digits);
        reach.bound.least = reach.free.least.max(reach.placed + open.least);
        reach.bound.most = reach.free.most.min(reach.placed + open.most);
        reach
    }

    /// Leaves each cell the digits with which the group's sum can be `allowed`.
    #[inline(always)]
    fn narrow(&self, reach: &Reach, allowed: Span, board: &mut Candidates) {
        let for_open = Span { least: allowed.least - reach.placed, most: allowed.most - reach.placed };
        let open_digits =
            for_open.digits_beside(Span::of(reach.open_cells.saturating_sub(1), reach.open_digits));
        for &cell in &self.cells[..self.size] {
            let own = Span::of(1, board.of(cell));
            let others = Span { least: reach.free.least - own.least, most: reach.free.most - own.most };
            let if_open = if own.least == own.most { u16::MAX } else { open_digits };
            board.keep(cell, allowed.digits_beside(others) & if_open);
        }
    }
}

pub(super) struct Sum {
    pub total: i32,
    /// Where they are in the list of all groups.
    pub groups: Range<usize>,
}

impl Sum {
    /// `false` if the total cannot be made. `reaches` is only room to work in.
    #[inline(always)]
    pub fn narrow(&self, groups: &[Group], board: &mut Candidates, reaches: &mut Vec<Reach>) -> bool {
        let groups = &groups[self.groups.clone()];
        // How far the sum can fall short of the total, and how far it can pass it.
        let mut under = self.total;
        let mut over = -self.total;
        reaches.clear();
        for group in groups {
            let reach = group.reach(board);
            let Span { least, most } = reach.bound;
            under -= if group.is_taken { -most } else { least };
            over += if group.is_taken { -least } else { most };
            reaches.push(reach);
        }
        if (0..AMPLE).contains(&under.min(over)) {
            for (group, reach) in groups.iter().zip(reaches) {
                let (rise, fall) = if group.is_taken { (over, under) } else { (under, over) };
                group.narrow(
                    reach,
                    Span { least: reach.bound.most - fall, most: reach.bound.least + rise },
                    board,
                );
            }
        }
        under.min(over) >= 0
    }
}
