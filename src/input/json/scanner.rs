//! Finds where a JSON value ends. Only brackets and quotes matter here; the parser checks the rest.

/// Collections may nest so deep, and a record within them as deep again.
pub const DEEPEST: usize = 64;

/// Follows one value, across any number of pieces.
#[derive(Default)]
pub struct Scanner {
    depth: usize,
    /// The greatest depth so far.
    pub deepest: usize,
    in_string: bool,
    escaped: bool,
    started: bool,
    /// A key and a colon come first.
    awaits_colon: bool,
}

impl Scanner {
    pub fn new(is_member: bool) -> Scanner {
        Scanner { awaits_colon: is_member, ..Scanner::default() }
    }

    fn is_too_deep(&self) -> bool {
        self.depth > 2 * DEEPEST
    }

    /// Where in `bytes` the value ends, if it does, and is not nested too deeply.
    pub fn find_end(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut position = 0;
        while position < bytes.len() && !self.is_too_deep() {
            if self.in_string && !self.escaped {
                position += memchr::memchr2(b'"', b'\\', &bytes[position..])?;
            }
            let byte = bytes[position];
            position += 1;
            match byte {
                _ if self.escaped => self.escaped = false,
                b'\\' if self.in_string => self.escaped = true,
                b'"' => self.in_string = !self.in_string,
                _ if self.awaits_colon => {
                    self.awaits_colon = byte != b':';
                    continue;
                }
                b' ' | b'\t' | b'\r' | b'\n' if !self.started => continue,
                b',' | b']' | b'}' | b' ' | b'\t' | b'\r' | b'\n' if self.depth == 0 => {
                    return Some(position - usize::from(self.started));
                }
                b'[' | b'{' => {
                    self.depth += 1;
                    self.deepest = self.deepest.max(self.depth);
                }
                b']' | b'}' => self.depth -= 1,
                _ => {}
            }
            self.started = !self.awaits_colon;
            if self.started && self.depth == 0 && !self.in_string && b"\"]}".contains(&byte) {
                return Some(position);
            }
        }
        None
    }
}

pub fn value_end(bytes: &[u8]) -> Option<usize> {
    Scanner::default().find_end(bytes)
}

pub fn nests_too_deeply(bytes: &[u8]) -> bool {
    let mut scanner = Scanner::default();
    scanner.find_end(bytes);
    scanner.is_too_deep()
}

/// The start of a value, cut after its last whole member and closed again.
pub fn closed(start: &[u8]) -> Vec<u8> {
    let mut closers = Vec::new();
    let mut whole = (0, Vec::new());
    let mut position = 0;
    while position < start.len() && closers.len() <= DEEPEST {
        let mut length = 1;
        match start[position] {
            b'"' => length = value_end(&start[position..]).unwrap_or(start.len()),
            b'[' => closers.push(b']'),
            b'{' => closers.push(b'}'),
            b']' | b'}' => drop(closers.pop()),
            b',' => whole = (position, closers.clone()),
            _ => {}
        }
        position += length;
    }
    let (end, closers) = whole;
    start[..end].iter().copied().chain(closers.into_iter().rev()).collect()
}

/// The length of the white space and commas at the start.
pub fn gap(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| byte == b',' || byte.is_ascii_whitespace()).count()
}

/// In `"key": value`, where the key ends and where the value starts. If no colon follows the key,
/// the two are the same. `None` if the bytes end too soon.
pub fn split_member(bytes: &[u8]) -> Option<(usize, usize)> {
    let key = value_end(bytes)?;
    match bytes[key..].trim_ascii_start().split_first()? {
        (b':', rest) => {
            Some((key, bytes.len() - rest.trim_ascii_start().len())).filter(|&(_, value)| value < bytes.len())
        }
        _ => Some((key, key)),
    }
}
