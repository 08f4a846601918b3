//! Some rows of one row group, and the grids and values in them.

use std::borrow::Cow;
use std::ops::Range;

use parquet::column::reader::ColumnReader;
use parquet::errors::Result;

use super::nesting::{Assembly, Nesting};
use super::pages::Pages;
use super::scalar::{is_binary, is_string, number};
use crate::find::{CellList, cell_of_number, single_cell};
use crate::input::binary::MOST_KEPT;
use crate::input::json::JsonRecord;
use crate::puzzle::any::Puzzle;
use crate::puzzle::kind::PuzzleKind;
use crate::table::parquet_leaf::Leaf;

pub(super) struct LoadedRows<'a> {
    pages: &'a Pages,
    nestings: &'a [Nesting],
    /// Each with its leaf.
    readers: Vec<(usize, ColumnReader)>,
    pub leaves: Vec<Leaf>,
    /// How many rows the next read may take. It starts small, since a few bytes of a file can stand
    /// for very many.
    step: usize,
}

impl<'a> LoadedRows<'a> {
    /// Ready to read `columns` from the row `first` to the end of its group.
    pub fn new(
        pages: &'a Pages,
        nestings: &'a [Nesting],
        columns: impl Iterator<Item = usize>,
        first: u64,
    ) -> Result<LoadedRows<'a>> {
        let wanted = columns.flat_map(|column| nestings[column].leaves.clone());
        let readers =
            wanted.map(|leaf| Ok((leaf, pages.column_reader(leaf, first)?))).collect::<Result<_>>()?;
        Ok(LoadedRows {
            pages,
            nestings,
            readers,
            leaves: pages.descriptors().iter().map(|leaf| Leaf::new(leaf)).collect(),
            step: 2,
        })
    }

    /// Replaces the rows with the next, and says how many they are: from 1 to `most`.
    pub fn advance(&mut self, most: usize) -> Result<usize> {
        let count = self.step.min(most);
        self.readers.iter_mut().try_for_each(|(leaf, reader)| self.leaves[*leaf].read(reader, count))?;
        self.step = (count * MOST_KEPT / self.size().max(1)).clamp(1, 8 * self.step).min(1 << 16);
        Ok(count)
    }

    /// Of the rows in hand, in bytes.
    pub fn size(&self) -> usize {
        self.readers.iter().map(|(leaf, _)| self.leaves[*leaf].size()).sum()
    }

    pub fn json(&self, column: usize, row: usize, may_be_text: bool) -> Assembly<'_> {
        Assembly::of(&self.nestings[column], (self.pages.descriptors(), &self.leaves), row, may_be_text)
    }

    /// Gives `visit` a row as a JSON record. The columns that are not `wanted` are null.
    pub fn with_record<T>(
        &self,
        (names, kind): (&[String], PuzzleKind),
        wanted: impl Fn(usize) -> bool,
        row: usize,
        visit: impl FnOnce(&JsonRecord<'_>) -> T,
    ) -> T {
        let value = |column| {
            if wanted(column) { Cow::Owned(self.json(column, row, true).json) } else { Cow::Borrowed("null") }
        };
        let values: Vec<Cow<'_, str>> = (0..names.len()).map(value).collect();
        let members = names.iter().zip(&values).map(|(name, json)| (Cow::Borrowed(name.as_str()), &**json));
        visit(&JsonRecord { members: members.collect(), is_tuple: false, kind })
    }

    /// The leaf of a column that is plain text, or bytes if `may_be_binary`.
    pub fn text_leaf(&self, column: usize, may_be_binary: bool) -> Option<&Leaf> {
        let leaf = self.nestings[column].leaves.clone().next()?;
        let descriptor = &self.pages.descriptors()[leaf];
        let is_flat = descriptor.path().parts().len() == 1 && descriptor.max_rep_level() == 0;
        (is_flat && (is_string(descriptor) || may_be_binary && is_binary(descriptor)))
            .then(|| &self.leaves[leaf])
    }

    /// The quick way to read a list of cells, or a column for each. `None` for anything else.
    pub fn cells(&self, columns: &Range<usize>, row: usize, kind: PuzzleKind) -> Option<Puzzle> {
        let mut cells = CellList::new(kind);
        let side = kind.side();
        let whole = kind.cells();
        for leaf in self.nestings[columns.start].leaves.start..self.nestings[columns.end - 1].leaves.end {
            let descriptor = &self.pages.descriptors()[leaf];
            let values = &self.leaves[leaf];
            let physical = descriptor.physical_type();
            let deepest = descriptor.max_rep_level();
            for entry in values.entries(row) {
                let starts_row = values.levels(entry).1 < deepest;
                if deepest > 1 && starts_row != cells.count.is_multiple_of(side) || cells.count == whole {
                    return None;
                }
                let cell = values
                    .value(entry)
                    .map_or_else(|| single_cell(b"", kind), |bytes| cell_of_number(number(physical, bytes)?));
                cells.push(cell?);
            }
        }
        (cells.count == whole).then(|| cells.finish().ok())?
    }
}
