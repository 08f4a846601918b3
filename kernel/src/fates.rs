//! What a round made of every lane, as sets, so that the code for each fate runs on its own and
//! without mispredictions.

use super::vector::MAX_LANES;

/// A set of lanes, in the bit order of a plane: lane `l` lies in block `l % blocks`.
#[derive(Clone, Copy)]
pub struct Lanes {
    words: [u64; MAX_LANES / 64],
    /// How many 128-bit blocks a plane has: a power of two.
    blocks: usize,
}

impl Lanes {
    #[inline(always)]
    pub fn of_plane(plane: &[u8]) -> Lanes {
        let mut words = [0; MAX_LANES / 64];
        for (word, bytes) in words.iter_mut().zip(plane.as_chunks().0) {
            *word = u64::from_le_bytes(*bytes);
        }
        Lanes { words, blocks: plane.len() / 16 }
    }

    /// Only the lanes below `count`.
    #[inline]
    pub fn below(mut self, count: usize) -> Lanes {
        if count < 128 * self.blocks {
            for (index, word) in self.words[..2 * self.blocks].iter_mut().enumerate() {
                let rows =
                    count.saturating_sub(index / 2).div_ceil(self.blocks).saturating_sub(index % 2 * 64);
                *word &= !u64::MAX.unbounded_shl(rows as u32);
            }
        }
        self
    }

    #[inline(always)]
    pub fn remove(&mut self, lane: usize) {
        let row = lane >> self.blocks.trailing_zeros();
        let block = lane & (self.blocks - 1);
        self.words[2 * block + row / 64] &= !(1 << (row % 64));
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.words[..2 * self.blocks].iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        let blocks = self.blocks;
        for index in 0..2 * blocks {
            let mut rows = self.words[index % self.words.len()];
            let first = index % 2 * 64 * blocks + index / 2;
            while rows != 0 {
                // A block has 128 rows, so the remainder only spares the visitor a bounds check.
                let lane = first + rows.trailing_zeros() as usize * blocks;
                debug_assert!(lane < 128 * blocks);
                visit(lane % MAX_LANES);
                rows &= rows - 1;
            }
        }
    }
}

/// See [`Fate`](super::node::Fate).
pub struct Fates {
    pub solved: Lanes,
    pub dead: Lanes,
    /// Neither of those.
    pub open: Lanes,
    /// Stuck, and both sides of its guess must be searched.
    pub stuck: Lanes,
    /// Stuck, but one side of its guess stands for both.
    pub mirrored: Lanes,
    /// Mirrored, with exactly two solutions.
    pub last_pairs: Lanes,
}
