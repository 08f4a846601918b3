//! A file that several threads read at once, each at its own place.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

use positioned_io::ReadAt;

use super::error::bad_data;

pub(crate) const TRUNCATED: &str = "the file was truncated while it was being read";

#[derive(Clone)]
pub(crate) struct SharedFile {
    file: Arc<File>,
    /// When it was opened.
    pub length: u64,
    pub position: u64,
}

impl SharedFile {
    pub fn new(file: File) -> io::Result<SharedFile> {
        Ok(SharedFile { length: file.metadata()?.len(), file: Arc::new(file), position: 0 })
    }

    pub fn at(&self, position: u64) -> SharedFile {
        SharedFile { position, ..self.clone() }
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read_at(self.position, buffer)?;
        if length == 0 && !buffer.is_empty() && self.position < self.length {
            return Err(bad_data(TRUNCATED));
        }
        self.position += length as u64;
        Ok(length)
    }
}
