//! `bench`: measures throughput on puzzles in memory, and verifies every answer outside the timed part.

use std::borrow::Cow;
use std::collections::HashSet;
use std::time::Duration;

use super::solve::Solve;
use crate::input::{Hints, Meter, Wants};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::column::PuzzleColumn;
use crate::puzzle::status::Status;
use crate::report::speeds::{SpeedRow, SpeedTable};
use crate::report::{ReportData, tally};
use crate::runtime::engine::{LINE, USUAL_CHUNK};
use crate::runtime::{Engine, InputSpec, Observer, Progress, Several, SliceRun};
use crate::solver::Solver;
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result, bad_data, printable};
use crate::support::marks::retain_marked;
use crate::support::simd::Simd;

/// A shorter run is mostly noise, so a small file is repeated, up to a bound on memory.
const SHORTEST_RUN_NS: u64 = 200_000_000;
/// Of a larger file, only every second puzzle is held, or every fourth, and so on. Pencilmarks take
/// ten times the room, so an eighth as many are held.
const MOST_HELD: usize = 1 << 20;
const FIRST_SAMPLE: usize = 8;
const BACKTRACK_TIMEOUT: Duration = Duration::from_millis(250);

pub(crate) struct Corpus {
    name: String,
    held: PuzzleColumn,
    lines: Vec<u64>,
    /// How many puzzles the file has, and how many of those each held one stands for.
    total: u64,
    stride: u64,
    invalid: usize,
    /// Of all its puzzles.
    checksum: flate2::Crc,
}

impl Corpus {
    pub fn load(spec: InputSpec, hints: &Hints) -> Result<Corpus> {
        let mut corpus = Corpus {
            name: spec.name(),
            held: PuzzleColumn::default(),
            lines: Vec::new(),
            total: 0,
            stride: 1,
            invalid: 0,
            checksum: flate2::Crc::new(),
        };
        corpus.read(spec, hints).map_err(|error| Error::input(&corpus.name, error))?;
        Ok(corpus)
    }

    fn read(&mut self, spec: InputSpec, hints: &Hints) -> std::io::Result<()> {
        let input = spec.open(hints, &Meter::default(), &Cancel::default())?;
        self.held.clear_for(input.profile.kind);
        input.for_each_chunk(USUAL_CHUNK * LINE, Wants::default(), |records, first_line| {
            for record in
                (0..records.puzzles.len()).filter(|&record| records.cause_of_damage(record).is_none())
            {
                self.hold(records.puzzles.get(record), first_line + u64::from(records.lines[record]));
            }
            self.invalid += records.damage.len();
            Ok(())
        })?;
        if self.lines.is_empty() { Err(bad_data("there is no puzzle to measure")) } else { Ok(()) }
    }

    fn most_held(&self) -> usize {
        if self.held.kind().has_candidates() { MOST_HELD / 8 } else { MOST_HELD }
    }

    fn hold(&mut self, puzzle: PuzzleView<'_>, line: u64) {
        if self.total.is_multiple_of(self.stride) {
            if self.lines.len() == self.most_held() {
                let every_second = [true, false].repeat(self.lines.len() / 2);
                self.held.retain(&every_second);
                retain_marked(&mut self.lines, &every_second);
                self.stride *= 2;
            }
            self.held.push(puzzle);
            self.lines.push(line);
        }
        self.total += 1;
        self.checksum.update(puzzle.cells());
    }

    pub fn problem(&self) -> Option<String> {
        (self.invalid > 0).then(|| {
            printable(&format!(
                "{}: {} invalid records are left out; check lists them",
                self.name, self.invalid
            ))
        })
    }

    /// Which puzzle stands at `position` of a workload: an even sample, or the file over and over.
    fn pick(&self, position: usize, size: usize) -> usize {
        let count = self.lines.len();
        if size < count { (position as u64 * count as u64 / size as u64) as usize } else { position % count }
    }

    fn workload(&self, size: usize) -> Cow<'_, PuzzleColumn> {
        if size == self.lines.len() {
            return Cow::Borrowed(&self.held);
        }
        let mut workload = PuzzleColumn::new(self.held.kind());
        (0..size).for_each(|position| workload.push(self.held.get(self.pick(position, size))));
        Cow::Owned(workload)
    }
}

