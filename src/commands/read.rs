//! The libraries' `read`: all the records of a file or a folder, in memory.

use std::io;

use crate::find::Stored;
use crate::input::{Hints, Input, Meter, Mode, Records, Wants};
use crate::puzzle::any::AnyPuzzle;
use crate::puzzle::grid::Grid;
use crate::puzzle::kind::PuzzleKind;
use crate::report::PROBLEMS_SHOWN;
use crate::runtime::engine::{LINE, USUAL_CHUNK};
use crate::runtime::{InputSpec, Observer};
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result, bad_data, printable};

/// The records of an input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dataset<G = Grid> {
    /// One for each record, in order. `None` for one that is not a puzzle.
    pub puzzles: Vec<Option<G>>,
    /// The input's own solutions, unchecked, if it has any. `None` where a record has no grid there.
    pub solutions: Option<Vec<Option<G>>>,
    /// For each record that is not a puzzle, in order: its index, and why not.
    pub causes: Vec<(usize, String)>,
    /// The first 20 problems that made no record invalid, as `file:line: cause`.
    pub remarks: Vec<String>,
}

#[allow(private_bounds, reason = "none of these methods is public")]
impl<G: AnyPuzzle> Dataset<G> {
    fn extend(&mut self, records: &Records) {
        let first = self.puzzles.len();
        self.puzzles
            .extend((0..records.puzzles.len()).map(|record| Some(G::of_view(records.puzzles.get(record)))));
        for (record, flaw) in &records.damage {
            self.puzzles[first + record] = None;
            self.causes.push((first + record, printable(&flaw.describe(records.kind))));
        }
        if self.solutions.is_some() || records.stored.iter().any(|stored| *stored != Stored::NoColumn) {
            let solutions = self.solutions.get_or_insert_with(|| vec![None; first]);
            let grids = records.stored.iter().map(Stored::grid);
            solutions.extend(grids.map(|grid| grid.map(|grid| G::of_cells(records.kind.shape(), grid))));
        }
    }

    fn remark(&mut self, name: &str, line: u64, text: &str) {
        if self.remarks.len() < PROBLEMS_SHOWN {
            self.remarks.push(printable(&format!("{name}:{line}: {text}")));
        }
    }

    fn add(&mut self, input: Input) -> io::Result<()> {
        let profile = input.profile.clone();
        profile.check_solutions()?;
        let first = self.puzzles.len();
        if profile.columns.solution.is_some() && !profile.columns.solution_source.is_tentative {
            self.solutions.get_or_insert_with(|| vec![None; first]);
        }
        input.for_each_chunk(
            USUAL_CHUNK * LINE,
            Wants { stored: true, ..Wants::default() },
            |records, first_line| {
                self.extend(records);
                for remark in &records.remarks {
                    self.remark(&profile.name, first_line + u64::from(remark.line), &remark.text);
                }
                Ok(())
            },
        )?;
        let found = (self.puzzles.len() - first) as u64;
        if let Some(cause) = profile.declared_count.and_then(|declared| declared.check(found)) {
            self.remark(&profile.name, 1, &cause);
        }
        Ok(())
    }
}

pub(crate) fn read<G: AnyPuzzle>(
    specs: Vec<InputSpec>,
    hints: Hints,
    observer: &mut dyn Observer,
) -> Result<(Dataset<G>, PuzzleKind)> {
    let mut hints = Hints { mode: Mode::PuzzlesAndSolutions, is_one_part: specs.len() > 1, ..hints };
    let cancel = Cancel::default().asking(observer.stop_question());
    let mut dataset =
        Dataset { puzzles: Vec::new(), solutions: None, causes: Vec::new(), remarks: Vec::new() };
    let mut kind = PuzzleKind::default();
    for spec in specs {
        let name = spec.name();
        let blame = |error: io::Error| Error::input(&name, error);
        let input = spec.open(&hints, &Meter::default(), &cancel).map_err(blame)?;
        if input.profile.lacks_records && hints.is_one_part {
            continue;
        }
        kind = input.profile.kind;
        hints.run_kind = Some(kind);
        if G::KIND.is_some_and(|only| only != kind) {
            return Err(blame(bad_data(format!("it holds {kind} puzzles, which only kinds::read returns"))));
        }
        dataset.add(input).map_err(blame)?;
    }
    Ok((dataset, kind))
}
