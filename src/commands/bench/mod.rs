//! `bench`: measures throughput, and verifies every answer outside the timed part.
//!
//! Alone, our solvers are timed on a `corpus` `in_memory`. With any `peer`, all are timed as whole
//! processes, in a `race`.

mod answers;
mod corpus;
mod family;
mod in_memory;
mod judge;
mod peer;
mod process;
mod processor_time;
mod race;
mod timing;
mod track;

use std::collections::HashSet;
use std::time::Duration;

use super::solve::Solve;
use crate::puzzle::symbols::Symbols;
use crate::report::ReportData;
use crate::report::speeds::{PeerRow, SpeedRow, SpeedTable};
use crate::runtime::{Engine, Observer, Progress};
use crate::solver::Solver;
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result, printable};
use answers::Answers;
pub(crate) use corpus::Corpus;
use in_memory::CaseGroup;
pub(crate) use peer::Peer;
use race::Runner;
use track::Track;

const BACKTRACK_TIMEOUT: Duration = Duration::from_millis(250);
const PEER_TIMEOUT: Duration = Duration::from_secs(60);

pub(crate) struct Bench {
    /// Grouped by solver and back end, each group in ascending order of threads. With peers, each has one thread.
    pub engines: Vec<Vec<Engine>>,
    pub peers: Vec<Peer>,
    pub runs: u32,
    pub any: bool,
    pub timeout: Option<Duration>,
    pub cancel: Cancel,
}

/// What has been measured so far.
struct Results<'a> {
    table: SpeedTable,
    /// The sums over each case's best run.
    total: Option<ReportData>,
    files: usize,
    files_done: usize,
    observer: &'a mut dyn Observer,
}

impl Results<'_> {
    fn add(&mut self, row: SpeedRow, report: ReportData) {
        self.table.rows.push(row);
        match &mut self.total {
            Some(total) => total.append_run(report),
            None => self.total = Some(report),
        }
    }

    fn show_progress(&mut self, share_of_file: f64) -> Result<()> {
        let records = self.total.as_ref().map_or(0, |total| total.puzzles * u64::from(self.table.runs + 1));
        let share = Some((self.files_done as f64 + share_of_file) / self.files as f64);
        self.observer.progress(Progress { records, share, ..Progress::default() })
    }
}

impl Bench {
    pub fn run(&self, corpora: &[Corpus], observer: &mut dyn Observer) -> Result<ReportData> {
        let table =
            SpeedTable { processor: processor(), runs: self.runs, rows: Vec::new(), peers: Vec::new() };
        let mut results = Results { table, total: None, files: corpora.len(), files_done: 0, observer };
        for corpus in corpora {
            let reference = answers::reference(corpus, &self.cancel)?;
            if self.peers.is_empty() {
                self.time_in_memory(corpus, &reference, &mut results)?;
            } else {
                self.time_processes(corpus, &reference, &mut results)?;
            }
            results.files_done += 1;
        }
        Ok(ReportData { speeds: Some(results.table), ..results.total.unwrap_or_default() })
    }

    /// Other sizes go from the lanes to the single solver, which need not be measured twice.
    fn engines_for(&self, corpus: &Corpus) -> Vec<&[Engine]> {
        let kind = corpus.held.kind();
        let mut seen = HashSet::new();
        let is_new = |group: &&[Engine]| seen.insert(group[0].names_for(kind));
        self.engines.iter().map(Vec::as_slice).filter(is_new).collect()
    }

    fn time_in_memory(&self, corpus: &Corpus, reference: &Answers, results: &mut Results<'_>) -> Result<()> {
        let groups = self.engines_for(corpus);
        for (number, group) in groups.iter().enumerate() {
            let timeout =
                self.timeout.or((group[0].solver == Solver::Backtrack).then_some(BACKTRACK_TIMEOUT));
            let cases = CaseGroup { corpus, reference, command: Solve { any: self.any, timeout } };
            let workload = cases.calibrate(&group[0])?;
            let mut with_fewest_threads = None;
            for (done, engine) in (1..).zip(*group) {
                let (mut row, report) = cases.measure(engine, &workload, self.runs)?;
                let for_each_thread = row.speed.puzzles_per_second / row.threads as f64;
                row.scaling_efficiency =
                    for_each_thread / *with_fewest_threads.get_or_insert(for_each_thread);
                results.add(row, report);
                results.show_progress(
                    (number * group.len() + done) as f64 / (groups.len() * group.len()) as f64,
                )?;
            }
        }
        Ok(())
    }

