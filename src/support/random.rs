//! Seeded random numbers whose stream is the same in every version and on every processor.
//!
//! Stored datasets depend on this stream, so it is spelled out here rather than taken from a
//! crate that may change how it samples a range. It is Steele, Lea and Flood's SplitMix64.

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone)]
pub(crate) struct Random(u64);

fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

impl Random {
    /// The stream for one record of one run.
    pub fn new(seed: u64, index: u64) -> Random {
        Random(mix(mix(seed.wrapping_add(GAMMA)) ^ index))
    }

    /// As `new`, for one of several jobs that users may give one seed. `job` keeps their streams apart.
    #[inline]
    pub fn of_job(job: [u8; 8], seed: u64, index: u64) -> Random {
        Random::new(mix(seed) ^ u64::from_le_bytes(job), index)
    }

    #[inline]
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GAMMA);
        mix(self.0)
    }

    /// A number from `0..bound`, uniform to within `bound` parts in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_splitmix64() {
        let mut random = Random(0);
        assert_eq!([random.next(), random.next()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }
}
