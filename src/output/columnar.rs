//! How a column of a binary format travels from a worker to its writer. NumPy's values of a fixed
//! size go as the file will hold them, but for an archive's grids. Any other value is its length and
//! its bytes.

use wide::u16x8;

use super::field::ValueType;
use super::plan::Column;
use crate::puzzle::grid::{CELLS, NO_PUZZLE};
use crate::puzzle::shape::Shape;
use crate::puzzle::symbols::Pen;
use crate::table::columns::{Kind, NativeType, Value, from_tenths};
use crate::table::format::Format;

const MISSING: u32 = u32::MAX;
const HALF: usize = CELLS.div_ceil(2);

#[derive(Clone, Copy)]
pub(super) enum Packing {
    /// With the size of a value, and the byte that fills a missing one.
    Fixed(usize, u8),
    /// A 9x9 grid with two cells in each byte, since it will wait in a temporary file. With the byte that
    /// fills a missing one.
    Halved(u8),
    Counted,
}

/// Appends the text of each of the grids that lie end to end, with `before` and `after` around it.
#[inline(always)]
pub(super) fn push_texts(
    grids: &[u8],
    shape: Shape,
    (before, after): (&[u8], &[u8]),
    pen: Pen,
    out: &mut Vec<u8>,
) {
    shape.specialised(
        #[inline(always)]
        |shape| {
            let cells = shape.cells();
            let size = before.len() + cells + after.len();
            // A few at a time, so that the bytes are still in the first-level cache when written again.
            for grids in grids.chunks(64 * cells) {
                let start = out.len();
                out.resize(start + grids.len() / cells * size, 0);
                for (framed, grid) in out[start..].chunks_exact_mut(size).zip(grids.chunks_exact(cells)) {
                    framed[..before.len()].copy_from_slice(before);
                    pen.write(grid, &mut framed[before.len()..]);
                    framed[before.len() + cells..].copy_from_slice(after);
                }
            }
        },
    );
}

/// As [`push_texts`], for one.
#[inline(always)]
pub(super) fn push_text(grid: &[u8], pen: Pen, out: &mut Vec<u8>) {
    let start = out.len();
    match grid.len() {
        CELLS => out.extend_from_slice(&[0; CELLS]),
        cells => out.resize(start + cells, 0),
    }
    pen.write(grid, &mut out[start..]);
}

/// Vector instructions cover a half in these steps, of which the last overlaps.
const STEPS: [usize; 3] = [0, 16, HALF - 16];

fn sixteen(bytes: &[u8], start: usize) -> u16x8 {
    bytemuck::pod_read_unaligned(&bytes[start..start + 16])
}

/// The first cells go in the low bits and the last in the high. The middle cell is in both.
fn push_halved(grids: &[u8], out: &mut Vec<u8>) {
    let grids = grids.as_chunks::<CELLS>().0;
    let start = out.len();
    out.resize(start + grids.len() * HALF, 0);
    for (halved, grid) in out[start..].as_chunks_mut::<HALF>().0.iter_mut().zip(grids) {
        for step in STEPS {
            let both = sixteen(grid, step) | sixteen(grid, CELLS - HALF + step) << 4_u16;
            halved[step..step + 16].copy_from_slice(bytemuck::bytes_of(&both));
        }
    }
}

/// Appends the cells of the grids of a halved column.
pub(super) fn push_whole(halved: &[u8], out: &mut Vec<u8>) {
    for grids in halved.as_chunks::<HALF>().0.chunks(64) {
        let start = out.len();
        out.resize(start + grids.len() * CELLS, 0);
        for (cells, halved) in out[start..].as_chunks_mut::<CELLS>().0.iter_mut().zip(grids) {
            for (first, shift) in [(0, 0_u16), (CELLS - HALF, 4)] {
                for step in STEPS {
                    let half = sixteen(halved, step) >> shift & u16x8::splat(0x0f0f);
                    cells[first + step..][..16].copy_from_slice(bytemuck::bytes_of(&half));
                }
            }
            if halved[0] == NO_PUZZLE {
                cells.fill(NO_PUZZLE);
            }
        }
    }
}

