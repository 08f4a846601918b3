//! Predictions that stand in a file of their own. They wait in a temporary file, at a fixed size
//! each, so that any worker can fetch those of its chunk.

use std::borrow::Cow;
use std::io::{self, BufWriter, Read, Write};
use std::ops::Range;

use super::{Input, Records, Wants, text};
use crate::find::{Damage, Flaw, Stored};
use crate::puzzle::column::PuzzleColumn;
use crate::reply::{Replies, Reply, ReplyReader};
use crate::support::error::bad_data;
use crate::support::shared_file::SharedFile;
use crate::support::spool::{Spool, blame};

// An entry is a byte that says what it is, and then one for each cell.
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
    entry_size: usize,
    count: u64,
    /// How many of the last are blank lines, which may be padding or missing predictions.
    blank_lines: u64,
}

fn stored_in(entry: &[u8]) -> Stored {
    let cells = &entry[1..];
    match entry[0] & !AFTER_THINKING {
        GRID => Stored::Grid(cells.into()),
        NUMBERS => Stored::Numbers(cells.into()),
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
) -> Result<Cow<'a, Stored>, &'a Flaw> {
    match (&records.stored[record], records.flaw(record)) {
        (Stored::NoColumn, Some(flaw)) if is_in_grids => Ok(Cow::Owned(Stored::Unreadable(Damage::of(flaw)))),
        (Stored::NoColumn, Some(flaw)) => Err(flaw),
        (Stored::NoColumn, None) => {
            Ok(Cow::Owned(reader.bare(Stored::Grid(records.puzzles.givens.get(record).into()))))
        }
        (stored, _) => Ok(Cow::Borrowed(stored)),
    }
}

/// A temporary file of entries that is being written.
struct Entries {
    spool: BufWriter<Spool>,
    /// The one in hand.
    entry: Vec<u8>,
    count: u64,
}

impl Entries {
    fn new(cells: usize) -> io::Result<Entries> {
        Ok(Entries {
            spool: BufWriter::with_capacity(1 << 18, Spool::new()?),
            entry: vec![0; 1 + cells],
            count: 0,
        })
    }

    /// `content` may be shorter than the cells.
    #[inline]
    fn push(&mut self, sort: u8, content: &[u8]) -> io::Result<()> {
        self.count += 1;
        self.entry[0] = sort;
        self.entry[1..].iter_mut().zip(content).for_each(|(place, &byte)| *place = byte);
        self.spool.write_all(&self.entry)
    }

    #[inline]
    fn push_stored(&mut self, stored: &Stored, flag: u8) -> io::Result<()> {
        match stored {
            Stored::Grid(cells) => self.push(GRID | flag, cells),
            Stored::Numbers(numbers) => self.push(NUMBERS | flag, numbers),
            Stored::Empty | Stored::NoColumn => self.push(EMPTY | flag, &[]),
            Stored::Unreadable(damage) => self.push(UNREADABLE | flag, &[*damage as u8]),
        }
    }

    /// Returns where they start, and how many they are.
    fn push_replies(&mut self, replies: &Replies) -> io::Result<[u64; 2]> {
        let place = [self.count, 1 + replies.further.len() as u64];
        for reply in [&replies.first].into_iter().chain(&replies.further) {
            self.push_stored(&reply.last, if reply.is_after_thinking { AFTER_THINKING } else { 0 })?;
            self.push_stored(reply.earlier.as_deref().unwrap_or(&reply.last), 0)?;
        }
        Ok(place)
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
    pub fn new(cells: usize) -> io::Result<PredictionSpool> {
        Ok(PredictionSpool { firsts: Entries::new(cells)?, lists: Entries::new(cells)?, blank_lines: 0 })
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
                self.blank_lines =
                    if is_lines && matches!(*stored, Stored::Empty) { self.blank_lines + 1 } else { 0 };
                match records.replies_to(record) {
                    Some(replies) => {
                        self.firsts.push(ELSEWHERE, bytemuck::bytes_of(&self.lists.push_replies(replies)?))?
                    }
                    None => self.firsts.push_stored(&stored, 0)?,
                }
            }
            Ok(())
        })
    }

    pub fn finish(self) -> io::Result<Predictions> {
        let PredictionSpool { firsts, lists, blank_lines } = self;
        Ok(Predictions {
            entry_size: firsts.entry.len(),
            count: firsts.count,
            firsts: firsts.finish()?,
            lists: lists.finish()?,
            blank_lines,
        })
    }
}

impl Predictions {
    /// Adds these to the stored solutions of the records, whose puzzles are in a batch by now.
    pub fn fetch(
        &self,
        numbers: Range<u64>,
        puzzles: &PuzzleColumn,
        records: &mut Records,
    ) -> io::Result<()> {
        if numbers.end > self.count {
            return Err(bad_data(format!("it has {} predictions, and there are more puzzles", self.count)));
        }
        for first in numbers.clone().step_by(PER_READ) {
            let entries = self.read(&self.firsts, first, (numbers.end - first).min(PER_READ as u64))?;
            for entry in entries.chunks_exact(self.entry_size) {
                match entry[0] {
                    GRID => records.push_stored_grid(Some(&entry[1..])),
                    ELSEWHERE => records.push_replies(self.fetch_replies(entry)?, Some(puzzles)),
                    _ => records.stored.push(stored_in(entry)),
                }
            }
        }
        Ok(())
    }

    fn read(&self, file: &SharedFile, first: u64, count: u64) -> io::Result<Vec<u8>> {
        let mut entries = vec![0; count as usize * self.entry_size];
        file.at(first * self.entry_size as u64).read_exact(&mut entries).map_err(blame)?;
        Ok(entries)
    }

    fn fetch_replies(&self, entry: &[u8]) -> io::Result<Replies> {
        let [start, count]: [u64; 2] = bytemuck::pod_read_unaligned(&entry[1..][..size_of::<[u64; 2]>()]);
        let reply = |pair: &[u8]| {
            let (last, earlier) = pair.split_at(self.entry_size);
            let is_after_thinking = last[0] & AFTER_THINKING != 0;
            Reply { last: stored_in(last), earlier: Some(Box::new(stored_in(earlier))), is_after_thinking }
        };
        let mut all: Vec<Reply> =
            self.read(&self.lists, start, 2 * count)?.chunks(2 * self.entry_size).map(reply).collect();
        Ok(Replies { first: all.remove(0), further: all })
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
