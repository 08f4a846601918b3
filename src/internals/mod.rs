//! Entry points for the benchmarks and the fuzzer. They exist only under
//! `--cfg sudoku_batch_internals`, and may change at any time.
#![allow(missing_docs)]

use std::io::{self, Read};
use std::path::Path;

use crate::input::{self, Hints, Input, Meter, Origin, Wants};
use crate::puzzle::grid::Grid;
use crate::runtime::engine::{LINE, USUAL_CHUNK};
use crate::solver::Backend;
pub use crate::solver::lanes::probe::Probe;
use crate::support::cancel::Cancel;

const CHUNK: usize = LINE * USUAL_CHUNK;

/// A probe of each back end that this processor has, loaded with the first puzzles.
pub fn probes(puzzles: &[Grid]) -> impl Iterator<Item = (&'static str, Probe)> {
    Backend::available().map(|backend| (backend.simd().name(), Probe::new(backend, puzzles)))
}

fn open(origin: Origin) -> io::Result<Input> {
    input::open("input", origin, &Hints::default(), &Meter::default(), &Cancel::default())
}

fn map(path: &Path) -> io::Result<Input> {
    open(Origin::Path { path: path.to_owned(), may_map: true })
}

/// Does only the reader thread's work. Returns the number of chunks.
pub fn cut(path: &Path) -> io::Result<usize> {
    let mut input = map(path)?;
    let mut chunks = 0;
    while input.next_chunk(CHUNK, &(0..u64::MAX), Wants::default(), 1)?.is_some() {
        chunks += 1;
    }
    Ok(chunks)
}

/// Cuts and parses. Returns the number of records.
pub fn parse(path: &Path) -> io::Result<usize> {
    let mut count = 0;
    map(path)?.for_each_chunk(CHUNK, Wants::default(), |records, _| {
        count += records.puzzles.len();
        Ok(())
    })?;
    Ok(count)
}

/// Everything that is read from a stream in chunks of `size` bytes, as text to compare.
pub fn transcript(reader: impl Read + Send + 'static, size: usize) -> Vec<String> {
    input::transcript(Origin::Reader(Box::new(reader)), size)
}

/// As `transcript`, for a file that is mapped.
pub fn mapped_transcript(path: &Path, size: usize) -> Vec<String> {
    input::transcript(Origin::Path { path: path.to_owned(), may_map: true }, size)
}
