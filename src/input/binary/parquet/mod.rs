//! Parquet. Plain strings and lists of cells are read directly, and any other value as JSON.

mod footer;
mod nesting;
mod pages;
mod rows;
mod scalar;

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::{HandOver, MOST_KEPT, Table, Unpacked};
use crate::find::{Flaw, Stored, read_cell};
use crate::input::choose::{self, Survey};
use crate::input::json::{KeyIndex, MatchedRecord, keep};
use crate::input::{DeclaredCount, Hints, Records, Wants};
use crate::puzzle::any::Puzzle;
use crate::puzzle::cells::{Cells, read_plain_into};
use crate::reply::ReplyReader;
use crate::support::cancel::Cancel;
use crate::support::error::bad_data;
use crate::table::arrow_schema::duration_units;
use crate::table::columns::{Columns, Kept, KeptColumn, Kind};
use crate::table::names::Role;
use nesting::Nesting;
use pages::{Pages, guarded};
use rows::LoadedRows;

/// Each stretch passes over the headers of the pages before it, so a group must not have too many.
const MOST_STRETCHES_PER_GROUP: u64 = 256;

pub(super) struct ParquetFile(pub File);

struct ParquetTable {
    pages: Pages,
    /// By column.
    nestings: Vec<Nesting>,
    columns: Columns,
    index: KeyIndex,
}

impl ParquetFile {
    /// With each column's nesting.
    fn open(&self) -> io::Result<(Pages, Vec<Nesting>)> {
        let file = self.0.try_clone()?;
        let mut next_leaf = 0;
        let pages = guarded(|| Pages::open(file))?;
        let mut nestings: Vec<Nesting> = guarded(|| {
            let types = pages.metadata.file_metadata().schema().get_fields();
            Ok(types.iter().map(|column| Nesting::new(column, (0, 0), &mut next_leaf)).collect())
        })?;
        let units = duration_units(&footer::arrow_fields(&pages));
        if units.len() == next_leaf {
            nestings.iter_mut().for_each(|nesting| nesting.set_units(&units));
        }
        Ok((pages, nestings))
    }
}

impl Unpacked for ParquetFile {
    fn table(&self, hints: &Hints, cancel: &Cancel) -> io::Result<Arc<dyn Table>> {
        Ok(Arc::new(ParquetTable::new(self.open()?, hints, cancel)?))
    }

    fn as_text(&self, rows: u64) -> io::Result<Vec<u8>> {
        let (pages, nestings) = self.open()?;
        let types = guarded(|| Ok(pages.metadata.file_metadata().schema().get_fields()))?;
        let columns = || (0..nestings.len()).filter(|&column| Role::of(types[column].name()) != Role::NoGrid);
        let mut text = String::new();
        visit_first_rows((&pages, &nestings), rows, |loaded, row| {
            let values: Vec<String> = columns().map(|column| loaded.json(column, row, true).json).collect();
            text += &values.join(",");
            text += " end\n";
            text.len() < MOST_KEPT
        })?;
        Ok(text.into_bytes())
    }
}

