//! Writes a binary output in large blocks. If it is a file, a crew does the writing.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;

use super::Sink;
use super::rows::{Buffer, Buffers};
use crate::pipeline::Crew;

const BLOCK: usize = 256 << 10;

pub(super) fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::write_all_at(file, bytes, offset);
    #[cfg(windows)]
    match std::os::windows::fs::FileExt::seek_write(file, bytes, offset)? {
        length if length == bytes.len() => Ok(()),
        _ => Err(io::ErrorKind::WriteZero.into()),
    }
}

pub(super) struct BlockWriter<'a> {
    sink: Sink<'a>,
    /// `None` with one thread, or for a stream.
    crew: Option<(Crew<()>, Arc<File>)>,
    buffers: Buffers,
    block: Buffer,
    offset: u64,
    /// The first error, as it was. A crate above would hide its kind, or print a message of its own.
    failure: Option<io::Error>,
}

impl<'a> BlockWriter<'a> {
    pub fn new(sink: Sink<'a>, threads: usize) -> BlockWriter<'a> {
        let crew = sink.file.clone().filter(|_| threads > 1).map(|file| (Crew::new(threads), file));
        let buffers = Buffers::default();
        BlockWriter { sink, crew, block: buffers.take(), buffers, offset: 0, failure: None }
    }

    fn write_block(&mut self) -> io::Result<()> {
        let block = std::mem::replace(&mut self.block, self.buffers.take());
        let Some((crew, file)) = &mut self.crew else { return self.sink.stream.write_all(&block.bytes) };
        let file = Arc::clone(file);
        let offset = self.offset;
        self.offset += block.bytes.len() as u64;
        crew.make_room(|()| Ok(()))?;
        crew.give(move |_| write_at(&file, &block.bytes, offset))
    }

    /// Fails if any write has.
    pub fn take_failure(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.take_failure()?;
        self.write_block()?;
        self.crew.iter_mut().try_for_each(|(crew, _)| crew.finish(|()| Ok(())))?;
        self.sink.stream.flush()
    }
}

/// It takes every write for done, and keeps an error for `take_failure` and `finish`.
impl Write for BlockWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.failure.is_none() {
            if self.crew.is_none() && bytes.len() >= BLOCK / 4 {
                self.failure = self.write_block().and_then(|()| self.sink.stream.write_all(bytes)).err();
            } else {
                self.block.bytes.extend_from_slice(bytes);
                self.failure = (self.block.bytes.len() >= BLOCK).then(|| self.write_block().err()).flatten();
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
