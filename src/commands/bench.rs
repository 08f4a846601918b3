//! `bench`: measures throughput on puzzles in memory, and verifies every answer outside the timed part.

use std::borrow::Cow;
use std::time::Duration;

use super::solve::Solve;
use crate::input::{self, Hints, Meter, Wants};
use crate::puzzle::grid::Grid;
use crate::puzzle::status::Status;
use crate::report::speeds::{SpeedRow, SpeedTable};
use crate::report::{ReportData, tally};
use crate::runtime::engine::{LINE, USUAL_CHUNK};
use crate::runtime::{Engine, InputSpec, Observer, Progress, SliceRun};
use crate::solver::{Answer, Solver};
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result, bad_data, printable};
use crate::support::simd::Simd;

/// A shorter run is mostly noise, so a small file is repeated, up to a bound on memory.
const SHORTEST_RUN_NS: u64 = 200_000_000;
const MOST_REPEATED: usize = 1 << 20;
/// Of a larger file, only every second puzzle is held, or every fourth, and so on.
const MOST_HELD: usize = 1 << 20;
const FIRST_SAMPLE: usize = 8;
const BACKTRACK_TIMEOUT: Duration = Duration::from_millis(250);

pub(crate) struct Corpus {
    name: String,
    puzzles: Vec<Grid>,
    lines: Vec<u64>,
    /// How many puzzles the file has, and how many of those each held one stands for.
    total: u64,
    stride: u64,
    invalid: usize,
    /// Of all its puzzles.
    checksum: flate2::Crc,
}

fn keep_every_second<T>(items: &mut Vec<T>) {
    let mut is_kept = false;
    items.retain(|_| {
        is_kept = !is_kept;
        is_kept
    });
}

impl Corpus {
    pub fn load(spec: InputSpec, hints: &Hints) -> Result<Corpus> {
        let mut corpus = Corpus {
            name: spec.name(),
            puzzles: Vec::new(),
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
        let input =
            input::open(&self.name, spec.into_origin(), hints, &Meter::default(), &Cancel::default())?;
        input.for_each_chunk(USUAL_CHUNK * LINE, Wants::default(), |records, first_line| {
            for record in
                (0..records.puzzles.len()).filter(|&record| records.cause_of_damage(record).is_none())
            {
                self.hold(records.puzzles[record], first_line + u64::from(records.lines[record]));
            }
            self.invalid += records.damage.len();
            Ok(())
        })?;
        if self.puzzles.is_empty() { Err(bad_data("there is no puzzle to measure")) } else { Ok(()) }
    }

    fn hold(&mut self, puzzle: Grid, line: u64) {
        if self.total.is_multiple_of(self.stride) {
            if self.puzzles.len() == MOST_HELD {
                keep_every_second(&mut self.puzzles);
                keep_every_second(&mut self.lines);
                self.stride *= 2;
            }
            self.puzzles.push(puzzle);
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
        let count = self.puzzles.len();
        if size < count { (position as u64 * count as u64 / size as u64) as usize } else { position % count }
    }

    fn workload(&self, size: usize) -> Cow<'_, [Grid]> {
        if size == self.puzzles.len() {
            return Cow::Borrowed(&self.puzzles);
        }
        (0..size).map(|position| self.puzzles[self.pick(position, size)]).collect()
    }
}

pub(crate) struct Bench {
    /// Grouped by solver and back end, each group in ascending order of threads.
    pub engines: Vec<Vec<Engine>>,
    pub runs: u32,
    pub any: bool,
    pub timeout: Option<Duration>,
}

fn solve(engine: &Engine, command: Solve, puzzles: &[Grid]) -> Result<(ReportData, Vec<Answer>)> {
    // Not zeros, so that the pages are touched before the clock starts.
    let mut answers = vec![Answer { status: Status::Invalid, solution: Some(Grid::FILLER) }; puzzles.len()];
    let run = &mut SliceRun { engine, observer: &mut () };
    let report =
        command.slice(run, &puzzles, &mut answers[..], |answers, at, answer| answers[at] = answer)?;
    Ok((ReportData { kind: "bench".to_owned(), ..report }, answers))
}

/// One file's cases for one solver and back end.
struct CaseGroup<'a> {
    corpus: &'a Corpus,
    /// The answers for the file, each checked against the rules.
    reference: &'a [Answer],
    command: Solve,
}

impl CaseGroup<'_> {
    /// The workload whose run is long enough to time.
    fn calibrate(&self, engine: &Engine) -> Result<Cow<'_, [Grid]>> {
        let count = self.corpus.puzzles.len();
        let mut size = if engine.solver == Solver::Backtrack { count.min(FIRST_SAMPLE) } else { count };
        loop {
            let workload = self.corpus.workload(size);
            if 2 * size > MOST_REPEATED.max(2 * count - 1)
                || self.run(engine, &workload)?.wall_ns >= SHORTEST_RUN_NS
            {
                return Ok(workload);
            }
            size = if size < count { count.min(2 * size) } else { 2 * size };
        }
    }

    fn run(&self, engine: &Engine, workload: &[Grid]) -> Result<ReportData> {
        let (mut report, answers) = solve(engine, self.command, workload)?;
        for (position, answer) in answers.iter().enumerate() {
            let index = self.corpus.pick(position, workload.len());
            let expected = &self.reference[index];
            let is_right = match (answer.status, &answer.solution) {
                (Status::Timeout, None) => true,
                (Status::Solved, Some(solution)) => {
                    expected.solution == Some(*solution) || solution.solves(&workload[position])
                }
                _ => answer == expected,
            };
            if !is_right {
                return Err(wrong_answer(self.corpus, index));
            }
        }
        for costly in &mut report.slowest {
            let index = self.corpus.pick(costly.index.unwrap_or(0) as usize, workload.len());
            (costly.file, costly.index, costly.line) = (
                self.corpus.name.clone(),
                Some(index as u64 * self.corpus.stride),
                Some(self.corpus.lines[index]),
            );
        }
        Ok(report)
    }

    /// The row, less its scaling, and the report of the best run.
    fn measure(&self, engine: &Engine, workload: &[Grid], runs: u32) -> Result<(SpeedRow, ReportData)> {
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

fn reference(corpus: &Corpus) -> Result<Vec<Answer>> {
    let (_, answers) =
        solve(&Engine::new(None, Solver::Lanes, Simd::Auto)?, Solve::default(), &corpus.puzzles)?;
    let is_wrong =
        |(puzzle, answer): (&Grid, &Answer)| answer.solution.is_some_and(|solution| !solution.solves(puzzle));
    let wrong = corpus.puzzles.iter().zip(&answers).position(is_wrong);
    wrong.map_or(Ok(answers), |index| Err(wrong_answer(corpus, index)))
}

impl Bench {
    /// The report's own figures are the sums over each case's best run.
    pub fn run(&self, corpora: &[Corpus], observer: &mut dyn Observer) -> Result<ReportData> {
        let cases = corpora.len() * self.engines.iter().map(Vec::len).sum::<usize>();
        let (mut rows, mut total): (Vec<SpeedRow>, Option<ReportData>) = (Vec::new(), None);
        for corpus in corpora {
            let reference = reference(corpus)?;
            for group in &self.engines {
                let timeout =
                    self.timeout.or((group[0].solver == Solver::Backtrack).then_some(BACKTRACK_TIMEOUT));
                let cases_here =
                    CaseGroup { corpus, reference: &reference, command: Solve { any: self.any, timeout } };
                let (workload, first_row) = (cases_here.calibrate(&group[0])?, rows.len());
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
                        attempts: 0,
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