/// Shows `visit` up to `most` rows, for as long as it returns `true`.
fn visit_first_rows(
    (pages, nestings): (&Pages, &[Nesting]),
    most: u64,
    mut visit: impl FnMut(&LoadedRows<'_>, usize) -> bool,
) -> io::Result<()> {
    guarded(|| {
        for group in pages.borders.windows(2).filter(|group| group[0] < group[1].min(most)) {
            let mut loaded = LoadedRows::new(pages, nestings, 0..nestings.len(), group[0])?;
            let mut left = group[1].min(most) - group[0];
            while left > 0 {
                let count = loaded.advance(left.min(64) as usize)?;
                if !(0..count).all(|row| visit(&loaded, row)) {
                    return Ok(());
                }
                left -= count as u64;
            }
        }
        Ok(())
    })
}

impl ParquetTable {
    fn new(
        (pages, nestings): (Pages, Vec<Nesting>),
        hints: &Hints,
        cancel: &Cancel,
    ) -> io::Result<ParquetTable> {
        let types = guarded(|| Ok(pages.metadata.file_metadata().schema().get_fields()))?;
        let names: Vec<String> = types.iter().map(|column| column.name().to_owned()).collect();
        let mut survey = Survey::new(hints, names.clone());
        let mut index = KeyIndex::new(&names);
        // A struct that is null in the first rows still has its keys.
        for (column, nesting) in nestings.iter().enumerate() {
            let leaves = pages.descriptors()[nesting.leaves.clone()].iter();
            leaves.flat_map(|leaf| leaf.path().parts()).for_each(|key| survey.see_key(column, key, b""));
        }
        visit_first_rows((&pages, &nestings), u64::MAX, |loaded, row| {
            loaded.with_record(
                (&names, hints.kind),
                |_| true,
                row,
                |record| record.show(&mut survey, &mut index),
            );
            !survey.is_sure() && cancel.check().is_ok()
        })?;
        cancel.check_io()?;
        let has_no_rows = pages.borders.last() == Some(&0) && !names.is_empty();
        let of_no_rows = || has_no_rows.then(|| Columns::new(hints.kind, names.clone(), 0, None));
        let no_puzzle =
            || bad_data(format!("no puzzle found; the columns are {}", choose::list(names.iter())));
        let mut columns = survey.columns()?.or_else(of_no_rows).ok_or_else(no_puzzle)?;
        guarded(|| footer::describe(&pages, &nestings, &mut columns))?;
        Ok(ParquetTable { pages, nestings, columns, index })
    }

    fn holds_grids(&self, column: usize, with_solutions: bool) -> bool {
        self.columns.puzzle.contains(&column)
            || with_solutions && self.columns.solution.as_ref().is_some_and(|range| range.contains(&column))
    }

    fn wanted_columns(&self, wants: Wants) -> impl Iterator<Item = usize> {
        (0..self.nestings.len()).filter(move |&column| {
            wants.kept || wants.text_of(column) || self.holds_grids(column, wants.stored)
        })
    }

    /// Returns whether the text lost anything.
    fn keep_as_text(&self, loaded: &LoadedRows<'_>, (column, row): (usize, usize), kept: &mut Kept) -> bool {
        let kept_column = KeptColumn::Column(column);
        let holds_grids = self.holds_grids(column, true);
        if let Some(leaf) = loaded.text_leaf(column, holds_grids) {
            leaf.value(row).into_iter().for_each(|text| kept.push(kept_column, Kind::Text, text));
            return false;
        }
        let value = loaded.json(column, row, holds_grids);
        keep(kept, kept_column, &value.json);
        value.is_lossy
    }

    fn keep(&self, loaded: &LoadedRows<'_>, row: usize, scratch: &mut Vec<u8>, records: &mut Records) {
        for (column, nesting) in self.nestings.iter().enumerate() {
            if records.wants.native {
                scratch.clear();
                loaded.leaves[nesting.leaves.clone()]
                    .iter()
                    .for_each(|leaf| leaf.serialise_row(row, scratch));
                records.kept.push(KeptColumn::Column(column), Kind::Native, scratch);
            } else if self.keep_as_text(loaded, (column, row), &mut records.kept) {
                let cause =
                    format!("{:?} is not UTF-8, and could not be kept as it is", self.columns.names[column]);
                records.remark(records.lines.len() as u32, &cause);
            }
        }
    }

    fn push(&self, loaded: &LoadedRows<'_>, rows: usize, records: &mut Records) {
        let columns = &self.columns;
        let wants = records.wants;
        let mut scratch = Vec::new();
        let solutions = columns.solution.as_ref().filter(|_| wants.stored);
        let kind = columns.kind;
        let text_leaf =
            |range: &Range<usize>| loaded.text_leaf(range.start, true).filter(|_| range.len() == 1);
        let puzzle_texts = text_leaf(&columns.puzzle).filter(|_| columns.puzzle_source.path.is_none());
        let solution_texts = solutions.and_then(text_leaf);
        // Where nothing else is wanted, a grid goes straight to its place.
        let plain_texts =
            puzzle_texts.filter(|_| solutions.is_none() && !wants.kept_grids && !kind.has_candidates());
        let quick_puzzle = |row: usize| -> Option<Result<Puzzle, Flaw>> {
            match puzzle_texts {
                Some(texts) => Some(read_cell(texts.value(row).unwrap_or(&[]), kind)),
                None => columns
                    .puzzle_source
                    .path
                    .is_none()
                    .then(|| loaded.cells(&columns.puzzle, row, kind).map(Ok))?,
            }
        };
        let reader = ReplyReader::of(columns);
        let quick_stored = |row: usize| match (solutions, solution_texts) {
            (None, _) => Some(Stored::NoColumn.into()),
            _ if columns.solution_source.is_tentative || columns.solution_source.path.is_some() => None,
            (_, Some(texts)) => Some(reader.string(texts.value(row).unwrap_or(&[]))),
            (Some(range), None) => {
                loaded.cells(range, row, kind).map(|read| reader.bare(Stored::Grid(read.givens)).into())
            }
        };
        let grid = &mut Cells::blank(kind.shape())[..];
        for row in 0..rows {
            if wants.kept {
                self.keep(loaded, row, &mut scratch, records);
            }
            if wants.texts != 0 {
                for column in (0..self.nestings.len()).filter(|&column| wants.text_of(column)) {
                    self.keep_as_text(loaded, (column, row), &mut records.texts);
                }
                records.texts.end_row();
            }
            let line = records.lines.len() as u32;
            if let Some(text) = plain_texts.and_then(|texts| texts.value(row))
                && text.len() == kind.width()
                && kind.symbols().are_usual()
                && read_plain_into(kind.shape(), text, grid)
            {
                records.push_grid(line, grid, None);
                continue;
            }
            let (puzzle, stored) = quick_puzzle(row).zip(quick_stored(row)).unwrap_or_else(|| {
                let is_wanted = |column| self.holds_grids(column, wants.stored);
                loaded.with_record((&columns.names, kind), is_wanted, row, |record| {
                    let record = MatchedRecord::new(record, columns, &self.index);
                    record.note_rules(records);
                    (
                        record.puzzle(),
                        if wants.stored { record.solution().0 } else { Stored::NoColumn.into() },
                    )
                })
            });
            records.push(line, puzzle, || stored);
            // A native list of cells does not show its grid as text.
            for column in (0..if wants.kept_grids && wants.native { self.nestings.len() } else { 0 })
                .filter(|&column| loaded.text_leaf(column, true).is_none())
            {
                records.look_for_kept_grid(
                    KeptColumn::Column(column),
                    loaded.json(column, row, true).json.as_bytes(),
                );
            }
        }
    }
}

impl Table for ParquetTable {
    fn columns(&self) -> Columns {
        self.columns.clone()
    }

    fn rows(&self) -> u64 {
        self.pages.borders[self.pages.borders.len() - 1]
    }

    fn border(&self, row: u64) -> u64 {
        self.pages.borders[self.pages.borders.partition_point(|&border| border < row)]
    }

    fn wrong_count(&self) -> Option<DeclaredCount> {
        let count = self.pages.metadata.file_metadata().num_rows().max(0) as u64;
        (count != self.rows()).then_some(DeclaredCount { count, place: "the footer" })
    }

    /// Stretches end with the pages of the puzzle column. A page of lists does not say how many rows
    /// it has, so then a stretch is a whole row group.
    fn stretch_ends(&self, first: u64, chunk_rows: u64, wants: Wants) -> io::Result<Vec<u64>> {
        let group = self.pages.group_of(first);
        let mut row = self.pages.borders[group];
        let end = self.pages.borders[group + 1];
        let mut leaves = self.wanted_columns(wants).flat_map(|column| self.nestings[column].leaves.clone());
        let least = (4 * chunk_rows).max((end - row) / MOST_STRETCHES_PER_GROUP);
        let mut ends = Vec::new();
        if leaves.all(|leaf| self.pages.descriptors()[leaf].max_rep_level() == 0) {
            for length in guarded(|| {
                self.pages.page_lengths(group, self.nestings[self.columns.puzzle.start].leaves.start)
            })? {
                row = row.saturating_add(length);
                ends.extend(
                    Some(row).filter(|&row| {
                        row < end && row >= ends.last().unwrap_or(&first).saturating_add(least)
                    }),
                );
            }
        }
        ends.push(end);
        Ok(ends)
    }

    fn read(
        &self,
        rows: Range<u64>,
        chunk_rows: u64,
        wants: Wants,
        hand_over: HandOver<'_>,
    ) -> io::Result<()> {
        let mut loaded =
            guarded(|| LoadedRows::new(&self.pages, &self.nestings, self.wanted_columns(wants), rows.start))?;
        let mut left = rows.end - rows.start;
        while left > 0 {
            let mut records = Box::new(Records::wanting(wants, self.columns.kind));
            let size = left.min(chunk_rows) as usize;
            let mut bytes_read = 0;
            while records.puzzles.len() < size && bytes_read < MOST_KEPT {
                guarded(|| {
                    let rows = loaded.advance(size - records.puzzles.len())?;
                    self.push(&loaded, rows, &mut records);
                    Ok(())
                })?;
                bytes_read += loaded.size();
            }
            left -= records.puzzles.len() as u64;
            hand_over(records)?;
        }
        Ok(())
    }
}
