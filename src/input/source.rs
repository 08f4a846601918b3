//! A window of bytes that moves through a mapped file or a stream.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use bytes::{Buf, Bytes, BytesMut};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};

use super::mapping::Mapping;
use crate::support::cancel::{Cancel, POLL};
use crate::support::error::bad_data;
use crate::support::shared_file::TRUNCATED;

const BLOCK: usize = 256 << 10;
const BLOCKS_AHEAD: usize = 8;

/// Counts the bytes of the input files that have been read, for the progress bar.
#[derive(Clone, Default)]
pub(crate) struct Meter(Arc<AtomicU64>);

impl Meter {
    pub fn add(&self, bytes: u64) {
        self.0.fetch_add(bytes, Ordering::Relaxed);
    }

    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// The sending end of a stream. It has its own thread, which nobody waits for, because nothing
/// can interrupt a read from a silent pipe.
pub(super) struct StreamSender(Sender<io::Result<Vec<u8>>>, RefCell<Vec<u8>>);

impl StreamSender {
    /// Passes on all that `reader` gives, as soon as it gives it. `false` if nobody listens any more.
    pub fn drain(&self, mut reader: impl Read) -> io::Result<bool> {
        let mut block = self.1.borrow_mut();
        loop {
            match reader.read(&mut block) {
                Ok(0) => return Ok(true),
                Ok(length) if self.0.send(Ok(block[..length].to_vec())).is_err() => return Ok(false),
                Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
                _ => {}
            }
        }
    }
}

enum Window {
    Mapped(Bytes, Mapping),
    Streamed(BytesMut, Receiver<io::Result<Vec<u8>>>),
}

pub(super) struct Source {
    window: Window,
    position: u64,
    ended: bool,
    /// An error that came behind good bytes, which get their turn first.
    failure: Option<io::Error>,
    /// The file that it reads, and how long that was at the start.
    guarded: Option<(File, u64)>,
    meter: Meter,
    pub cancel: Cancel,
}

impl Source {
    fn new(window: Window, cancel: &Cancel) -> Source {
        let ended = matches!(window, Window::Mapped(..));
        Source {
            window,
            position: 0,
            ended,
            failure: None,
            guarded: None,
            meter: Meter::default(),
            cancel: cancel.clone(),
        }
    }

    pub fn mapped(mapping: Mapping, cancel: &Cancel) -> Source {
        Source::new(Window::Mapped(mapping.bytes(), mapping), cancel)
    }

    pub fn pumped(
        work: impl FnOnce(&StreamSender) -> io::Result<()> + Send + 'static,
        cancel: &Cancel,
    ) -> io::Result<Source> {
        let (sender, blocks) = bounded(BLOCKS_AHEAD);
        std::thread::Builder::new().spawn(move || {
            let pump = StreamSender(sender, RefCell::new(vec![0; BLOCK]));
            // A panic in a reader must not look like the end of the input.
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&pump)));
            if let Err(error) = outcome.unwrap_or_else(|_| Err(io::Error::other("the reader panicked"))) {
                drop(pump.0.send(Err(error)));
            }
        })?;
        Ok(Source::new(Window::Streamed(BytesMut::new(), blocks), cancel))
    }

    pub fn guarding(self, file: &File) -> io::Result<Source> {
        Ok(Source { guarded: Some((file.try_clone()?, file.metadata()?.len())), ..self })
    }

    pub fn metered(self, meter: &Meter) -> Source {
        Source { meter: meter.clone(), ..self }
    }

    /// The bytes that have arrived and not been taken.
    pub fn available(&self) -> &[u8] {
        match &self.window {
            Window::Mapped(bytes, _) => bytes,
            Window::Streamed(bytes, _) => bytes,
        }
    }

    /// Whether `available` is all that is left.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    /// All of the file, if it is mapped.
    pub fn mapped_file(&self) -> Option<Bytes> {
        if let Window::Mapped(_, mapping) = &self.window { Some(mapping.bytes()) } else { None }
    }

    /// Gives back the pages of a mapped file up to `position`.
    pub fn release(&mut self, position: usize) {
        if let Window::Mapped(_, mapping) = &mut self.window {
            mapping.release_behind(position);
        }
    }

    /// Takes bytes that nobody will look at again, unless it is soon.
    pub fn advance(&mut self, length: usize) -> Bytes {
        self.release(self.position as usize);
        self.skip(length)
    }

    pub fn skip(&mut self, length: usize) -> Bytes {
        self.position += length as u64;
        self.meter.add(length as u64);
        match &mut self.window {
            Window::Mapped(bytes, _) => bytes.split_to(length),
            Window::Streamed(bytes, _) => bytes.split_to(length).freeze(),
        }
    }

    /// Waits for more bytes, or for the end.
    pub fn fill(&mut self) -> io::Result<()> {
        while !self.fill_within(POLL)? {}
        Ok(())
    }

    /// Takes what else comes at once, up to as many bytes again as there are. A caller that reads them all
    /// anew after each wait then takes linear time.
    pub fn gather(&mut self) -> io::Result<()> {
        const AT_ONCE: Duration = Duration::from_millis(5);
        let length = self.available().len();
        let enough = if length < BLOCK / 4 { length } else { 2 * length };
        while self.available().len() < enough
            && !self.ended
            && self.failure.is_none()
            && self.fill_within(AT_ONCE)?
        {}
        Ok(())
    }

    /// Waits until there are `length` bytes, or no more.
    pub fn fill_to(&mut self, length: usize) -> io::Result<()> {
        while self.available().len() < length && !self.ended {
            self.fill()?;
        }
        Ok(())
    }

    /// As [`Source::fill`], but gives up with `false` if the stream stays silent.
    pub fn fill_within(&mut self, patience: Duration) -> io::Result<bool> {
        let Window::Streamed(bytes, blocks) = &mut self.window else { return Ok(true) };
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        self.cancel.check_io()?;
        let enough = bytes.remaining() + BLOCK;
        match blocks.recv_deadline(Instant::now() + patience) {
            Ok(block) => bytes.extend_from_slice(&block?),
            Err(RecvTimeoutError::Disconnected) => {
                self.ended = true;
                return self.check_whole().map(|()| true);
            }
            Err(RecvTimeoutError::Timeout) => return Ok(false),
        }
        while bytes.len() < enough
            && let Ok(block) = blocks.try_recv()
        {
            match block {
                Ok(block) => bytes.extend_from_slice(&block),
                Err(error) => self.failure = Some(error),
            }
        }
        Ok(true)
    }

    /// Call at the end. A file that was cut just ends early, or if it is mapped and the cut lies within
    /// its last page, reads as zeros.
    pub fn check_whole(&self) -> io::Result<()> {
        match &self.guarded {
            Some((file, length)) if file.metadata()?.len() < *length => Err(bad_data(TRUNCATED)),
            _ => Ok(()),
        }
    }
}

impl BufRead for Source {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.cancel.check_io()?;
        self.fill_to(1)?;
        Ok(self.available())
    }

    fn consume(&mut self, length: usize) {
        self.advance(length);
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
