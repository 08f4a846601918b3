//! Predictions that stand in a file of their own. They wait in a temporary file, at a fixed size
//! each, so that any worker can fetch those of its chunk.

use std::io::{self, BufWriter, Read, Write};

use super::{Input, Records, Wants, text};
use crate::find::{Damage, Flaw, Stored};
use crate::puzzle::grid::{CELLS, Grid};
use crate::reply::{Replies, Reply, ReplyReader};
use crate::support::error::bad_data;
use crate::support::shared_file::SharedFile;
use crate::support::spool::{Spool, blame};

/// What kind of entry it is, and then a grid's cells.
type Entry = [u8; ENTRY];
const ENTRY: usize = 1 + CELLS;

const GRID: u8 = 0;
const NUMBERS: u8 = 1;
const EMPTY: u8 = 2;
/// The first cell says how, by its position in `Damage::ALL`.
const UNREADABLE: u8 = 3;
/// The record has several replies or grids. The first cells say where its entries lie in the second
/// file, and how many replies it has. Each reply takes two entries there.
const ELSEWHERE: u8 = 4;
/// Added to the kind of a reply's first entry there.
const AFTER_THINKING: u8 = 0x80;

/// So many stay in the first-level cache.
const PER_READ: usize = 256;

pub(crate) struct Predictions {
    firsts: SharedFile,
    lists: SharedFile,
    count: u64,
    /// How many of the last are blank lines, which may be padding or missing predictions.
    blank_lines: u64,
}

#[inline]
fn entry_of(stored: &Stored) -> Entry {
    let (kind, cells) = match stored {
        Stored::Grid(grid) => (GRID, grid.0),
        Stored::Numbers(numbers) => (NUMBERS, numbers.0),
        Stored::Empty | Stored::NoColumn => (EMPTY, [0; CELLS]),
        Stored::Unreadable(damage) => (UNREADABLE, [*damage as u8; CELLS]),
    };
    let mut entry = [kind; ENTRY];
    entry[1..].copy_from_slice(&cells);
    entry
}

#[inline]
fn stored_in([kind, cells @ ..]: &Entry) -> Stored {
    match kind & !AFTER_THINKING {
        GRID => Stored::Grid(Grid(*cells)),
        NUMBERS => Stored::Numbers(Grid(*cells)),
        UNREADABLE => Stored::Unreadable(Damage::ALL[usize::from(cells[0])]),
        _ => Stored::Empty,
    }
}

/// A record that cannot even be split is no fault of the model's, and must not be scored as one.
fn stored<'a>(
    records: &'a Records,
    record: usize,
    is_in_grids: bool,
    reader: ReplyReader<'_>,
) -> Result<Stored, &'a Flaw> {
    match (records.stored[record], records.flaw(record)) {
        (Stored::NoColumn, Some(flaw)) if is_in_grids => Ok(Stored::Unreadable(Damage::of(flaw))),
        (Stored::NoColumn, Some(flaw)) => Err(flaw),
        (Stored::NoColumn, None) => Ok(reader.bare(Stored::Grid(records.puzzles[record]))),
        (stored, _) => Ok(stored),
    }
}

/// A temporary file of entries that is being written.
struct Entries {
    spool: BufWriter<Spool>,
    count: u64,
}

impl Entries {
    fn new() -> io::Result<Entries> {
        Ok(Entries { spool: BufWriter::with_capacity(1 << 18, Spool::new()?), count: 0 })
    }

    #[inline]
    fn push(&mut self, entry: &Entry) -> io::Result<()> {
        self.count += 1;
        self.spool.write_all(entry)
    }

    /// Returns the entry that leads to them.
    fn push_replies(&mut self, replies: &Replies) -> io::Result<Entry> {
        let place = [self.count, 1 + replies.further.len() as u64];
        for reply in [&replies.first].into_iter().chain(&replies.further) {
            let mut last = entry_of(&reply.last);
            last[0] |= if reply.is_after_thinking { AFTER_THINKING } else { 0 };
            self.push(&last)?;
            self.push(&entry_of(&reply.earlier))?;
        }
        let mut entry = [ELSEWHERE; ENTRY];
        entry[1..][..size_of_val(&place)].copy_from_slice(bytemuck::bytes_of(&place));
        Ok(entry)
    }

