//! Speeds side by side, as people read them: those of a benchmark, or of several runs.

use std::fmt::{self, Display, Formatter};

use super::ReportData;
use super::speeds::{Speed, SpeedRow, SpeedTable};
use super::text_table::TextTable;
use super::units::{grouped, time};
use crate::support::error::printable;

/// Above this share of a run, a peer's start-up is noted.
const NOTABLE_START_UP: f64 = 0.06;

/// One solver on one file.
pub(super) struct Entry<'a> {
    pub file: &'a str,
    pub name: String,
    pub is_ours: bool,
    /// `None` if it has failed.
    pub speed: Option<Speed>,
    pub times_ours: Option<f64>,
    whole_process: bool,
    change: Option<f64>,
}

fn or_dash<T>(value: Option<T>, show: impl Fn(T) -> String) -> String {
    value.map_or("-".to_owned(), show)
}

fn show_change(change: Option<f64>) -> String {
    or_dash(change, |change| format!("{:+.1}%", 100.0 * change))
}

pub(super) fn show_times(times: f64) -> String {
    format!("{times:.*}x", usize::from(times < 99.95) + usize::from(times < 9.995))
}

/// The last column is `change`, which goes if no row has one.
fn with_any_changes(mut table: TextTable) -> TextTable {
    if table.lines[1..].iter().all(|cells| cells.last() == Some(&show_change(None))) {
        table.lines.iter_mut().for_each(|cells| drop(cells.pop()));
    }
    table
}

impl SpeedTable {
    /// By file, in the order in which those came.
    pub(super) fn entries(&self) -> Vec<Entry<'_>> {
        let ours = self.rows.iter().map(|row| Entry {
            file: &row.file,
            name: if row.whole_process {
                format!("ours ({}, {})", row.solver, row.simd)
            } else {
                row.settings()
            },
            is_ours: true,
            speed: Some(row.speed),
            times_ours: row.times_ours,
            whole_process: row.whole_process,
            change: row.change,
        });
        let peers = self.peers.iter().map(|peer| Entry {
            file: &peer.file,
            name: peer.name.clone(),
            is_ours: false,
            speed: peer.speed(),
            times_ours: peer.times_ours,
            whole_process: true,
            change: peer.change,
        });
        let mut entries: Vec<Entry<'_>> = ours.chain(peers).collect();
        entries.sort_by_cached_key(|entry| self.rows.iter().position(|row| row.file == entry.file));
        entries
    }

    /// That of the runs in memory, and that of whole processes, if each has any row.
    pub(super) fn tables(&self) -> impl Iterator<Item = TextTable> {
        [self.of_runs_in_memory(), self.of_processes()].into_iter().filter(|table| table.lines.len() > 1)
    }

    fn of_runs_in_memory(&self) -> TextTable {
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
        let cells = |row: &SpeedRow| {
            let doubt = if row.timeouts > 0 { "<" } else { "" };
            vec![
                row.file.clone(),
                row.solver.clone(),
                row.simd.clone(),
                row.threads.to_string(),
                format!("{doubt}{}", grouped(row.speed.puzzles_per_second as u64)),
                format!("{:.1}%", 100.0 * row.speed.spread),
                time(row.speed.ns_per_puzzle),
                format!("{:.1}", row.guesses_per_puzzle),
                format!("{:.1}%", 100.0 * row.share_without_guess),
                time(row.latency_p50_ns as f64),
                time(row.latency_p99_ns as f64),
                time(row.latency_max_ns as f64),
                format!("{:.0}%", 100.0 * row.scaling_efficiency),
                show_change(row.change),
            ]
        };
        with_any_changes(TextTable::new(
            &header,
            3,
            self.rows.iter().filter(|row| !row.whole_process).map(cells),
        ))
    }

    fn of_processes(&self) -> TextTable {
        let header = ["file", "solver", "puzzles", "puzzles/s", "spread", "a puzzle", "times ours", "change"];
        let cells = |Entry { file, name, speed, times_ours, change, .. }| {
            vec![
                file.to_owned(),
                name,
                or_dash(speed, |speed| grouped(speed.puzzles)),
                or_dash(speed, |speed| grouped(speed.puzzles_per_second as u64)),
                or_dash(speed, |speed| format!("{:.1}%", 100.0 * speed.spread)),
                or_dash(speed, |speed| time(speed.ns_per_puzzle)),
                times_ours.map_or("failed".to_owned(), show_times),
                show_change(change),
            ]
        };
        let entries = self.entries().into_iter().filter(|entry| entry.whole_process);
        with_any_changes(TextTable::new(&header, 2, entries.map(cells)))
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let method =
            if self.peers.is_empty() { "p50, p99 and max are latencies" } else { "whole processes, in turn" };
        let mut notes = vec![format!("{}; best of {} runs; {method}", self.processor, self.runs)];
        for SpeedRow { file, solver, threads, speed, sample, puzzles_in_file, timeouts, .. } in &self.rows {
            let puzzles = sample.unwrap_or(speed.puzzles);
            let sampled = format!("{puzzles} of {puzzles_in_file} puzzles sampled");
            if sample.is_some() && puzzles < *puzzles_in_file {
                notes.push(format!("{file}: {sampled}, for all solvers"));
            } else if puzzles < *puzzles_in_file || *timeouts > 0 {
                notes.push(format!("{file}, {solver}, -j {threads}: {sampled}, {timeouts} timed out"));
            }
        }
        for peer in &self.peers {
            let Some((speed, start_up_ns)) = peer.speed().zip(peer.start_up_ns) else { continue };
            let share = start_up_ns / (speed.ns_per_puzzle * speed.puzzles as f64);
            if share > NOTABLE_START_UP {
                notes.push(format!(
                    "{}, {}: start-up is {:.0}% of its time",
                    peer.file,
                    peer.name,
                    100.0 * share.min(1.0)
                ));
            }
        }
        notes.dedup();
        notes.iter().map(|note| printable(note)).collect()
    }
}

