//! The summary, as plain text.

use std::fmt::{self, Display, Formatter};

use super::distribution::Distribution;
use super::units::{counted, grouped, percent, time};
use super::{Costly, Report, ReportData, tally};
use crate::error::printable;
use crate::finding::Finding;
use crate::status::Status;

/// With fewer puzzles, percentiles say nothing.
const FEWEST_FOR_DETAIL: u64 = 100;
const BARS: usize = 12;
const BAR_WIDTH: u128 = 40;
const INPUTS_SHOWN: usize = 5;
const COSTLIEST_SHOWN: usize = 5;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Display for ReportData {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (label, text) in self.facts() {
            writeln!(f, "{label:<10}{}", printable(&text))?;
        }
        if self.latency_ns.count < FEWEST_FOR_DETAIL {
            return Ok(());
        }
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
        if self.file.is_empty() {
            format!("index {}", self.index)
        } else {
            format!("{}:{}", printable(&self.file), self.line)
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

    /// The head of the summary: a label and a line of text for each.
    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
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
        facts.extend(self.job_facts());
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

    fn job_facts(&self) -> Vec<(&'static str, String)> {
        let count = |name| grouped(self.count(name));
        let share = |part, whole| {
            format!("{} ({} of {})", percent(self.count(part), self.count(whole)), count(part), count(whole))
        };
        match self.kind.as_str() {
            "count" => vec![(
                "solutions",
                format!(
                    "{}; {} reached the limit",
                    count(tally::SOLUTIONS),
                    counted(self.count(tally::CAPPED), "puzzle")
                ),
            )],
            "shuffle" => vec![("copies", count(tally::COPIES))],
            "generate" => {
                let attempts = self.count(tally::ATTEMPTS);
                vec![(
                    "yield",
                    format!(
                        "1 in {:.1}, from {}",
                        attempts as f64 / self.puzzles.max(1) as f64,
                        counted(attempts, "attempt")
                    ),
                )]
            }
            "dedup" => vec![
                (
                    "kept",
                    format!(
                        "{}, of which {} could not be judged",
                        count(tally::KEPT),
                        count(tally::UNJUDGED)
                    ),
                ),
                (
                    "dropped",
                    format!(
                        "{} as duplicates, {} as leaks from --against",
                        count(tally::DUPLICATES),
                        count(tally::LEAKS)
                    ),
                ),
            ],
            "check" => {
                let found = Finding::ALL.iter().filter(|finding| self.count(finding.name()) > 0);
                let found: Vec<String> =
                    found.map(|finding| format!("{} {finding}", count(finding.name()))).collect();
                let mut facts =
                    vec![("findings", if found.is_empty() { "none".to_owned() } else { found.join(", ") })];
                if self.count(tally::BOARDS) == 0 {
                    facts.push(("score", "no stored solutions to check".to_owned()));
                } else {
                    facts.push((
                        "score",
                        format!("boards right: {}", share(tally::BOARDS_RIGHT, tally::BOARDS)),
                    ));
                    facts.push((
                        "score",
                        format!("blank cells right: {}", share(tally::BLANKS_RIGHT, tally::BLANKS)),
                    ));
                }
                facts
            }
            _ => Vec::new(),
        }
    }
}
