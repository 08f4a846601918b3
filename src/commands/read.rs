//! The libraries' `read`: all the records of one input, in memory.

use std::io;

use crate::input::{self, Hints, Meter, Records, Stored, Wants};
use crate::puzzle::grid::Grid;
use crate::report::PROBLEMS_SHOWN;
use crate::runtime::engine::{LINE, USUAL_CHUNK};
use crate::runtime::{InputSpec, Observer, Progress};
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result, printable};

/// The records of an input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Dataset {
    /// One for each record, in order. `None` for one that is not a puzzle.
    pub puzzles: Vec<Option<Grid>>,
    /// The input's own solutions, unchecked, if it has any. `None` where a record has no grid there.
    pub solutions: Option<Vec<Option<Grid>>>,
    /// The first 20 problems that made no record invalid, as `file:line: cause`.
    pub remarks: Vec<String>,
}

impl Dataset {
    fn extend(&mut self, records: &Records) {
        let first = self.puzzles.len();
        self.puzzles.extend(records.puzzles.iter().copied().map(Some));
        records.damage.iter().for_each(|&(record, _)| self.puzzles[first + record] = None);
        if self.solutions.is_some() || records.stored.iter().any(|stored| *stored != Stored::NoColumn) {
            let solutions = self.solutions.get_or_insert_with(|| vec![None; first]);
            solutions.extend(records.stored.iter().map(|stored| stored.grid().copied()));
        }
    }
}

pub(crate) fn read(spec: InputSpec, hints: Hints, observer: &mut dyn Observer) -> Result<Dataset> {
    let (name, hints, mut dataset) =
        (spec.name(), Hints { reads_solutions: true, ..hints }, Dataset::default());
    let blame = |error: io::Error| error.downcast().unwrap_or_else(|error| Error::input(&name, error));
    let input = input::open(&name, spec.into_origin(), &hints, &Meter::default(), &Cancel::default())
        .map_err(blame)?;
    let (declared, columns) = (input.profile.declared_count, &input.profile.columns);
    dataset.solutions = (columns.solution.is_some() && !columns.solution_holding.is_tentative).then(Vec::new);
    let visit = |records: &Records, first_line: u64| {
        dataset.extend(records);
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
    Ok(dataset)
}
