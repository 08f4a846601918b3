//! Splits a table's row into cells.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::find::trim;

pub struct Splitter {
    pub separator: u8,
    /// Built for the first quote, since that takes a while.
    reader: Option<Box<Reader>>,
    unquoted: Vec<u8>,
    spans: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
pub struct SplitRow<'a> {
    text: &'a [u8],
    spans: &'a [Range<usize>],
}

impl<'a> SplitRow<'a> {
    pub fn len(self) -> usize {
        self.spans.len()
    }

    /// Empty beyond the row's end.
    pub fn cell(self, column: usize) -> &'a [u8] {
        self.spans.get(column).map_or(&[], |span| &self.text[span.clone()])
    }

    pub fn cells(self) -> impl Iterator<Item = &'a [u8]> + Clone {
        self.spans.iter().map(|span| &self.text[span.clone()])
    }

    pub fn is_empty(self) -> bool {
        self.cells().all(|cell| trim(cell).is_empty())
    }
}

/// Between rows, its separator is all that it knows.
impl Clone for Splitter {
    fn clone(&self) -> Splitter {
        Splitter::new(self.separator)
    }
}

impl PartialEq for Splitter {
    fn eq(&self, other: &Splitter) -> bool {
        self.separator == other.separator
    }
}

impl Splitter {
    pub fn new(separator: u8) -> Splitter {
        Splitter { separator, reader: None, unquoted: Vec::new(), spans: Vec::new() }
    }

    /// Splits one whole record, given without its line end.
    pub fn split<'a>(&'a mut self, record: &'a [u8]) -> SplitRow<'a> {
        if memchr::memchr(b'"', record).is_some() {
            return self.split_quoted(record);
        }
        self.spans.clear();
        let mut start = 0;
        for end in memchr::memchr_iter(self.separator, record).chain([record.len()]) {
            self.spans.push(start..end);
            start = end + 1;
        }
        SplitRow { text: record, spans: &self.spans }
    }

    pub fn split_quoted(&mut self, record: &[u8]) -> SplitRow<'_> {
        self.begin();
        if !self.feed(record) {
            self.feed(b"");
        }
        self.row()
    }

    pub fn begin(&mut self) {
        self.reader.iter_mut().for_each(|reader| reader.reset());
        self.unquoted.clear();
        self.spans.clear();
    }

    /// Reads more of a record, and says whether that ended it. Empty input ends it by force.
    pub fn feed(&mut self, mut input: &[u8]) -> bool {
        let reader = self
            .reader
            .get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(self.separator).build()));
        let mut length = self.unquoted.len();
        self.unquoted.resize(length + input.len() + 1, 0);
        let ended = loop {
            let (result, read, written) = reader.read_field(input, &mut self.unquoted[length..]);
            input = &input[read..];
            length += written;
            let ReadFieldResult::Field { record_end } = result else { break result == ReadFieldResult::End };
            self.spans.push(self.spans.last().map_or(0, |span| span.end)..length);
            if record_end || input.is_empty() {
                break record_end;
            }
        };
        self.unquoted.truncate(length);
        ended
    }

    /// The cells that have ended so far.
    pub fn row(&self) -> SplitRow<'_> {
        SplitRow { text: &self.unquoted, spans: &self.spans }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    #[test]
    fn the_memchr_path_agrees_with_the_csv_crate() {
        let mut random = Random::new(1, 0);
        for separator in *b",;\t|" {
            let mut quick = Splitter::new(separator);
            let mut reference = Splitter::new(separator);
            for _ in 0..2000 {
                let alphabet = b",,;\t| a1.#'\\\xff";
                let row: Vec<u8> =
                    (0..=random.below(40)).map(|_| alphabet[random.below(alphabet.len())]).collect();
                assert!(quick.split(&row).cells().eq(reference.split_quoted(&row).cells()), "{row:?}");
            }
        }
    }
}