pub(crate) struct Bench {
    /// Grouped by solver and back end, each group in ascending order of threads.
    pub engines: Vec<Vec<Engine>>,
    pub runs: u32,
    pub any: bool,
    pub timeout: Option<Duration>,
}

struct Answers {
    statuses: Vec<Status>,
    /// End to end.
    solutions: Vec<u8>,
    cells: usize,
}

impl Answers {
    fn get(&self, index: usize) -> (Status, Option<&[u8]>) {
        let status = self.statuses[index];
        (status, status.has_solution().then(|| &self.solutions[index * self.cells..][..self.cells]))
    }
}

fn solve(engine: &Engine, command: Solve, puzzles: &PuzzleColumn) -> Result<(ReportData, Answers)> {
    let cells = puzzles.kind().cells();
    // Not zeros, so that the pages are touched before the clock starts.
    let mut statuses = vec![Status::Invalid; puzzles.len()];
    let mut solutions = vec![1; puzzles.len() * cells];
    let places = (&mut statuses[..], Several(&mut solutions[..], cells));
    let run = &mut SliceRun { engine, observer: &mut () };
    let report = command.slice(run, puzzles, places, |batch, (statuses, Several(solutions, _))| {
        statuses.iter_mut().zip(&batch.verdicts).for_each(|(status, verdict)| *status = verdict.status);
        solutions.copy_from_slice(batch.solutions.flat(0..batch.len()));
    })?;
    Ok((ReportData { kind: "bench".to_owned(), ..report }, Answers { statuses, solutions, cells }))
}

/// One file's cases for one solver and back end.
struct CaseGroup<'a> {
    corpus: &'a Corpus,
    /// The answers for the file, each checked against the rules.
    reference: &'a Answers,
    command: Solve,
}

impl CaseGroup<'_> {
    /// The workload whose run is long enough to time.
    fn calibrate(&self, engine: &Engine) -> Result<Cow<'_, PuzzleColumn>> {
        let count = self.corpus.lines.len();
        let mut size = if engine.solver == Solver::Backtrack { count.min(FIRST_SAMPLE) } else { count };
        loop {
            let workload = self.corpus.workload(size);
            if 2 * size > self.corpus.most_held().max(2 * count - 1)
                || self.run(engine, &workload)?.wall_ns >= SHORTEST_RUN_NS
            {
                return Ok(workload);
            }
            size = if size < count { count.min(2 * size) } else { 2 * size };
        }
    }

    fn run(&self, engine: &Engine, workload: &PuzzleColumn) -> Result<ReportData> {
        let (mut report, answers) = solve(engine, self.command, workload)?;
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
        for costly in &mut report.slowest {
            let index = self.corpus.pick(costly.index.unwrap_or(0) as usize, workload.len());
            costly.file = self.corpus.name.clone();
            costly.index = Some(index as u64 * self.corpus.stride);
            costly.line = Some(self.corpus.lines[index]);
        }
        Ok(report)
    }

    /// The row, less its scaling, and the report of the best run.
    fn measure(&self, engine: &Engine, workload: &PuzzleColumn, runs: u32) -> Result<(SpeedRow, ReportData)> {
        let _warm_up = self.run(engine, workload)?;
        let mut best = self.run(engine, workload)?;
        let mut worst_ns = best.wall_ns;
        for _ in 1..runs {
            let report = self.run(engine, workload)?;
            worst_ns = worst_ns.max(report.wall_ns);
            best = std::cmp::min_by_key(best, report, |report| report.wall_ns);
        }
        let puzzles = best.puzzles as f64;
        let row = SpeedRow {
            file: self.corpus.name.clone(),
            fingerprint: Some(format!("{:08x}", self.corpus.checksum.sum())),
            any: Some(self.command.any),
            solver: best.solver.clone(),
            simd: best.simd.clone(),
            threads: engine.asked_threads(),
            puzzles: best.puzzles,
            puzzles_in_file: self.corpus.total,
            timeouts: best.status.get(Status::Timeout.name()).copied().unwrap_or(0),
            puzzles_per_second: best.puzzles_per_second,
            spread: 1.0 - best.wall_ns as f64 / worst_ns.max(1) as f64,
            ns_per_puzzle: best.wall_ns as f64 / puzzles,
            guesses_per_puzzle: best.count(tally::GUESSES) as f64 / puzzles,
            share_without_guess: best.count(tally::WITHOUT_GUESS) as f64 / puzzles,
            latency_p50_ns: best.latency_ns.p50,
            latency_p99_ns: best.latency_ns.p99,
            latency_max_ns: best.latency_ns.max,
            scaling_efficiency: 1.0,
            change: None,
        };
        Ok((row, best))
    }
}

