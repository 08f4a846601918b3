//! `generate`.

use std::ops::RangeInclusive;

use super::Exit;
use super::options::{OutputOptions, RunOptions, names};
use super::session::Session;
use crate::error::Result;
use crate::jobs::generate::{Order, to_sink};
use crate::jobs::{Request, Task};
use crate::rating::Rating;
use crate::solver::Solver;
use crate::tools::generate::{Symmetry, Target};

/// Make puzzles that have exactly one solution
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sudoku-batch generate 1000 --seed 1 -o puzzles.csv\n  \
    sudoku-batch generate 100 --clues 28-32 --rating singles --symmetry rotate180")]
pub(super) struct Generate {
    /// How many puzzles
    #[arg(value_name = "N")]
    count: u64,
    /// The same seed gives the same puzzles [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many clues; a puzzle is minimal unless this asks for more
    #[arg(long, value_name = "N|MIN-MAX", value_parser = parse_clues)]
    clues: Option<RangeInclusive<u8>>,
    /// The rating that each puzzle must have
    #[arg(long, value_name = "NAME", value_parser = names!(Rating))]
    rating: Option<Rating>,
    /// The symmetry of the pattern of clues
    #[arg(long, default_value = "none", value_parser = names!(Symmetry))]
    symmetry: Symmetry,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    run: RunOptions,
}

fn parse_clues(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let (fewest, most) = text.split_once('-').unwrap_or((text, text));
    let range = fewest.parse().ok().zip(most.parse().ok());
    range.map(|(fewest, most)| fewest..=most).ok_or("expected a number such as 30, or a range such as 24-28")
}

impl Generate {
    pub fn run(self) -> Result<Exit> {
        let target = Target { clues: self.clues, rating: self.rating, symmetry: self.symmetry };
        target.check()?;
        let seed = self.run.seed(self.seed)?;
        let indices = self.run.shard.map_or(0..self.count, |shard| shard.part_of(self.count));
        let order = Order { target: &target, seed, first: indices.start, count: indices.end - indices.start };
        let session =
            Session::new(Request::new(Task::Generate { seed }), &self.output, &self.run, Solver::Lanes, &[])?;
        session.run(|engine, request, sink, console| to_sink(engine, request, order, sink, console))
    }
}
