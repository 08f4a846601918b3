//! The page's sections for a benchmark.

use super::charts;
use super::parts::{escape, paragraphs, section, table};
use crate::report::comparison::{Entry, show_times};
use crate::report::speeds::SpeedTable;
use crate::report::units::{grouped, time};

/// The table, the solvers side by side for each file, and the histograms of each case.
pub(super) fn sections(speeds: &SpeedTable) -> String {
    let tables: String = speeds.tables().map(|each| table(&each)).collect();
    let notes: Vec<String> = speeds.notes().into_iter().chain(speeds.problems()).collect();
    let mut out = section("wide", "Benchmark", &(tables + &paragraphs(&notes)));
    for entries in speeds.entries().chunk_by(|first, next| first.file == next.file) {
        out += &section("wide", &format!("Puzzles a second: {}", entries[0].file), &bars(entries));
    }
    for row in &speeds.rows {
        let Some((latency, cost)) = row.latency_ns.as_ref().zip(row.cost_ns.as_ref()) else { continue };
        let histograms =
            [("latency", "Latency", latency), ("cost", "Cost", cost)].map(|(name, title, times)| {
                let figures = format!("median {}, p99 {}", time(times.p50 as f64), time(times.p99 as f64));
                format!(
                    "<div><p><b class=\"{name}\">{title}</b>: {figures}</p>{}</div>",
                    charts::histogram(name, times)
                )
            });
        let title = format!("{}, {}", row.file, row.settings());
        out += &section("wide", &title, &format!("<div class=\"pair\">{}</div>", histograms.concat()));
    }
    out
}

fn bars(entries: &[Entry<'_>]) -> String {
    let rate = |entry: &Entry<'_>| entry.speed.map(|speed| speed.puzzles_per_second);
    let fastest = entries.iter().filter_map(rate).fold(0.0, f64::max);
    let row = |entry: &Entry<'_>| {
        let class = if entry.is_ours { "latency" } else { "cost" };
        let bar = rate(entry).map(|rate| charts::bar(class, rate / fastest)).unwrap_or_default();
        let figure = rate(entry).map_or("failed".to_owned(), |rate| grouped(rate as u64));
        let times =
            entry.times_ours.map(|times| format!("{} our time", show_times(times))).unwrap_or_default();
        let name = escape(&entry.name);
        format!(
            "<tr><td class=\"name\">{name}</td><td class=\"plot bar\">{bar}</td><td>{figure}</td><td>{times}</td></tr>"
        )
    };
    format!("<div class=\"scroll\"><table>{}</table></div>", entries.iter().map(row).collect::<String>())
}
