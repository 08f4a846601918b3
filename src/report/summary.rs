//! The summary, as plain text.

use std::fmt::{self, Display, Formatter};

use super::distribution::Distribution;
use super::text_table::TextTable;
use super::units::{counted, grouped, time};
use super::{Costly, ReportData, tally};
use crate::puzzle::status::Status;
use crate::support::error::printable;

/// With fewer puzzles, percentiles say nothing.
const FEWEST_FOR_DETAIL: u64 = 100;
const BARS: usize = 12;
const BAR_WIDTH: u128 = 40;
const INPUTS_SHOWN: usize = 5;
const COSTLIEST_SHOWN: usize = 5;
const WIDEST_CELL: usize = 60;

/// A label and a line of text.
pub(crate) type Fact = (&'static str, String);

/// A report, ready to be shown.
pub(crate) struct Summary<'a> {
    pub(super) report: &'a ReportData,
    pub(super) facts: Vec<Fact>,
}

impl<'a> Summary<'a> {
    /// `own_facts` are what the report's command makes of its counts.
    pub fn new(report: &'a ReportData, own_facts: Vec<Fact>) -> Summary<'a> {
        Summary { report, facts: report.facts(own_facts) }
    }
}

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (label, text) in &self.facts {
            writeln!(f, "{label:<10}{}", printable(text))?;
        }
        self.report.write_groups(f)?;
        if self.report.latency_ns.count < FEWEST_FOR_DETAIL { Ok(()) } else { self.report.write_times(f) }
    }
}

impl ReportData {
    fn write_groups(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let groups = self.breakdown.lines();
        if groups.len() == 0 {
            return Ok(());
        }
        let lines = std::iter::once(self.breakdown.header()).chain(groups.map(|(cells, _)| cells));
        let shortened = |cell: &String| format!("{cell:.WIDEST_CELL$}");
        let lines = lines.map(|cells| cells.iter().map(shortened).collect()).collect();
        write!(f, "\n{}", TextTable { lines, name_columns: self.breakdown.per.len() })
    }

    fn write_times(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{:<10}{}", "", Distribution::LABELS.map(|label| format!("{label:>10}")).concat())?;
        for (name, distribution) in self.distributions() {
            writeln!(
                f,
                "{name:<10}{}",
                distribution.figures().map(|figure| format!("{figure:>10}")).concat()
            )?;
        }
        writeln!(f, "\nlatency histogram")?;
        let bars = self.latency_ns.bars(BARS);
        let tallest = bars.iter().map(|bar| bar.count).max().unwrap_or(0).max(1);
        for bar in bars {
            let drawn = "█".repeat((u128::from(bar.count) * BAR_WIDTH).div_ceil(tallest.into()) as usize);
            writeln!(
                f,
                "{:>9} - {:>7} {:>12} {drawn}",
                time(bar.from as f64),
                time(bar.to as f64),
                grouped(bar.count)
            )?;
        }
        writeln!(f, "\ncostliest puzzles")?;
        for puzzle in self.slowest.iter().take(COSTLIEST_SHOWN) {
            writeln!(f, "{:>9}  {}", time(puzzle.cost_ns as f64), puzzle.place())?;
        }
        Ok(())
    }
}

impl Distribution {
    pub(super) const LABELS: [&str; 6] = ["mean", "p50", "p90", "p99", "p99.9", "max"];

    pub(super) fn figures(&self) -> [String; 6] {
        let [p50, p90, p99, p999, max] =
            [self.p50, self.p90, self.p99, self.p999, self.max].map(|ns| ns as f64);
        [self.mean, p50, p90, p99, p999, max].map(time)
    }
}

impl Costly {
    pub(super) fn place(&self) -> String {
        match (self.line, self.in_shard) {
            (None, Some(own)) => {
                format!("{}, line {} of shard {}", printable(&self.file), own.line, own.shard)
            }
            _ if self.file.is_empty() => format!("index {}", self.index.unwrap_or(0)),
            (line, _) => format!("{}:{}", printable(&self.file), line.unwrap_or(0)),
        }
    }
}

impl ReportData {
    pub(super) fn distributions(&self) -> [(&'static str, &Distribution); 2] {
        [("latency", &self.latency_ns), ("cost", &self.cost_ns)]
    }

    /// The statuses that occur, with their counts.
    pub(super) fn statuses(&self) -> impl Iterator<Item = (Status, u64)> {
        let counts =
            Status::ALL.iter().filter_map(|&status| Some((status, *self.status.get(status.name())?)));
        counts.filter(|&(_, count)| count > 0)
    }

    fn facts(&self, own_facts: Vec<Fact>) -> Vec<Fact> {
        let shown = self.inputs.iter().take(INPUTS_SHOWN);
        let mut facts: Vec<_> =
            shown.map(|input| ("input", format!("{}: {}", input.file, input.layout))).collect();
        if self.inputs.len() > INPUTS_SHOWN {
            facts.push(("input", format!("and {} more", self.inputs.len() - INPUTS_SHOWN)));
        }
        let statuses: Vec<String> =
            self.statuses().map(|(status, count)| format!("{} {status}", grouped(count))).collect();
        let mut puzzles = grouped(self.puzzles);
        if !statuses.is_empty() {
            puzzles += &format!(" ({})", statuses.join(", "));
        }
        if let Some(&lines) = self.counts.get(tally::PASSED_OVER) {
            puzzles += &format!("; {} passed over", counted(lines, "line"));
        }
        facts.push(("puzzles", puzzles));
        facts.extend(
            self.counts.get(tally::DROPPED).map(|&count| ("where", format!("{} dropped", grouped(count)))),
        );
        facts.extend(own_facts);
        facts.extend(self.seed.map(|seed| ("seed", seed.to_string())));
        facts.extend(self.shard.map(|shard| ("shard", shard.to_string())));
        facts.extend(
            self.merged_shards
                .first()
                .map(|first| ("shards", format!("{} of {}", self.merged_shards.len(), first.count))),
        );
        facts.push((
            "time",
            format!("{}, {} puzzles/s", time(self.wall_ns as f64), grouped(self.puzzles_per_second as u64)),
        ));
        facts.push((
            "engine",
            format!("{}, {}, {}", self.solver, self.simd, counted(self.threads as u64, "thread")),
        ));
        facts
    }
}
