//! Lines that end in LF, CRLF or CR, in any mix.

/// A cursor over complete lines.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    bytes: &'a [u8],
    pub position: usize,
    /// Nothing follows `bytes`, so a last line needs no line end.
    pub at_end: bool,
}

impl<'a> Lines<'a> {
    pub fn new(bytes: &'a [u8], at_end: bool) -> Lines<'a> {
        Lines { bytes, position: 0, at_end }
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.position..]
    }

    /// The bytes from `start` up to the cursor.
    pub fn since(&self, start: usize) -> &'a [u8] {
        &self.bytes[start..self.position]
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a [u8];

    /// The next line, without its line end.
    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        let rest = self.rest();
        let Some(length) = memchr::memchr2(b'\n', b'\r', rest) else {
            let is_last_line = self.at_end && !rest.is_empty();
            self.position += if is_last_line { rest.len() } else { 0 };
            return is_last_line.then_some(rest);
        };
        self.position += length + 1 + usize::from(rest[length..].starts_with(b"\r\n"));
        Some(&rest[..length])
    }
}

pub(crate) fn count_line_ends(bytes: &[u8]) -> u64 {
    let lone_returns = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', bytes).count() + lone_returns.count()) as u64
}

/// The length of the complete lines.
pub(super) fn complete_length(bytes: &[u8]) -> usize {
    memchr::memrchr2(b'\n', b'\r', bytes).map_or(0, |last| last + 1)
}
