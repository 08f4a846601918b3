//! The standard streams. A parent process may have set them not to block, and they are waited for
//! all the same.

use std::ffi::c_int;
use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::LazyLock;

use super::signals;
use crate::output::file::close;

/// Standard output or input as an unbuffered file of our own, where the system has that.
#[cfg(unix)]
pub(super) fn standard_file(is_output: bool) -> Option<File> {
    use std::os::fd::AsFd;
    let descriptor = if is_output {
        io::stdout().as_fd().try_clone_to_owned()
    } else {
        io::stdin().as_fd().try_clone_to_owned()
    };
    descriptor.ok().map(File::from)
}

#[cfg(not(unix))]
pub(super) fn standard_file(_: bool) -> Option<File> {
    None
}

/// With its descriptor.
struct Blocking<S>(S, c_int);

impl<S> Blocking<S> {
    fn retry<T>(&mut self, mut attempt: impl FnMut(&mut S) -> io::Result<T>) -> io::Result<T> {
        loop {
            match attempt(&mut self.0) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock && !signals::was_signalled() => {
                    signals::wait_until_ready(self.1)
                }
                outcome => return outcome,
            }
        }
    }
}

impl<S: Read> Read for Blocking<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(|stream| stream.read(buffer))
    }
}

impl<S: Write> Write for Blocking<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(|stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(S::flush)
    }
}

pub(super) fn input() -> Box<dyn Read + Send> {
    Box::new(Blocking(io::stdin(), 0))
}

/// It is never dropped, since that would swallow an error on closing.
static OUTPUT: LazyLock<Option<File>> = LazyLock::new(|| standard_file(true));

pub(super) fn output() -> Box<dyn Write + Send> {
    match &*OUTPUT {
        Some(file) => Box::new(Blocking(file, 1)),
        None => Box::new(Blocking(io::stdout(), 1)),
    }
}

/// Closes one handle on standard output, which is when a network file system reports a full quota.
pub(super) fn close_output() -> io::Result<()> {
    standard_file(true).map_or(Ok(()), close)
}

pub(super) fn error() -> impl Write {
    Blocking(io::stderr(), 2)
}
