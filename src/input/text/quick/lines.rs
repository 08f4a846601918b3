//! Lines that hold a puzzle of digits and dots, perhaps with its solution and a few short words.

use super::{line_end, plain_grid, starts_record};
use crate::input::find::{SHORTEST_REMAINS, Stored, is_separator};
use crate::input::mapping::prefetch_ahead;
use crate::input::records::Records;
use crate::input::text::LineLayout;
use crate::puzzle::grid::{CELLS, Grid};

pub(super) fn is_plain(bytes: &[u8]) -> bool {
    plain_grid(bytes).is_some() && line_end(&bytes[CELLS..]).is_some()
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
fn find_grid(text: &[u8], likely: &mut usize) -> Option<(Grid, usize)> {
    let at = |start: usize| {
        let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| is_separator(byte));
        let grid = plain_grid(text.get(start..)?)?;
        (is_edge(text[..start].last()) && is_edge(text.get(start + CELLS))).then_some(grid)
    };
    let grid = at(*likely)
        .or_else(|| (0..SHORTEST_REMAINS).find_map(|start| at(start).inspect(|_| *likely = start)))?;
    Some((grid, *likely + CELLS))
}

pub(super) fn read(bytes: &[u8], layout: LineLayout, line: &mut u32, records: &mut Records) -> usize {
    let (mut position, mut likely) = (0, [0; 2]);
    // What stands beside the grids must be too short to hold another.
    let longest = SHORTEST_REMAINS + if layout.has_solution { 2 * CELLS } else { CELLS };
    let mut read_line = |rest: &[u8]| {
        let text = &rest[..memchr::memchr2(b'\n', b'\r', &rest[..rest.len().min(longest)])?];
        let length = text.len() + line_end(&rest[text.len()..])?;
        let may_have_answer = records.wants.stored && text.contains(&b'<');
        (starts_record(*text.first()?) && !may_have_answer).then_some(())?;
        let (puzzle, end) = find_grid(text, &mut likely[0]).filter(|(puzzle, _)| !puzzle.is_full())?;
        let stored = match layout.has_solution {
            true => Stored::Grid(
                find_grid(&text[end..], &mut likely[1]).filter(|(solution, _)| solution.is_full())?.0,
            ),
            false => Stored::NoColumn,
        };
        records.push(*line, Ok(puzzle), || stored);
        *line += 1;
        Some(length)
    };
    while let Some(length) = read_line(&bytes[position..]) {
        position += length;
        prefetch_ahead(&bytes[position..]);
    }
    position
}
