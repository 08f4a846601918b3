//! Lines that hold a puzzle of digits and dots, perhaps with its solution and a few short words.

use super::{line_end, starts_record};
use crate::input::find::{Stored, is_separator, shortest_remains};
use crate::input::mapping::prefetch_ahead;
use crate::input::records::Records;
use crate::input::text::LineLayout;
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::size::Size;

pub(super) fn is_plain(bytes: &[u8]) -> bool {
    Size::Nine.read_plain(bytes).is_some() && line_end(&bytes[CELLS..]).is_some()
}

/// Lines of exactly 81 cells, each read straight into its place.
pub(super) fn read_plain(bytes: &[u8], line: &mut u32, records: &mut Records) -> usize {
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
        records.stored.resize(records.puzzles.len(), Stored::NoColumn);
    }
    bytes.len() - rest.len()
}

/// The first grid that is a word by itself, and where it ends. `likely` is where it last started.
#[inline(always)]
fn find_grid(text: &[u8], size: Size, likely: &mut usize) -> Option<(Grid, usize)> {
    let at = |start: usize| {
        let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| is_separator(byte));
        let grid = size.read_plain(text.get(start..)?)?;
        (is_edge(text[..start].last()) && is_edge(text.get(start + size.cells()))).then_some(grid)
    };
    let grid = at(*likely).or_else(|| {
        (0..shortest_remains(size.into())).find_map(|start| at(start).inspect(|_| *likely = start))
    })?;
    Some((grid, *likely + size.cells()))
}

#[inline(always)]
pub(super) fn read(
    bytes: &[u8],
    layout: LineLayout,
    size: Size,
    line: &mut u32,
    records: &mut Records,
) -> usize {
    let (mut position, mut likely) = (0, [0; 2]);
    // What stands beside the grids must be too short to hold another.
    let longest =
        shortest_remains(size.into()) + if layout.has_solution { 2 * size.cells() } else { size.cells() };
    let mut read_line = |rest: &[u8]| {
        let text = &rest[..memchr::memchr2(b'\n', b'\r', &rest[..rest.len().min(longest)])?];
        let length = text.len() + line_end(&rest[text.len()..])?;
        let may_have_answer = records.wants.stored && text.contains(&b'<');
        (starts_record(*text.first()?) && !may_have_answer).then_some(())?;
        let (puzzle, end) =
            find_grid(text, size, &mut likely[0]).filter(|(puzzle, _)| !size.is_full(puzzle))?;
        let stored = match layout.has_solution {
            true => Stored::Grid(
                find_grid(&text[end..], size, &mut likely[1])
                    .filter(|(solution, _)| size.is_full(solution))?
                    .0,
            ),
            false => Stored::NoColumn,
        };
        records.push_grid(*line, puzzle, || stored);
        *line += 1;
        Some(length)
    };
    while let Some(length) = read_line(&bytes[position..]) {
        position += length;
        prefetch_ahead(&bytes[position..]);
    }
    position
}
