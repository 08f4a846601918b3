//! `.npy` and `.npz` files, as tables whose columns are arrays.

use std::fs::File;
use std::io::{self, BufReader};
use std::ops::Range;
use std::sync::Arc;

use super::numpy_array::Array;
use super::{HandOver, MOST_KEPT, Table, Unpacked};
use crate::find::{Content, Flaw, Look, Stored};
use crate::input::archive::{self, damaged};
use crate::input::choose::{self, Survey};
use crate::input::{Hints, Records, Wants};
use crate::puzzle::cells::CellSlice;
use crate::puzzle::kind::{PuzzleKind, unsupported_size};
use crate::puzzle::status::Status;
use crate::reply::ReplyReader;
use crate::support::cancel::Cancel;
use crate::support::error::bad_data;
use crate::support::spool::Spool;
use crate::table::columns::{Columns, KeptColumn, Kind};
use crate::table::names::Role;
use crate::table::npy_header::NpyHeader;

fn expected(kind: PuzzleKind) -> String {
    format!("expected integers of shape (N, {}) or (N, {1}, {1})", kind.cells(), kind.side())
}

/// Each array's file. Those of an archive have their names.
pub(super) struct ArrayFiles(Vec<(Option<String>, File)>);

struct Arrays {
    arrays: Vec<Array>,
    columns: Columns,
    /// The names of arrays that are no columns, since they have other lengths or strange types.
    side_arrays: Vec<String>,
    /// In our own archives, a row of zeros may stand for a missing grid. This array tells.
    status: Option<usize>,
}

type NamedArray = (String, Result<Array, NpyHeader>);

fn first_look(array: &Array) -> io::Result<Look> {
    let mut row = Vec::new();
    array.load(0..array.rows.min(1), &mut row)?;
    Ok(if !row.is_empty() {
        array.look(&row)
    } else if array.holds_grids {
        Content::Damaged.into()
    } else {
        Look::default()
    })
}

/// How many rows the puzzles have. Grids of another length would go unanswered.
fn count_puzzles(all: &[NamedArray], hints: &Hints) -> io::Result<u64> {
    let asked =
        hints.column.as_ref().map(|hint| choose::find(hint, all.iter().map(|(name, _)| name))).transpose()?;
    let mut grids: Vec<(&String, u64)> = Vec::new();
    for (_, (name, array)) in all.iter().enumerate().filter(|(at, _)| asked.is_none_or(|asked| asked == *at))
    {
        match array {
            Ok(array) if asked.is_some() || first_look(array)?.content.is_like_grid() => {
                grids.push((name, array.rows))
            }
            Err(header)
                if all.len() == 1
                    || asked.is_some()
                    || matches!(Role::of(name), Role::Puzzle | Role::Solution)
                        && !header.shape.is_empty() =>
            {
                return Err(bad_data(format!("the array {name:?} is {header}; {}", expected(hints.kind))));
            }
            _ => {}
        }
    }
    let named = || {
        all.iter()
            .find(|(name, _)| Role::of(name) != Role::Unknown)
            .and_then(|(_, array)| Some(array.as_ref().ok()?.rows))
    };
    match grids.first() {
        Some(&(_, rows)) if grids.iter().all(|(_, other)| *other == rows) => Ok(rows),
        Some(_) => Err(bad_data(format!(
            "the arrays {} hold different numbers of grids; pick the puzzles with --column",
            choose::list(grids.iter().map(|(name, _)| *name))
        ))),
        None => Ok(named().unwrap_or(u64::MAX)),
    }
}

impl ArrayFiles {
    pub fn of_npy(file: File) -> ArrayFiles {
        ArrayFiles(vec![(None, file)])
    }

    pub fn of_npz(file: File) -> io::Result<ArrayFiles> {
        let mut archive = archive::open(BufReader::new(file))?;
        let mut all = Vec::new();
        for (index, name) in archive::members(&archive) {
            let file = Spool::copy_of(archive.by_index(index)?);
            let file = file.map_err(|error| {
                if error.kind() == io::ErrorKind::Other { error } else { damaged("zip", error) }
            })?;
            all.push((Some(name), file));
        }
        Ok(ArrayFiles(all))
    }

