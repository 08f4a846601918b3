//! Times our own solvers on puzzles in memory.

use std::borrow::Cow;
use std::time::Duration;

use super::answers::{Answers, Run, solve, wrong_answer};
use super::corpus::Corpus;
use super::timing::{self, SHORTEST_RUN, Timing};
use crate::commands::solve::Solve;
use crate::puzzle::column::PuzzleColumn;
use crate::puzzle::status::Status;
use crate::report::speeds::SpeedRow;
use crate::report::{ReportData, tally};
use crate::runtime::Engine;
use crate::solver::Solver;
use crate::support::error::Result;

const FIRST_SAMPLE: usize = 8;

/// One file's cases for one solver and back end.
pub(super) struct CaseGroup<'a> {
    pub corpus: &'a Corpus,
    pub reference: &'a Answers,
    pub command: Solve,
}

impl Run {
    fn timing(&self) -> Timing {
        Timing { wall: Duration::from_nanos(self.report.wall_ns), processor: self.processor_time }
    }
}

impl CaseGroup<'_> {
    /// The workload whose run is long enough to time.
    pub fn calibrate(&self, engine: &Engine) -> Result<Cow<'_, PuzzleColumn>> {
        let count = self.corpus.lines.len();
        let mut size = if engine.solver == Solver::Backtrack { count.min(FIRST_SAMPLE) } else { count };
        loop {
            let workload = self.corpus.workload(size);
            if 2 * size > self.corpus.most_held().max(2 * count - 1)
                || self.run(engine, &workload)?.timing().wall >= SHORTEST_RUN
            {
                return Ok(workload);
            }
            size = if size < count { count.min(2 * size) } else { 2 * size };
        }
    }

    fn run(&self, engine: &Engine, workload: &PuzzleColumn) -> Result<Run> {
        let (mut run, answers) = solve(engine, self.command, workload)?;
        for position in 0..workload.len() {
            let index = self.corpus.pick(position, workload.len());
            let is_right = match answers.get(position) {
                (Status::Timeout, None) => true,
                (Status::Solved, Some(solution)) => workload.get(position).is_solved_by(solution),
                answer => answer == self.reference.get(index),
            };
            if !is_right {
                return Err(wrong_answer(self.corpus, index));
            }
        }
        for costly in &mut run.report.slowest {
            let index = self.corpus.pick(costly.index.unwrap_or(0) as usize, workload.len());
            costly.file = self.corpus.name.clone();
            costly.index = Some(index as u64 * self.corpus.stride);
            costly.line = Some(self.corpus.lines[index]);
        }
        Ok(run)
    }

    /// The row, less its scaling, and the report of the best run.
    pub fn measure(
        &self,
        engine: &Engine,
        workload: &PuzzleColumn,
        runs: u32,
    ) -> Result<(SpeedRow, ReportData)> {
        let _warm_up = self.run(engine, workload)?;
        let mut best = self.run(engine, workload)?;
        let mut timings = vec![best.timing()];
        for _ in 1..runs {
            let run = self.run(engine, workload)?;
            timings.push(run.timing());
            best = std::cmp::min_by_key(best, run, |run| run.report.wall_ns);
        }
        let best = best.report;
        let puzzles = best.puzzles as f64;
        let row = SpeedRow {
            file: self.corpus.name.clone(),
            fingerprint: Some(self.corpus.fingerprint()),
            any: Some(self.command.any),
            solver: best.solver.clone(),
            simd: best.simd.clone(),
            threads: engine.asked_threads(),
            whole_process: false,
            speed: timing::speed(&timings, best.puzzles).unwrap_or_default(),
            puzzles_in_file: self.corpus.total,
            sample: None,
            timeouts: best.status.get(Status::Timeout.name()).copied().unwrap_or(0),
            guesses_per_puzzle: best.count(tally::GUESSES) as f64 / puzzles,
            share_without_guess: best.count(tally::WITHOUT_GUESS) as f64 / puzzles,
            latency_p50_ns: best.latency_ns.p50,
            latency_p99_ns: best.latency_ns.p99,
            latency_max_ns: best.latency_ns.max,
            latency_ns: Some(best.latency_ns.clone()),
            cost_ns: Some(best.cost_ns.clone()),
            scaling_efficiency: 1.0,
            times_ours: None,
            change: None,
        };
        Ok((row, best))
    }
}