    fn finish(self) -> io::Result<SharedFile> {
        SharedFile::new(self.spool.into_inner().map_err(io::IntoInnerError::into_error)?.into_start()?)
    }
}

/// Predictions that are being read.
pub(crate) struct PredictionSpool {
    firsts: Entries,
    lists: Entries,
    blank_lines: u64,
}

impl PredictionSpool {
    pub fn new() -> io::Result<PredictionSpool> {
        Ok(PredictionSpool { firsts: Entries::new()?, lists: Entries::new()?, blank_lines: 0 })
    }

    /// Takes all of an input that was opened for its predictions. `visit` sees each record, with its line.
    pub fn add(
        &mut self,
        input: Input,
        wants: Wants,
        mut visit: impl FnMut(&Records, usize, u64) -> io::Result<()>,
    ) -> io::Result<()> {
        let profile = input.profile.clone();
        let is_lines = matches!(profile.layout, Some(text::Layout::Lines(_)));
        let wants = Wants { stored: true, prompts: true, ..wants };
        input.for_each_chunk(1 << 15, wants, |records, first_line| {
            for (record, &line) in records.lines.iter().enumerate() {
                let stored =
                    stored(records, record, profile.is_in_grids(), ReplyReader::of(&profile.columns));
                let stored = stored.map_err(|flaw| {
                    bad_data(format!(
                        "line {}: {}",
                        first_line + u64::from(line),
                        flaw.describe(records.kind)
                    ))
                })?;
                visit(records, record, first_line + u64::from(line))?;
                self.blank_lines = if is_lines && stored == Stored::Empty { self.blank_lines + 1 } else { 0 };
                match records.replies_to(record) {
                    Some(replies) => self.firsts.push(&self.lists.push_replies(replies)?)?,
                    None => self.firsts.push(&entry_of(&stored))?,
                }
            }
            Ok(())
        })
    }

    pub fn finish(self) -> io::Result<Predictions> {
        let PredictionSpool { firsts, lists, blank_lines } = self;
        Ok(Predictions { count: firsts.count, firsts: firsts.finish()?, lists: lists.finish()?, blank_lines })
    }
}

impl Predictions {
    /// Adds those from `first` on to the stored solutions of the records. They are for these puzzles.
    pub fn fetch(&self, first: u64, puzzles: &[Grid], records: &mut Records) -> io::Result<()> {
        if first + puzzles.len() as u64 > self.count {
            return Err(bad_data(format!("it has {} predictions, and there are more puzzles", self.count)));
        }
        let mut file = self.firsts.at(first * ENTRY as u64);
        let mut piece = vec![[0; ENTRY]; PER_READ.min(puzzles.len())];
        for puzzles in puzzles.chunks(PER_READ) {
            let piece = &mut piece[..puzzles.len()];
            file.read_exact(piece.as_flattened_mut()).map_err(blame)?;
            for (entry, puzzle) in piece.iter().zip(puzzles) {
                if entry[0] == ELSEWHERE {
                    records.push_replies(self.fetch_replies(entry)?, puzzle);
                } else {
                    records.stored.push(stored_in(entry));
                }
            }
        }
        Ok(())
    }

    fn fetch_replies(&self, entry: &Entry) -> io::Result<Replies> {
        let [start, count]: [u64; 2] = bytemuck::pod_read_unaligned(&entry[1..][..size_of::<[u64; 2]>()]);
        let mut pairs = vec![[[0; ENTRY]; 2]; count as usize];
        self.lists
            .at(start * ENTRY as u64)
            .read_exact(bytemuck::cast_slice_mut(&mut pairs))
            .map_err(blame)?;
        let reply = |[last, earlier]: &[Entry; 2]| Reply {
            last: stored_in(last),
            earlier: stored_in(earlier),
            is_after_thinking: last[0] & AFTER_THINKING != 0,
        };
        Ok(Replies { first: reply(&pairs[0]), further: pairs[1..].iter().map(reply).collect() })
    }

    /// Fails unless there are as many as the puzzles.
    pub fn check_count(&self, puzzles: u64) -> io::Result<()> {
        match self.count - self.blank_lines {
            firm if firm > puzzles => Err(bad_data(format!(
                "it has {firm} predictions, for {puzzles} puzzles; a title or a note counts as one"
            ))),
            _ => Ok(()),
        }
    }
}