impl Display for SpeedTable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.tables().try_for_each(|table| writeln!(f, "{table}"))?;
        writeln!(f, "{}", self.notes().join("\n"))
    }
}

impl ReportData {
    /// Itself, and those that could not be added to it.
    pub fn sides(&self) -> impl Iterator<Item = &ReportData> {
        std::iter::once(self).chain(&self.beside)
    }

    /// A row for each of its sides, if it has several.
    pub(super) fn table_of_sides(&self) -> Option<TextTable> {
        let header = [
            "command",
            "solver",
            "simd",
            "threads",
            "puzzles",
            "time",
            "puzzles/s",
            "mean cost",
            "p50",
            "p99",
        ];
        let cells = |side: &ReportData| {
            let of_solving = |ns: f64| or_dash((side.latency_ns.count > 0).then_some(ns), time);
            vec![
                side.kind.clone(),
                side.solver.clone(),
                side.simd.clone(),
                side.threads.to_string(),
                grouped(side.puzzles),
                time(side.wall_ns as f64),
                grouped(side.puzzles_per_second as u64),
                of_solving(side.cost_ns.mean),
                of_solving(side.latency_ns.p50 as f64),
                of_solving(side.latency_ns.p99 as f64),
            ]
        };
        (!self.beside.is_empty()).then(|| TextTable::new(&header, 3, self.sides().map(cells)))
    }
}

/// A saved report as text. `summary` gives that of one side.
pub(crate) fn render(report: &ReportData, summary: impl Fn(&ReportData) -> String) -> String {
    let side = |side: &ReportData| side.speeds.as_ref().map_or_else(|| summary(side), ToString::to_string);
    let table = report.table_of_sides().map(|table| table.to_string());
    table.into_iter().chain(report.sides().map(side)).collect::<Vec<_>>().join("\n")
}
