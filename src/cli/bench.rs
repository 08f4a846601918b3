//! `bench`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use super::console::Console;
use super::options::{InputOptions, ReportOptions, names, parse_timeout};
use super::report_files::{ReportFiles, load};
use super::{Exit, console, paths, print, signals};
use crate::commands::bench::{Bench, Corpus, Peer};
use crate::runtime::Engine;
use crate::solver::Solver;
use crate::support::error::{Error, Result};
use crate::support::simd::Simd;

/// Measure throughput, alone or against other solvers
///
/// Alone, the puzzles are in memory. With peers, each solver is a whole process on one core. Small files
/// are repeated, and a slow solver gets a sample. Answers are verified outside the timed part.
#[derive(clap::Args)]
#[command(mut_arg("files", |files| files.required(true).help("Files of puzzles, in any usual layout")))]
#[command(
    after_help = "Examples:\n  sudoku-batch bench hard.txt --peer 'mine=./solver {}' --report all.html\n  \
    sudoku-batch bench easy.txt hard.txt --threads 1,2 --report before.json\n  \
    sudoku-batch bench easy.txt hard.txt --threads 1,2 --baseline before.json --fail-below 90"
)]
pub(super) struct BenchArgs {
    /// Another solver, run without a shell. {} is a file of puzzles, which otherwise come on its standard input.
    /// May be repeated
    #[arg(long = "peer", value_name = "NAME=COMMAND")]
    peers: Vec<Peer>,
    /// Thread counts, separated by commas [default: 1, and all the cores]
    #[arg(short = 'j', long, value_name = "N", value_delimiter = ',')]
    threads: Vec<usize>,
    /// Solvers, separated by commas
    #[arg(long, default_value = "lanes", value_delimiter = ',', value_parser = names!(Solver))]
    solver: Vec<Solver>,
    /// Instruction sets, separated by commas
    #[arg(long, default_value = "auto", value_delimiter = ',', value_parser = names!(Simd))]
    simd: Vec<Simd>,
    /// Timed runs of each case, after a warm-up
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Stop at whichever solution comes first
    #[arg(long)]
    any: bool,
    /// The most that one puzzle may cost, or one run of a peer [default: none, but 250ms for backtrack, and 60s for a peer]
    #[arg(long, value_name = "DURATION", value_parser = parse_timeout)]
    timeout: Option<Duration>,
    /// Show the change against a run saved by --report
    #[arg(long, value_name = "REPORT.json")]
    baseline: Option<PathBuf>,
    /// Exit with 1 if a case runs at less than this share of its baseline's speed, or has no baseline
    #[arg(long, value_name = "PERCENT", requires = "baseline", value_parser = parse_percent)]
    fail_below: Option<f64>,
    #[command(flatten)]
    reporting: ReportOptions,
    #[command(flatten)]
    input: InputOptions,
}

fn parse_percent(text: &str) -> std::result::Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    // 0.9 is surely meant as 90, and would let nearly any slowdown through.
    percent
        .filter(|percent: &f64| percent.is_finite() && *percent >= 1.0)
        .ok_or("write a percentage of at least 1, such as 90")
}

impl BenchArgs {
    /// Grouped by solver and back end, each group in ascending order of threads.
    fn engines(&self) -> Result<Vec<Vec<Engine>>> {
        let mut threads = self.threads.clone();
        if !self.peers.is_empty() {
            if threads.iter().any(|&count| count != 1) {
                return Err(Error::options("with --peer, every solver gets one core; leave out --threads"));
            }
            threads.push(1);
        } else if threads.is_empty() {
            threads = vec![1, Engine::new(None, Solver::Lanes, Simd::Auto)?.threads()];
        }
        threads.sort_unstable();
        threads.dedup();
        let cases = self.solver.iter().flat_map(|&solver| {
            let back_ends = if solver == Solver::Lanes { &self.simd[..] } else { &[Simd::Auto] };
            back_ends.iter().map(move |&simd| (solver, simd))
        });
        cases
            .map(|(solver, simd)| {
                threads.iter().map(|&count| Engine::new(Some(count), solver, simd)).collect()
            })
            .collect()
    }

    pub fn run(self) -> Result<Exit> {
        let mut names = HashSet::new();
        if let Some(twice) = self.peers.iter().find(|peer| !names.insert(&peer.name)) {
            return Err(Error::Options(format!("two peers are named {:?}", twice.name)));
        }
        let mut engines = self.engines()?;
        let inputs = paths::input_specs(&self.input.files, !self.input.no_mmap)?;
        paths::check(
            &[&paths::of_specs(&inputs), self.baseline.as_slice()].concat(),
            &self.reporting.reports,
        )?;
        let not_bench = || Error::options("the baseline is not a report of bench");
        let baseline =
            self.baseline.as_deref().map(|path| load(path)?.speeds.ok_or_else(not_bench)).transpose()?;
        let saved = ReportFiles::create(&self.reporting.reports)?;

        let hints = self.input.hints()?;
        let corpora =
            inputs.into_iter().map(|input| Corpus::load(input, &hints)).collect::<Result<Vec<_>>>()?;
        let mut exit = Exit::Fine;
        for problem in corpora.iter().filter_map(Corpus::problem) {
            console::say(&problem);
            exit = Exit::Problems;
        }

        let mut console = Console::new(self.reporting.quiet, false);
        // A signal must not end the process while a peer runs.
        let cancel = signals::cancel_on_signal();
        engines.iter_mut().flatten().for_each(|engine| engine.cancel = cancel.clone());
        let bench = Bench {
            engines,
            peers: self.peers,
            runs: self.runs,
            any: self.any,
            timeout: self.timeout,
            cancel,
        };
        let report = bench.run(&corpora, &mut console);
        console.end_progress();
        signals::end_if_signalled();
        let mut report = report?;
        if let Some(speeds) = &mut report.speeds {
            report.warnings = baseline.map(|baseline| speeds.compare(&baseline)).unwrap_or_default();
            let too_slow = self.fail_below.map(|percent| speeds.failures(percent)).unwrap_or_default();
            report.problems = speeds.problems().chain(too_slow).collect();
            report.problem_count = report.problems.len() as u64;
        }
        saved.save(&report)?;
        let table = report.speeds.as_ref().map(ToString::to_string).unwrap_or_default();
        print(format!("{table}sudoku-batch {}\n", report.version).as_bytes())?;
        report.warnings.iter().for_each(|warning| console::say(&format!("warning: {warning}")));
        report.problems.iter().for_each(|failure| console::say(failure));
        Ok(if report.problems.is_empty() { exit } else { Exit::Problems })
    }
}
