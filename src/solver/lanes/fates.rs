//! What a round made of every lane, as sets, so that the code for each fate runs on its own and
//! without mispredictions.

use super::vector::MAX_LANES;

/// A set of lanes, in the bit order of a plane: lane `l` lies in block `l % blocks`.
#[derive(Clone, Copy)]
pub(super) struct Lanes {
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
        let (row, block) = (lane >> self.blocks.trailing_zeros(), lane & (self.blocks - 1));
        self.words[2 * block + row / 64] &= !(1 << (row % 64));
    }

    pub fn count(&self) -> usize {
        self.words[..2 * self.blocks].iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let (mut words, blocks) = (self.words[..2 * self.blocks].iter().enumerate(), self.blocks);
        let (mut bits, mut first) = (0u64, 0);
        std::iter::from_fn(move || {
            while bits == 0 {
                let (index, &word) = words.next()?;
                (bits, first) = (word, index % 2 * 64 * blocks + index / 2);
            }
            let row = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some((first + row * blocks) % MAX_LANES)
        })
    }
}

/// See [`Fate`](super::node::Fate).
pub(super) struct Fates {
    pub solved: Lanes,
    pub dead: Lanes,
    pub stuck: Lanes,
    /// Stuck, or still moving.
    pub open: Lanes,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_set_cut_anywhere_has_exactly_the_lanes_below_the_cut() {
        for lanes in [128, 256, 512] {
            for count in 0..=lanes {
                let set = Lanes::of_plane(&[0xff; 64][..lanes / 8]).below(count);
                let mut found: Vec<usize> = set.iter().collect();
                found.sort_unstable();
                assert_eq!((set.count(), found), (count, (0..count).collect()));
            }
        }
    }
}
