//! The page's drawings, as inline SVG.

use crate::puzzle::grid::Grid;
use crate::report::distribution::Distribution;
use crate::report::units::{counted, grouped, time};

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

pub(super) fn histogram(name: &str, distribution: &Distribution) -> String {
    let bars = distribution.bars(BARS);
    let tallest = bars.iter().map(|bar| bar.count).max().unwrap_or(0).max(1);
    let mut body: String = [0, tallest / 2, tallest]
        .map(|count| y_tick(count as f64 / tallest as f64, &grouped(count)))
        .concat();
    let step = 1.0 / bars.len() as f64;
    for (index, bar) in bars.iter().enumerate() {
        let (from, to) = (time(bar.from as f64), time(bar.to as f64));
        if index.is_multiple_of(bars.len().div_ceil(4)) {
            body += &x_tick(index as f64 * step, &from);
        }
        if index + 1 == bars.len() {
            body += &x_tick(1.0, &to);
        }
        if bar.count > 0 {
            // Even one puzzle shows.
            let top = y_at(bar.count as f64 / tallest as f64).min(BOTTOM - 1.5);
            body += &format!(
                "<rect class=\"{name}\" x=\"{:.1}\" y=\"{top:.1}\" width=\"{:.1}\" height=\"{:.1}\"><title>{from} to {to}: {}</title></rect>",
                x_at(index as f64 * step),
                step * (RIGHT - LEFT) - 1.0,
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
    let decade = |nanoseconds: u64| (nanoseconds.max(1) as f64).log10();
    let [(_, first), (_, second)] = distributions;
    let nines = (decade(first.count).ceil() as usize).clamp(1, LABELS.len() - 1);
    let low = decade(first.at(0.0).min(second.at(0.0))).floor();
    let high = decade(first.max.max(second.max)).ceil().max(low + 1.0);
    let height = |decade: f64| (decade - low) / (high - low);
    let mut body: String = (0..=nines).map(|nine| x_tick(nine as f64 / nines as f64, LABELS[nine])).collect();
    body.extend(
        (low as i32..=high as i32).map(|decade| y_tick(height(decade.into()), &time(10f64.powi(decade)))),
    );
    for (name, distribution) in distributions {
        let points = (0..=POINTS).map(|point| {
            let share = f64::from(point) / f64::from(POINTS);
            let time = distribution.at(1.0 - 10f64.powf(-share * nines as f64));
            format!("{:.1},{:.1} ", x_at(share), y_at(height(decade(time))))
        });
        body += &format!("<polyline class=\"{name}\" points=\"{}\"/>", points.collect::<String>());
    }
    picture("Latency and cost by percentile", &body)
}

pub(super) fn grid(grid: &Grid) -> String {
    let lines = |step: usize| -> String {
        (0..=9).step_by(step).map(|line| format!("M0 {0}H162M{0} 0V162", 18 * line)).collect()
    };
    let clues = grid.cells().iter().enumerate().filter(|(_, digit)| **digit != 0);
    let digits = clues.map(|(cell, digit)| {
        format!("<text x=\"{}\" y=\"{}\">{digit}</text>", cell % 9 * 18 + 9, cell / 9 * 18 + 14)
    });
    format!(
        "<svg viewBox=\"-1 -1 164 164\" role=\"img\" aria-label=\"{grid}\"><path class=\"rule\" d=\"{}\"/><path class=\"box\" d=\"{}\"/>{}</svg>",
        lines(1),
        lines(3),
        digits.collect::<String>()
    )
}
