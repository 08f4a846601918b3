//! One NumPy array in a file, read a block of rows at a time.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;

use half::f16;

use crate::find::{CellList, Content, Flaw, Look, Stored, cell_of_number, read_cell};
use crate::puzzle::any::Puzzle;
use crate::puzzle::cells::CellSlice;
use crate::puzzle::grid::NO_PUZZLE;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::pencilmarks::{PLACES, Pencilmarks};
use crate::puzzle::symbols::Pen;
use crate::reply::{Replies, ReplyReader};
use crate::support::error::bad_data;
use crate::support::shared_file::SharedFile;
use crate::table::columns::{Kind, NativeType};
use crate::table::npy_header::NpyHeader;

const LONGEST_ROW: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Int,
    Uint,
    Float,
    Bool,
    UnicodeStr,
    ByteStr,
}

/// The kind and size in bytes of an item, and whether it is big-endian.
fn parse_dtype(dtype: &str) -> Option<(Item, usize, bool)> {
    let (kind, size) = dtype.strip_prefix(['<', '>', '|', '=']).unwrap_or(dtype).split_at_checked(1)?;
    let (item, size) = match (kind, size.parse().ok()?) {
        ("i", size @ (1 | 2 | 4 | 8)) => (Item::Int, size),
        ("u", size @ (1 | 2 | 4 | 8)) => (Item::Uint, size),
        ("f", size @ (2 | 4 | 8)) => (Item::Float, size),
        ("b", 1) => (Item::Bool, 1),
        ("U", size @ 1..=LONGEST_ROW) => (Item::UnicodeStr, 4 * size),
        ("S" | "a", size @ 1..) => (Item::ByteStr, size),
        _ => return None,
    };
    (size <= LONGEST_ROW).then_some((item, size, dtype.starts_with('>')))
}

pub(super) struct Array {
    /// At the start of the data.
    file: SharedFile,
    pub header: NpyHeader,
    pub rows: u64,
    row_shape: Vec<u64>,
    /// In bytes.
    pub row_size: usize,
    item: Item,
    item_size: usize,
    is_big_endian: bool,
    kind: PuzzleKind,
    pub holds_grids: bool,
}

impl Array {
    /// Only the header, for an array whose type or shape we cannot read.
    pub fn open(file: File, kind: PuzzleKind) -> io::Result<Result<Array, NpyHeader>> {
        let mut file = SharedFile::new(file)?;
        let header = NpyHeader::read(&mut file)?;
        let side = kind.side() as u64;
        let cells = kind.cells() as u64;
        let (rows, row_shape) = match &header.shape[..] {
            one if one == [side, side] => (1, one.to_vec()),
            [rows, row_shape @ ..] => (*rows, row_shape.to_vec()),
            [] => return Ok(Err(header)),
        };
        let Some((item, item_size, is_big_endian)) = parse_dtype(&header.dtype) else {
            return Ok(Err(header));
        };
        let is_text = matches!(item, Item::UnicodeStr | Item::ByteStr);
        let row_size = row_shape.iter().fold(item_size as u64, |size, &length| size.saturating_mul(length));
        if !(1..=LONGEST_ROW as u64).contains(&row_size) || is_text && !row_shape.is_empty() {
            return Ok(Err(header));
        }
        let end = u128::from(file.position) + u128::from(rows) * u128::from(row_size);
        if end > file.length.into() {
            return Err(bad_data("the NumPy data is cut off"));
        } else if end < file.length.into() {
            return Err(bad_data(
                "more data follows the NumPy array, as when it is saved twice to one file; save one array",
            ));
        }
        let holds_marks = kind.has_candidates() && matches!(row_shape[..], [729] | [81, 9] | [9, 9, 9]);
        let holds_grids =
            (row_shape == [cells] || row_shape == [side, side] || holds_marks) && item != Item::Bool;
        Ok(Ok(Array {
            file,
            header,
            rows,
            row_shape,
            row_size: row_size as usize,
            item,
            item_size,
            is_big_endian,
            kind,
            holds_grids,
        }))
    }

    /// `None` for strings, whose width another input may not share.
    pub fn native_type(&self) -> Option<NativeType> {
        let native = NativeType::Numpy {
            dtype: self.header.dtype.clone(),
            shape: self.row_shape.clone(),
            size: self.row_size,
        };
        (!matches!(self.item, Item::UnicodeStr | Item::ByteStr)).then_some(native)
    }

    pub fn may_hold_puzzles(&self) -> bool {
        self.holds_grids || self.native_type().is_none()
    }

    /// Replaces `block` with some rows, in C order.
    pub fn load(&self, rows: Range<u64>, block: &mut Vec<u8>) -> io::Result<()> {
        let count = (rows.end - rows.start) as usize;
        let size = self.item_size;
        let start = self.file.position;
        block.resize(count * self.row_size, 0);
        if !self.header.is_fortran {
            return self.file.at(start + rows.start * self.row_size as u64).read_exact(block);
        }
        let mut column = vec![0; count * size];
        for index in 0..self.row_size / size {
            // In Fortran's order the first index runs fastest.
            let reverse =
                |(place, rest): (u64, u64), &length: &u64| (place * length + rest % length, rest / length);
            let (place, _) = self.row_shape.iter().rev().fold((0, index as u64), reverse);
            self.file.at(start + (place * self.rows + rows.start) * size as u64).read_exact(&mut column)?;
            for (row, item) in block.chunks_mut(self.row_size).zip(column.chunks(size)) {
                row[index * size..][..size].copy_from_slice(item);
            }
        }
        Ok(())
    }

