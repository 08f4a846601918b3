//! One worker's counts and histograms, and how they add up to a report.

use std::collections::BTreeMap;

use super::distribution::Recorder;
use super::{Costly, ReportData};
use crate::solver::Batch;
use crate::status::Status;

const MOST_COSTLY: usize = 10;

/// The names in a report's `counts`. `check` adds one for each kind of finding.
pub(crate) mod tally {
    pub const PASSED_OVER: &str = "passed_over";
    pub const GUESSES: &str = "guesses";
    pub const WITHOUT_GUESS: &str = "without_guess";
    pub const SOLUTIONS: &str = "solutions";
    pub const CAPPED: &str = "capped";
    pub const COPIES: &str = "copies";
    pub const ATTEMPTS: &str = "attempts";
    pub const KEPT: &str = "kept";
    pub const DUPLICATES: &str = "duplicates";
    pub const LEAKS: &str = "leaks";
    pub const UNJUDGED: &str = "unjudged";
    pub const BOARDS: &str = "boards";
    pub const BOARDS_RIGHT: &str = "boards_right";
    pub const BLANKS: &str = "blanks";
    pub const BLANKS_RIGHT: &str = "blanks_right";
}

#[derive(Default)]
pub(crate) struct Stats {
    pub puzzles: u64,
    statuses: [u64; Status::ALL.len()],
    /// Latency and cost, once anything has been solved.
    times: Option<[Recorder; 2]>,
    /// Costliest first.
    costliest: Vec<Costly>,
    counts: BTreeMap<&'static str, u64>,
}

impl Stats {
    pub fn add(&mut self, name: &'static str, amount: u64) {
        let count = self.counts.entry(name).or_default();
        *count = count.saturating_add(amount);
    }

    pub fn add_status(&mut self, status: Status, amount: u64) {
        self.statuses[status as usize] += amount;
    }

    /// Records a solved batch. `locate` gives a puzzle's index in the run, and its line.
    pub fn record(&mut self, batch: &Batch, file: &str, locate: impl Fn(usize) -> (u64, u64)) {
        let [latency, cost] = self.times.get_or_insert_with(|| [Recorder::new(), Recorder::new()]);
        let (mut position, mut guesses, mut without_guess) = (0, 0, 0);
        // The puzzles that one round solves have one verdict, and are recorded together.
        for run in batch.verdicts.chunk_by(|a, b| a == b) {
            let (verdict, count) = (run[0], run.len() as u64);
            self.statuses[verdict.status as usize] += count;
            if verdict.status != Status::Invalid {
                latency.record(verdict.latency_ns, count);
                cost.record(verdict.cost_ns, count);
                guesses += u64::from(verdict.guesses) * count;
                without_guess +=
                    if verdict.guesses == 0 && verdict.status.has_solution() { count } else { 0 };
                for puzzle in position..position + run.len() {
                    if self.costliest.get(MOST_COSTLY - 1).is_some_and(|last| verdict.cost_ns <= last.cost_ns)
                    {
                        break;
                    }
                    let (index, line) = locate(puzzle);
                    let (file, puzzle) = (file.to_owned(), batch.puzzles[puzzle].to_string());
                    let (cost_ns, latency_ns, guesses) =
                        (verdict.cost_ns, verdict.latency_ns, verdict.guesses);
                    self.costliest.push(Costly { index, file, line, cost_ns, latency_ns, guesses, puzzle });
                    keep_costliest(&mut self.costliest);
                }
            }
            position += run.len();
        }
        self.puzzles += batch.verdicts.len() as u64;
        self.add(tally::GUESSES, guesses);
        self.add(tally::WITHOUT_GUESS, without_guess);
    }

    pub fn into_report(self) -> ReportData {
        let [latency_ns, cost_ns] =
            self.times.map(|times| times.map(|recorder| recorder.distribution())).unwrap_or_default();
        ReportData {
            puzzles: self.puzzles,
            status: Status::ALL.iter().map(|status| status.name().to_owned()).zip(self.statuses).collect(),
            slowest: self.costliest,
            latency_ns,
            cost_ns,
            counts: self.counts.into_iter().map(|(name, count)| (name.to_owned(), count)).collect(),
            ..ReportData::default()
        }
    }
}

fn keep_costliest(puzzles: &mut Vec<Costly>) {
    puzzles.sort_by_key(|puzzle| (std::cmp::Reverse(puzzle.cost_ns), puzzle.index));
    puzzles.truncate(MOST_COSTLY);
}

impl ReportData {
    /// Adds the counts and histograms of another part of the same job.
    pub fn absorb(&mut self, other: &ReportData) {
        self.puzzles = self.puzzles.saturating_add(other.puzzles);
        for (ours, theirs) in [(&mut self.status, &other.status), (&mut self.counts, &other.counts)] {
            for (name, count) in theirs {
                let total = ours.entry(name.clone()).or_default();
                *total = total.saturating_add(*count);
            }
        }
        self.latency_ns.merge(&other.latency_ns);
        self.cost_ns.merge(&other.cost_ns);
        self.slowest.extend_from_slice(&other.slowest);
        keep_costliest(&mut self.slowest);
    }
}
