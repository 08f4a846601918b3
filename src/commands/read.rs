//! The libraries' `read`: all the records of a file or a folder, in memory.

use std::io;

use crate::find::Stored;
use crate::input::{Hints, Input, Meter, Mode, Records, Wants};
use crate::puzzle::any::Puzzle;
use crate::puzzle::any::PuzzleView;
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

impl<G: Clone> Dataset<G> {
    fn extend(&mut self, records: &Records, own: impl Fn(PuzzleView<'_>) -> G) {
        let first = self.puzzles.len();
        self.puzzles.extend((0..records.puzzles.len()).map(|record| Some(own(records.puzzle(record)))));
        for (record, flaw) in &records.damage {
            self.puzzles[first + record] = None;
            self.causes.push((first + record, printable(&flaw.describe(records.kind))));
        }
        if self.solutions.is_some() || records.stored.iter().any(|stored| *stored != Stored::NoColumn) {
            let solutions = self.solutions.get_or_insert_with(|| vec![None; first]);
            let grids = records.stored.iter().map(Stored::grid);
            solutions
                .extend(grids.map(|grid| grid.map(|grid| own(PuzzleView::of(records.kind.size(), grid)))));
        }
    }

    fn remark(&mut self, name: &str, line: u64, text: &str) {
        if self.remarks.len() < PROBLEMS_SHOWN {
            self.remarks.push(printable(&format!("{name}:{line}: {text}")));
        }
    }

    fn add(&mut self, input: Input, own: impl Fn(PuzzleView<'_>) -> G) -> io::Result<()> {
        let profile = input.profile.clone();
        profile.check_solutions()?;
        let first = self.puzzles.len();
        if profile.columns.solution.is_some() && !profile.columns.solution_holding.is_tentative {
            self.solutions.get_or_insert_with(|| vec![None; first]);
        }
        input.for_each_chunk(
            USUAL_CHUNK * LINE,
            Wants { stored: true, ..Wants::default() },
            |records, first_line| {
                self.extend(records, &own);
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

/// For an input of plain 9x9 puzzles.
pub(crate) fn grids(spec: InputSpec, hints: Hints) -> Result<Dataset> {
    let check = |kind| match kind {
        PuzzleKind::Standard => Ok(()),
        other => Err(bad_data(format!("it holds {other} puzzles, which only kinds::read returns"))),
    };
    Ok(read(vec![spec], hints, &mut (), check, |puzzle| *puzzle.grid)?.0)
}

pub(crate) fn any_kind(
    specs: Vec<InputSpec>,
    hints: Hints,
    observer: &mut dyn Observer,
) -> Result<(Dataset<Puzzle>, PuzzleKind)> {
    read(specs, hints, observer, |_| Ok(()), |puzzle| puzzle.to_puzzle())
}

fn read<G: Clone>(
    specs: Vec<InputSpec>,
    hints: Hints,
    observer: &mut dyn Observer,
    check: impl Fn(PuzzleKind) -> io::Result<()>,
    own: impl Fn(PuzzleView<'_>) -> G,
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
        check(kind).and_then(|()| dataset.add(input, &own)).map_err(blame)?;
    }
    Ok((dataset, kind))
}
