//! The borders of JSON values that are not one to a line. Only brackets and quotes matter here;
//! the parser checks the rest.

use std::io;

use super::{FrameKind, Step};
use crate::input::text::JsonFraming;
use crate::support::error::bad_data;

/// Follows one value, across any number of pieces.
#[derive(Default)]
pub struct Scanner {
    depth: usize,
    in_string: bool,
    escaped: bool,
    started: bool,
}

impl Scanner {
    /// Where in `bytes` the value ends, if it does.
    pub fn find_end(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut position = 0;
        while position < bytes.len() {
            if self.in_string && !self.escaped {
                position += memchr::memchr2(b'"', b'\\', &bytes[position..])?;
            }
            let (byte, started) = (bytes[position], std::mem::replace(&mut self.started, true));
            position += 1;
            match byte {
                _ if self.escaped => self.escaped = false,
                b'\\' if self.in_string => self.escaped = true,
                b'"' => self.in_string = !self.in_string,
                b',' | b']' | b'}' | b' ' | b'\t' | b'\r' | b'\n' if self.depth == 0 => {
                    return Some(position - usize::from(started));
                }
                b'[' | b'{' => self.depth += 1,
                b']' | b'}' => self.depth -= 1,
                _ => {}
            }
            if self.depth == 0 && !self.in_string && b"\"]}".contains(&byte) {
                return Some(position);
            }
        }
        None
    }
}

pub struct JsonFramer {
    framing: JsonFraming,
    in_array: bool,
    failure: Option<&'static str>,
}

const CUT_OFF: &str = "the JSON is cut off, or its quotes or brackets do not match";

impl JsonFramer {
    /// For an array, the first bytes are those after its opening bracket.
    pub(in crate::input::text) fn new(framing: JsonFraming) -> JsonFramer {
        JsonFramer { framing, in_array: framing != JsonFraming::Values, failure: None }
    }

    pub(in crate::input::text) fn next(&mut self, bytes: &[u8], at_end: bool) -> Option<Step> {
        let punctuation = |length| Some(Step { length, kind: FrameKind::Punctuation });
        let gap = bytes.iter().take_while(|&&byte| byte == b',' || byte.is_ascii_whitespace()).count();
        if gap > 0 {
            return punctuation(gap);
        }
        match (*bytes.first()?, self.in_array, self.framing) {
            (b']', true, _) => self.in_array = false,
            (b'[', false, JsonFraming::Array { wrapped: false }) => self.in_array = true,
            (b'}', false, JsonFraming::Array { wrapped: true }) => {}
            (_, false, JsonFraming::Array { .. }) => {
                self.failure = Some("more data follows the JSON array, and was not read");
            }
            _ => {
                let end = Scanner::default().find_end(bytes);
                if end.is_none() && at_end {
                    self.failure = Some(CUT_OFF);
                }
                return Some(Step { length: end.or(at_end.then_some(bytes.len()))?, kind: FrameKind::Whole });
            }
        }
        punctuation(1)
    }

    pub fn finish(&self) -> io::Result<()> {
        self.failure.or(self.in_array.then_some(CUT_OFF)).map_or(Ok(()), |cause| Err(bad_data(cause)))
    }
}
