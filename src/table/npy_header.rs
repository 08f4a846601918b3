//! The header of a `.npy` file: a magic string, a length, and a Python dictionary with three keys.
//!
//! `npyz` would add some 25 crates and 49 s to a cold build.

use std::fmt;
use std::io::{self, Read};

use crate::support::error::bad_data;

pub(crate) const MAGIC: &[u8; 6] = b"\x93NUMPY";
const LONGEST: u32 = 1 << 16;
/// The data starts at a multiple of this.
const ALIGNMENT: usize = 64;

#[derive(Debug, PartialEq)]
pub(crate) struct NpyHeader {
    /// Such as `<i8`. Empty for a structured type.
    pub dtype: String,
    pub is_fortran: bool,
    pub shape: Vec<u64>,
}

impl NpyHeader {
    /// Leaves the reader at the first byte of the data.
    pub fn read(reader: &mut impl Read) -> io::Result<NpyHeader> {
        let corrupt = || bad_data("the NumPy header is corrupt");
        let mut fill =
            |bytes: &mut [u8]| reader.read_exact(bytes).map_err(|_| bad_data("the NumPy header is cut off"));
        let mut start = [0; 8];
        let mut length = [0; 4];
        fill(&mut start)?;
        match start.strip_prefix(MAGIC) {
            Some([1, _]) => fill(&mut length[..2])?,
            Some([2 | 3, _]) => fill(&mut length)?,
            _ => return Err(corrupt()),
        }
        let length =
            Some(u32::from_le_bytes(length)).filter(|&length| length <= LONGEST).ok_or_else(corrupt)?;
        let mut text = vec![0; length as usize];
        fill(&mut text)?;
        NpyHeader::parse(&String::from_utf8_lossy(&text)).ok_or_else(corrupt)
    }

    fn parse(text: &str) -> Option<NpyHeader> {
        let text = text.replace('"', "'").replace(char::is_whitespace, "");
        let after = |key: &str| Some(text.strip_prefix('{')?.rsplit_once(&format!("'{key}':"))?.1);
        let dtype = match after("descr")?.split_at_checked(1)? {
            ("'", rest) => rest.split_once('\'')?.0,
            ("[", _) => "",
            _ => return None,
        };
        let is_fortran = match after("fortran_order")?.split([',', '}']).next()? {
            "True" => true,
            "False" => false,
            _ => return None,
        };
        let sizes = after("shape")?.strip_prefix('(')?.split_once(')')?.0.split_terminator(',');
        // Python 2 wrote an L after each.
        let shape = sizes.map(|size| size.trim_end_matches('L').parse().ok()).collect::<Option<_>>()?;
        Some(NpyHeader { dtype: dtype.to_owned(), is_fortran, shape })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let sizes: String = self.shape.iter().map(|size| format!("{size}, ")).collect();
        let order = if self.is_fortran { "True" } else { "False" };
        let text = format!("{{'descr': '{}', 'fortran_order': {order}, 'shape': ({sizes}), }}", self.dtype);
        let before = MAGIC.len() + 4;
        let length = (before + text.len() + 1).next_multiple_of(ALIGNMENT) - before;
        let padded = format!("{text:<0$}\n", length - 1);
        [&MAGIC[..], &[1, 0], &(length as u16).to_le_bytes(), padded.as_bytes()].concat()
    }
}

impl fmt::Display for NpyHeader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dtype.as_str() {
            "" => write!(f, "records of shape {:?}", self.shape),
            dtype => write!(f, "'{dtype}' of shape {:?}", self.shape),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_reads_back_and_any_cut_is_an_error() {
        let header = NpyHeader { dtype: ">i2".into(), is_fortran: true, shape: vec![u64::MAX, 9, 9] };
        let bytes = header.to_bytes();
        assert_eq!((NpyHeader::read(&mut &bytes[..]).unwrap(), bytes.len()), (header, 128));
        assert!((0..bytes.len()).all(|length| NpyHeader::read(&mut &bytes[..length]).is_err()));
    }

    #[test]
    fn other_writers_spellings_are_read_and_nonsense_is_not() {
        let shape = |text: &str| NpyHeader::parse(text).map(|header| header.shape);
        assert_eq!(
            shape("{\"shape\":(3L,81L),\"fortran_order\":False,\"descr\":\"|u1\"}"),
            Some(vec![3, 81])
        );
        assert_eq!(shape("{'descr': [('a', '<i4')], 'fortran_order': False, 'shape': (), }"), Some(vec![]));
        for (order, sizes) in
            [("0", "3,"), ("False", "-3,"), ("False", "3,,4"), ("False", "99999999999999999999")]
        {
            assert_eq!(
                shape(&format!("{{'descr': '<i4', 'fortran_order': {order}, 'shape': ({sizes})}}")),
                None
            );
        }
    }
}
