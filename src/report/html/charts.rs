//! The page's drawings, as inline SVG.

use crate::puzzle::any::Puzzle;
use crate::report::GroupSums;
use crate::report::distribution::Distribution;
use crate::report::units::{counted, grouped, percent_of, time};

/// The edges of the plot, within a picture of 440 by 220.
const LEFT: f64 = 68.0;
const RIGHT: f64 = 414.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 194.0;
const BARS: usize = 40;

fn picture(label: &str, body: &str) -> String {
    format!("<svg viewBox=\"0 0 440 220\" role=\"img\" aria-label=\"{label}\">{body}</svg>")
}

fn x_at(share: f64) -> f64 {
    LEFT + share * (RIGHT - LEFT)
}

fn y_at(share: f64) -> f64 {
    BOTTOM - share * (BOTTOM - TOP)
}

fn x_tick(share: f64, label: &str) -> String {
    format!("<text x=\"{:.1}\" y=\"212\" text-anchor=\"middle\">{label}</text>", x_at(share))
}

fn y_tick(share: f64, label: &str) -> String {
    let y = y_at(share);
    format!(
        "<path class=\"rule\" d=\"M{LEFT} {y:.1}H{RIGHT}\"/><text x=\"{}\" y=\"{:.1}\" text-anchor=\"end\">{label}</text>",
        LEFT - 6.0,
        y + 4.0
    )
}

/// 1, 2, 5, 10, 20 and so on.
fn round_numbers() -> impl Iterator<Item = u64> + Clone {
    (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)))
}

/// At most seven round numbers for a log scale, from `low` or below to `high` or above.
fn log_ticks(low: u64, high: u64) -> Vec<u64> {
    let span = |ladder: &[u64]| {
        let first = ladder.partition_point(|&tick| tick <= low).clamp(1, ladder.len() - 1) - 1;
        ladder[first..=ladder.partition_point(|&tick| tick < high).clamp(first + 1, ladder.len() - 1)]
            .to_vec()
    };
    let ladders = [1, 3, 6, 9].map(|step| span(&round_numbers().step_by(step).collect::<Vec<_>>()));
    ladders.into_iter().find(|ticks| ticks.len() <= 7).unwrap_or_default()
}

/// A round time, such as `20 µs`.
fn tick_time(nanoseconds: u64) -> String {
    time(nanoseconds as f64).replace(".00 ", " ").replace(".0 ", " ")
}

/// Where a time lies between the first tick and the last.
fn log_share(ticks: &[u64], nanoseconds: u64) -> f64 {
    let [low, high, time] =
        [ticks[0], ticks[ticks.len() - 1], nanoseconds.max(1)].map(|time| (time as f64).ln());
    ((time - low) / (high - low)).clamp(0.0, 1.0)
}

pub(super) fn histogram(name: &str, distribution: &Distribution) -> String {
    let bars = distribution.bars(BARS);
    let tallest = bars.iter().map(|bar| bar.count).max().unwrap_or(0).max(1);
    let step = round_numbers().find(|&step| tallest.div_ceil(step) <= 5).unwrap_or(tallest);
    let steps = tallest.div_ceil(step);
    let mut body: String = (0..=steps)
        .map(|tick| y_tick(tick as f64 / steps as f64, &grouped(step.saturating_mul(tick))))
        .collect();
    let ticks = log_ticks(distribution.at(0.0), distribution.max);
    body.extend(ticks.iter().map(|&tick| x_tick(log_share(&ticks, tick), &tick_time(tick))));
    for bar in &bars {
        let from = time(bar.from as f64);
        let to = time(bar.to as f64);
        let [left, right] = [bar.from, bar.to].map(|edge| x_at(log_share(&ticks, edge)));
        if bar.count > 0 {
            // Even one puzzle shows.
            let top = y_at(bar.count as f64 / step as f64 / steps as f64).min(BOTTOM - 1.5);
            body += &format!(
                "<rect class=\"{name}\" x=\"{:.1}\" y=\"{top:.1}\" width=\"{:.1}\" height=\"{:.1}\"><title>{from} to {to}: {}</title></rect>",
                left,
                (right - left - 1.0).max(1.5),
                BOTTOM - top,
                counted(bar.count, "puzzle")
            );
        }
    }
    picture(&format!("Histogram of {name}"), &body)
}

