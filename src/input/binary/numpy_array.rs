//! One NumPy array in a file, read a block of rows at a time.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use crate::input::choose::Content;
use crate::input::records::Stored;
use crate::input::text::{content, read_cell, read_stored};
use crate::puzzle::grid::{CELLS, Grid};
use crate::support::error::bad_data;
use crate::table::columns::Kind;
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
        ("f", size @ (4 | 8)) => (Item::Float, size),
        ("b", 1) => (Item::Bool, 1),
        ("U", size @ 1..=LONGEST_ROW) => (Item::UnicodeStr, 4 * size),
        ("S" | "a", size @ 1..) => (Item::ByteStr, size),
        _ => return None,
    };
    (size <= LONGEST_ROW).then_some((item, size, dtype.starts_with('>')))
}

pub(super) struct Array {
    file: File,
    data_start: u64,
    pub rows: u64,
    pub description: String,
    /// Items in a row.
    width: usize,
    /// For each item of a row, its place in the file's order, if that is Fortran's.
    fortran_places: Option<Vec<u64>>,
    item: Item,
    item_size: usize,
    is_big_endian: bool,
    holds_grids: bool,
    /// The rows in hand, in C order.
    block: Vec<u8>,
}

impl Array {
    pub fn open(mut file: File) -> io::Result<Array> {
        let header = NpyHeader::read(&mut file)?;
        let description = header.to_string();
        let unusable = || {
            bad_data(format!("the array is {description}; expected integers of shape (N, 81) or (N, 9, 9)"))
        };
        let (item, item_size, is_big_endian) = parse_dtype(&header.dtype).ok_or_else(unusable)?;
        let (rows, row_shape) = match &header.shape[..] {
            one_grid @ [9, 9] => (1, one_grid),
            [rows, row_shape @ ..] => (*rows, row_shape),
            [] => return Err(unusable()),
        };
        let holds_grids =
            !matches!(item, Item::UnicodeStr | Item::ByteStr) && matches!(row_shape, [81] | [9, 9]);
        if !holds_grids && !row_shape.is_empty() {
            return Err(unusable());
        }
        let width = if holds_grids { CELLS } else { 1 };
        let data_start = file.stream_position()?;
        if u128::from(file.metadata()?.len())
            < u128::from(data_start) + u128::from(rows) * (width * item_size) as u128
        {
            return Err(bad_data("the NumPy data is cut off"));
        }
        let place = |cell: u64| if row_shape.len() == 2 { cell % 9 * 9 + cell / 9 } else { cell };
        Ok(Array {
            file,
            data_start,
            rows,
            width,
            fortran_places: header.is_fortran.then(|| (0..width as u64).map(place).collect()),
            item,
            item_size,
            is_big_endian,
            holds_grids,
            description,
            block: Vec::new(),
        })
    }

    pub fn load(&mut self, rows: Range<u64>) -> io::Result<()> {
        let (count, size) = ((rows.end - rows.start) as usize, self.item_size);
        self.block.resize(count * self.width * size, 0);
        let Some(places) = &self.fortran_places else {
            self.file.seek(SeekFrom::Start(self.data_start + rows.start * (self.width * size) as u64))?;
            return self.file.read_exact(&mut self.block);
        };
        let mut column = vec![0; count * size];
        for (index, place) in places.iter().enumerate() {
            self.file
                .seek(SeekFrom::Start(self.data_start + (place * self.rows + rows.start) * size as u64))?;
            self.file.read_exact(&mut column)?;
            for (row, item) in self.block.chunks_mut(self.width * size).zip(column.chunks(size)) {
                row[index * size..][..size].copy_from_slice(item);
            }
        }
        Ok(())
    }

    /// The bytes of a loaded row, counted from the first that was loaded.
    fn row(&self, row: usize) -> &[u8] {
        &self.block[row * self.width * self.item_size..][..self.width * self.item_size]
    }

    fn unsigned(&self, item: &[u8]) -> u64 {
        let append = |value: u64, &byte: &u8| value << 8 | u64::from(byte);
        if self.is_big_endian { item.iter().fold(0, append) } else { item.iter().rfold(0, append) }
    }

    fn float(&self, item: &[u8]) -> f64 {
        let bits = self.unsigned(item);
        if item.len() == 4 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
    }

    /// `None` for a float that is not whole.
    fn integer(&self, item: &[u8]) -> Option<i128> {
        let spare_bits = 64 - 8 * item.len();
        match self.item {
            Item::Int => Some(((self.unsigned(item) << spare_bits) as i64 >> spare_bits).into()),
            Item::Float => {
                Some(self.float(item)).filter(|value| value.fract() == 0.0).map(|value| value as i128)
            }
            _ => Some(self.unsigned(item).into()),
        }
    }

    pub fn grid(&self, row: usize) -> Result<Grid, String> {
        if !self.holds_grids {
            return read_cell(&self.value(row).1);
        } else if self.item_size == 1 && self.item == Item::Uint {
            return Grid::from_cells(self.row(row)).map_err(|error| error.to_string());
        }
        let mut cells = [0; CELLS];
        for (index, (cell, item)) in cells.iter_mut().zip(self.row(row).chunks(self.item_size)).enumerate() {
            *cell = self.integer(item).ok_or_else(|| format!("cell {} is not a whole number", index + 1))?;
        }
        Grid::from_integers(&cells).map_err(|error| error.to_string())
    }

    pub fn stored(&self, row: usize) -> Stored {
        match self.holds_grids.then(|| self.grid(row)) {
            None => read_stored(&self.value(row).1),
            Some(Ok(Grid::EMPTY)) => Stored::Empty,
            Some(grid) => grid.map_or(Stored::Unreadable, Stored::Grid),
        }
    }

    /// What the array holds, going by its first loaded row if it has one.
    pub fn content(&self) -> Content {
        match (self.block.is_empty(), self.holds_grids) {
            (true, true) => Content::Damaged,
            (true, false) => Content::Other,
            (false, true) => self.grid(0).map_or(Content::Damaged, |grid| Content::of_grid(&grid)),
            (false, false) => content(&self.value(0).1),
        }
    }

    /// A row as text, or as JSON.
    pub fn value(&self, row: usize) -> (Kind, Vec<u8>) {
        let bytes = self.row(row);
        let number = |item: &[u8]| match self.item {
            Item::Bool => (item[0] != 0).to_string(),
            Item::Float => serde_json::Value::from(self.float(item)).to_string(),
            _ => self.integer(item).unwrap_or(0).to_string(),
        };
        match self.item {
            Item::UnicodeStr => {
                let characters = bytes
                    .chunks(4)
                    .map(|code| char::from_u32(self.unsigned(code) as u32).unwrap_or('\u{fffd}'));
                (Kind::Text, characters.collect::<String>().trim_end_matches('\0').into())
            }
            Item::ByteStr => (Kind::Text, bytes.iter().copied().take_while(|&byte| byte != 0).collect()),
            _ if !self.holds_grids => (Kind::Json, number(bytes).into()),
            _ => match self.grid(row) {
                Ok(grid) => (Kind::Text, grid.to_text(b'.').into()),
                Err(_) => (
                    Kind::Json,
                    format!("[{}]", bytes.chunks(self.item_size).map(number).collect::<Vec<_>>().join(","))
                        .into(),
                ),
            },
        }
    }
}
