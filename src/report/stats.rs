//! One worker's counts and histograms, and how they add up to a report.

use std::collections::BTreeMap;

use super::distribution::Recorder;
use super::numbering::Place;
use super::{Breakdown, Costly, ReportData};
use crate::puzzle::status::Status;
use crate::solver::{Batch, Verdict};

const MOST_COSTLY: usize = 10;

/// The names in a report's `counts` that any run may have. A command adds its own.
pub(crate) mod tally {
    pub const PASSED_OVER: &str = "passed_over";
    pub const DROPPED: &str = "dropped_by_where";
    pub const GUESSES: &str = "guesses";
    pub const WITHOUT_GUESS: &str = "without_guess";
}

#[derive(Default)]
pub(crate) struct Stats {
    pub puzzles: u64,
    statuses: [u64; Status::ALL.len()],
    /// Latency and cost, once anything has been solved.
    times: Option<[Recorder; 2]>,
    /// Costliest first.
    costliest: Vec<Costly>,
    counts: BTreeMap<String, u64>,
    pub breakdown: Breakdown,
    /// By input.
    lines: BTreeMap<usize, u64>,
}

impl Stats {
    pub fn add(&mut self, name: &str, amount: u64) {
        match self.counts.get_mut(name) {
            Some(count) => *count = count.saturating_add(amount),
            None => drop(self.counts.insert(name.to_owned(), amount)),
        }
    }

    pub fn add_lines(&mut self, input: usize, lines: u64) {
        *self.lines.entry(input).or_default() += lines;
    }

    pub fn lines_by_input(workers: &[Stats]) -> BTreeMap<usize, u64> {
        let mut all = Stats::default();
        workers
            .iter()
            .flat_map(|stats| &stats.lines)
            .for_each(|(&input, &lines)| all.add_lines(input, lines));
        all.lines
    }

    pub fn add_status(&mut self, status: Status, amount: u64) {
        self.statuses[status as usize] += amount;
    }

    /// For a puzzle that was recorded, and then ran out of time.
    pub fn time_out(&mut self, recorded: Status) {
        self.statuses[recorded as usize] -= 1;
        self.add_status(Status::Timeout, 1);
    }

    /// Records a solved batch. `locate` gives a puzzle's place.
    pub fn record(&mut self, batch: &Batch, file: &str, locate: impl Fn(usize) -> Place) {
        let mut all_guesses = 0;
        let mut without_guess = 0;
        let mut costliest_ns = 0;
        let [latency, cost] = self.times.get_or_insert_default();
        for_each_group(
            &batch.verdicts,
            #[inline(always)]
            |verdict, count| {
                self.statuses[verdict.status as usize] += count;
                if verdict.status != Status::Invalid {
                    latency.record(verdict.latency_ns, count);
                    cost.record(verdict.cost_ns, count);
                }
                all_guesses += u64::from(verdict.guesses) * count;
                without_guess += u64::from((verdict.guesses == 0) & verdict.status.has_solution()) * count;
                costliest_ns = costliest_ns.max(verdict.cost_ns);
            },
        );
        self.puzzles += batch.verdicts.len() as u64;
        self.add(tally::GUESSES, all_guesses);
        self.add(tally::WITHOUT_GUESS, without_guess);
        if costliest_ns > self.cost_to_beat() {
            self.note_costliest(batch, file, locate);
        }
    }

    fn note_costliest(&mut self, batch: &Batch, file: &str, locate: impl Fn(usize) -> Place) {
        for (position, &Verdict { cost_ns, latency_ns, guesses, .. }) in batch.verdicts.iter().enumerate() {
            if cost_ns > self.cost_to_beat() {
                let Place { index, line, in_shard } = locate(position);
                let file = file.to_owned();
                let puzzle = batch.puzzle(position).to_string();
                self.costliest.push(Costly {
                    index,
                    file,
                    line,
                    cost_ns,
                    latency_ns,
                    guesses,
                    puzzle,
                    in_shard,
                });
                keep_costliest(&mut self.costliest);
            }
        }
    }

    fn cost_to_beat(&self) -> u64 {
        self.costliest.get(MOST_COSTLY - 1).map_or(0, |last| last.cost_ns)
    }

    pub fn into_report(self) -> ReportData {
        let [latency_ns, cost_ns] =
            self.times.map(|times| times.map(Recorder::distribution)).unwrap_or_default();
        ReportData {
            puzzles: self.puzzles,
            status: Status::ALL.iter().map(|status| status.name().to_owned()).zip(self.statuses).collect(),
            slowest: self.costliest,
            latency_ns,
            cost_ns,
            counts: self.counts,
            breakdown: self.breakdown,
            ..ReportData::default()
        }
    }
}

/// Gives `visit` each verdict, and how many it stands for.
///
/// The puzzles that one round of the lanes solves share a verdict, and lie among those that took longer. So
/// each block's first without a guess is counted once for all that equal it. No branch depends on which those are.
#[inline(always)]
fn for_each_group(verdicts: &[Verdict], mut visit: impl FnMut(&Verdict, u64)) {
    let mut usual = Verdict::INVALID;
    for block in verdicts.chunks(u64::BITS as usize) {
        if let Some(first) = block.iter().find(|verdict| verdict.guesses == 0) {
            usual = *first;
        }
        let mark = |others: u64, verdict: &Verdict| others << 1 | u64::from(!verdict.counts_as(&usual));
        let mut others = block.iter().rev().fold(0, mark);
        let like_usual = block.len() as u64 - u64::from(others.count_ones());
        if like_usual > 0 {
            visit(&usual, like_usual);
        }
        while others != 0 {
            visit(&block[others.trailing_zeros() as usize], 1);
            others &= others - 1;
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
        self.breakdown.absorb(&other.breakdown);
        self.latency_ns.merge(&other.latency_ns);
        self.cost_ns.merge(&other.cost_ns);
        self.slowest.extend_from_slice(&other.slowest);
        keep_costliest(&mut self.slowest);
    }
}