    fn own_runner(&self, engine: &Engine, corpus: &Corpus) -> Result<Runner> {
        let solver = engine.solver;
        let simd = engine.backend.simd();
        let shape = corpus.held.kind().shape();
        let symbols = Symbols::USUAL.text(shape.side());
        let grids = format!("--box {}x{} --symbols {symbols}", shape.box_height(), shape.box_width());
        let any = if self.any { " --any" } else { "" };
        let arguments = format!("solve --quiet --threads 1 --solver {solver} --simd {simd} {grids}{any}");
        let ours = Peer::ours(solver.to_string(), arguments.split(' ').map(str::to_owned).collect());
        let ours = ours.map_err(|error| Error::Internal(format!("this program cannot be found: {error}")))?;
        Ok(Runner::new(ours, self.timeout.unwrap_or_default().max(PEER_TIMEOUT)))
    }

    fn time_processes(&self, corpus: &Corpus, reference: &Answers, results: &mut Results<'_>) -> Result<()> {
        let engines: Vec<&Engine> = self.engines_for(corpus).into_iter().flatten().collect();
        let mut runners =
            engines.iter().map(|engine| self.own_runner(engine, corpus)).collect::<Result<Vec<_>>>()?;
        let timeout = self.timeout.unwrap_or(PEER_TIMEOUT);
        runners.extend(self.peers.iter().map(|peer| Runner::new(peer.clone(), timeout)));
        let track = Track::new(corpus, reference, &self.cancel)?;
        let sample = race::race(&track, &mut runners, self.runs, |share| results.show_progress(share))?;

        let problem_of = |runner: &Runner| {
            let fault = runner.fault.as_ref()?;
            Some(printable(&format!("{}:{}: {}", corpus.name, corpus.lines[fault.index], fault.cause)))
        };
        let (ours, peers) = runners.split_at(engines.len());
        if let Some((runner, problem)) = ours.iter().find_map(|runner| Some((runner, problem_of(runner)?))) {
            return Err(Error::Options(format!("our solver {} cannot be timed: {problem}", runner.name())));
        }
        let our_ns = ours[0].speed().unwrap_or_default().ns_per_puzzle;
        let times_ours = |runner: &Runner| runner.speed().map(|speed| speed.ns_per_puzzle / our_ns);
        // A process does not show its guesses and latencies, so those come from a run in memory.
        let cases = CaseGroup { corpus, reference, command: Solve { any: self.any, timeout: None } };
        for (runner, engine) in ours.iter().zip(engines) {
            let (row, report) = cases.measure(engine, &corpus.workload(sample), 1)?;
            let speed = runner.speed().unwrap_or_default();
            let sample = Some(sample as u64);
            results.add(
                SpeedRow { whole_process: true, speed, sample, times_ours: times_ours(runner), ..row },
                report,
            );
        }
        for runner in peers {
            let speed = runner.speed();
            results.table.peers.push(PeerRow {
                name: runner.name().to_owned(),
                file: corpus.name.clone(),
                ns_per_puzzle: speed.map(|speed| speed.ns_per_puzzle),
                times_ours: times_ours(runner),
                problem: problem_of(runner),
                line: runner.fault.as_ref().map(|fault| corpus.lines[fault.index]),
                fingerprint: corpus.fingerprint(),
                puzzles: speed.map(|speed| speed.puzzles),
                spread: speed.map(|speed| speed.spread),
                cores_busy: speed.and_then(|speed| speed.cores_busy),
                start_up_ns: speed.map(|_| runner.start_up.as_nanos() as f64),
                change: None,
            });
        }
        Ok(())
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