    fn unsigned(&self, item: &[u8]) -> u64 {
        let append = |value: u64, &byte: &u8| value << 8 | u64::from(byte);
        if self.is_big_endian { item.iter().fold(0, append) } else { item.iter().rfold(0, append) }
    }

    fn signed(&self, item: &[u8]) -> i64 {
        let spare_bits = 64 - 8 * item.len();
        (self.unsigned(item) << spare_bits) as i64 >> spare_bits
    }

    fn number(&self, item: &[u8]) -> f64 {
        match self.item {
            Item::Float if item.len() == 2 => f16::from_bits(self.unsigned(item) as u16).into(),
            Item::Float if item.len() == 4 => f32::from_bits(self.unsigned(item) as u32).into(),
            Item::Float => f64::from_bits(self.unsigned(item)),
            Item::Int => self.signed(item) as f64,
            _ => self.unsigned(item) as f64,
        }
    }

    fn json(&self, item: &[u8]) -> String {
        match self.item {
            Item::Bool => (item[0] != 0).to_string(),
            Item::Float if item.len() == 2 => super::half_json(f16::from_f64(self.number(item))),
            Item::Float if item.len() == 4 => super::float_json(self.number(item) as f32),
            Item::Float => super::float_json(self.number(item)),
            Item::Int => self.signed(item).to_string(),
            _ => self.unsigned(item).to_string(),
        }
    }

    /// The usual row: a byte for each cell.
    #[inline(always)]
    pub fn plain_grid<'a>(&self, row: &'a [u8]) -> Option<&'a [u8]> {
        let may_be_plain = self.holds_grids && !self.kind.has_candidates() && row.len() == self.kind.cells();
        (may_be_plain && row.highest() <= self.kind.side()).then_some(row)
    }

    pub fn grid(&self, row: &[u8]) -> Result<Puzzle, Flaw> {
        if let Some(grid) = self.plain_grid(row) {
            return Ok(Puzzle::new(self.kind.shape(), grid.into()));
        }
        let items = row.chunks(self.item_size);
        if !self.holds_grids {
            return read_cell(&self.value(row).1, self.kind);
        } else if items.len() == PLACES && self.number(&row[..self.item_size]) == f64::from(NO_PUZZLE) {
            return Err(Flaw::MarkedMissing);
        } else if items.len() == PLACES {
            let place = |item: &[u8]| cell_of_number(self.number(item)).map_or(u8::MAX, |cell| cell as u8);
            let places = std::array::from_fn(|at| place(&row[at * self.item_size..][..self.item_size]));
            return Pencilmarks::of_places(places).map(Puzzle::from).map_err(Flaw::Misplaced);
        }
        self.cells(row).finish()
    }

    fn cells(&self, row: &[u8]) -> CellList {
        let mut cells = CellList::new(self.kind);
        for number in row.chunks(self.item_size).map(|item| self.number(item)) {
            cells.push_or_stray(cell_of_number(number), || number.to_string());
        }
        cells
    }

    pub fn stored(&self, row: &[u8], reader: ReplyReader<'_>) -> Replies {
        if let Some(grid) = self.plain_grid(row).filter(|grid| !grid.is_blank()) {
            return reader.bare(Stored::Grid(grid.into())).into();
        }
        match self.holds_grids.then(|| self.grid(row)) {
            None => match self.value(row) {
                (Kind::Json, json) => reader.json(&String::from_utf8_lossy(&json)),
                (_, text) => reader.table_cell(&text),
            },
            Some(Ok(read)) if read.givens.is_blank() => Stored::Empty.into(),
            Some(Ok(read)) => reader.bare(Stored::Grid(read.givens)).into(),
            Some(Err(_)) => reader.bare(self.cells(row).into_stored()).into(),
        }
    }

    pub fn look(&self, row: &[u8]) -> Look {
        match self.holds_grids.then(|| self.grid(row)) {
            // It may stand for a missing solution, and so says little.
            Some(Ok(read)) if read.givens.is_blank() && read.candidates.is_none() => Content::Damaged.into(),
            Some(grid) => Look::of_grid(grid),
            None if self.row_shape.is_empty() => Look::of_text(&self.value(row).1, self.kind),
            None if self.row_size / self.item_size >= self.kind.cells() => Content::ManyDigits.into(),
            None => Content::Number.into(),
        }
    }

    /// A row as text, or as JSON.
    pub fn value(&self, row: &[u8]) -> (Kind, Vec<u8>) {
        match self.item {
            Item::UnicodeStr => {
                let characters = row
                    .chunks(4)
                    .map(|code| char::from_u32(self.unsigned(code) as u32).unwrap_or('\u{fffd}'));
                (Kind::Text, characters.collect::<String>().trim_end_matches('\0').into())
            }
            Item::ByteStr => {
                let padding = row.iter().rev().take_while(|&&byte| byte == 0).count();
                (Kind::Text, row[..row.len() - padding].to_vec())
            }
            _ => {
                if let Some(Ok(grid)) = self.holds_grids.then(|| self.grid(row)) {
                    return (Kind::Text, Pen::of(self.kind.symbols()).to_text(grid.cells()).into());
                }
                let items: Vec<String> = row.chunks(self.item_size).map(|item| self.json(item)).collect();
                let nest = |items: Vec<String>, &length: &u64| {
                    items.chunks(length as usize).map(|list| format!("[{}]", list.join(","))).collect()
                };
                (Kind::Json, self.row_shape.iter().rev().fold(items, nest).concat().into())
            }
        }
    }
}
