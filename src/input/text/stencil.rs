//! A grid spread among commas, brackets or line ends is nearly always spread as the one before it
//! was. A stencil is that spelling, with a hole for each cell.

use wide::u8x16;

use super::cursor::count_line_ends;
use crate::puzzle::any::Puzzle;
use crate::puzzle::cells::read_plain_into;
use crate::puzzle::shape::{MOST_CELLS, Shape};

pub(super) const LONGEST: usize = 4096;
/// How often one chunk may try to make a stencil.
const MOST_TRIES: usize = 4;

pub(super) struct Stencil {
    /// 0 at each hole.
    text: Vec<u8>,
    shape: Shape,
    holes: Vec<u16>,
    /// Room for what stands in them.
    characters: [u8; MOST_CELLS],
    /// A dot is no cell here.
    needs_digits: bool,
    line_ends: u32,
}

impl Stencil {
    /// `None` unless the digits and dots of `text` are exactly the cells of `puzzle`.
    pub fn new(text: &[u8], puzzle: &Puzzle, needs_digits: bool) -> Option<Stencil> {
        let is_cell = |byte: u8| byte == b'.' || byte.is_ascii_digit();
        let holes: Vec<u16> =
            (0..text.len().min(LONGEST)).filter(|&at| is_cell(text[at])).map(|at| at as u16).collect();
        let may_fit = holes.len() == puzzle.shape.cells() && text.len() <= LONGEST && !text.contains(&0);
        let mut stencil = Stencil {
            text: text.iter().map(|&byte| if is_cell(byte) { 0 } else { byte }).collect(),
            shape: puzzle.shape,
            holes,
            characters: [0; _],
            needs_digits,
            line_ends: count_line_ends(text) as u32,
        };
        let mut cells = puzzle.givens.clone();
        (may_fit && stencil.read(text, &mut cells).is_some() && cells == puzzle.givens).then_some(stencil)
    }

    /// Reads the grid at the start of `bytes`, if it is spelled this way.
    #[inline]
    fn read(&mut self, bytes: &[u8], cells: &mut [u8]) -> Option<Extent> {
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
        let is_read = self.shape.specialised(
            #[inline(always)]
            |shape| {
                let characters = &mut self.characters[..shape.cells()];
                // A row at a time, so that the inner loop is unrolled.
                for (row, holes) in
                    characters.chunks_exact_mut(shape.side()).zip(self.holes.chunks_exact(shape.side()))
                {
                    for (character, &hole) in row.iter_mut().zip(holes) {
                        *character = bytes[usize::from(hole)];
                    }
                }
                let has_dot = || characters.iter().fold(false, |has_dot, &cell| has_dot | (cell == b'.'));
                !(self.needs_digits && has_dot()) && read_plain_into(shape, characters, cells)
            },
        );
        is_read.then_some(Extent { length: self.text.len(), line_ends: self.line_ends })
    }
}

/// Of the text of a grid.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub length: usize,
    pub line_ends: u32,
}

#[derive(Default)]
pub(super) struct Stencils {
    known: Vec<Stencil>,
    tries: usize,
}

impl Stencils {
    #[inline]
    pub fn read(&mut self, bytes: &[u8], cells: &mut [u8]) -> Option<Extent> {
        self.known.iter_mut().find_map(|stencil| stencil.read(bytes, cells))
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
