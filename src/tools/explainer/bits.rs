//! Small sets, held as bits.

/// A set of digits, or of places in a house. Both count from 0 to 8.
pub(super) type Nine = u16;

pub(super) const ALL_NINE: Nine = 0x1ff;

/// A set of cells.
pub(super) type Cells = u128;

/// Not every processor counts bits in one instruction.
static COUNTS: [u8; 512] = {
    let mut counts = [0; 512];
    let mut set = 0;
    while set < 512 {
        counts[set] = set.count_ones() as u8;
        set += 1;
    }
    counts
};

#[inline]
pub(super) fn count(set: Nine) -> usize {
    usize::from(COUNTS[usize::from(set & ALL_NINE)])
}

#[inline]
pub(super) fn lowest(set: Nine) -> usize {
    set.trailing_zeros() as usize
}

#[inline]
pub(super) fn has_several(cells: Cells) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

/// The numbers in a set, ascending.
#[inline]
pub(super) fn each(set: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut left: u64 = set.into();
    std::iter::from_fn(move || {
        if left == 0 {
            return None;
        }
        let number = left.trailing_zeros() as usize;
        left &= left - 1;
        Some(number)
    })
}

#[inline]
pub(super) fn each_cell(mut left: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if left == 0 {
            return None;
        }
        let cell = left.trailing_zeros() as usize;
        left &= left - 1;
        Some(cell)
    })
}

/// A search among nine sets for some that together hold few numbers.
pub(super) struct TightSearch<'a> {
    pub sets: &'a [Nine; 9],
    /// Which of the sets may be chosen.
    pub allowed: Nine,
    /// How many to choose.
    pub choose: usize,
    /// Numbers that count as held, whatever is chosen.
    pub given: Nine,
    /// How many numbers must be held in all.
    pub width: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Tight {
    pub chosen: Nine,
    pub held: Nine,
}

impl TightSearch<'_> {
    /// For `size` sets that hold `size` numbers, and at least two each.
    #[inline]
    pub fn subset(sets: &[Nine; 9], size: usize) -> TightSearch<'_> {
        let mut allowed = 0;
        for (number, &set) in sets.iter().enumerate() {
            allowed |= Nine::from((2..=size).contains(&count(set))) << number;
        }
        TightSearch { sets, allowed, choose: size, given: 0, width: size }
    }

    /// Every choice that fits, ascending by `chosen`.
    #[inline]
    pub fn all(&self) -> Vec<Tight> {
        let mut found = Vec::new();
        if count(self.allowed) >= self.choose {
            self.extend(Tight { chosen: 0, held: self.given }, self.allowed, self.choose, &mut found);
        }
        found
    }

    fn extend(&self, so_far: Tight, allowed: Nine, missing: usize, found: &mut Vec<Tight>) {
        if missing == 0 {
            if count(so_far.held) == self.width {
                found.push(so_far);
            }
            return;
        }
        // The highest set is chosen first, so it must leave enough below it.
        for highest in each(allowed).skip(missing - 1) {
            let held = so_far.held | self.sets[highest];
            if count(held) <= self.width {
                let below = allowed & ((1 << highest) - 1);
                self.extend(Tight { chosen: so_far.chosen | 1 << highest, held }, below, missing - 1, found);
            }
        }
    }
}
