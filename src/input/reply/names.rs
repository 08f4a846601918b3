//! The words by which a reply labels a line as a row, a column or a box.

/// What a label says that some cells are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Row,
    ColumnOrBox,
}

/// A word in lower case, less its emphasis and the digit at its end.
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
                name.number = Some(usize::from(byte - b'0'));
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

    pub fn is_heading_of_checks(&self) -> bool {
        matches!(self.letters(), b"columns" | b"cols" | b"boxes" | b"blocks" | b"subgrids" | b"quadrants")
    }

    pub fn may_be_in_heading(&self) -> bool {
        let letters = self.letters();
        let is_verb = [&b"chec"[..], b"verif", b"valid"].iter().any(|stem| letters.starts_with(stem));
        is_verb
            || self.is_heading_of_checks()
            || matches!(letters, b"the" | b"all" | b"of" | b"now" | b"and" | b"x")
    }
}
