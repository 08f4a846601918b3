//! `generate`.

use std::ops::RangeInclusive;

use super::Exit;
use super::options::{EngineOptions, GridOptions, OutputOptions, names, parse_clues};
use super::session::{Extras, Session};
use crate::commands::generate::Generate;
use crate::puzzle::rating::Rating;
use crate::support::error::Result;
use crate::tools::generator::{Symmetry, Target};

/// Make puzzles that have exactly one solution
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sudoku-batch generate 1000 --seed 1 -o puzzles.csv\n  \
    sudoku-batch generate 100 --clues 28-32 --rating singles --symmetry rotate180\n  \
    sudoku-batch generate 1000 --size 4 --clues 8\n  \
    sudoku-batch generate 100 --rules killer")]
pub(super) struct GenerateArgs {
    /// How many puzzles
    #[arg(value_name = "N")]
    count: u64,
    #[command(flatten)]
    grids: GridOptions,
    /// The same seed gives the same puzzles [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many clues; a puzzle is minimal unless this asks for more
    #[arg(long, value_name = "N|MIN-MAX", value_parser = parse_clues)]
    clues: Option<RangeInclusive<u16>>,
    /// The rating that each puzzle must have
    #[arg(long, value_name = "NAME", value_parser = names!(Rating))]
    rating: Option<Rating>,
    /// The symmetry of the pattern of clues
    #[arg(long, default_value = "none", value_parser = names!(Symmetry))]
    symmetry: Symmetry,
    /// Further rules: killer, jigsaw, diagonal, windoku, disjoint, anti-knight, anti-king, non-consecutive or the
    /// notation, separated by commas
    #[arg(long, value_name = "RULES")]
    rules: Option<String>,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    run: EngineOptions,
}

impl GenerateArgs {
    pub fn run(self) -> Result<Exit> {
        let target =
            Target { clues: self.clues, rating: self.rating, symmetry: self.symmetry, rules: self.rules };
        let kind = target.kind(self.grids.asked()?.kind())?;
        target.check(kind)?;
        let command = Generate { kind, target: &target, seed: self.run.seed(self.seed)? };
        let session = Session::new(&command, (&self.output, false), &self.run, &Extras::default(), &[])?;
        session.run(|run| command.write(run, self.count))
    }
}
