//! Narrows sets of distinct digits.

use wide::{i16x8, u16x8};

use super::cells::{Candidates, CellSet, any_of, members};

/// A set whose digits are one of a few choices: those with a cage's sum, say. Each choice has a word of a vector.
pub(super) struct Set {
    choices: [u16x8; 2],
    cells: [u8; 9],
    size: usize,
}

/// Eight sets that each have every digit. Each has a word of the vectors.
pub(super) struct Houses {
    /// By place in a house, and by house.
    cells: [[u8; 8]; 9],
    side: usize,
}

/// All ones in each word that has at most one digit.
#[inline(always)]
fn are_single(digits: u16x8) -> u16x8 {
    (digits & (digits - u16x8::splat(1))).simd_eq(u16x8::ZERO)
}

impl Set {
    /// Each choice has as many digits as there are cells. Any that are not needed are 0.
    pub fn new(listed: &[u8], choices: [u16; 16]) -> Set {
        let cells = std::array::from_fn(|place| listed.get(place).copied().unwrap_or(0));
        Set { choices: bytemuck::cast(choices), cells, size: listed.len() }
    }

    /// `false` if no choice fits.
    #[inline(always)]
    pub fn narrow(&self, board: &mut Candidates, peers: &[CellSet; 81]) -> bool {
        let cells = &self.cells[..self.size];
        let mut kept = [u16x8::ZERO; 9];
        let mut lacking = keep_choices(self.choices[0], cells, board, &mut kept);
        if self.choices[1] != u16x8::ZERO {
            lacking |= keep_choices(self.choices[1], cells, board, &mut kept);
        }
        let mut open = 0;
        for (&cell, &kept) in cells.iter().zip(&kept) {
            let kept = any_of(kept);
            board.keep(cell, kept);
            open |= if kept & kept.wrapping_sub(1) == 0 { 0 } else { kept };
        }
        let needed = open & !any_of(lacking);
        if needed != 0 {
            point(needed, cells, board, peers);
        }
        board.of(cells[0]) != 0
    }
}

/// Adds to `kept` what each cell can take of each choice that fits. Returns the digits that each of those lacks.
#[inline(always)]
fn keep_choices(choices: u16x8, cells: &[u8], board: &Candidates, kept: &mut [u16x8; 9]) -> u16x8 {
    // By choice: the digits that one cell has, that two have, and that are all that some cell has.
    let [mut once, mut twice, mut forced, mut misfits] = [u16x8::ZERO; 4];
    for &cell in cells {
        let digits = u16x8::splat(board.of(cell)) & choices;
        let only = digits & are_single(digits);
        misfits |= digits.simd_eq(u16x8::ZERO) | forced & only;
        forced |= only;
        twice |= once & digits;
        once |= digits;
    }
    let fits = (misfits | once ^ choices).simd_eq(u16x8::ZERO);
    for (&cell, kept) in cells.iter().zip(kept) {
        let digits = u16x8::splat(board.of(cell)) & choices & fits;
        let hidden = digits & !twice;
        let unforced = digits & (are_single(digits) | !forced);
        *kept |= hidden | unforced & hidden.simd_eq(u16x8::ZERO);
    }
    fits & !choices
}

/// Each of these digits is in one of the cells. So it leaves all that see each of its places.
#[inline(always)]
fn point(mut digits: u16, cells: &[u8], board: &mut Candidates, peers: &[CellSet; 81]) {
    let mut banned = Candidates::NONE;
    while digits != 0 {
        let digit = digits & digits.wrapping_neg();
        digits ^= digit;
        let mut seeing = CellSet::MAX;
        for &cell in cells {
            let lacks_it = CellSet::from(board.of(cell) & digit == 0);
            seeing &= peers[usize::from(cell)] | lacks_it.wrapping_neg();
        }
        banned.add(digit, seeing);
    }
    board.remove_all(&banned);
}

/// The same for all the open digits of a house.
pub(super) fn point_from_house(house: CellSet, board: &mut Candidates, peers: &[CellSet; 81]) {
    let mut cells = [0; 9];
    let mut count = 0;
    let mut digits = 0;
    for (place, cell) in cells.iter_mut().zip(members(house & board.open_cells())) {
        *place = cell as u8;
        count += 1;
        digits |= board.0[cell];
    }
    let placed = members(house).map(|cell| board.0[cell]).filter(|digits| digits.is_power_of_two());
    point(placed.fold(digits, |open, placed| open & !placed), &cells[..count], board, peers);
}

impl Houses {
    pub const MOST: usize = 8;

    /// If there are fewer than the most, some stand twice.
    pub fn new(houses: &[CellSet], side: usize) -> Houses {
        let mut cells = [[0; 8]; 9];
        for (word, &house) in (0..Houses::MOST).zip(houses.iter().cycle()) {
            cells.iter_mut().zip(members(house)).for_each(|(place, cell)| place[word] = cell as u8);
        }
        Houses { cells, side }
    }

    /// Places the digits that have one place in a house. `false` if one has none.
    #[inline(always)]
    pub fn narrow(&self, board: &mut Candidates) -> bool {
        let places = &self.cells[..self.side];
        let mut gathered = [u16x8::ZERO; 9];
        let [mut once, mut twice, mut placed] = [u16x8::ZERO; 3];
        for (digits, cells) in gathered.iter_mut().zip(places) {
            *digits = u16x8::from_array(std::array::from_fn(|word| board.of(cells[word])));
            placed |= *digits & are_single(*digits);
            twice |= once & *digits;
            once |= *digits;
        }
        let hidden = once & !twice & !placed;
        if once != u16x8::splat((1 << self.side) - 1) {
            return false;
        } else if hidden == u16x8::ZERO {
            return true;
        }
        let mut finds = 0;
        for (place, digits) in gathered.iter_mut().enumerate() {
            *digits &= hidden;
            let has_any: i16x8 = bytemuck::cast(!digits.simd_eq(u16x8::ZERO));
            finds |= u128::from(has_any.to_bitmask()) << (8 * place);
        }
        for find in members(finds) {
            let digits = gathered[find / 8].as_array()[find % 8];
            // Two such digits cannot share a cell.
            board.keep(self.cells[find / 8][find % 8], if digits & (digits - 1) == 0 { digits } else { 0 });
        }
        true
    }
}
