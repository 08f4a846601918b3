//! A 9x9 puzzle that gives each cell's candidates.

use wide::u8x16;

use super::cells::Cells;
use super::grid::CELLS;
use super::shape::Shape;

/// Nine for each cell.
pub(crate) const PLACES: usize = 9 * CELLS;

/// Each place holds its own digit, or 0 if that is no candidate.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Pencilmarks(pub [u8; PLACES]);

static EVERY_CANDIDATE: [u8; PLACES] =
    *[[1, 2, 3, 4, 5, 6, 7, 8, 9]; CELLS].as_flattened().first_chunk().unwrap();

/// A digit that stands in the place of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the pencilmarks of {} have {found} where only {} or a blank can stand",
    Shape::NINE.cell_name(place / 9),
    place % 9 + 1
)]
pub(crate) struct Misplaced {
    place: usize,
    found: u8,
}

impl Pencilmarks {
    pub const NONE: Pencilmarks = Pencilmarks([0; PLACES]);

    /// `digits` gives each cell's set.
    pub fn of_sets(digits: impl Fn(usize) -> u16) -> Pencilmarks {
        Pencilmarks(std::array::from_fn(|place| {
            EVERY_CANDIDATE[place] * (digits(place / 9) >> (place % 9) & 1) as u8
        }))
    }

    pub fn of_places(places: [u8; PLACES]) -> Result<Pencilmarks, Misplaced> {
        let is_astray = |(&found, &digit): (&u8, &u8)| (found != 0) & (found != digit);
        let mut pairs = places.iter().zip(&EVERY_CANDIDATE);
        // No early exit, so that the usual case compiles to vector code.
        if !pairs.clone().fold(false, |any, pair| any | is_astray(pair)) {
            return Ok(Pencilmarks(places));
        }
        let place = pairs.position(is_astray).unwrap_or(0);
        Err(Misplaced { place, found: places[place] })
    }

    /// Reads digits and dots, the usual spelling.
    pub fn read_plain(text: &[u8; PLACES]) -> Option<Pencilmarks> {
        let mut marks = Pencilmarks::NONE;
        let mut all_fit = u8x16::splat(u8::MAX);
        // The last block overlaps the one before.
        for start in (0..PLACES).step_by(16).map(|start| start.min(PLACES - 16)) {
            let block =
                |bytes: &[u8; PLACES]| -> u8x16 { bytemuck::pod_read_unaligned(&bytes[start..start + 16]) };
            let characters = block(text);
            let places = (characters - u8x16::splat(b'0')) & !characters.simd_eq(u8x16::splat(b'.'));
            all_fit &= places.simd_eq(u8x16::ZERO) | places.simd_eq(block(&EVERY_CANDIDATE));
            marks.0[start..start + 16].copy_from_slice(&places.to_array());
        }
        all_fit.all().then_some(marks)
    }

    /// The set of a cell's candidates.
    #[inline(always)]
    pub fn digits(&self, cell: usize) -> u16 {
        const ONES: u64 = 0x0101_0101_0101_0101;
        let [first @ .., last] = self.0.as_chunks::<9>().0[cell];
        let present = (u64::from_le_bytes(first) + 0x7f * ONES) >> 7 & ONES;
        // The multiplication gathers the lowest bit of each byte in the highest.
        (present.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16 | u16::from(last != 0) << 8
    }

    /// The cells that have one candidate.
    pub fn givens(&self) -> Cells {
        let givens: [u8; CELLS] = std::array::from_fn(|cell| {
            let digits = self.digits(cell);
            u8::from(digits.is_power_of_two()) * (digits.trailing_zeros() as u8 + 1)
        });
        Cells::from(&givens[..])
    }
}
