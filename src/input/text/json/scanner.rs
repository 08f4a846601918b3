//! Finds where a JSON value ends. Only brackets and quotes matter here; the parser checks the rest.

/// Follows one value, across any number of pieces.
#[derive(Default)]
pub struct Scanner {
    depth: usize,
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

    /// Where in `bytes` the value ends, if it does.
    pub fn find_end(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut position = 0;
        while position < bytes.len() {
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
                b'[' | b'{' => self.depth += 1,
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
