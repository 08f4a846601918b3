//! Guesses where a record starts in the middle of a file, from how its first records look. A wrong
//! guess only costs time.

use std::ops::Range;

use super::SIGHT;
use super::chunk::Border;
use super::cursor::Lines;
use super::frame::{Framer, WINDOW};
use super::step::FrameKind;
use super::table::TableLayout;
use super::table::split::Splitter;
use crate::input::json::scanner::{Scanner, gap};

const RECORDS_TO_LEARN_FROM: usize = 4;
const MOST_STEPS: usize = 64;
const MOST_TRIES: usize = 256;
/// How far a guess looks.
pub(super) const REACH: usize = 64 << 10;
/// Longer records are quicker to frame than to guess at.
const LONGEST_GUESSED: usize = REACH / 8;

pub(super) struct Guesser {
    /// The framer after a record.
    pub framer: Framer,
    /// In bytes, with the gap before it.
    pub record_length: usize,
    /// The records follow one another with nothing between, and are all as long.
    is_regular: bool,
    /// What the last two records start with, up to anything that could be data.
    opening: Vec<u8>,
    is_member: bool,
    /// No record is shorter than its grid.
    cells: usize,
}

impl Guesser {
    pub fn new(bytes: &[u8], first: &Border, cells: usize) -> Guesser {
        let Border { mut position, mut framer } = first.clone();
        let mut records = Vec::new();
        let mut after_record = framer.clone();
        let mut is_member = false;
        for _ in 0..MOST_STEPS {
            let Some(step) = (position < bytes.len() && position < first.position + SIGHT)
                .then(|| framer.step(&bytes[position..], true, false))
                .flatten()
            else {
                break;
            };
            position += step.length;
            if step.kind.is_record() {
                records.push(position - step.length..position);
                after_record = framer.clone();
                is_member = step.kind == FrameKind::Member;
            }
            if records.len() == RECORDS_TO_LEARN_FROM {
                break;
            }
        }
        let mut record_length = records.first().map_or(cells + 1, Range::len);
        let mut opening = Vec::new();
        if let [.., before, last] = &records[..] {
            let shared = bytes[before.clone()]
                .iter()
                .zip(&bytes[last.clone()])
                .take_while(|(a, b)| a == b && !matches!(a, b'.' | b'0'..=b'9'));
            record_length = last.end - before.end;
            opening = shared.map(|(&byte, _)| byte).take(8).collect();
        }
        let is_regular = records.iter().all(|record| record.len() == record_length);
        Guesser { framer: after_record, record_length, is_regular, opening, is_member, cells }
    }

    /// A likely border from `from` on, if there is one nearby. `known` is a true one before it.
    pub fn border(&self, bytes: &[u8], from: usize, known: usize) -> Option<usize> {
        let near = &bytes[..bytes.len().min(from + REACH)];
        let guess = match &self.framer {
            Framer::Lines => Some(line_start(bytes, from)),
            _ if from == bytes.len() => Some(from),
            _ if self.record_length > LONGEST_GUESSED => None,
            Framer::Table(table, _) => self.row_start(near, from, *table),
            Framer::Grids(_) if self.is_regular => {
                Some(known + from.saturating_sub(known).next_multiple_of(self.record_length))
            }
            Framer::Grids(_) => self.after_grids(near, from),
            Framer::Json(_) => self.value_start(near, from),
        };
        guess.map(|border| border.min(bytes.len()))
    }

    /// A line within a quoted cell rarely starts a row of the right width.
    fn row_start(&self, bytes: &[u8], from: usize, table: TableLayout) -> Option<usize> {
        let mut splitter = Splitter::new(table.separator);
        let mut start = line_start(bytes, from);
        let mut framer = self.framer.clone();
        for _ in 0..MOST_STEPS {
            let step = framer.step(&bytes[start..], false, false)?;
            if step.kind.is_record()
                && step.length > self.cells
                && Some(splitter.split(&bytes[start..start + step.length]).len()) == table.width
            {
                return Some(start);
            }
            start = line_start(bytes, start + 1);
        }
        None
    }

    /// The framer finds its feet again after a damaged grid, which is what half of one looks like.
    fn after_grids(&self, bytes: &[u8], from: usize) -> Option<usize> {
        let mut position = line_start(bytes, from);
        let mut framer = self.framer.clone();
        let mut whole = 0;
        while whole < 2 {
            let step = framer.step(&bytes[position..], false, false)?;
            position += step.length;
            whole += usize::from(step.kind.is_record());
        }
        Some(position)
    }

    /// Where three values in a row start as the records do, and are long enough to be records.
    fn value_start(&self, bytes: &[u8], from: usize) -> Option<usize> {
        let next = |start: usize| {
            let length = bytes[start..]
                .starts_with(&self.opening)
                .then(|| Scanner::new(self.is_member).find_end(&bytes[start..]))??;
            (length >= self.cells).then(|| start + length + gap(&bytes[start + length..]))
        };
        let is_likely =
            |&at: &usize| at > 0 && gap(&bytes[at - 1..=at]) == 1 && bytes[at..].starts_with(&self.opening);
        (from..bytes.len())
            .filter(is_likely)
            .take(MOST_TRIES)
            .find(|&start| next(start).and_then(next).and_then(next).is_some())
    }
}

/// The first start of a line from `from` on, or else the end.
pub(super) fn line_start(bytes: &[u8], from: usize) -> usize {
    let Some(before) = from.checked_sub(1) else { return 0 };
    let mut lines = Lines::new(&bytes[before..], true);
    lines.next();
    before + lines.position
}

/// The first border from `from` on, if that can be known without reading the text before it.
pub(super) fn certain_border(bytes: &[u8], from: usize, framer: &Framer) -> Option<usize> {
    let start = line_start(bytes, from);
    match framer {
        Framer::Lines => Some(start),
        // A quoted cell that was still open here would be too long to count.
        Framer::Table(..) => {
            memchr::memchr(b'"', &bytes[start.saturating_sub(WINDOW)..start]).is_none().then_some(start)
        }
        Framer::Json(_) | Framer::Grids(_) => None,
    }
}
