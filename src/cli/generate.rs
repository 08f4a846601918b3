//! `generate`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::Exit;
use super::options::{EngineOptions, GridOptions, OutputOptions, names, parse_clues};
use super::paths;
use super::session::{Extras, Session};
use crate::commands::generate::{Generate, Order, Picking};
use crate::input::Hints;
use crate::puzzle::rating::Rating;
use crate::runtime::{Condition, Inputs};
use crate::support::error::Result;
use crate::tools::generator::Target;
use crate::tools::sameness::Sameness;
use crate::tools::symmetry::Symmetry;

/// Make puzzles that have exactly one solution
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sudoku-batch generate 1000 --seed 1 -o puzzles.csv\n  \
    sudoku-batch generate 100 --clues 28-32 --rating singles --symmetry rotate180\n  \
    sudoku-batch generate 100 --where hardest=x-wing --against collection.txt\n  \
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
    /// Go on until N puzzles pass this test of a field, such as 'explainer>=7'; may be repeated
    #[arg(long = "where", value_name = "NAME OP VALUE")]
    conditions: Vec<Condition>,
    /// Skip whatever is equivalent to a puzzle in this file, or to one already written; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    /// For --against: compare by equivalent puzzle, by equivalent solution grid, or by exact cells
    #[arg(long, default_value = "puzzle", value_parser = names!(Sameness), requires = "against")]
    by: Sameness,
    /// For --against: its puzzle column [default: detected]
    #[arg(long, value_name = "NAME|N", requires = "against")]
    column: Option<String>,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    run: EngineOptions,
}

impl GenerateArgs {
    pub fn run(self) -> Result<Exit> {
        let target =
            Target { clues: self.clues, rating: self.rating, symmetry: self.symmetry, rules: self.rules };
        let asked = self.grids.asked()?;
        let kind = target.kind(asked.kind())?;
        target.check(kind)?;
        let source = Generate { kind, target: &target, seed: self.run.seed(self.seed)? };
        let indices = self.run.shard.map_or(0..self.count, |shard| shard.part_of(self.count));
        let new_by = (!self.against.is_empty()).then_some(self.by);
        let order = Order::new(
            source,
            indices,
            Picking { conditions: self.conditions, new_by, ..Picking::default() },
        );
        let side = paths::input_specs(&self.against, true)?;
        let files = paths::of_specs(side.iter());
        let session = Session::new(&order, (&self.output, false), &self.run, &Extras::default(), &files)?;
        let hints = Hints { column: self.column, asked, ..Hints::default() };
        session.run(|run| order.write(run, Inputs { side, hints, ..Inputs::default() }))
    }
}
