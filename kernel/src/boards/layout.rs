//! Where a board keeps each cell. There are two layouts, and a smaller grid leaves words of either empty.
//!
//! | `EDGE` | A word has | A vector has the same cell of | `GROUPS` of vectors |
//! |---|---|---|---|
//! | 4 | 16 bits | All boxes: four bands of four | One |
//! | 5 | 32 bits | The boxes of one band | One for each band |

use crate::words::Words;

/// By group, and by row and column within the box.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Board<W, const EDGE: usize, const GROUPS: usize>(pub [[[W; EDGE]; EDGE]; GROUPS]);

impl<W: Words, const EDGE: usize, const GROUPS: usize> Board<W, EDGE, GROUPS> {
    pub const BITS: u32 = if GROUPS == 1 { 16 } else { 32 };
    pub const WORDS_IN_VECTOR: usize = 256 / Self::BITS as usize;
    pub const WORDS: usize = GROUPS * EDGE * EDGE * Self::WORDS_IN_VECTOR;

    pub fn nothing() -> Self {
        Board([[[W::zeroed(); EDGE]; EDGE]; GROUPS])
    }

    /// The number of a cell's word, from its box and its place in that.
    pub fn word_at([band, stack]: [usize; 2], [row, column]: [usize; 2]) -> usize {
        let (group, word) = if GROUPS == 1 { (0, EDGE * band + stack) } else { (band, stack) };
        ((group * EDGE + row) * EDGE + column) * Self::WORDS_IN_VECTOR + word
    }

    #[inline(always)]
    pub fn get(&self, word: usize) -> u32 {
        Self::word_of(self.0.as_flattened().as_flattened(), word)
    }

    #[inline(always)]
    pub fn word_of(vectors: &[W], word: usize) -> u32 {
        if Self::BITS == 16 {
            bytemuck::cast_slice::<W, u16>(vectors)[word].into()
        } else {
            bytemuck::cast_slice::<W, u32>(vectors)[word]
        }
    }

    #[inline(always)]
    pub fn set(&mut self, word: usize, digits: u32) {
        let vectors = self.0.as_flattened_mut().as_flattened_mut();
        if Self::BITS == 16 {
            bytemuck::cast_slice_mut::<W, u16>(vectors)[word] = digits as u16;
        } else {
            bytemuck::cast_slice_mut::<W, u32>(vectors)[word] = digits;
        }
    }

    #[inline(always)]
    pub fn splat(number: u16) -> W {
        if Self::BITS == 16 { bytemuck::cast([number; 16]) } else { bytemuck::cast([u32::from(number); 8]) }
    }

    #[inline(always)]
    pub fn without_lowest(digits: W) -> W {
        digits & digits.less_one(Self::BITS)
    }

    /// For each box, joins the words of the other boxes of its band.
    #[inline(always)]
    pub fn others_in_band(words: W, join: impl Fn(W, W) -> W) -> W {
        let one = words.swap(Self::BITS);
        let three = join(one, join(words, one).swap(2 * Self::BITS));
        if GROUPS == 1 { three } else { join(three, join(words, three).swap(128)) }
    }

    /// The same for the other boxes of its stack, for a vector of each group and column.
    #[inline(always)]
    pub fn others_in_stacks(
        words: &[[W; EDGE]; GROUPS],
        join: impl Fn(W, W) -> W + Copy,
    ) -> [[W; EDGE]; GROUPS] {
        let mut joined = *words;
        for column in 0..EDGE {
            let mut down = [W::zeroed(); GROUPS];
            for group in 0..GROUPS {
                down[group] = words[group][column];
            }
            if GROUPS == 1 {
                let one = down[0].swap(64);
                down[0] = join(one, join(down[0], one).swap(128));
            } else {
                down = others(down, join);
            }
            for group in 0..GROUPS {
                joined[group][column] = down[group];
            }
        }
        joined
    }
}

/// For each vector, joins all the others.
#[inline(always)]
pub(super) fn others<W: Words, const COUNT: usize>(
    vectors: [W; COUNT],
    join: impl Fn(W, W) -> W,
) -> [W; COUNT] {
    let mut others = [W::zeroed(); COUNT];
    let mut earlier = W::zeroed();
    let mut later = W::zeroed();
    for (step, back) in (0..COUNT).zip((0..COUNT).rev()) {
        others[step] = join(others[step], earlier);
        earlier = join(earlier, vectors[step]);
        others[back] = join(others[back], later);
        later = join(later, vectors[back]);
    }
    others
}
