//! `.npy` and `.npz` files, as tables whose columns are arrays.

use std::fs::File;
use std::io::{self, BufReader};
use std::ops::Range;

use zip::ZipArchive;

use super::Table;
use super::numpy_array::Array;
use crate::input::choose::{self, Content};
use crate::input::container::{members, spool};
use crate::input::{Hints, Records, Stored};
use crate::puzzle::grid::Grid;
use crate::puzzle::status::Status;
use crate::support::error::bad_data;
use crate::table::columns::{Columns, Home};

pub(super) struct Arrays {
    arrays: Vec<Array>,
    columns: Columns,
    /// In our own archives, a row of zeros may stand for a missing grid. This array tells.
    status: Option<usize>,
}

impl Arrays {
    pub fn from_npy(file: File, hints: &Hints) -> io::Result<Arrays> {
        Arrays::new(vec!["puzzle".to_owned()], vec![Array::open(file)?], hints)
    }

    pub fn from_npz(file: File, hints: &Hints) -> io::Result<Arrays> {
        let mut archive = ZipArchive::new(BufReader::new(file))?;
        let (mut names, mut arrays) = (Vec::new(), Vec::new());
        for (index, name) in members(&archive) {
            let file = spool(&mut archive.by_index(index)?);
            arrays.push(file.and_then(Array::open).map_err(|error| bad_data(format!("{name}: {error}")))?);
            names.push(name.trim_end_matches(".npy").to_owned());
        }
        Arrays::new(names, arrays, hints)
    }

    fn new(names: Vec<String>, mut arrays: Vec<Array>, hints: &Hints) -> io::Result<Arrays> {
        let rows = arrays[0].rows;
        if arrays.iter().any(|array| array.rows != rows) {
            return Err(bad_data("the arrays have different numbers of rows"));
        }
        arrays.iter_mut().try_for_each(|array| array.load(0..rows.min(1)))?;
        let contents: Vec<Content> = arrays.iter().map(Array::content).collect();
        let choice = choose::choose(&names, &contents, hints)?;
        let is_usable =
            |column: usize| rows == 0 || !matches!(contents[column], Content::Number | Content::Other);
        let Some(choice) = choice.filter(|choice| is_usable(choice.puzzle)) else {
            let found = &arrays[0].description;
            return Err(bad_data(format!(
                "no puzzle found; expected shape (N, 81) or (N, 9, 9), not {found}"
            )));
        };
        let status = names.iter().position(|name| name == "status");
        Ok(Arrays { arrays, columns: Columns::new(names, choice.puzzle, choice.solution), status })
    }
}

impl Table for Arrays {
    fn columns(&self) -> Columns {
        self.columns.clone()
    }

    fn rows(&self) -> u64 {
        self.arrays[0].rows
    }

    fn read(&mut self, rows: Range<u64>, records: &mut Records) -> io::Result<()> {
        self.arrays.iter_mut().try_for_each(|array| array.load(rows.clone()))?;
        for row in 0..(rows.end - rows.start) as usize {
            let is_invalid =
                |status: usize| self.arrays[status].value(row).1 == Status::Invalid.name().as_bytes();
            let puzzle = match self.arrays[self.columns.puzzle.start].grid(row) {
                Ok(Grid::EMPTY) if self.status.is_some_and(is_invalid) => {
                    Err("its status is invalid".to_owned())
                }
                puzzle => puzzle,
            };
            if records.wants.kept {
                for (column, array) in self.arrays.iter().enumerate() {
                    let (kind, value) = array.value(row);
                    records.kept.push(Home::Column(column), kind, &value);
                }
            }
            let solutions = self.columns.solution.as_ref().map(|range| &self.arrays[range.start]);
            records
                .push(row as u32, puzzle, || solutions.map_or(Stored::NoColumn, |array| array.stored(row)));
        }
        Ok(())
    }
}