fn wrong_answer(corpus: &Corpus, index: usize) -> Error {
    Error::Internal(printable(&format!("the answer for {}:{} is wrong", corpus.name, corpus.lines[index])))
}

fn reference(corpus: &Corpus) -> Result<Answers> {
    let (_, answers) = solve(&Engine::new(None, Solver::Lanes, Simd::Auto)?, Solve::default(), &corpus.held)?;
    let is_wrong =
        |&at: &usize| answers.get(at).1.is_some_and(|solution| !corpus.held.get(at).is_solved_by(solution));
    let wrong = (0..corpus.held.len()).find(is_wrong);
    wrong.map_or(Ok(answers), |index| Err(wrong_answer(corpus, index)))
}

impl Bench {
    /// Small grids go from the lanes to the single solver, which need not be measured twice.
    fn engines_for(&self, corpus: &Corpus) -> impl Iterator<Item = &Vec<Engine>> {
        let kind = corpus.held.kind();
        let mut seen = HashSet::new();
        self.engines.iter().filter(move |group| {
            Solver::Lanes.for_kind(kind) == Solver::Lanes || seen.insert(group[0].solver.for_kind(kind))
        })
    }

    /// The report's own figures are the sums over each case's best run.
    pub fn run(&self, corpora: &[Corpus], observer: &mut dyn Observer) -> Result<ReportData> {
        let cases: usize = corpora.iter().flat_map(|corpus| self.engines_for(corpus)).map(Vec::len).sum();
        let mut rows: Vec<SpeedRow> = Vec::new();
        let mut total: Option<ReportData> = None;
        for corpus in corpora {
            let reference = reference(corpus)?;
            for group in self.engines_for(corpus) {
                let timeout =
                    self.timeout.or((group[0].solver == Solver::Backtrack).then_some(BACKTRACK_TIMEOUT));
                let cases_here =
                    CaseGroup { corpus, reference: &reference, command: Solve { any: self.any, timeout } };
                let workload = cases_here.calibrate(&group[0])?;
                let first_row = rows.len();
                for engine in group {
                    let (mut row, report) = cases_here.measure(engine, &workload, self.runs)?;
                    let for_each_thread = |row: &SpeedRow| row.puzzles_per_second / row.threads as f64;
                    row.scaling_efficiency =
                        for_each_thread(&row) / for_each_thread(rows.get(first_row).unwrap_or(&row));
                    rows.push(row);
                    match &mut total {
                        Some(total) => total.append_run(report),
                        None => total = Some(report),
                    }
                    let records = total.as_ref().map_or(0, |total| total.puzzles * u64::from(self.runs + 1));
                    observer.progress(Progress {
                        records,
                        share: Some(rows.len() as f64 / cases as f64),
                        ..Progress::default()
                    })?;
                }
            }
        }
        Ok(ReportData {
            speeds: Some(SpeedTable { processor: processor(), runs: self.runs, rows }),
            ..total.unwrap_or_default()
        })
    }
}

/// The processor's name where the system tells it, and else its architecture.
fn processor() -> String {
    let cpuinfo = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model =
        cpuinfo.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.to_owned()));
    let from_sysctl = || {
        let output =
            std::process::Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
    };
    let name = model.or_else(from_sysctl).or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok());
    name.map_or_else(|| std::env::consts::ARCH.to_owned(), |name| name.trim().to_owned())
}
