//! The puzzles of one file, held in memory.

use std::borrow::Cow;

use crate::input::{Hints, Meter, Wants};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::column::PuzzleColumn;
use crate::puzzle::grid::CELLS;
use crate::runtime::InputSpec;
use crate::runtime::engine::{LINE, USUAL_CHUNK};
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result, bad_data, printable};
use crate::support::marks::retain_marked;

/// Of a larger file, only every second puzzle is held, or every fourth, and so on. Of puzzles that
/// take more room than 9x9, fewer are held.
const MOST_HELD: usize = 1 << 20;
/// In bytes, with the rules of a killer.
const SIZE_OF_VARIANT: usize = 3000;

pub(crate) struct Corpus {
    pub name: String,
    pub held: PuzzleColumn,
    /// Of each held puzzle.
    pub lines: Vec<u64>,
    /// How many puzzles the file has, and how many of those each held one stands for.
    pub total: u64,
    pub stride: u64,
    invalid: usize,
    /// Of all its puzzles.
    checksum: flate2::Crc,
}

impl Corpus {
    pub fn load(spec: InputSpec, hints: &Hints) -> Result<Corpus> {
        let mut corpus = Corpus {
            name: spec.name(),
            held: PuzzleColumn::default(),
            lines: Vec::new(),
            total: 0,
            stride: 1,
            invalid: 0,
            checksum: flate2::Crc::new(),
        };
        corpus.read(spec, hints).map_err(|error| Error::input(&corpus.name, error))?;
        Ok(corpus)
    }

    fn read(&mut self, spec: InputSpec, hints: &Hints) -> std::io::Result<()> {
        let input = spec.open(hints, &Meter::default(), &Cancel::default())?;
        self.held.clear_for(input.profile.kind);
        input.for_each_chunk(USUAL_CHUNK * LINE, Wants::default(), |records, first_line| {
            for record in
                (0..records.puzzles.len()).filter(|&record| records.cause_of_damage(record).is_none())
            {
                self.hold(records.puzzles.get(record), first_line + u64::from(records.lines[record]));
            }
            self.invalid += records.damage.len();
            Ok(())
        })?;
        if self.lines.is_empty() { Err(bad_data("there is no puzzle to measure")) } else { Ok(()) }
    }

    pub fn most_held(&self) -> usize {
        let size = if self.held.kind().has_rules() { SIZE_OF_VARIANT } else { self.held.kind().width() };
        MOST_HELD >> (size / CELLS).max(1).ilog2()
    }

    fn hold(&mut self, puzzle: PuzzleView<'_>, line: u64) {
        if self.total.is_multiple_of(self.stride) {
            if self.lines.len() == self.most_held() {
                let every_second = [true, false].repeat(self.lines.len() / 2);
                self.held.retain(&every_second);
                retain_marked(&mut self.lines, &every_second);
                self.stride *= 2;
            }
            self.held.push(puzzle);
            self.lines.push(line);
        }
        self.total += 1;
        self.checksum.update(puzzle.cells());
        self.checksum.update(puzzle.rules.map_or("", |rules| rules.text()).as_bytes());
    }

    pub fn problem(&self) -> Option<String> {
        (self.invalid > 0).then(|| {
            printable(&format!(
                "{}: {} invalid records are left out; check lists them",
                self.name, self.invalid
            ))
        })
    }

    pub fn fingerprint(&self) -> String {
        format!("{:08x}", self.checksum.sum())
    }

    /// Which puzzle stands at `position` of a workload: an even sample, or the file over and over.
    pub fn pick(&self, position: usize, size: usize) -> usize {
        let count = self.lines.len();
        if size < count { (position as u64 * count as u64 / size as u64) as usize } else { position % count }
    }

    pub fn workload(&self, size: usize) -> Cow<'_, PuzzleColumn> {
        if size == self.lines.len() {
            return Cow::Borrowed(&self.held);
        }
        let mut workload = PuzzleColumn::new(self.held.kind());
        (0..size).for_each(|position| workload.push(self.held.get(self.pick(position, size))));
        Cow::Owned(workload)
    }
}
