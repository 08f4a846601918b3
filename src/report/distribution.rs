//! Distributions of times, one sample a puzzle.

use std::sync::LazyLock;

use hdrhistogram::Histogram;
use serde::{Deserialize, Serialize};

/// About 39 hours. A longer time goes in the last bucket, and still counts in the mean and max.
const LONGEST_NS: u64 = 1 << 47;

/// It grows as needed, since clearing room for every time would slow a short run.
/// It grows only through `record_n`: the saturating calls would clamp to its present range.
pub(super) fn new_histogram() -> Histogram<u64> {
    Histogram::new(3).expect("three digits are valid")
}

#[cfg(feature = "cli")]
pub(super) fn record(histogram: &mut Histogram<u64>, time_ns: u64, count: u64) {
    histogram.record_n(time_ns.clamp(1, LONGEST_NS), count).expect("it can grow to the longest time");
}

/// At three digits, the histogram tells times apart by their first so many bits.
const SIGNIFICANT_BITS: u32 = 11;
const PAGE: usize = 256;

/// Counts times by the histogram's buckets. A call to the histogram for each would cost a tenth of an easy puzzle.
#[derive(Default)]
pub(super) struct Recorder {
    /// Each is made when a time first falls in it. For one puzzle, all would cost more than the solving.
    pages: Vec<Option<Box<[u64; PAGE]>>>,
    total: u64,
    /// The histogram knows only the edge of a bucket.
    max: u64,
}

impl Recorder {
    #[inline(always)]
    pub fn record(&mut self, time_ns: u64, count: u64) {
        self.total = self.total.saturating_add(time_ns.saturating_mul(count));
        self.max = self.max.max(time_ns);
        let dropped_bits = (time_ns | 1 << (SIGNIFICANT_BITS - 1)).ilog2() + 1 - SIGNIFICANT_BITS;
        let bucket = ((u64::from(dropped_bits) << SIGNIFICANT_BITS) + (time_ns >> dropped_bits)) as usize;
        match self.pages.get_mut(bucket / PAGE) {
            Some(Some(page)) => page[bucket % PAGE] += count,
            _ => new_page(&mut self.pages, bucket / PAGE)[bucket % PAGE] += count,
        }
    }

    pub fn distribution(self) -> Distribution {
        static SCALE: LazyLock<Histogram<u64>> = LazyLock::new(new_histogram);
        let mut buckets = Vec::new();
        for (number, page) in self.pages.iter().enumerate() {
            for (bucket, &count) in (number * PAGE..).zip(page.as_deref().into_iter().flatten()) {
                if count > 0 {
                    let time_ns = (bucket as u64 % (1 << SIGNIFICANT_BITS)) << (bucket >> SIGNIFICANT_BITS);
                    buckets.push((SCALE.highest_equivalent(time_ns.clamp(1, LONGEST_NS)), count));
                }
            }
        }
        Distribution::new(buckets, self.total, self.max)
    }
}

#[cold]
fn new_page(pages: &mut Vec<Option<Box<[u64; PAGE]>>>, number: usize) -> &mut [u64; PAGE] {
    pages.resize(pages.len().max(number + 1), None);
    pages[number].insert(Box::new([0; PAGE]))
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Distribution {
    pub count: u64,
    pub mean: f64,
    pub p50: u64,
    pub p90: u64,
    pub p99: u64,
    pub p999: u64,
    pub max: u64,
    /// The exact sum.
    #[serde(default)]
    pub total: u64,
    /// The upper edge and count of each bucket that is not empty, ascending.
    pub buckets: Vec<(u64, u64)>,
}

/// A stretch of times, and how many puzzles fall in it.
pub(super) struct Bar {
    pub from: u64,
    pub to: u64,
    pub count: u64,
}

impl Distribution {
    /// The buckets may come in any order, and more than once.
    fn new(mut buckets: Vec<(u64, u64)>, total: u64, max: u64) -> Distribution {
        buckets.sort_by_key(|(edge, _)| *edge);
        buckets.dedup_by(|later, kept| {
            if later.0 == kept.0 {
                kept.1 = kept.1.saturating_add(later.1);
            }
            later.0 == kept.0
        });
        let count = buckets.iter().fold(0u64, |sum, (_, count)| sum.saturating_add(*count));
        let mean = total as f64 / count.max(1) as f64;
        let mut new = Distribution { count, mean, max, total, buckets, ..Distribution::default() };
        [new.p50, new.p90, new.p99, new.p999] = [0.5, 0.9, 0.99, 0.999].map(|quantile| new.at(quantile));
        new
    }

    /// The time that this share of the puzzles stay within.
    pub fn at(&self, quantile: f64) -> u64 {
        let mut remaining = (quantile * self.count as f64).ceil() as u64;
        let bucket = self.buckets.iter().find(|(_, count)| {
            remaining = remaining.saturating_sub(*count);
            remaining == 0
        });
        bucket.map_or(self.max, |(edge, _)| self.max.min(*edge))
    }

    /// Exact, since all histograms have the same buckets.
    pub fn merge(&mut self, other: &Distribution) {
        let buckets = [self.buckets.as_slice(), &other.buckets].concat();
        *self = Distribution::new(buckets, self.total.saturating_add(other.total), self.max.max(other.max));
    }

    /// Up to `most` bars of equal width on a log scale.
    pub(super) fn bars(&self, most: usize) -> Vec<Bar> {
        let Some(&(low, _)) = self.buckets.first() else { return Vec::new() };
        let low = low.min(self.max).max(1);
        let high = self.max.max(1);
        let edge = |step: usize| {
            (low as f64 * (high as f64 / low as f64).powf(step as f64 / most as f64)).round() as u64
        };
        let mut edges: Vec<u64> = (1..most).map(edge).filter(|&edge| edge < high).chain([high]).collect();
        edges.dedup();
        let starts = std::iter::once(low).chain(edges.iter().copied());
        let mut bars: Vec<Bar> = starts.zip(&edges).map(|(from, &to)| Bar { from, to, count: 0 }).collect();
        for &(time, count) in &self.buckets {
            let bar = &mut bars[edges.partition_point(|&edge| edge < time.min(high))];
            bar.count = bar.count.saturating_add(count);
        }
        bars
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    fn of(times: &[u64]) -> Distribution {
        let mut recorder = Recorder::default();
        times.iter().for_each(|&time| recorder.record(time, 1));
        recorder.distribution()
    }

    #[test]
    fn long_times_keep_three_digits_and_the_maximum_is_exact() {
        let times: Vec<u64> = (1..=1000).map(|step| step * 1_000_003).collect();
        let distribution = of(&times);
        assert!(distribution.p50.abs_diff(500_001_500) < 500_000);
        assert_eq!((distribution.count, distribution.max), (1000, 1_000_003_000));
        assert_eq!(distribution.bars(12).iter().map(|bar| bar.count).sum::<u64>(), 1000);
    }

    #[test]
    fn merging_equals_recording_together() {
        let mut random = Random::new(2, 0);
        let times: Vec<u64> = (0..5000).map(|_| random.next() >> (30 + random.below(30))).collect();
        let mut merged = of(&times[..1234]);
        merged.merge(&of(&times[1234..]));
        assert_eq!(serde_json::to_string(&merged).unwrap(), serde_json::to_string(&of(&times)).unwrap());
    }
}
