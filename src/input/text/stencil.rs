//! A grid spread among commas, brackets or line ends is nearly always spread as the one before it
//! was. A stencil is that spelling, with a hole for each cell.

use wide::u8x16;

use super::cursor::count_line_ends;
use crate::puzzle::any::Puzzle;
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::size::Size;

pub(super) const LONGEST: usize = 4096;
/// How often one chunk may try to make a stencil.
const MOST_TRIES: usize = 4;

pub(super) struct Stencil {
    /// 0 at each hole.
    text: Vec<u8>,
    size: Size,
    /// Past a small grid's cells, they start again.
    holes: [u16; CELLS],
    /// A dot is no cell here.
    needs_digits: bool,
    pub line_ends: u32,
}

impl Stencil {
    /// `None` unless the digits and dots of `text` are exactly the cells of `puzzle`.
    pub fn new(text: &[u8], puzzle: &Puzzle, needs_digits: bool) -> Option<Stencil> {
        let is_cell = |byte: u8| byte == b'.' || byte.is_ascii_digit();
        let holes: Vec<u16> =
            (0..text.len().min(LONGEST)).filter(|&at| is_cell(text[at])).map(|at| at as u16).collect();
        let stencil = Stencil {
            text: text.iter().map(|&byte| if is_cell(byte) { 0 } else { byte }).collect(),
            size: puzzle.size,
            holes: (holes.len() == puzzle.size.cells())
                .then(|| std::array::from_fn(|cell| holes[cell % holes.len()]))?,
            needs_digits,
            line_ends: count_line_ends(text) as u32,
        };
        (text.len() <= LONGEST && !text.contains(&0) && stencil.read(text) == Some(puzzle.grid))
            .then_some(stencil)
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// The grid at the start of `bytes`, if it is spelled this way.
    #[inline]
    pub fn read(&self, bytes: &[u8]) -> Option<Grid> {
        let bytes = bytes.get(..self.text.len())?;
        let differing = |ours: &[u8; 16], theirs: &[u8; 16]| -> u8x16 {
            let ours = u8x16::from_array(*ours);
            (ours ^ u8x16::from_array(*theirs)) & !ours.simd_eq(u8x16::ZERO)
        };
        let mut differences = differing(self.text.last_chunk()?, bytes.last_chunk()?);
        for (ours, theirs) in self.text.as_chunks().0.iter().zip(bytes.as_chunks().0) {
            differences |= differing(ours, theirs);
        }
        (differences == u8x16::ZERO).then_some(())?;
        let mut cells = [0; CELLS];
        // Nine at a time, so that the inner loop is unrolled.
        for (cells, holes) in cells.as_chunks_mut::<9>().0.iter_mut().zip(self.holes.as_chunks::<9>().0) {
            for (cell, &hole) in cells.iter_mut().zip(holes) {
                *cell = bytes[usize::from(hole)];
            }
        }
        let has_dot = || cells.iter().fold(false, |has_dot, &cell| has_dot | (cell == b'.'));
        if self.needs_digits && has_dot() { None } else { self.size.read_plain(&cells) }
    }
}

#[derive(Default)]
pub(super) struct Stencils {
    known: Vec<Stencil>,
    tries: usize,
}

impl Stencils {
    #[inline]
    pub fn read(&self, bytes: &[u8]) -> Option<(Grid, &Stencil)> {
        self.known.iter().find_map(|stencil| Some((stencil.read(bytes)?, stencil)))
    }

    pub fn may_learn(&self) -> bool {
        self.tries < MOST_TRIES
    }

    /// Whether a new one was made.
    pub fn learn(&mut self, make: impl FnOnce() -> Option<Stencil>) -> bool {
        let made = self.may_learn().then(make).flatten();
        self.tries += 1;
        made.map(|stencil| self.known.push(stencil)).is_some()
    }
}
