//! Predictions that stand in a file of their own. They wait in a temporary file, at a fixed size
//! each, so that any worker can fetch those of its chunk.

use std::io::{self, BufWriter, Read, Write};

use super::{Hints, Meter, Mode, Origin, Records, Stored, Wants, open, text};
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::kind::PuzzleKind;
use crate::support::cancel::Cancel;
use crate::support::error::bad_data;
use crate::support::shared_file::SharedFile;
use crate::support::spool::{Spool, blame};

/// These stand in the first cell, where there is no grid.
const EMPTY: u8 = 0xff;
const UNREADABLE: u8 = 0xfe;

/// So many stay in the first-level cache.
const PER_READ: usize = 256;

pub(crate) struct Predictions {
    file: SharedFile,
    count: u64,
    /// How many of the last are blank lines, which may be padding or missing predictions.
    blank_lines: u64,
}

/// A record that cannot even be split is no fault of the model's, and must not be scored as one.
fn stored(records: &Records, record: usize, is_in_grids: bool) -> Result<Stored, &str> {
    match (records.stored[record], records.cause_of_damage(record)) {
        (Stored::NoColumn, Some(_)) if is_in_grids => Ok(Stored::Unreadable),
        (Stored::NoColumn, Some(cause)) => Err(cause),
        (Stored::NoColumn, None) => Ok(Stored::Grid(records.puzzles[record])),
        (stored, _) => Ok(stored),
    }
}

impl Predictions {
    /// `column` names the one that holds them, and `kind` is that of their puzzles.
    pub fn read(
        origin: Origin,
        column: Option<String>,
        kind: PuzzleKind,
        cancel: &Cancel,
    ) -> io::Result<Predictions> {
        let hints = Hints {
            mode: Mode::Predictions,
            solution_column: column,
            run_kind: Some(kind),
            ..Hints::default()
        };
        let input = open("predictions", origin, &hints, &Meter::default(), cancel)?;
        let is_lines = matches!(input.profile.layout, Some(text::Layout::Lines(_)));
        let is_in_grids = input.profile.is_in_grids();
        let mut spool = BufWriter::with_capacity(1 << 18, Spool::new()?);
        let mut count = 0;
        let mut blank_lines = 0;
        let wants = Wants { stored: true, ..Wants::default() };
        input.for_each_chunk(1 << 15, wants, |records, first_line| {
            for (record, &line) in records.lines.iter().enumerate() {
                let stored = stored(records, record, is_in_grids)
                    .map_err(|cause| bad_data(format!("line {}: {cause}", first_line + u64::from(line))))?;
                count += 1;
                blank_lines = if is_lines && stored == Stored::Empty { blank_lines + 1 } else { 0 };
                spool.write_all(match &stored {
                    Stored::Grid(grid) => &grid.0,
                    Stored::Empty => &[EMPTY; CELLS],
                    Stored::NoColumn | Stored::Unreadable => &[UNREADABLE; CELLS],
                })?;
            }
            Ok(())
        })?;
        let file = spool.into_inner().map_err(io::IntoInnerError::into_error)?.into_start()?;
        Ok(Predictions { file: SharedFile::new(file)?, count, blank_lines })
    }

    /// Makes those from `first` on the stored solutions of `count` records.
    pub fn fetch(&self, first: u64, count: usize, records: &mut Records) -> io::Result<()> {
        if first + count as u64 > self.count {
            return Err(bad_data(format!("it has {} predictions, and there are more puzzles", self.count)));
        }
        let mut file = self.file.at(first * CELLS as u64);
        let mut piece = [[0; CELLS]; PER_READ];
        records.stored.clear();
        for done in (0..count).step_by(PER_READ) {
            let piece = &mut piece[..PER_READ.min(count - done)];
            file.read_exact(piece.as_flattened_mut()).map_err(blame)?;
            records.stored.extend(piece.iter().map(|cells| match cells[0] {
                EMPTY => Stored::Empty,
                UNREADABLE => Stored::Unreadable,
                _ => Stored::Grid(Grid(*cells)),
            }));
        }
        Ok(())
    }

    /// Fails unless there are as many as the puzzles.
    pub fn check_count(&self, puzzles: u64) -> io::Result<()> {
        match self.count - self.blank_lines {
            firm if firm > puzzles => Err(bad_data(format!(
                "it has {firm} predictions, for {puzzles} puzzles; a title or a note counts as one"
            ))),
            _ => Ok(()),
        }
    }
}
