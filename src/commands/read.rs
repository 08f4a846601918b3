//! The libraries' `read`: all the records of one input, in memory.

use std::io;

use crate::input::{self, Hints, Meter, Mode, Records, Stored, Wants};
use crate::puzzle::any::Puzzle;
use crate::puzzle::any::PuzzleView;
use crate::puzzle::grid::Grid;
use crate::puzzle::kind::PuzzleKind;
use crate::report::PROBLEMS_SHOWN;
use crate::runtime::engine::{LINE, USUAL_CHUNK};
use crate::runtime::{InputSpec, Observer, Progress};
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
        for (record, cause) in &records.damage {
            self.puzzles[first + record] = None;
            self.causes.push((first + record, printable(cause)));
        }
        if self.solutions.is_some() || records.stored.iter().any(|stored| *stored != Stored::NoColumn) {
            let solutions = self.solutions.get_or_insert_with(|| vec![None; first]);
            let grids = records.stored.iter().map(Stored::grid);
            solutions
                .extend(grids.map(|grid| grid.map(|grid| own(PuzzleView::of(records.kind.size(), grid)))));
        }
    }
}

/// For an input of plain 9x9 puzzles.
pub(crate) fn grids(spec: InputSpec, hints: Hints) -> Result<Dataset> {
    let check = |kind| match kind {
        PuzzleKind::Standard => Ok(()),
        other => Err(bad_data(format!("it holds {other} puzzles, which only kinds::read returns"))),
    };
    Ok(read(spec, hints, &mut (), check, |puzzle| *puzzle.grid)?.0)
}

pub(crate) fn any_kind(
    spec: InputSpec,
    hints: Hints,
    observer: &mut dyn Observer,
) -> Result<(Dataset<Puzzle>, PuzzleKind)> {
    read(spec, hints, observer, |_| Ok(()), |puzzle| puzzle.to_puzzle())
}

fn read<G: Clone>(
    spec: InputSpec,
    hints: Hints,
    observer: &mut dyn Observer,
    check: impl Fn(PuzzleKind) -> io::Result<()>,
    own: impl Fn(PuzzleView<'_>) -> G,
) -> Result<(Dataset<G>, PuzzleKind)> {
    let name = spec.name();
    let hints = Hints { mode: Mode::PuzzlesAndSolutions, ..hints };
    let blame = |error: io::Error| error.downcast().unwrap_or_else(|error| Error::input(&name, error));
    let input = input::open(&name, spec.into_origin(), &hints, &Meter::default(), &Cancel::default())
        .map_err(blame)?;
    let declared = input.profile.declared_count;
    let columns = &input.profile.columns;
    let kind = input.profile.kind;
    check(kind).map_err(blame)?;
    let solutions = (columns.solution.is_some() && !columns.solution_holding.is_tentative).then(Vec::new);
    let mut dataset = Dataset { puzzles: Vec::new(), solutions, causes: Vec::new(), remarks: Vec::new() };
    let visit = |records: &Records, first_line: u64| {
        dataset.extend(records, &own);
        let remarks = records.remarks.iter().take(PROBLEMS_SHOWN - dataset.remarks.len());
        dataset.remarks.extend(remarks.map(|remark| {
            printable(&format!("{name}:{}: {}", first_line + u64::from(remark.line), remark.text))
        }));
        observer.progress(Progress::default()).map_err(io::Error::other)
    };
    input
        .for_each_chunk(USUAL_CHUNK * LINE, Wants { stored: true, ..Wants::default() }, visit)
        .map_err(blame)?;
    let found = dataset.puzzles.len() as u64;
    dataset.remarks.extend(
        declared
            .filter(|&declared| declared != found)
            .map(|declared| printable(&format!("{name}: {}", input::wrong_count(declared, found)))),
    );
    Ok((dataset, kind))
}
