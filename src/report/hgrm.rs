//! The latency distribution in HdrHistogram's classic layout, in microseconds.

use super::ReportData;
use super::distribution::{new_histogram, record};

const NANOSECONDS_PER_UNIT: f64 = 1000.0;
const TICKS_PER_HALVING: u32 = 5;
/// What three significant digits take.
const SUB_BUCKETS: usize = 2048;

pub(crate) fn render(report: &ReportData) -> String {
    let latency = &report.latency_ns;
    let mut histogram = new_histogram();
    for &(time, count) in &latency.buckets {
        record(&mut histogram, time, count);
    }
    let mut out =
        format!("{:>12} {:>12} {:>12} {:>12}\n\n", "Value", "Percentile", "TotalCount", "1/(1-Percentile)");
    let mut total = 0u64;
    for step in histogram.iter_quantiles(TICKS_PER_HALVING) {
        total = total.saturating_add(step.count_since_last_iteration());
        let value = step.value_iterated_to().min(latency.max) as f64 / NANOSECONDS_PER_UNIT;
        let quantile = step.quantile_iterated_to();
        out += &format!("{value:12.3} {quantile:12.10} {total:12}");
        out += &if quantile < 1.0 { format!(" {:12.2}\n", 1.0 / (1.0 - quantile)) } else { "\n".to_owned() };
    }
    let [mean, deviation, max] =
        [latency.mean, histogram.stdev(), latency.max as f64].map(|ns| ns / NANOSECONDS_PER_UNIT);
    out += &format!("#[Mean    = {mean:12.3}, StdDeviation   = {deviation:12.3}]\n");
    out += &format!("#[Max     = {max:12.3}, Total count    = {:12}]\n", latency.count);
    out + &format!("#[Buckets = {:12}, SubBuckets     = {SUB_BUCKETS:12}]\n", histogram.buckets())
}