impl Packing {
    pub fn of(column: &Column, format: Format) -> Packing {
        let filler = if column.value_type == ValueType::Puzzle { NO_PUZZLE } else { 0 };
        match (&column.native, column.value_type) {
            _ if format == Format::Parquet => Packing::Counted,
            (Some(NativeType::Numpy { size, .. }), _) => Packing::Fixed(*size, 0),
            (_, grid) if grid.is_grid() && format == Format::Npz && column.width == CELLS => {
                Packing::Halved(filler)
            }
            (_, ValueType::Puzzle | ValueType::Answer | ValueType::List) => {
                Packing::Fixed(column.width, filler)
            }
            (_, ValueType::Integer) => Packing::Fixed(size_of::<i64>(), 0xff),
            // A float of all ones is NaN.
            (_, ValueType::Tenths) => Packing::Fixed(size_of::<f64>(), 0xff),
            (_, ValueType::Flag) => Packing::Fixed(1, 0),
            (_, ValueType::Word(_) | ValueType::Text) => Packing::Counted,
        }
    }

    /// A counted grid goes as text.
    #[inline(always)]
    pub fn push_grids(self, grids: &[u8], shape: Shape, pen: Pen, out: &mut Vec<u8>) {
        match self {
            Packing::Counted => {
                push_texts(grids, shape, (&(shape.cells() as u32).to_le_bytes(), &[]), pen, out)
            }
            Packing::Halved(_) => push_halved(grids, out),
            Packing::Fixed(..) => out.extend_from_slice(grids),
        }
    }

    /// Returns the size of the value.
    #[inline(always)]
    pub fn push(self, value: Value<'_>, pen: Pen, out: &mut Vec<u8>) -> usize {
        let mut push = |bytes: &[u8]| {
            if let Packing::Counted = self {
                out.extend((bytes.len() as u32).to_le_bytes());
            }
            out.extend_from_slice(bytes);
            bytes.len()
        };
        match (value, self) {
            (Value::Grid(cells), Packing::Halved(_)) => {
                push_halved(cells, out);
                CELLS
            }
            (Value::Grid(cells), Packing::Counted) => {
                out.extend((cells.len() as u32).to_le_bytes());
                push_text(cells, pen, out);
                cells.len()
            }
            (Value::Grid(cells), Packing::Fixed(..)) => push(cells),
            (Value::Integer(number), _) => push(&number.min(i64::MAX as u64).to_le_bytes()),
            (Value::Tenths(tenths), _) => push(&from_tenths(tenths).to_le_bytes()),
            (Value::List(numbers), _) => push(numbers),
            (Value::Flag(flag), _) => push(&[flag.into()]),
            (Value::Word(word), _) => push(word.as_bytes()),
            (Value::User(Kind::Native, bytes), _) => push(bytes),
            (Value::User(_, text), Packing::Counted) => push(String::from_utf8_lossy(text).as_bytes()),
            (Value::Missing, Packing::Counted) => {
                out.extend(MISSING.to_le_bytes());
                0
            }
            (Value::Missing | Value::User(..), Packing::Halved(filler)) => {
                out.resize(out.len() + HALF, filler);
                CELLS
            }
            (Value::Missing | Value::User(..), Packing::Fixed(size, filler)) => {
                out.resize(out.len() + size, filler);
                size
            }
        }
    }
}

/// The values of a counted column.
pub(super) fn values(mut bytes: &[u8]) -> impl Iterator<Item = Option<&[u8]>> {
    std::iter::from_fn(move || {
        let (length, rest) = bytes.split_first_chunk()?;
        let length = Some(u32::from_le_bytes(*length)).filter(|&length| length != MISSING);
        let (value, rest) = rest.split_at_checked(length.unwrap_or(0) as usize)?;
        bytes = rest;
        Some(length.map(|_| value))
    })
}
