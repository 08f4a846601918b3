//! Predictions that stand in a file of their own. They wait in a temporary file, at a fixed size
//! each, so that any worker can fetch those of its chunk.

use std::io::{self, BufWriter, Read, Write};

use super::reply::{Replies, Reply, ReplyReader};
use super::{Damage, Hints, Meter, Mode, Origin, Records, Stored, Wants, open, text};
use crate::puzzle::grid::{CELLS, Grid};
use crate::support::cancel::Cancel;
use crate::support::error::bad_data;
use crate::support::shared_file::SharedFile;
use crate::support::spool::{Spool, blame};

/// A grid's cells, or one of the marks below in the first cell.
type Entry = [u8; CELLS];

const EMPTY: u8 = 0xff;
/// The second cell says how, by its position in `Damage::ALL`.
const UNREADABLE: u8 = 0xfe;
/// The record has several replies or grids. The next cells say where its entries lie in the second
/// file, and how many replies it has. Each reply takes two entries there.
const ELSEWHERE: u8 = 0xfd;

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
    match stored {
        Stored::Grid(grid) => grid.0,
        Stored::Empty | Stored::NoColumn => [EMPTY; CELLS],
        Stored::Unreadable(damage) => {
            let mut entry = [*damage as u8; CELLS];
            entry[0] = UNREADABLE;
            entry
        }
    }
}

#[inline]
fn stored_in(entry: &Entry) -> Stored {
    match entry[0] {
        EMPTY | ELSEWHERE => Stored::Empty,
        UNREADABLE => Stored::Unreadable(Damage::ALL[usize::from(entry[1])]),
        _ => Stored::Grid(Grid(*entry)),
    }
}

/// A record that cannot even be split is no fault of the model's, and must not be scored as one.
fn stored<'a>(
    records: &'a Records,
    record: usize,
    is_in_grids: bool,
    reader: ReplyReader<'_>,
) -> Result<Stored, &'a str> {
    match (records.stored[record], records.cause_of_damage(record)) {
        (Stored::NoColumn, Some(cause)) if is_in_grids => Ok(Stored::Unreadable(Damage::of(cause))),
        (Stored::NoColumn, Some(cause)) => Err(cause),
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
            self.push(&entry_of(&reply.last))?;
            self.push(&entry_of(&reply.earlier))?;
        }
        let mut entry = [ELSEWHERE; CELLS];
        entry[1..][..size_of_val(&place)].copy_from_slice(bytemuck::bytes_of(&place));
        Ok(entry)
    }

    fn finish(self) -> io::Result<SharedFile> {
        SharedFile::new(self.spool.into_inner().map_err(io::IntoInnerError::into_error)?.into_start()?)
    }
}

impl Predictions {
    /// The hints name the column that holds them, and the kind of their puzzles.
    pub fn read(origin: Origin, hints: Hints, cancel: &Cancel) -> io::Result<Predictions> {
        let hints = Hints { mode: Mode::Predictions, ..hints };
        let input = open("predictions", origin, &hints, &Meter::default(), cancel)?;
        let is_lines = matches!(input.profile.layout, Some(text::Layout::Lines(_)));
        let is_in_grids = input.profile.is_in_grids();
        let reader = ReplyReader { size: input.profile.kind.size(), answer_in: hints.answer_in.as_ref() };
        let mut firsts = Entries::new()?;
        let mut lists = Entries::new()?;
        let mut blank_lines = 0;
        let wants = Wants { stored: true, ..Wants::default() };
        input.for_each_chunk(1 << 15, wants, |records, first_line| {
            for (record, &line) in records.lines.iter().enumerate() {
                let stored = stored(records, record, is_in_grids, reader)
                    .map_err(|cause| bad_data(format!("line {}: {cause}", first_line + u64::from(line))))?;
                blank_lines = if is_lines && stored == Stored::Empty { blank_lines + 1 } else { 0 };
                match records.replies_to(record) {
                    Some(replies) => firsts.push(&lists.push_replies(replies)?)?,
                    None => firsts.push(&entry_of(&stored))?,
                }
            }
            Ok(())
        })?;
        Ok(Predictions { count: firsts.count, firsts: firsts.finish()?, lists: lists.finish()?, blank_lines })
    }

    /// Makes those from `first` on the stored solutions of the records, which have these puzzles.
    pub fn fetch(&self, first: u64, puzzles: &[Grid], records: &mut Records) -> io::Result<()> {
        if first + puzzles.len() as u64 > self.count {
            return Err(bad_data(format!("it has {} predictions, and there are more puzzles", self.count)));
        }
        let mut file = self.firsts.at(first * CELLS as u64);
        let mut piece = [[0; CELLS]; PER_READ];
        records.clear_stored();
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
        let mut pairs = vec![[[0; CELLS]; 2]; count as usize];
        self.lists
            .at(start * CELLS as u64)
            .read_exact(bytemuck::cast_slice_mut(&mut pairs))
            .map_err(blame)?;
        let reply =
            |[last, earlier]: &[Entry; 2]| Reply { last: stored_in(last), earlier: stored_in(earlier) };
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
