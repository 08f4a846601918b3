//! Lines that hold a puzzle of digits and dots, perhaps with its solution and a few short words.

use super::LineLayout;
use crate::find::{Stored, is_separator, shortest_remains};
use crate::input::mapping::prefetch_ahead;
use crate::input::records::Records;
use crate::input::text::line_kind::starts_record;
use crate::input::text::quick_tools::line_end;
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::size::Size;

pub fn is_plain(bytes: &[u8]) -> bool {
    Size::Nine.read_plain(bytes).is_some() && line_end(&bytes[CELLS..]).is_some()
}

/// Lines of exactly 81 cells, each read straight into its place.
pub fn read_plain(bytes: &[u8], are_solutions: bool, line: &mut u32, records: &mut Records) -> usize {
    let mut rest = bytes;
    while let Some((cells, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) = rest.split_first_chunk() {
        records.puzzles.push(Grid::EMPTY);
        if !records.puzzles.last_mut().is_some_and(|grid| grid.read_plain(cells)) {
            records.puzzles.pop();
            break;
        }
        rest = after;
        prefetch_ahead(rest);
    }
    let first = std::mem::replace(line, *line + (records.puzzles.len() - records.lines.len()) as u32);
    records.lines.extend(first..*line);
    if records.wants.stored {
        let stored = |&grid: &Grid| if are_solutions { Stored::Grid(grid) } else { Stored::NoColumn };
        records.stored.extend(records.puzzles[records.stored.len()..].iter().map(stored));
    }
    bytes.len() - rest.len()
}

#[inline(always)]
fn read_word(text: &[u8], start: usize, size: Size, grid: &mut Grid) -> bool {
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| is_separator(byte));
    start < text.len()
        && size.read_plain_into(&text[start..], grid)
        && is_edge(text[..start].last())
        && is_edge(text.get(start + size.cells()))
}

/// Reads the first grid that is a word by itself, and says where it ends. `likely` is where it last started.
#[inline(always)]
fn find_grid(text: &[u8], size: Size, likely: &mut usize, grid: &mut Grid) -> Option<usize> {
    if !read_word(text, *likely, size, grid) {
        *likely = (0..shortest_remains(size.into())).find(|&start| read_word(text, start, size, grid))?;
    }
    Some(*likely + size.cells())
}

/// What lasts from one line to the next.
struct LineReader {
    layout: LineLayout,
    wants_stored: bool,
    likely: [usize; 2],
    puzzle: Grid,
    solution: Grid,
}

impl LineReader {
    /// Reads the grids of the line at the start, and gives its length.
    #[inline(always)]
    fn read(&mut self, rest: &[u8], size: Size) -> Option<usize> {
        // What stands beside the grids must be too short to hold another.
        let longest =
            shortest_remains(size.into()) + size.cells() * (1 + usize::from(self.layout.has_solution));
        let text = &rest[..memchr::memchr2(b'\n', b'\r', &rest[..rest.len().min(longest)])?];
        let may_have_answer = self.wants_stored && text.contains(&b'<');
        (starts_record(*text.first()?) && !may_have_answer).then_some(())?;
        let end = find_grid(text, size, &mut self.likely[0], &mut self.puzzle)?;
        if self.layout.has_solution {
            find_grid(&text[end..], size, &mut self.likely[1], &mut self.solution)?;
        }
        let is_usual =
            !size.is_full(&self.puzzle) && (!self.layout.has_solution || size.is_full(&self.solution));
        is_usual.then_some(text.len() + line_end(&rest[text.len()..])?)
    }
}

#[inline(always)]
pub fn read(bytes: &[u8], layout: LineLayout, size: Size, line: &mut u32, records: &mut Records) -> usize {
    let puzzle = Grid::EMPTY;
    let solution = Grid::EMPTY;
    let mut position = 0;
    let mut reader =
        LineReader { layout, wants_stored: records.wants.stored, likely: [0; 2], puzzle, solution };
    while let Some(length) = reader.read(&bytes[position..], size) {
        let stored = || if layout.has_solution { Stored::Grid(reader.solution) } else { Stored::NoColumn };
        records.push_grid(*line, reader.puzzle, stored);
        position += length;
        *line += 1;
        prefetch_ahead(&bytes[position..]);
    }
    position
}