/// Time on a log scale, against the number of nines in the percentile.
pub(super) fn percentile_curve(distributions: [(&str, &Distribution); 2]) -> String {
    const LABELS: [&str; 6] = ["0%", "90%", "99%", "99.9%", "99.99%", "99.999%"];
    const POINTS: u32 = 150;
    let [(_, first), (_, second)] = distributions;
    let nines = ((first.count as f64).log10().ceil() as usize).clamp(1, LABELS.len() - 1);
    let ticks = log_ticks(first.at(0.0).min(second.at(0.0)), first.max.max(second.max));
    let mut body: String = (0..=nines).map(|nine| x_tick(nine as f64 / nines as f64, LABELS[nine])).collect();
    body.extend(ticks.iter().map(|&tick| y_tick(log_share(&ticks, tick), &tick_time(tick))));
    for (name, distribution) in distributions {
        let points = (0..=POINTS).map(|point| {
            let share = f64::from(point) / f64::from(POINTS);
            let time = distribution.at(1.0 - 10f64.powf(-share * nines as f64));
            format!("{:.1},{:.1} ", x_at(share), y_at(log_share(&ticks, time)))
        });
        body += &format!("<polyline class=\"{name}\" points=\"{}\"/>", points.collect::<String>());
    }
    picture("Latency and cost by percentile", &body)
}

const QUARTERS: [u32; 5] = [0, 25, 50, 75, 100];

/// The scale above some [`interval`]s.
pub(super) fn share_axis() -> String {
    let tick = |share| format!("<text x=\"{share}%\" y=\"70%\" text-anchor=\"middle\">{share}%</text>");
    format!("<svg aria-hidden=\"true\">{}</svg>", QUARTERS.map(tick).concat())
}

/// It stretches to the width of its cell.
pub(super) fn interval(sums: &GroupSums) -> String {
    let rule = |share| format!("<line class=\"rule\" x1=\"{share}%\" x2=\"{share}%\" y2=\"100%\"/>");
    let (low, high) = sums.interval();
    let [low, share, high] = [low, sums.share(), high].map(percent_of);
    format!(
        "<svg role=\"img\" aria-label=\"{share}, from {low} to {high}\">{}\
         <line class=\"interval\" x1=\"{low}\" x2=\"{high}\" y1=\"50%\" y2=\"50%\"/>\
         <circle cx=\"{share}\" cy=\"50%\" r=\"4\"/></svg>",
        QUARTERS.map(rule).concat()
    )
}

/// It takes this share of the width of its cell, but always shows.
pub(super) fn bar(class: &str, share: f64) -> String {
    let width = percent_of(share.clamp(0.002, 1.0));
    format!(
        "<svg role=\"img\" aria-label=\"{} of the fastest\"><rect class=\"{class}\" y=\"15%\" width=\"{width}\" height=\"70%\"/></svg>",
        percent_of(share)
    )
}

/// Of pencilmarks, a cell's candidates stand in three rows of small digits.
pub(super) fn puzzle(puzzle: &Puzzle) -> String {
    let shape = puzzle.shape;
    let side = shape.side();
    let length = 18 * side;
    let has_marks = puzzle.kind().has_candidates();
    let has_boxes = puzzle.rules.as_ref().is_none_or(|rules| rules.has_boxes());
    let lines = |down: usize, across: usize| -> String {
        let rows = (0..=side).step_by(down).map(|line| format!("M0 {}H{length}", 18 * line));
        rows.chain((0..=side).step_by(across).map(|line| format!("M{} 0V{length}", 18 * line))).collect()
    };
    let digits = puzzle.cells().iter().enumerate().filter(|(_, digit)| **digit != 0).map(|(at, digit)| {
        let (cell, x, y) = if has_marks { (at / 9, at % 3 * 5 + 4, at % 9 / 3 * 5 + 6) } else { (at, 9, 14) };
        format!("<text x=\"{}\" y=\"{}\">{digit}</text>", cell % side * 18 + x, cell / side * 18 + y)
    });
    format!(
        "<svg {}viewBox=\"-1 -1 {1} {1}\" role=\"img\" aria-label=\"{puzzle}\"><path class=\"rule\" d=\"{2}\"/><path class=\"box\" d=\"{3}\"/>{4}</svg>",
        if has_marks { "class=\"marks\" " } else { "" },
        length + 2,
        lines(1, 1),
        if has_boxes { lines(shape.box_height(), shape.box_width()) } else { lines(side, side) },
        digits.collect::<String>()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_few_and_cover_the_times() {
        let labels =
            |low, high| log_ticks(low, high).into_iter().map(tick_time).collect::<Vec<_>>().join(", ");
        assert_eq!(labels(1_234, 43_210), "1 µs, 2 µs, 5 µs, 10 µs, 20 µs, 50 µs");
        assert_eq!(labels(87, 2_345_678), "10 ns, 100 ns, 1 µs, 10 µs, 100 µs, 1 ms, 10 ms");
        assert_eq!(labels(500, 500), "500 ns, 1 µs");
        for (low, high) in [(0, 0), (0, u64::MAX), (u64::MAX, u64::MAX), (9, 3)] {
            assert!((2..=7).contains(&log_ticks(low, high).len()));
        }
    }
}
