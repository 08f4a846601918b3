//! A piece of a text input, on its way from the reader to a worker.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;

use super::frame::Framer;
use super::step::FrameKind;
use crate::pipeline::Baton;

pub(crate) struct TextChunk {
    pub(super) bytes: Bytes,
    pub(super) cut: Cut,
}

/// How a chunk's records are to be found.
pub(super) enum Cut {
    /// It starts and ends at record borders, and this is the framer at its start.
    Whole(Framer),
    /// The reader has found them, with bytes in sight that the chunk lacks.
    Framed(Framing),
    Guessed(Guess),
}

#[derive(Default)]
pub(super) struct Framing {
    pub frames: Vec<Frame>,
    pub line_count: u64,
    pub passed_over: u64,
}

pub(super) struct Frame {
    pub span: Range<usize>,
    pub line: u32,
    pub kind: FrameKind,
}

/// A place where a record or a gap starts, and the framer there.
#[derive(Clone, PartialEq)]
pub(super) struct Border {
    pub position: usize,
    pub framer: Framer,
}

/// The chunk's bytes are a whole mapped file, and its records those that start within `range`. The
/// reader only guessed that one starts at its start. The worker reads on that guess, learns the truth
/// from the worker before it, and if they differ reads again.
pub(super) struct Guess {
    /// Empty for the chunk that marks the end of the file.
    pub range: Range<usize>,
    /// If not, the reader could make no guess, and the worker waits for the truth.
    pub is_likely: bool,
    pub baton: Baton<Border>,
    pub latest: LatestBorder,
}

/// The last border that a worker has confirmed. The framer at the next is most likely the same.
#[derive(Clone)]
pub(super) struct LatestBorder(Arc<Mutex<Border>>);

impl LatestBorder {
    pub fn new(border: Border) -> LatestBorder {
        LatestBorder(Arc::new(Mutex::new(border)))
    }

    pub fn get(&self) -> Border {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn set(&self, border: Border) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = border;
    }
}