    fn open(&self, kind: PuzzleKind) -> io::Result<Vec<NamedArray>> {
        let open = |(name, file): &(Option<String>, File)| {
            let array = Array::open(file.try_clone()?, kind);
            let Some(name) = name else { return Ok(("puzzle".to_owned(), array?)) };
            Ok((
                name.trim_end_matches(".npy").to_owned(),
                array.map_err(|error| bad_data(format!("{name}: {error}")))?,
            ))
        };
        self.0.iter().map(open).collect()
    }
}

impl Unpacked for ArrayFiles {
    fn table(&self, hints: &Hints, cancel: &Cancel) -> io::Result<Arc<dyn Table>> {
        Ok(Arc::new(Arrays::new(self.open(hints.kind)?, hints, cancel)?))
    }

    fn as_text(&self, rows: u64) -> io::Result<Vec<u8>> {
        let named =
            self.open(PuzzleKind::STANDARD)?.into_iter().filter(|(name, _)| Role::of(name) != Role::NoGrid);
        let arrays: Vec<Array> = named.flat_map(|(_, array)| array).collect();
        let mut text = Vec::new();
        let mut block = Vec::new();
        for row in 0..rows {
            for array in
                arrays.iter().filter(|array| row < array.rows && text.len() < MOST_KEPT).collect::<Vec<_>>()
            {
                array.load(row..row + 1, &mut block)?;
                text.extend(array.value(&block).1);
                // A word keeps the arrays' cells apart.
                text.extend(if arrays.len() > 1 { &b" end\n"[..] } else { b"\n" });
            }
        }
        Ok(text)
    }
}

impl Arrays {
    fn new(all: Vec<NamedArray>, hints: &Hints, cancel: &Cancel) -> io::Result<Arrays> {
        let rows = count_puzzles(&all, hints)?;
        let first = all[0].1.as_ref().map_or_else(ToString::to_string, |array| array.header.to_string());
        let row_cells =
            |(_, array): &NamedArray| Some(array.as_ref().ok()?.header.shape.iter().skip(1).product::<u64>());
        let larger = all.iter().filter_map(row_cells).find_map(|cells| unsupported_size(cells as usize));
        let mut names = Vec::new();
        let mut arrays = Vec::new();
        let mut side_arrays = Vec::new();
        for (name, array) in all {
            match array {
                Ok(mut array) if array.rows == rows => {
                    array.holds_grids &= Role::of(&name) != Role::NoGrid;
                    names.push(name);
                    arrays.push(array);
                }
                _ => side_arrays.push(name),
            }
        }
        let mut survey = Survey::new(hints, names);
        let mut block = Vec::new();
        for row in (0..rows).take_while(|_| !arrays.is_empty()) {
            for (column, array) in arrays.iter().enumerate() {
                array.load(row..row + 1, &mut block)?;
                survey.see_column(column, array.look(&block));
                survey.see_text(column, &array.value(&block).1);
            }
            cancel.check_io()?;
            if survey.is_sure() {
                break;
            }
        }
        let is_usable = |columns: &Columns| {
            rows == 0 || survey.has_seen(Content::Status) && arrays[columns.puzzle.start].may_hold_puzzles()
        };
        let mut columns = survey.columns()?.filter(is_usable).ok_or_else(|| {
            bad_data(format!(
                "no puzzle found in {first}; {}",
                larger.unwrap_or_else(|| expected(hints.kind))
            ))
        })?;
        columns.puzzle_source.is_array = arrays[columns.puzzle.start].holds_grids;
        columns.solution_source.is_array =
            columns.solution.as_ref().is_some_and(|range| arrays[range.start].holds_grids);
        let is_grid = |column| {
            column == columns.puzzle.start
                || columns.solution == Some(column..column + 1) && !columns.solution_source.stays
        };
        columns.native_types = arrays
            .iter()
            .enumerate()
            .map(|(column, array)| array.native_type().filter(|_| !is_grid(column)))
            .collect();
        let status = columns.names.iter().position(|name| name == "status");
        Ok(Arrays { arrays, columns, side_arrays, status })
    }

