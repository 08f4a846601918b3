//! The command line: one file a command, and what they share.

mod allocator;
mod bench;
mod check;
mod closed_files;
mod completions;
mod console;
mod count;
mod dedup;
mod destination;
mod fill;
mod generate;
mod minimize;
mod neighbours;
mod options;
mod paths;
mod report;
mod report_files;
mod sample;
mod score;
mod session;
mod shuffle;
mod signals;
mod solve;
mod split;
mod streams;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::support::error::{Error, Result};
pub use allocator::Allocator;

/// A batch Sudoku engine: solves, audits, generates and augments million-puzzle datasets
#[derive(Parser)]
#[command(name = "sudoku-batch", version, arg_required_else_help = true, max_term_width = 100)]
#[command(after_help = "Example:\n  sudoku-batch solve puzzles.csv -o solutions.csv\n\n\
    Exit status: 0 if every record was fine, 1 if some were not, 2 if the run could not finish.")]
struct Arguments {
    #[command(subcommand)]
    command: Subcommand,
}

/// Declares the subcommands, in the order of the help. Each type has a `run(self) -> Result<Exit>`.
macro_rules! subcommands {
    ($($name:ident($arguments:ty),)+) => {
        #[derive(clap::Subcommand)]
        enum Subcommand {
            $($name($arguments),)+
        }

        impl Subcommand {
            fn run(self) -> Result<Exit> {
                match self {
                    $(Subcommand::$name(arguments) => arguments.run(),)+
                }
            }
        }
    };
}

subcommands! {
    Solve(solve::SolveArgs),
    Count(count::CountArgs),
    Check(check::CheckArgs),
    Score(score::ScoreArgs),
    Generate(generate::GenerateArgs),
    Minimize(minimize::MinimizeArgs),
    Fill(fill::FillArgs),
    Neighbours(neighbours::NeighboursArgs),
    Shuffle(shuffle::ShuffleArgs),
    Dedup(dedup::DedupArgs),
    Sample(sample::SampleArgs),
    Split(split::SplitArgs),
    Bench(bench::BenchArgs),
    Report(report::ReportArgs),
    Completions(completions::CompletionsArgs),
}

/// How a run that finished went.
#[derive(Clone, Copy)]
enum Exit {
    Fine = 0,
    Problems = 1,
}

const FAILURE: u8 = 2;

fn interface() -> clap::Command {
    Arguments::command().mut_subcommands(options::with_own_fields)
}

/// Runs the command line.
#[must_use]
pub fn main() -> ExitCode {
    let arguments = Arguments::from_arg_matches(&interface().get_matches());
    let command = arguments.unwrap_or_else(|error| error.exit()).command;
    signals::install();
    // A panic is reported once, as an error, by whoever catches it.
    std::panic::set_hook(Box::new(|_| {}));
    let result = crate::pipeline::guarded(|| command.run());
    ExitCode::from(match result.inspect_err(|_| signals::end_if_signalled()) {
        Ok(exit) => exit as u8,
        Err(Error::Output { source, .. }) if source.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(error) => {
            console::say(&format!("sudoku-batch: {error}"));
            FAILURE
        }
    })
}

fn print(bytes: &[u8]) -> Result<()> {
    let written = streams::output().write_all(bytes).and_then(|()| streams::close_output());
    written.map_err(|error| Error::output("standard output", error))
}

#[cfg(test)]
#[test]
fn the_arguments_are_consistent_and_every_command_has_an_example() {
    interface().debug_assert();
    for command in interface().get_subcommands() {
        let example = format!("  sudoku-batch {}", command.get_name());
        assert!(command.get_after_help().unwrap().to_string().contains(&example), "{example}");
    }
}
