//! Lines that hold a puzzle of digits and dots, perhaps with its solution and a few short words.

use super::LineLayout;
use crate::find::{Stored, is_separator, may_hold_notation, shortest_remains};
use crate::input::mapping::prefetch_ahead;
use crate::input::records::Records;
use crate::input::text::line_kind::starts_record;
use crate::input::text::quick_tools::{find_special, line_end};
use crate::puzzle::cells::{CellSlice, read_plain_into};
use crate::puzzle::grid::CELLS;
use crate::puzzle::shape::{MOST_CELLS, Shape};

pub fn is_plain(bytes: &[u8]) -> bool {
    read_plain_into(Shape::NINE, bytes, &mut [0; CELLS]) && line_end(&bytes[CELLS..]).is_some()
}

/// Lines of exactly 81 cells, each read straight into its place.
pub fn read_plain(bytes: &[u8], are_solutions: bool, line: &mut u32, records: &mut Records) -> usize {
    let mut rest = bytes;
    let givens = &mut records.puzzles.givens;
    let mut count = givens.len();
    givens.set_len(count + bytes.len() / (CELLS + 1));
    for grid in &mut givens.nines_mut()[count..] {
        let Some((text, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) =
            rest.split_first_chunk::<CELLS>()
        else {
            break;
        };
        if !read_plain_into(Shape::NINE, text, grid) {
            break;
        }
        count += 1;
        rest = after;
        prefetch_ahead(rest);
    }
    givens.set_len(count);
    let first = std::mem::replace(line, *line + (records.puzzles.len() - records.lines.len()) as u32);
    records.lines.extend(first..*line);
    if records.wants.stored {
        let stored = |grid: &[u8]| if are_solutions { Stored::Grid(grid.into()) } else { Stored::NoColumn };
        records.stored.extend(records.puzzles.givens.iter().skip(records.stored.len()).map(stored));
    }
    bytes.len() - rest.len()
}

#[inline(always)]
fn read_word(text: &[u8], start: usize, shape: Shape, grid: &mut [u8]) -> bool {
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| is_separator(byte));
    start < text.len()
        && read_plain_into(shape, &text[start..], grid)
        && is_edge(text[..start].last())
        && is_edge(text.get(start + shape.cells()))
}

/// Reads the first grid that is a word by itself, and says where it ends. `likely` is where it last started.
#[inline(always)]
fn find_grid(text: &[u8], shape: Shape, likely: &mut usize, grid: &mut [u8]) -> Option<usize> {
    if !read_word(text, *likely, shape, grid) {
        *likely = (0..shortest_remains(shape.into())).find(|&start| read_word(text, start, shape, grid))?;
    }
    Some(*likely + shape.cells())
}

/// What lasts from one line to the next.
struct LineReader {
    layout: LineLayout,
    wants_stored: bool,
    likely: [usize; 2],
    puzzle: [u8; MOST_CELLS],
    solution: [u8; MOST_CELLS],
}

impl LineReader {
    /// Reads the grids of the line at the start, and gives its length.
    #[inline(always)]
    fn read(&mut self, rest: &[u8], shape: Shape) -> Option<usize> {
        // What stands beside the grids must be too short to hold another.
        let longest =
            shortest_remains(shape.into()) + shape.cells() * (1 + usize::from(self.layout.has_solution));
        let text = &rest[..memchr::memchr2(b'\n', b'\r', &rest[..rest.len().min(longest)])?];
        let may_have_answer = self.wants_stored && text.contains(&b'<');
        (starts_record(*text.first()?) && !may_have_answer).then_some(())?;
        let end = find_grid(text, shape, &mut self.likely[0], &mut self.puzzle)?;
        let before = &text[..end - shape.cells()];
        let mut after = &text[end..];
        if self.layout.has_solution {
            let end = find_grid(after, shape, &mut self.likely[1], &mut self.solution)?;
            // In the map of a jigsaw, the first cell touches an equal one.
            let may_be_map =
                [1, shape.side()].into_iter().any(|cell| self.solution[cell] == self.solution[0]);
            (!may_be_map && !may_hold_notation(&after[..end - shape.cells()])).then_some(())?;
            after = &after[end..];
        }
        // Most ids have no dot, which one vector instruction shows.
        let may_have_dot =
            before.len() > 16 || find_special(&text[..16], *b"..").is_some_and(|dot| dot < before.len());
        let may_have_rules = may_have_dot && may_hold_notation(before) || may_hold_notation(after);
        let is_usual = !self.puzzle[..shape.cells()].is_full()
            && (!self.layout.has_solution || self.solution[..shape.cells()].is_full())
            && !may_have_rules;
        is_usual.then_some(text.len() + line_end(&rest[text.len()..])?)
    }
}

#[inline(always)]
pub fn read(bytes: &[u8], layout: LineLayout, shape: Shape, line: &mut u32, records: &mut Records) -> usize {
    let puzzle = [0; MOST_CELLS];
    let solution = [0; MOST_CELLS];
    let mut position = 0;
    let mut reader =
        LineReader { layout, wants_stored: records.wants.stored, likely: [0; 2], puzzle, solution };
    while let Some(length) = reader.read(&bytes[position..], shape) {
        let stored = layout.has_solution.then_some(&reader.solution[..shape.cells()]);
        records.push_grid(*line, &reader.puzzle[..shape.cells()], stored);
        position += length;
        *line += 1;
        prefetch_ahead(&bytes[position..]);
    }
    position
}
