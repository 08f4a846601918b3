//! Decides which symbols an input's grids are written in, by which set reads the most of its first ones.

use std::io;

use crate::find::{finds, trim};
use crate::puzzle::any::Puzzle;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::symbols::Symbols;
use crate::support::error::bad_data;

/// The first look is at so many bytes for each cell of a grid. That is 64 plain lines.
const FIRST_LOOK: usize = 64;

/// One set, and the grids that keep the rules of rows when they are read by it.
struct Reading {
    symbols: Symbols,
    grids: Vec<Puzzle>,
}

/// The box may not be known yet.
fn has_sound_rows(grid: &Puzzle) -> bool {
    let is_sound = |row: &[u8]| {
        let digits = row.iter().fold(0u32, |seen, &digit| seen | 1 << digit) >> 1;
        digits.count_ones() as usize == row.iter().filter(|&&digit| digit != 0).count()
    };
    grid.givens.chunks(grid.shape.side()).all(is_sound)
}

/// The sets that read the most grids, less those that read them just as an earlier one does.
fn best_readings(text: &[u8], kind: PuzzleKind) -> Vec<Reading> {
    let mut best: Vec<Reading> = Vec::new();
    for symbols in Symbols::known_for(kind.side()) {
        let read = finds(text, kind.written_in(symbols)).into_iter().flat_map(|find| find.grid);
        let grids: Vec<Puzzle> = read.filter(has_sound_rows).collect();
        best.retain(|other| other.grids.len() >= grids.len());
        if best.iter().all(|other| other.grids.len() == grids.len() && other.grids != grids) {
            best.push(Reading { symbols, grids });
        }
    }
    best
}

/// A spreadsheet leaves its blanks empty, which only a reader that knows the layout can see.
fn with_blanks_written(text: &[u8]) -> Vec<u8> {
    let mut written = Vec::new();
    for line in text.split(|&byte| byte == b'\n') {
        let fields: Vec<&[u8]> = line.split(|byte| b",;\t".contains(byte)).map(trim).collect();
        for field in &fields {
            written.extend(if field.is_empty() && fields.len() > 1 { b"." } else { *field });
            written.push(b' ');
        }
        written.push(b'\n');
    }
    written
}

/// `earlier` are those of the run's first input, which this one must share.
pub(super) fn vote(text: &[u8], kind: PuzzleKind, earlier: Option<Symbols>) -> io::Result<Symbols> {
    let mut best = best_readings(&text[..text.len().min(FIRST_LOOK * kind.cells())], kind);
    if best.len() > 1 || best[0].grids.is_empty() {
        best = best_readings(text, kind);
    }
    let written = best[0].grids.is_empty().then(|| with_blanks_written(text));
    let text = written.as_deref().unwrap_or(text);
    if written.is_some() {
        best = best_readings(text, kind);
    }
    let shown = |symbols: Symbols| symbols.text(kind.side());
    let reads_as_well = |symbols: Symbols| {
        let read = finds(text, kind.written_in(symbols)).into_iter().flat_map(|find| find.grid);
        read.filter(has_sound_rows).count() >= best[0].grids.len()
    };
    match (earlier, &best[..]) {
        (Some(earlier), _)
            if best.iter().any(|reading| reading.symbols == earlier) || reads_as_well(earlier) =>
        {
            Ok(earlier)
        }
        (Some(earlier), _) => Err(bad_data(format!(
            "its symbols are {}, and those of the input before it {}; run them apart",
            shown(best[0].symbols),
            shown(earlier)
        ))),
        (None, [first, second, ..]) => Err(bad_data(format!(
            "its symbols could be {} or {}; say which with --symbols",
            shown(first.symbols),
            shown(second.symbols)
        ))),
        (None, _) => Ok(best[0].symbols),
    }
}
