//! The words by which a reply labels a line as a row, a column or a box.

/// What a label says that some cells are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Row,
    ColumnOrBox,
}

/// A word in lower case, less its emphasis and the number at its end.
pub(super) struct Name {
    letters: [u8; 12],
    length: usize,
    pub number: Option<usize>,
}

impl Name {
    #[inline]
    pub fn of(word: &[u8]) -> Name {
        let mut name = Name { letters: [0; 12], length: 0, number: None };
        for &byte in word {
            if byte.is_ascii_digit() {
                name.number = Some(name.number.map_or(0, |tens| tens % 10 * 10) + usize::from(byte - b'0'));
            } else if byte.is_ascii_alphabetic() && name.length < name.letters.len() {
                name.letters[name.length] = byte.to_ascii_lowercase();
                name.length += 1;
            }
        }
        name
    }

    fn letters(&self) -> &[u8] {
        &self.letters[..self.length]
    }

    pub fn unit(&self) -> Option<Unit> {
        match self.letters() {
            b"row" | b"line" => Some(Unit::Row),
            b"r" if self.number.is_some() => Some(Unit::Row),
            b"c" | b"b" if self.number.is_some() => Some(Unit::ColumnOrBox),
            b"column" | b"col" | b"box" | b"block" | b"square" | b"subgrid" | b"region" | b"quadrant" => {
                Some(Unit::ColumnOrBox)
            }
            b"topleft" | b"topright" | b"bottomleft" | b"bottomright" => Some(Unit::ColumnOrBox),
            _ => None,
        }
    }

    fn is_plural_column_or_box(&self) -> bool {
        matches!(self.letters(), b"columns" | b"cols" | b"boxes" | b"blocks" | b"subgrids" | b"quadrants")
    }

    fn is_about_checking(&self) -> bool {
        [&b"chec"[..], b"verif", b"valid", b"confirm"].iter().any(|stem| self.letters().starts_with(stem))
    }

    fn is_about_the_grid(&self) -> bool {
        matches!(self.letters(), b"row" | b"rows" | b"grid" | b"board" | b"solution" | b"answer" | b"final")
    }

    fn is_filler(&self) -> bool {
        matches!(self.letters(), b"the" | b"all" | b"of" | b"now" | b"and" | b"x")
    }
}

/// What a line of text says about the lines below it.
#[derive(Clone, Copy)]
pub(super) enum Heading {
    /// Such as "Checking the columns:".
    OfChecks,
    /// Such as "Let me verify each box:". The answer itself may follow too.
    MaybeOfChecks,
    Other,
}

/// A heading has no more words.
const LONGEST_HEADING: usize = 10;

/// The words of a line so far.
#[derive(Clone, Copy, Default)]
pub(super) struct HeadingWords {
    count: usize,
    columns_or_boxes: usize,
    has_plural: bool,
    is_about_checking: bool,
    is_about_the_grid: bool,
    has_other_word: bool,
}

impl HeadingWords {
    #[inline]
    pub fn add(&mut self, word: &Name) {
        self.count += 1;
        if self.are_no_heading() {
            return;
        }
        if word.is_plural_column_or_box() {
            self.columns_or_boxes += 1;
            self.has_plural = true;
        } else if word.unit() == Some(Unit::ColumnOrBox) {
            self.columns_or_boxes += 1;
        } else if word.is_about_checking() {
            self.is_about_checking = true;
        } else if word.is_about_the_grid() {
            self.is_about_the_grid = true;
        } else if !word.is_filler() {
            self.has_other_word = true;
        }
    }

    /// Whatever words may follow.
    #[inline]
    pub fn are_no_heading(&self) -> bool {
        self.is_about_the_grid || self.count > LONGEST_HEADING
    }

    pub fn heading(&self) -> Heading {
        // The top of a grid's table names every column.
        if self.are_no_heading() || !(1..=2).contains(&self.columns_or_boxes) {
            Heading::Other
        } else if self.has_plural && !self.has_other_word {
            Heading::OfChecks
        } else if self.is_about_checking || self.count <= 2 && self.columns_or_boxes == 1 {
            Heading::MaybeOfChecks
        } else {
            Heading::Other
        }
    }
}
