//! A nameless temporary file, whose errors name the temporary folder as their cause.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(super) struct SpoolError(pub io::Error);

pub(crate) fn blame(error: io::Error) -> io::Error {
    io::Error::other(SpoolError(error))
}

pub(crate) struct Spool(File);

impl Spool {
    pub fn new() -> io::Result<Spool> {
        tempfile::tempfile().map(Spool).map_err(blame)
    }

    /// A file that holds all that `reader` gives.
    pub fn copy_of(reader: impl Read) -> io::Result<File> {
        let mut spool = Spool::new()?;
        io::copy(&mut BufReader::with_capacity(1 << 18, reader), &mut spool)?;
        spool.into_start()
    }

    /// The file, ready to be read.
    pub fn into_start(mut self) -> io::Result<File> {
        self.0.rewind().map_err(blame).map(|()| self.0)
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(blame)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
