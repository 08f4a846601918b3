//! A table of measured speeds, one row for each case.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::units::{grouped, time};
use crate::support::error::printable;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SpeedTable {
    pub processor: String,
    pub runs: u32,
    pub rows: Vec<SpeedRow>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SpeedRow {
    pub file: String,
    /// A checksum of the file's puzzles, and whether any solution would do. Older reports lack both.
    #[serde(default)]
    pub fingerprint: Option<String>,
    #[serde(default)]
    pub any: Option<bool>,
    pub solver: String,
    pub simd: String,
    pub threads: usize,
    /// In one run: more than the file has if it was repeated, and fewer if it was sampled.
    pub puzzles: u64,
    pub puzzles_in_file: u64,
    pub timeouts: u64,
    /// Of the best run, as are the figures below.
    pub puzzles_per_second: f64,
    /// How much slower the worst run was, as a share of the best.
    pub spread: f64,
    pub ns_per_puzzle: f64,
    pub guesses_per_puzzle: f64,
    pub share_without_guess: f64,
    pub latency_p50_ns: u64,
    pub latency_p99_ns: u64,
    pub latency_max_ns: u64,
    /// Speed for each thread, as a share of that with the fewest threads.
    pub scaling_efficiency: f64,
    /// Speed against the baseline's, less 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<f64>,
}

/// How many of the table's columns are text, and so go to the left.
const TEXT_COLUMNS: usize = 3;

impl SpeedRow {
    fn case(&self) -> String {
        printable(&format!("{}, {}, {}, -j {}", self.file, self.solver, self.simd, self.threads))
    }

    fn has_name_of(&self, other: &SpeedRow) -> bool {
        Path::new(&self.file).file_name() == Path::new(&other.file).file_name()
    }

    fn has_puzzles_of(&self, old: &SpeedRow) -> bool {
        let is_same = if old.fingerprint.is_some() {
            old.fingerprint == self.fingerprint
        } else {
            self.has_name_of(old)
        };
        is_same && old.puzzles_in_file == self.puzzles_in_file
    }

    fn has_settings_of(&self, old: &SpeedRow) -> bool {
        (&old.solver, &old.simd, old.threads, old.any.or(self.any))
            == (&self.solver, &self.simd, self.threads, self.any)
    }
}

impl SpeedTable {
    /// Sets each row's change against the baseline's row with the same puzzles and settings.
    /// Returns a warning for each row that has none, or only one that may have other puzzles.
    pub fn compare(&mut self, baseline: &SpeedTable) -> Vec<String> {
        let mut warnings = Vec::new();
        for row in &mut self.rows {
            let alike = || baseline.rows.iter().filter(|old| row.has_settings_of(old));
            let old = alike().filter(|old| row.has_puzzles_of(old)).max_by_key(|old| old.file == row.file);
            let doubt = match old {
                Some(old) if old.fingerprint.is_some() => None,
                Some(_) => {
                    Some("the baseline has no checksum, so it is matched by the file's name and count")
                }
                None if alike().any(|old| row.has_name_of(old)) => {
                    Some("the baseline's file of that name has other puzzles")
                }
                None => Some("the baseline has no such case"),
            };
            warnings.extend(doubt.map(|doubt| format!("{}: {doubt}", row.case())));
            row.change = old
                .map(|old| row.puzzles_per_second / old.puzzles_per_second - 1.0)
                .filter(|change| change.is_finite());
        }
        warnings
    }

    /// After `compare`: a message for each case that lacks `percent` of its baseline's speed.
    pub fn failures(&self, percent: f64) -> Vec<String> {
        let failure = |row: &SpeedRow| match row.change.map(|change| 100.0 * (1.0 + change)) {
            Some(speed) if speed >= percent => None,
            // Rounded down, so that it never seems to meet the bar.
            Some(speed) => Some(format!(
                "{}: {}% of the baseline's speed, below {percent}%",
                row.case(),
                (10.0 * speed).floor() / 10.0
            )),
            None => Some(format!("{}: no baseline to hold it to", row.case())),
        };
        self.rows.iter().filter_map(failure).collect()
    }

    /// The header, then a line of cells for each row.
    pub(super) fn table(&self) -> Vec<Vec<String>> {
        let has_changes = self.rows.iter().any(|row| row.change.is_some());
        let header = [
            "file",
            "solver",
            "simd",
            "threads",
            "puzzles/s",
            "spread",
            "a puzzle",
            "guesses",
            "no guess",
            "p50",
            "p99",
            "max",
            "scaling",
            "change",
        ];
        let rows = self.rows.iter().map(|row| {
            vec![
                printable(&row.file),
                printable(&row.solver),
                printable(&row.simd),
                row.threads.to_string(),
                format!(
                    "{}{}",
                    if row.timeouts > 0 { "<" } else { "" },
                    grouped(row.puzzles_per_second as u64)
                ),
                format!("{:.1}%", 100.0 * row.spread),
                time(row.ns_per_puzzle),
                format!("{:.1}", row.guesses_per_puzzle),
                format!("{:.1}%", 100.0 * row.share_without_guess),
                time(row.latency_p50_ns as f64),
                time(row.latency_p99_ns as f64),
                time(row.latency_max_ns as f64),
                format!("{:.0}%", 100.0 * row.scaling_efficiency),
                row.change.map_or("-".to_owned(), |change| format!("{:+.1}%", 100.0 * change)),
            ]
        });
        let mut table: Vec<Vec<String>> =
            std::iter::once(header.map(str::to_owned).into()).chain(rows).collect();
        table.iter_mut().for_each(|line| line.truncate(header.len() - usize::from(!has_changes)));
        table
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes =
            vec![format!("{}; best of {} runs; p50, p99 and max are latencies", self.processor, self.runs)];
        for row in self.rows.iter().filter(|row| row.puzzles < row.puzzles_in_file || row.timeouts > 0) {
            let SpeedRow { file, solver, threads, puzzles, puzzles_in_file, timeouts, .. } = row;
            notes.push(format!("{file}, {solver}, -j {threads}: {puzzles} of {puzzles_in_file} puzzles sampled, {timeouts} timed out"));
        }
        notes.iter().map(|note| printable(note)).collect()
    }
}

impl Display for SpeedTable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let table = self.table();
        for line in &table {
            let cells = line.iter().enumerate().map(|(column, cell)| {
                let width =
                    table.iter().map(|line| line[column].chars().count()).max().unwrap_or(0).min(1000);
                if column < TEXT_COLUMNS { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
            });
            writeln!(f, "{}", cells.collect::<Vec<_>>().join("  "))?;
        }
        writeln!(f, "\n{}", self.notes().join("\n"))
    }
}