    fn push<'a>(&self, line: u32, row_of: impl Fn(usize) -> &'a [u8], records: &mut Records) {
        let wants = records.wants;
        let first = self.columns.puzzle.start;
        if !(wants.kept || wants.stored || wants.texts != 0)
            && let Some(grid) = self.arrays[first].plain_grid(row_of(first))
            && (self.status.is_none() || !grid.is_blank())
        {
            return records.push_grid(line, grid, None);
        }
        let is_invalid =
            |status: usize| self.arrays[status].value(row_of(status)).1 == Status::Invalid.name().as_bytes();
        let puzzle = match self.arrays[first].grid(row_of(first)) {
            Ok(puzzle)
                if self.status.is_some_and(|status| {
                    puzzle.cells().iter().all(|&cell| cell == 0) && is_invalid(status)
                }) =>
            {
                Err(Flaw::MarkedInvalid)
            }
            puzzle => puzzle,
        };
        let is_native = |column: usize| wants.native && self.columns.native_types[column].is_some();
        for (column, array) in self.arrays.iter().enumerate().filter(|_| wants.kept) {
            let (kind, value) = if is_native(column) {
                (Kind::Native, row_of(column).to_vec())
            } else {
                array.value(row_of(column))
            };
            records.kept.push(KeptColumn::Column(column), kind, &value);
        }
        if wants.texts != 0 {
            for column in (0..self.arrays.len()).filter(|&column| wants.text_of(column)) {
                let (kind, value) = self.arrays[column].value(row_of(column));
                if value != b"null" || kind == Kind::Text {
                    records.texts.push(KeptColumn::Column(column), kind, &value);
                }
            }
            records.texts.end_row();
        }
        let solution = self.columns.solution.as_ref().map(|range| range.start);
        records.push(line, puzzle, || {
            match solution
                .map(|column| self.arrays[column].stored(row_of(column), ReplyReader::of(&self.columns)))
            {
                Some(stored)
                    if !self.columns.solution_source.is_tentative || stored.first.last.grid().is_some() =>
                {
                    stored
                }
                _ => Stored::NoColumn.into(),
            }
        });
        for (column, array) in self
            .arrays
            .iter()
            .enumerate()
            .filter(|(column, array)| wants.kept_grids && is_native(*column) && array.holds_grids)
        {
            records.look_for_kept_grid(KeptColumn::Column(column), &array.value(row_of(column)).1);
        }
    }
}

impl Table for Arrays {
    fn columns(&self) -> Columns {
        self.columns.clone()
    }

    fn rows(&self) -> u64 {
        self.arrays[0].rows
    }

    fn read(
        &self,
        rows: Range<u64>,
        chunk_rows: u64,
        wants: Wants,
        hand_over: HandOver<'_>,
    ) -> io::Result<()> {
        let is_wanted = |column: usize| {
            let is_solution = self.columns.solution == Some(column..column + 1);
            wants.kept
                || wants.text_of(column)
                || column == self.columns.puzzle.start
                || Some(column) == self.status
                || wants.stored && is_solution
        };
        let row_size: usize = (0..self.arrays.len())
            .filter(|&column| is_wanted(column))
            .map(|column| self.arrays[column].row_size)
            .sum();
        let step = (chunk_rows as usize).min(MOST_KEPT / row_size).max(1);
        let mut blocks = vec![Vec::new(); self.arrays.len()];
        for first in rows.clone().step_by(step) {
            let chunk = first..rows.end.min(first + step as u64);
            let mut records = Box::new(Records::wanting(wants, self.columns.kind));
            for column in (0..self.arrays.len()).filter(|&column| is_wanted(column)) {
                self.arrays[column].load(chunk.clone(), &mut blocks[column])?;
            }
            for name in self.side_arrays.iter().filter(|_| wants.kept && first == 0) {
                records.remark(
                    0,
                    &format!("the array {name:?} was not kept, as it is not one value for each puzzle"),
                );
            }
            for row in 0..(chunk.end - chunk.start) as usize {
                let row_of = |column: usize| {
                    &blocks[column][row * self.arrays[column].row_size..][..self.arrays[column].row_size]
                };
                self.push(row as u32, row_of, &mut records);
            }
            hand_over(records)?;
        }
        Ok(())
    }
}
